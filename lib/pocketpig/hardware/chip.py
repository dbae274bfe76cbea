"""The processor's own services: identity, storage, the watchdog and resets."""

from __future__ import annotations

from binascii import crc32

import board
import microcontroller
import supervisor
import usb_cdc
from watchdog import WatchDogMode

from pocketpig.hardware.archive_file import ArchiveFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nvm import ByteArray

WATCHDOG_SECONDS = 6


def identity() -> tuple[str, str]:
    """The kind of board, and this one's serial number."""
    return board.board_id, bytes(microcontroller.cpu.uid).hex()


def nvm() -> ByteArray:
    if microcontroller.nvm is None:
        raise OSError("this board has no nvm")
    return microcontroller.nvm


def slots() -> ArchiveFile:
    return ArchiveFile(crc32(microcontroller.cpu.uid))


def feed_watchdog() -> None:
    """Feeds the watchdog, and the first time also starts it."""
    watchdog = microcontroller.watchdog
    if watchdog is not None:
        if watchdog.mode is None:
            watchdog.timeout = WATCHDOG_SECONDS
            watchdog.mode = WatchDogMode.RESET
        watchdog.feed()


def stop_watchdog() -> None:
    if microcontroller.watchdog is not None:
        microcontroller.watchdog.mode = None


def restarted_by_a_fault() -> bool:
    """By code.py or the watchdog. A reset's reason outlives an auto-reload, which is no fault."""
    reason, reasons = supervisor.runtime.run_reason, supervisor.RunReason
    hung = microcontroller.cpu.reset_reason == microcontroller.ResetReason.WATCHDOG
    return reason == reasons.SUPERVISOR_RELOAD or (hung and reason == reasons.STARTUP)


def boot_py_has_not_run() -> bool:
    """A host has changed it since the last reset. With a cell, unplugging is no reset."""
    if supervisor.runtime.run_reason == supervisor.RunReason.STARTUP:
        return False
    try:
        with open("/boot.py", "rb") as source, open("/boot_out.txt", "rb") as last_output:
            is_signed = f"Pocket Pig {crc32(source.read())}".encode() in last_output.read()
    except OSError:
        return False
    return usb_cdc.data is None or not is_signed


def may_have_slept() -> bool:
    """Waking from deep sleep is a reset by software. A pretended sleep leaves an old reason."""
    reasons = microcontroller.ResetReason
    return microcontroller.cpu.reset_reason in (reasons.SOFTWARE, reasons.WATCHDOG)


def has_usb_host() -> bool:
    """A charger is no host, and nor is a PC that is itself asleep."""
    return supervisor.runtime.usb_connected


def reset_may_help() -> bool:
    """Not when the owner asked for safe mode, or there is no drive to run from."""
    reasons = supervisor.SafeModeReason
    lasting = (reasons.USER, reasons.PROGRAMMATIC, reasons.NO_CIRCUITPY)
    return supervisor.runtime.safe_mode_reason not in lasting


def reset() -> None:
    microcontroller.reset()

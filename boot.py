"""Runs once after a hard reset, before USB starts."""

import os
from binascii import crc32

import storage
import supervisor
import usb_cdc
import usb_hid
import usb_midi
from microcontroller import ResetReason, cpu, nvm

usb_cdc.enable(console=True, data=True)
usb_hid.disable()
usb_midi.disable()
# Title updates would block on a console that is open and unread.
supervisor.status_bar.console = False
# Or else a code.txt would run in its place.
supervisor.set_next_code_file(
    "code.py", sticky_on_success=True, sticky_on_error=True, sticky_on_reload=True
)
# The firmware writes within GAMES.PIG, whether or not a PC has the drive.
storage.remount("/", readonly=True, disable_concurrent_write_protection=True)


def start_of(path: str, size: int = -1) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(size)
    except OSError:
        return b""


def make_the_archive() -> None:
    """This can be done only now, while no PC holds a copy of the FAT."""
    cluster, _, clusters, free = os.statvfs("/")[:4]
    drive_kb = cluster * clusters // 1024
    size = 1024 * (1024 if drive_kb > 2048 else 288 if drive_kb > 768 else 48)
    if size <= cluster * free and not start_of("/GAMES.PIG", 1):
        with open("/GAMES.PIG", "ab") as file:
            file.seek(size)


# What is printed goes to boot_out.txt, which so shows which boot.py ran last.
signature = f"Pocket Pig {crc32(start_of('/boot.py'))}"
print(signature)  # noqa: T201
last_time = start_of("/boot_out.txt")

# The firmware has started before, so a blank nvm has been wiped. A torn page tells it that.
if b"Pocket Pig" in last_time and nvm and nvm[:5] == b"\xff" * 5:
    nvm[0:1] = b"P"

# A power cut while the file is made would take the whole drive, so never when waking in a pocket.
is_switched_on = cpu.reset_reason in (ResetReason.POWER_ON, ResetReason.RESET_PIN)
is_new = signature.encode() not in last_time
if (is_switched_on or is_new) and not start_of("/GAMES.PIG", 1):  # noqa: SIM102
    if b"def show_hourglasses" in start_of("/code.py"):  # It is ours, and so safe to import.
        from code import show_hourglasses

        show_hourglasses(make_the_archive)

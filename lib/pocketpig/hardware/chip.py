"""The processor's own services: randomness, identity, nvm, the watchdog and resets."""

from __future__ import annotations

import os

import board
import microcontroller
import supervisor
from watchdog import WatchDogMode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nvm import ByteArray

WATCHDOG_SECONDS = 6


def random_below(limit: int) -> int:
    """Uniform on 0 to limit - 1: a draw from the uneven top of the range is thrown away."""
    size = 1
    while 1 << 8 * size < limit:
        size += 1
    span = 1 << 8 * size
    while True:
        draw = int.from_bytes(os.urandom(size), "little")
        if draw < span - span % limit:
            return draw % limit


def identity() -> tuple[str, str]:
    """The kind of board, and this one's serial number."""
    return board.board_id, bytes(microcontroller.cpu.uid).hex()


def nvm() -> ByteArray:
    if microcontroller.nvm is None:
        raise OSError("this board has no nvm")
    return microcontroller.nvm


def feed_watchdog() -> None:
    """The first feed arms it."""
    dog = microcontroller.watchdog
    if dog is not None:
        if dog.mode is None:
            dog.timeout = WATCHDOG_SECONDS
            dog.mode = WatchDogMode.RESET
        dog.feed()


def stop_watchdog() -> None:
    if microcontroller.watchdog is not None:
        microcontroller.watchdog.mode = None


def reset_by_watchdog() -> bool:
    """The reason outlives an auto-reload, which is no new hang."""
    first = supervisor.runtime.run_reason == supervisor.RunReason.STARTUP
    return first and microcontroller.cpu.reset_reason == microcontroller.ResetReason.WATCHDOG

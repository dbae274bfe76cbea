"""Leaves safe mode by a reset, where that may help, and not for ever."""

from __future__ import annotations

from pocketpig.hardware import chip, safe_mode
from pocketpig.records.journal import Journal
from pocketpig.records.keys import SAFE_MODE_RESETS

_MOST_RESETS = 3
_ROOM_NEEDED = 40


def leave_safe_mode() -> None:
    if not safe_mode.reset_may_help():
        return
    journal = Journal(chip.nvm(), chip.random_below)
    resets = journal.values[SAFE_MODE_RESETS]
    # A reset that cannot be counted without erasing the flash is not made.
    if resets < _MOST_RESETS and journal.has_room(_ROOM_NEEDED):
        journal.set(SAFE_MODE_RESETS, resets + 1)
        safe_mode.reset()

"""Leaves safe mode by a reset, where that may help, and not for ever."""

from __future__ import annotations

from pocketpig.hardware import chip
from pocketpig.platform import STORE_SIZE
from pocketpig.platform.randomness import random_below
from pocketpig.records.journal import Journal
from pocketpig.records.keys import SAFE_MODE_RESETS
from pocketpig.records.layout import NOTHING

_MOST_RESETS = 3
_ROOM_NEEDED = 40


def leave_safe_mode() -> None:
    if not chip.reset_may_help():
        return
    journal = Journal(chip.nvm(), chip.slots(), random_below, bytearray(STORE_SIZE))
    resets = journal.values[SAFE_MODE_RESETS]
    # The archive cannot be written in safe mode, so a page is never turned to count a reset.
    if resets < _MOST_RESETS and (journal.has_room(_ROOM_NEEDED) or journal.found == NOTHING):
        journal.set(SAFE_MODE_RESETS, resets + 1)
        chip.reset()

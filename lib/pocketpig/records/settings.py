"""The player's settings, kept in the journal."""

from __future__ import annotations

from pocketpig.records.keys import SETTINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.records.journal import Journal

BRIGHTNESS, SHAKE, PACE, COACH, SOUND = range(5)
COACH_OFF, COACH_HINTS, COACH_MISTAKES = range(3)

CHOICES = (5, 3, 3, 3, 2)
_DEFAULTS = (2, 1, 1, COACH_HINTS, 1)


class Settings:
    """Each is a choice from 0 up."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        stored = journal.values[SETTINGS : SETTINGS + len(CHOICES)]
        self.chosen = [
            value - 1 if 0 < value <= CHOICES[setting] else _DEFAULTS[setting]
            for setting, value in enumerate(stored)
        ]

    def choose(self, setting: int, choice: int) -> None:
        self._journal.set(SETTINGS + setting, choice + 1)
        self.chosen[setting] = choice

"""The player's settings, kept in the journal."""

from __future__ import annotations

from collections import namedtuple

from micropython import const

from pocketpig.records import keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.records.journal import Journal

Setting = namedtuple("Setting", ("number", "label", "choices", "default"))

# Stored, like the place of each choice.
BRIGHTNESS = const(0)
SHAKE = const(1)
PACE = const(2)
COACH = const(3)
SOUND = const(4)

COACH_OFF = const(0)
COACH_MISTAKES = const(2)

SETTINGS = (
    Setting(BRIGHTNESS, "LIGHT", ("1", "2", "3", "4", "5"), default="3"),
    Setting(SHAKE, "SHAKE", ("GENTLE", "NORMAL", "FIRM"), default="NORMAL"),
    Setting(PACE, "PACE", ("SLOW", "NORMAL", "FAST"), default="NORMAL"),
    Setting(COACH, "COACH", ("OFF", "HINTS", "MISTAKES"), default="HINTS"),
    Setting(SOUND, "SOUND", ("OFF", "ON"), default="ON"),
)


class Settings:
    """`chosen` has the place of each setting's choice, by the setting's number."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.chosen: list[int] = [self._stored(setting) for setting in SETTINGS]

    def choose(self, setting: int, choice: int) -> None:
        self._journal.set(keys.SETTINGS + setting, choice + 1)
        self.chosen[setting] = choice

    def _stored(self, setting: Setting) -> int:
        choice: int = self._journal.values[keys.SETTINGS + setting.number] - 1
        return (
            choice if 0 <= choice < len(setting.choices) else setting.choices.index(setting.default)
        )

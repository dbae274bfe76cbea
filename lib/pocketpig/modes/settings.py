"""The settings, each tried out as it is looked at and stored when chosen."""

from __future__ import annotations

from pocketpig.hardware import piezo
from pocketpig.modes.choosing import choose
from pocketpig.pictures.canvas import CYAN, ORANGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget

# Each name and its choices, in the order of `records.settings`.
SETTINGS = (
    "LIGHT 1 2 3 4 5",
    "SHAKE GENTLE NORMAL FIRM",
    "PACE SLOW NORMAL FAST",
    "COACH OFF HINTS MISTAKES",
    "SOUND OFF ON",
)


def run(gadget: Gadget) -> Flow[None]:
    setting: int | None = 0
    while True:
        setting = yield from choose(
            gadget, [row.split()[0] for row in SETTINGS], CYAN, setting or 0
        )
        if setting is None:
            return
        yield from _change(gadget, setting)


def _change(gadget: Gadget, setting: int) -> Flow[None]:
    settings = gadget.settings
    before = settings.chosen[setting]

    def preview(choice: int) -> None:
        settings.chosen[setting] = choice

    try:
        choice = yield from choose(gadget, SETTINGS[setting].split()[1:], ORANGE, before, preview)
    finally:
        preview(before)
    if choice is not None:
        settings.choose(setting, choice)
        gadget.sound(piezo.BANK)

"""The settings, each tried out as it is looked at and stored when chosen."""

from __future__ import annotations

from pocketpig.modes import scenes
from pocketpig.modes.choosing import choose
from pocketpig.pictures import battery
from pocketpig.pictures.canvas import CYAN, GREEN, ORANGE, RED
from pocketpig.platform import tunes
from pocketpig.records.settings import SETTINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.input.gauge import Gauge
    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget
    from pocketpig.records.settings import Setting

_PICTURE_MS = 1200


def run(gadget: Gadget) -> Flow[None]:
    labels = [setting.label for setting in SETTINGS]
    gauge = gadget.gauge
    if gauge and gauge.millivolts:
        labels.append("BATTERY")
    place = yield from choose(gadget, labels, CYAN, question="Settings")
    while place is not None:
        if place < len(SETTINGS):
            yield from _change(gadget, SETTINGS[place])
        elif gauge and gauge.millivolts:
            yield from _show_level(gadget, gauge)
        place = yield from choose(gadget, labels, CYAN, place, question="Settings")


def _change(gadget: Gadget, setting: Setting) -> Flow[None]:
    settings = gadget.settings
    before = settings.chosen[setting.number]

    def preview(choice: int) -> None:
        settings.chosen[setting.number] = choice

    try:
        choice = yield from choose(gadget, setting.choices, ORANGE, before, preview, setting.label)
    finally:
        preview(before)
    if choice is not None:
        settings.choose(setting.number, choice)
        gadget.sound(tunes.BANK)


def _show_level(gadget: Gadget, gauge: Gauge) -> Flow[None]:
    percent, low = gauge.percent() or 0, gauge.low
    gadget.shown.scene, gadget.shown.caption = scenes.MESSAGE, f"{percent}%"
    signal = None
    while not signal:
        battery.draw(gadget.canvas, percent, low)
        signal = yield from gadget.listen(_PICTURE_MS)
        if not signal:
            gadget.canvas.clear()
            signal = yield from gadget.say(gadget.shown.caption, RED if low else GREEN)
    gadget.shown.caption = ""

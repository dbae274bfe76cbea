"""A gadget that has waited a few seconds shows what can be done."""

from __future__ import annotations

from pocketpig.modes import scenes
from pocketpig.pictures import prompts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget

    Listen = Callable[[int], Flow[str | None]]

_PATIENCE_MS = 2700
_BEAT_MS = 280
_BEATS = 4


def prompt(gadget: Gadget, texts: Sequence[str], colour: int, listen: Listen) -> Flow[str | None]:
    """`texts` are for Roll, Hold, Nudge and a shake alone. A signal acts as ever."""
    if gadget.hands.waited_ms < _PATIENCE_MS:
        return None
    before = bytes(gadget.canvas.pixels)
    signal = None
    steps = list(enumerate(texts))
    if gadget.shown.scene not in (scenes.MENU, scenes.LIST, scenes.PANELS):
        steps.append((prompts.LONG_ROLL, "MENU"))
    for button, text in steps:
        for beat in range(_BEATS):
            if text and not signal:
                prompts.draw(gadget.canvas, button, text, colour, beat)
                signal = yield from listen(_BEAT_MS)
    gadget.canvas.pixels[:], gadget.hands.waited_ms = before, 0
    return signal

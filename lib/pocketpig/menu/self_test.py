"""For a new build: a picture that exposes wrong wiring, then the buttons and a spirit level."""

from __future__ import annotations

from pocketpig.input import HOLD, LONG_HOLD, NUDGE, ROLL
from pocketpig.modes import PANELS, scenes
from pocketpig.pictures import font
from pocketpig.pictures.canvas import GREEN, GREY, RED, WHITE
from pocketpig.pictures.menu_art import WIRING
from pocketpig.platform import tunes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes import Flow, Request
    from pocketpig.modes.gadget import Gadget
    from pocketpig.pictures.canvas import Canvas

_BUTTONS = (ROLL, HOLD, NUDGE)
_LEVEL_MS = 100


def run(gadget: Gadget) -> Flow[Request]:
    canvas = gadget.canvas
    while True:
        gadget.shown.scene = scenes.TEST_PICTURE
        canvas.clear()
        canvas.art(0, 0, WIRING)
        if (yield from gadget.listen()) == LONG_HOLD and gadget.panels:
            return PANELS
        yield from _buttons(gadget)
        gadget.shown.scene = scenes.TEST_LEVEL
        signal = None
        while signal not in _BUTTONS:
            _draw_level(canvas, gadget.hands.tilt)
            signal = yield from gadget.listen(_LEVEL_MS)


def _buttons(gadget: Gadget) -> Flow[None]:
    gadget.shown.scene = scenes.TEST_BUTTONS
    untried = list(_BUTTONS)
    while True:
        gadget.canvas.clear()
        for place, button in enumerate(_BUTTONS):
            initial = button[0].upper()
            font.write(gadget.canvas, 6 * place, 0, initial, GREY if button in untried else GREEN)
        if not untried:
            yield from gadget.pause(700)
            return
        signal = yield from gadget.listen()
        if signal in untried:
            untried.remove(signal)
            gadget.sound(tunes.BANK)


def _draw_level(canvas: Canvas, tilt: tuple[float, float, float] | None) -> None:
    canvas.clear()
    if tilt is None:
        font.centre(canvas, 0, "X", RED)
        return
    canvas.art(6, 2, b"#..# .... .... #..#", GREY)
    x = max(0, min(14, 7 + round(tilt[0])))
    y = max(0, min(6, 3 - round(tilt[1] / 2)))
    canvas.box(x, y, 2, 2, GREEN if (x, y) == (7, 3) else WHITE)

"""Finds out how the panels are wired. Roll tries another way, Hold says yes and Nudge goes back.

Each picture can look right while all that the later ones ask about is still wrong.
"""

from __future__ import annotations

from pocketpig.input import HOLD, NUDGE, ROLL
from pocketpig.modes import scenes
from pocketpig.modes.prompting import prompt
from pocketpig.pictures import font
from pocketpig.pictures.canvas import BLUE, RED, WHITE
from pocketpig.pictures.menu_art import WIRING
from pocketpig.platform import layout as ways
from pocketpig.platform import tunes
from pocketpig.records.keys import LAYOUT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget
    from pocketpig.pictures.canvas import Canvas

_TRIANGLE = b"........ .#...... .##..... .###.... .####... .#####.. .######. ........"
_ARROW = b"...##... ..####.. .######. ######## ...##... ...##... ...##... ...##..."
_WHOLE, _TRIANGLES, _ONE_ARROW, _TWO_ARROWS, _DIGITS, _RED, _BLUE = range(7)
# For each picture, the changes to the first guess that are tried in turn.
_TRIES = (
    (0,),
    (0, ways.ZIGZAG, ways.WHITE_TOO, ways.WHITE_TOO + ways.ZIGZAG),
    (0, ways.FIRST_TURN, 2 * ways.FIRST_TURN, 3 * ways.FIRST_TURN),
    (0, ways.SECOND_TURN, 2 * ways.SECOND_TURN, 3 * ways.SECOND_TURN),
    (0, ways.FLIPPED, ways.RIGHT_FIRST, ways.RIGHT_FIRST + ways.FLIPPED),
    (0, ways.RED_PLACE, 3 * ways.RED_PLACE),
    (0, ways.BLUE_BEFORE_GREEN),
)
_PATIENCE_MS = 1000


def run(gadget: Gadget) -> Flow[None]:
    assert gadget.panels
    step, tried = _WHOLE, [0] * len(_TRIES)
    gadget.shown.scene = scenes.PANELS
    try:
        while step < len(_TRIES):
            layout = gadget.first_guess() ^ sum([its[at] for its, at in zip(_TRIES, tried)])
            gadget.panels.arrange(layout)
            _draw(gadget.canvas, step)
            signal = None
            while signal not in (ROLL, HOLD, NUDGE):
                signal = yield from gadget.listen(_PATIENCE_MS)
                if step == _WHOLE and not signal:  # These are legible if the layout is right.
                    signal = yield from prompt(gadget, ("NO", "YES"), WHITE, gadget.listen)
            if signal == HOLD:
                gadget.sound(tunes.BANK)
                step = len(_TRIES) if step == _WHOLE else step + 1
            elif signal == NUDGE:
                tried[step], step = 0, max(_WHOLE, step - 1)
            elif step == _WHOLE:
                step = _TRIANGLES
            else:
                tried[step] = (tried[step] + 1) % len(_TRIES[step])
        gadget.journal.set(LAYOUT, ways.ANSWERED + layout)
    finally:
        gadget.arrange_the_panels()


def _draw(canvas: Canvas, step: int) -> None:
    canvas.clear()
    if step == _WHOLE:
        canvas.art(0, 0, WIRING)
    elif step < _DIGITS:
        for x in (0,) if step == _ONE_ARROW else (0, 8):
            canvas.art(x, 0, _TRIANGLE if step == _TRIANGLES else _ARROW)
    else:
        text, colour = (("1234", WHITE), ("RED", RED), ("BLUE", BLUE))[step - _DIGITS]
        font.centre(canvas, 1, text, colour)

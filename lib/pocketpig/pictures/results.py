"""The pictures that end a game."""

from __future__ import annotations

from pocketpig.pictures import font
from pocketpig.pictures.canvas import PLAYER, WHITE
from pocketpig.pictures.pig_face import PIG_FACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.pictures.canvas import Canvas

_CUP = b"YYYYYYY YYYYYYY .YYYYY. ..YYY.. ...Y... ...Y... .YYYYY."
_PERSON = b"..#.. #.#.# .###. ..#.. ..#.. .#.#. .#.#."


def win(canvas: Canvas, winner: int, two_people: bool) -> None:
    """The cup, with its winner on that player's own side."""
    canvas.clear()
    canvas.art(0 if winner else 9, 0, _CUP)
    if two_people:
        font.write(canvas, 9 * winner, 1, f"P{winner + 1}", PLAYER[winner])
    elif winner:
        canvas.art(8, 0, PIG_FACE)
    else:
        canvas.art(1, 0, _PERSON, PLAYER[0])


def draw(canvas: Canvas) -> None:
    canvas.clear()
    font.centre(canvas, 1, "TIE", WHITE)

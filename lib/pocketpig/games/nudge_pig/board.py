"""What Nudge Pig adds to the screen of a race: an offer, and a die that tips over."""

from __future__ import annotations

from pocketpig.pictures import dice, font
from pocketpig.pictures.canvas import PLAYER_DIM, TEXT_ROWS, WIDTH, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.pictures.canvas import Canvas


def offer(canvas: Canvas, player: int, bust: int, nudged: int) -> None:
    """The bust, and an arrow to what it could be. Both faces have pips."""
    canvas.clear_text()
    left, right = (nudged, bust) if player % 2 else (bust, nudged)
    dice.draw(canvas, 0, left, dice.LARGE, PLAYER_DIM[player])
    font.write(canvas, 7 - player % 2, 0, "<" if player % 2 else ">", YELLOW)
    dice.draw(canvas, WIDTH - dice.LARGE, right, dice.LARGE, PLAYER_DIM[player])


def tipping(canvas: Canvas, before: bytes, after: bytes, rows: int) -> None:
    """One picture rolls down out of the text rows, as `rows` of the next come in above it."""
    kept, end = (TEXT_ROWS - rows) * WIDTH, TEXT_ROWS * WIDTH
    canvas.pixels[:end] = after[kept:end] + before[:kept]

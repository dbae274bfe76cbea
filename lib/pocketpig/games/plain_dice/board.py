"""Plain dice, shared out over as many pages as they need."""

from __future__ import annotations

from pocketpig.games.plain_dice.rules import BOOLEAN, COIN, UR
from pocketpig.pictures import dice, font
from pocketpig.pictures.canvas import CYAN, DARK, PLAYER_DIM, TEXT_ROWS, WHITE, WIDTH, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.pictures.canvas import Canvas

# For a value of 0 and of 1.
_TWO_SIDED = {
    COIN: (font.glyph("T"), font.glyph("H")),
    UR: (b"..c.. ..c.. .ccc. .ccc. ccccc", b"..W.. ..W.. .ccc. .ccc. ccccc"),
    BOOLEAN: (b"ccccc ccccc ccccc ccccc ccccc", b"ccccc cWWWc cWWWc cWWWc ccccc"),
}


def pages(kind: str, values: Sequence[int]) -> list[range]:
    """The dice that go on each page."""
    found, start = [], 0
    for die in range(1, len(values)):
        if _row_width(kind, values[start : die + 1]) > WIDTH:
            found.append(range(start, die))
            start = die
    return found + [range(start, len(values))]


def draw(canvas: Canvas, kind: str, values: Sequence[int]) -> None:
    canvas.clear_text()
    x = (WIDTH - _row_width(kind, values)) // 2
    for value in values:
        if kind in _TWO_SIDED:
            canvas.art(x, 0, _TWO_SIDED[kind][value])
        elif kind == "D6":
            dice.draw(canvas, x, value, dice.LARGE, PLAYER_DIM[0])
        else:
            font.write(canvas, x, 0, str(value), WHITE)
        x += _width(kind, value) + _gap(kind)


def markers(canvas: Canvas, kept: Sequence[bool], shown: Sequence[int]) -> None:
    """One for each die: bright while it is on show, and tall while it is kept."""
    canvas.box(0, 6, WIDTH, 2, DARK)
    left = (WIDTH + 1 - 3 * len(kept)) // 2
    for die in range(len(kept)):
        canvas.box(left + 3 * die, 7, 2, 1, CYAN if die in shown else PLAYER_DIM[0])
        if kept[die]:
            canvas.box(left + 3 * die, 6, 2, 1, YELLOW)


def _width(kind: str, value: int) -> int:
    if kind in _TWO_SIDED:
        return len(_TWO_SIDED[kind][value]) // TEXT_ROWS
    return dice.LARGE if kind == "D6" else font.width_of(str(value))


def _gap(kind: str) -> int:
    return 2 if kind in _TWO_SIDED or kind == "D6" else 3


def _row_width(kind: str, values: Sequence[int]) -> int:
    return sum([_width(kind, value) + _gap(kind) for value in values]) - _gap(kind)

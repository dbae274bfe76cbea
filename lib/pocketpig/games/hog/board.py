"""Hog's handful of dice: before the throw, in the air, and as they land."""

from __future__ import annotations

from pocketpig.pictures import dice, font
from pocketpig.pictures.canvas import DARK, PLAYER, PLAYER_DIM, TEXT_ROWS, WHITE, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.pictures.canvas import Canvas

_PITCH = dice.SMALL + 1
_MOST_AT_ONCE = 8  # With gaps between them, no more fit the screen.


def choice(canvas: Canvas, player: int, count: int) -> None:
    """Draws how many dice there are, then a times sign, and then one die."""
    canvas.clear_text()
    font.write(canvas, 6 - font.width_of(str(count)), 0, str(count), PLAYER[player])
    canvas.art(7, 1, b"W.W .W. W.W")
    font.write(canvas, 11, 0, font.DIE, WHITE)


def buttons(canvas: Canvas) -> None:
    """In place of the bars: minus where Hold is, and plus where Nudge is."""
    canvas.box(0, TEXT_ROWS, WIDTH, 3, DARK)
    canvas.art(6, TEXT_ROWS, b"........G. RRR....GGG ........G.")


def tumble(canvas: Canvas, player: int, count: int, step: int) -> None:
    canvas.clear_text()
    for die in range(count):
        x, y, corner = die // 2 * 3, die % 2 * 3, (step + die * 3) % 4
        canvas.box(x, y, 2, 2, PLAYER_DIM[player])
        canvas.dot(x + corner % 2, y + corner // 2, WHITE)


def screenfuls(faces: Sequence[int]) -> list[Sequence[int]]:
    """Faces with pips: all at once, or five and then the rest."""
    return [faces] if len(faces) <= _MOST_AT_ONCE else [faces[:5], faces[5:]]


def landed(canvas: Canvas, player: int, faces: Sequence[int], place: int) -> None:
    """One die of a screenful. They fill two rows, over the whole screen."""
    x, y = place // 2 * _PITCH, place % 2 * _PITCH
    dice.draw(canvas, x, faces[place], dice.SMALL, PLAYER_DIM[player], top=y - 1)


def more_to_come(canvas: Canvas, player: int) -> None:
    font.write(canvas, WIDTH - 4, 3, "+", PLAYER[player])


def rows_of_numerals(faces: Sequence[int]) -> list[list[int]]:
    """As many to a row as fit."""
    rows: list[list[int]] = [[]]
    for face in faces:
        if dice.row_width(rows[-1] + [face], dice.SMALL) > WIDTH:
            rows.append([])
        rows[-1].append(face)
    return rows

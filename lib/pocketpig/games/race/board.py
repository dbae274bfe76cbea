"""The screen of a race to a goal: dice and turn total above, and a bar for each player below.

The first and third players keep to the left and the others to the right, and a white lamp starts
the bar of the player whose turn it is, so colour never has to tell them apart.
"""

from __future__ import annotations

from collections import namedtuple

from pocketpig.pictures import dice, font
from pocketpig.pictures.canvas import (
    DARK,
    GREY,
    HEIGHT,
    PLAYER,
    PLAYER_DIM,
    RED,
    TEXT_ROWS,
    WHITE,
    WIDTH,
    YELLOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.pictures.canvas import Canvas

# Dice as `dice.draw` takes them, the text beside them, and its colour or 0 for the player's.
Page = namedtuple("Page", ("faces", "text", "colour"))

BUST = "X"
_FIRST_BAR_ROW = HEIGHT - 2
_WIPE = b"..#.. ..#.. #.#.# .###. ..#.."


def race(canvas: Canvas, scores: Sequence[int], goal: int, player: int, at_risk: int = 0) -> None:
    """Two players have a row each, and more have half a row."""
    canvas.box(0, TEXT_ROWS, WIDTH, 3, DARK)
    across = 1 if len(scores) == 2 else 2
    width = WIDTH // across
    for seat, score in enumerate(scores):
        x, y = seat % across * width, _FIRST_BAR_ROW + seat // across
        _bar(canvas, x, y, width, seat, score, goal, at_risk if seat == player else None)


def large_race(canvas: Canvas, scores: Sequence[int], goal: int, player: int) -> None:
    """The race alone, at the screen's full width."""
    canvas.clear()
    for seat, score in enumerate(scores):
        _bar(canvas, 0, 2 * seat, WIDTH, seat, score, goal, 0 if seat == player else None)


def words(text: str, colour: int = 0) -> Page:
    return Page((), text, colour or (RED if text == BUST else 0))


def pages(faces: Sequence[int], text: str, colour: int = 0) -> list[Page]:
    """The dice beside the text if they fit, and one after the other if not."""
    width, alone = dice.row_width(faces, _size(faces)), words(text, colour)
    if width + dice.gap_beside(faces) + font.width_of(text) <= WIDTH:
        return [Page(faces, text, alone.colour)]
    groups = [faces] if width <= WIDTH else [faces[:1], faces[1:]]
    return [Page(group, "", 0) for group in groups] + [alone]


def page(canvas: Canvas, player: int, faces: Sequence[int], text: str, colour: int = 0) -> None:
    canvas.clear_text()
    if faces:
        size = _size(faces)
        x = _own_side(player, dice.row_width(faces, size))
        dice.draw_row(canvas, x, faces, size, PLAYER_DIM[player])
    x = _own_side(player + 1, font.width_of(text))
    font.write(canvas, x, 0, text, colour or PLAYER[player])


def name(canvas: Canvas, player: int, text: str) -> None:
    """Words on the player's own side."""
    canvas.clear_text()
    _write(canvas, player, text)


def name_and_score(canvas: Canvas, player: int, who: str, score: int) -> None:
    name(canvas, player, who)
    width = font.width_of(str(score))
    if font.width_of(who) + width < WIDTH:
        font.write(canvas, _own_side(player + 1, width), 0, str(score), PLAYER[player])


def score_pages(scores: Sequence[int], first: int) -> list[tuple[int, ...]]:
    """The seats on each page of exact scores: side by side where they fit, and `first`'s first."""
    found: list[tuple[int, ...]] = []
    for left in range(0, len(scores), 2):
        pair = tuple(range(left, min(left + 2, len(scores))))
        fits = sum([font.width_of(str(scores[seat])) for seat in pair]) < WIDTH
        found += [pair] if fits else [(seat,) for seat in pair]
    return [seats for seats in found if first in seats] + [
        seats for seats in found if first not in seats
    ]


def score_page(
    canvas: Canvas, scores: Sequence[int], seats: Sequence[int], bright: int | None = None
) -> None:
    canvas.clear_text()
    for seat in seats:
        _write(canvas, seat, str(scores[seat]), PLAYER if bright in (None, seat) else PLAYER_DIM)


def wipe(canvas: Canvas) -> None:
    canvas.clear_text()
    canvas.art(3, 0, _WIPE, RED)
    font.write(canvas, 10, 0, "0", RED)


def lamps(canvas: Canvas, count: int, player: int) -> None:
    """From the player's own side."""
    pitch = 2 if count <= WIDTH // 2 else 1
    for x in range(0, pitch * count, pitch):
        canvas.dot(WIDTH - 1 - x if player % 2 else x, TEXT_ROWS, YELLOW)


def _write(canvas: Canvas, player: int, text: str, colours: bytes = PLAYER) -> None:
    font.write(canvas, _own_side(player, font.width_of(text)), 0, text, colours[player])


def _own_side(player: int, width: int) -> int:
    return WIDTH - width if player % 2 else 0


def _size(faces: Sequence[int]) -> int:
    return dice.LARGE if len(faces) == 1 else dice.SMALL


def _bar(
    canvas: Canvas, x: int, y: int, width: int, seat: int, score: int, goal: int, risk: int | None
) -> None:
    """A lamp, the bar, and a mark for the goal. Only the player to move has points at `risk`."""
    canvas.dot(x + width - 1, y, GREY)
    if risk is not None:
        canvas.dot(x, y, WHITE)
        canvas.box(x + 1, y, _length(score + risk, goal, width - 1), 1, PLAYER_DIM[seat])
    canvas.box(x + 1, y, _length(score, goal, width - 1), 1, PLAYER[seat])


def _length(points: int, goal: int, track: int) -> int:
    """Any points light a pixel, and a dark one stays before the mark until the goal is reached."""
    return track if points >= goal else -(-points * (track - 2) // goal)

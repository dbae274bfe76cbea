"""The Boolean dice screens: one player's five dice, or both players' counts.

The first player keeps to the left and the second to the right. A count that is still needed is
green, and one that is crossed out is grey.
"""

from __future__ import annotations

from pocketpig.games.boolean.rules import HAND, NUDGES
from pocketpig.pictures import font
from pocketpig.pictures.canvas import (
    GREEN,
    GREY,
    PLAYER,
    PLAYER_DIM,
    RED,
    WHITE,
    WIDTH,
    YELLOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.pictures.canvas import Canvas

LEFT_TO_RIGHT = (1, 2, 3, 4, 0)  # The first press of Roll has always picked die 1.

# Each by player.
_DICE_X = (0, 5)
_COUNT_X = (13, 0)
_NUDGES_X = (11, 0)
_SCORE_X = (2, 11)
_NUMBERS_X = (0, 10)

_NUMBERS_ROW = 7
_NUMBERS = 6
_NUMERALS_A_PAGE = 3
_NUMERAL_PITCH = 6
_FACES = (b"### ### ###", b"### #W# ###")
_PICKED = b"#.# ... #.#"
_EQUALS = b"#### .... ####"
_ARROW = b"..#.. ...#. ##### ...#. ..#.."


class Board:
    """What is on show, which trails the game while a turn's events are acted out."""

    def __init__(self, canvas: Canvas, open_numbers: Sequence[int], nudges: Sequence[int]) -> None:
        self._canvas = canvas
        self.open, self.nudges = list(open_numbers), list(nudges)
        self.tops: list[list[int]] = []  # Empty before the roll.

    def draw(self, player: int = 0, cursor: int | None = None, is_stuck: bool = False) -> None:
        """A player's dice, their count, and a lamp for each nudge. A stuck die's cursor is red."""
        self._draw_hand(player, self.tops[player] if self.tops else [0] * HAND)
        if self.tops:
            self._draw_count(_COUNT_X[player], player, sum(self.tops[player]))
        else:
            font.write(self._canvas, _COUNT_X[player], 0, "?", PLAYER[player])
        if cursor is not None:
            x, y = _place_of(player, cursor)
            self._canvas.art(x, y, _PICKED, RED if is_stuck else YELLOW)

    def draw_tumble(self, step: int) -> None:
        dots = step * 11 % 31
        self._draw_hand(0, [dots >> die & 1 for die in range(HAND)], jolt=step % 2)

    def draw_tipping(self, player: int, die: int, new_top: int, rows: int) -> None:
        """The old face rolls down and out, as `rows` of the new one come in above it."""
        self.draw(player)
        old, new = _FACES[self.tops[player][die]].split(), _FACES[new_top].split()
        x, y = _place_of(player, die)
        turning = new[4 - rows :] + [b"YYY"] + old[: 3 - rows]
        self._canvas.art(x, y, b" ".join(turning), PLAYER_DIM[player])

    def draw_opened(
        self, player: int, cube: Sequence[int], side: int, place: int, offers: int
    ) -> None:
        """The count and the die as they are, and as turning `side` up would leave them."""
        canvas, count = self._canvas, sum(self.tops[player])
        after = count - cube[0] + cube[1 + side]
        canvas.clear()
        self._draw_count(0, player, count)
        canvas.art(2, 5, _FACES[cube[0]], PLAYER_DIM[player])
        canvas.art(11, 5, _FACES[cube[1 + side]], PLAYER_DIM[player])
        if after == count:
            canvas.art(6, 1, _EQUALS, RED)
            font.write(canvas, 13, 0, str(after), RED)
        else:
            canvas.art(5, 0, _ARROW, YELLOW)
            self._draw_count(13, player, after)
        for each in range(offers):
            canvas.dot(6 + each, 7, WHITE if each == place else GREY)

    def draw_counts(self) -> None:
        self._draw_lamps_alone()
        for side in (0, 1):
            font.write(self._canvas, _SCORE_X[side], 0, str(sum(self.tops[side])), PLAYER[side])

    def draw_crossing(self, side: int, number: int) -> None:
        """A tick beside the count, and the lamp that is about to go out."""
        self._draw_lamps_alone()
        font.write(self._canvas, 13 * side, 0, str(number), PLAYER[side])
        self._canvas.art(5 + side, 0, b"....# ...#. #.#.. .#...", GREEN)
        self._canvas.box(_NUMBERS_X[side] + number, _NUMBERS_ROW - 1, 1, 2, WHITE)

    def draw_swap(self, shared: int, moved: int) -> None:
        """The number that both had, and then the sets changing sides."""
        canvas = self._canvas
        canvas.clear()
        if not moved:
            for side in (0, 1):
                font.write(canvas, 13 * side, 0, str(shared), PLAYER[side])
            canvas.art(6, 1, _EQUALS)
            canvas.art(0, 7, b"CCC..........OOO")
            return
        for die in range(3):
            for side, x in enumerate((moved - 8 + 4 * die, WIDTH + 5 - moved - 4 * die)):
                canvas.art(x, 4 * side, _FACES[self.tops[side][die]], PLAYER_DIM[side])

    def draw_numbers(self, side: int) -> None:
        for number in range(_NUMBERS):
            colour = PLAYER[side] if self.open[side] >> number & 1 else GREY
            self._canvas.dot(_NUMBERS_X[side] + number, _NUMBERS_ROW, colour)

    def pages_of_open_numbers(self, side: int) -> list[list[int]]:
        numbers = [number for number in range(_NUMBERS) if self.open[side] >> number & 1]
        starts = range(0, len(numbers), _NUMERALS_A_PAGE)
        return [numbers[start : start + _NUMERALS_A_PAGE] for start in starts]

    def draw_open_numbers(self, side: int, numbers: Sequence[int], beyond: int) -> None:
        """As numerals, each with a pointer above its lamp. With none, the word that they follow.

        The number that is `beyond` this side's dice is red.
        """
        canvas = self._canvas
        self._draw_lamps_alone()
        if not numbers:
            font.write(canvas, 0, 0, "NEED", PLAYER[side])
        x = 1 + (_NUMERALS_A_PAGE - len(numbers)) * _NUMERAL_PITCH if side else 0
        for number in numbers:
            font.write(canvas, x, 0, str(number), RED if number == beyond else PLAYER[side])
            canvas.dot(_NUMBERS_X[side] + number, _NUMBERS_ROW - 1, WHITE)
            x += _NUMERAL_PITCH

    def draw_tiebreak(self) -> None:
        """Both have finished, so the nudges left decide."""
        left, right = self.nudges
        self._draw_lamps_alone()
        font.write(self._canvas, 1, 0, str(left), YELLOW)
        font.centre(self._canvas, 0, ">" if left > right else "<" if left < right else "=", WHITE)
        font.write(self._canvas, 12, 0, str(right), YELLOW)

    def draw_refusal(self, player: int) -> None:
        self._canvas.art(_NUDGES_X[player], _NUMBERS_ROW, b"R.R.R")

    def _draw_lamps_alone(self) -> None:
        self._canvas.clear()
        for side in (0, 1):
            self.draw_numbers(side)

    def _draw_count(self, x: int, player: int, count: int) -> None:
        is_needed = self.open[player] >> count & 1
        font.write(self._canvas, x, 0, str(count), GREEN if is_needed else GREY)

    def _draw_hand(self, player: int, tops: Sequence[int], jolt: int = 0) -> None:
        canvas = self._canvas
        canvas.clear()
        for die, top in enumerate(tops):
            x, y = _place_of(player, die)
            canvas.art(x + jolt, y, _FACES[top], PLAYER_DIM[player])
        for nudge in range(NUDGES):
            colour = YELLOW if nudge < self.nudges[player] else GREY
            canvas.dot(_NUDGES_X[player] + 2 * nudge, _NUMBERS_ROW, colour)


def _place_of(player: int, die: int) -> tuple[int, int]:
    place = LEFT_TO_RIGHT.index(die)
    return _DICE_X[player] + 2 * place, 4 * (place % 2)

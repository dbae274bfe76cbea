"""Rules as whole numbers from 0 up: for the journal, and for the key of a table.

They are the head start, the name's length and letters, the settings and the faces, and then two
optional parts. Each of those begins with a number too large to be anything that comes before it.
"""

from __future__ import annotations

from micropython import const

from pocketpig.games.pig.limits import MOST_FACES, MOST_POINTS, MOST_WEIGHT
from pocketpig.games.pig.scoring import BUST, FINISHES, WIPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pocketpig.games.pig.scoring import Scoring

# One number is the dice, plus these times the finish's place, the most rolls and the rounds.
_FINISH_UNIT, _ROLLS_UNIT, _ROUNDS_UNIT = 4, 16, 256
_STORED_WIPE = const(1001)  # A penalty is added to this.
_UNEVEN_DICE_FOLLOW = MOST_POINTS + 1  # The count of rows of pairs, those, and the weights.
_LABELS_FOLLOW = MOST_WEIGHT + 1  # With a 0 between one and the next.


def all_numbers(rules: Scoring) -> tuple[int, ...]:
    numbers = (rules.head_start, len(rules.name)) + _codes(rules.name) + scoring_numbers(rules)
    if rules.labels:
        numbers += (_LABELS_FOLLOW,) + _codes("\0".join(rules.labels))
    return numbers


def scoring_numbers(rules: Scoring) -> tuple[int, ...]:
    """All that the best strategy depends on."""
    settings = rules.dice + _FINISH_UNIT * FINISHES.index(rules.finish)
    settings += _ROLLS_UNIT * rules.most_rolls + _ROUNDS_UNIT * rules.rounds
    double_bust = 0 if rules.double_bust == WIPE else _stored(rules.double_bust) + 1
    numbers = [rules.goal, settings, double_bust, rules.doubles]
    numbers += map(_stored, rules.faces)
    if rules.weights or rules.pairs:
        numbers += [_UNEVEN_DICE_FOLLOW, len(rules.pairs)]
        numbers += [_stored(points) for points in sum(rules.pairs, ())] + list(rules.weights)
    return tuple(numbers)


def fields_in(numbers: Sequence[int]) -> dict[str, Any]:
    """The arguments for the rules that `all_numbers` was given."""
    # Only the parts are copied, since a broken-up heap may have no room for all of them in a row.
    head_start, name_length = numbers[:2]
    die_start = 2 + name_length + 4
    goal, settings, double_bust, doubles = numbers[die_start - 4 : die_start]
    die_end = _place_of(_LABELS_FOLLOW, numbers, die_start, len(numbers))
    faces_end = _place_of(_UNEVEN_DICE_FOLLOW, numbers, die_start, die_end)
    faces, labels = numbers[die_start:faces_end], numbers[die_end + 1 :]
    pairs, weights = _pairs_and_weights(numbers[faces_end + 1 : die_end])
    return {
        "name": _text(numbers[2 : 2 + name_length]),
        "faces": [_unstored(number) for number in faces],
        "goal": goal,
        "dice": settings % _FINISH_UNIT,
        "double_bust": _unstored(double_bust - 1) if double_bust else WIPE,
        "doubles": doubles,
        "head_start": head_start,
        "weights": weights,
        "labels": _text(labels).split("\0") if labels else (),
        "pairs": pairs,
        "finish": FINISHES[settings % _ROLLS_UNIT // _FINISH_UNIT],
        "most_rolls": settings % _ROUNDS_UNIT // _ROLLS_UNIT,
        "rounds": settings // _ROUNDS_UNIT,
    }


def _stored(points: int) -> int:
    return points if points >= BUST else _STORED_WIPE - (0 if points == WIPE else points)


def _unstored(number: int) -> int:
    return number if number < _STORED_WIPE else _STORED_WIPE - number or WIPE


def _codes(text: str) -> tuple[int, ...]:
    return tuple([ord(letter) for letter in text])


def _text(codes: Sequence[int]) -> str:
    return "".join([chr(code) for code in codes])


def _place_of(mark: int, numbers: Sequence[int], start: int, end: int) -> int:
    """Or `end`, if it is not between the two."""
    while start < end and numbers[start] != mark:
        start += 1
    return start


def _pairs_and_weights(numbers: Sequence[int]) -> tuple[list[list[int]], Sequence[int]]:
    """The count of rows comes first, then the rows, and then the weights."""
    sides = min(numbers[0], MOST_FACES) if numbers else 0
    rows = (numbers[1 + row * sides : 1 + (row + 1) * sides] for row in range(sides))
    return [[_unstored(number) for number in row] for row in rows], numbers[1 + sides * sides :]

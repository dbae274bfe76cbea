"""What rules may hold. The gadget checks stored rules by these, and the PC a rules file."""

from __future__ import annotations

from collections import namedtuple

from pocketpig.games.pig.scoring import BUST, FINISHES, WIPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pocketpig.games.pig.scoring import Scoring

HIGHEST_GOAL = 250
_HIGHEST_GOAL_WITH_SETBACKS = 200  # Wipes and penalties make a game much slower to solve.
MOST_FACES = 20
_MOST_PAIRED_FACES = 12  # Every stored game carries its pairs, and must fit the journal.
_MOST_DICE = 2
MOST_POINTS = 999
_MOST_ROLLS = 10
_MOST_ROUNDS = 20
MOST_WEIGHT = 9999
LONGEST_NAME = 40
_LONGEST_LABEL = 10

# Each of `numbers` must be a whole number from `least` to `most`. `what` is a key of a rules file,
# or else something about the rules. `cause` is whatever makes the range narrower than usual.
Limit = namedtuple("Limit", ("what", "numbers", "least", "most", "cause"))


def is_kept(limit: Limit) -> bool:
    _, numbers, least, most, _ = limit
    for number in numbers:  # noqa: SIM110 (on the chip, a generator would delay every opening)
        if not (type(number) is int and least <= number <= most):
            return False
    return True


def limits_of(rules: Scoring, highest_goal: int = 0, cause: str = "") -> Iterator[Limit]:
    """Stop at the first that is not kept, since the later ones rely on it."""
    sides, points = rules.sides, sum(rules.pairs, rules.faces)
    yield Limit("name", [len(rules.name)], 0, LONGEST_NAME, "")
    yield Limit("dice", [rules.dice], _MOST_DICE if rules.pairs else 1, _MOST_DICE, "")
    yield Limit("sides", [sides], 2, _MOST_PAIRED_FACES if rules.pairs else MOST_FACES, "")
    lists = rules.pairs + (rules.weights or points[:sides], rules.labels or points[:sides])
    yield Limit("lengths", [len(each) for each in lists], sides, sides, "")
    yield Limit("points", [n for n in points if n != WIPE], -MOST_POINTS, MOST_POINTS, "")
    yield Limit("weights", rules.weights, 1, MOST_WEIGHT, "")
    yield Limit("labels", [len(label) for label in rules.labels], 0, _LONGEST_LABEL, "")
    yield Limit("double_bust", [rules.double_bust], WIPE, MOST_POINTS, "")
    yield Limit("doubles", [rules.doubles], 1, MOST_POINTS, "")
    yield Limit("worst face", rules.faces, BUST if rules.dice > 1 else WIPE, MOST_POINTS, "")
    yield Limit("best points", [max(points)], 1, MOST_POINTS, "")
    yield Limit("worst points", [min(points)], WIPE, BUST, "")

    finish = "" if FINISHES.index(rules.finish) == 0 else "finish"
    setbacks = ("wipes" if rules.has_wipes else "penalties") if rules.setbacks() else ""
    yield Limit("most_rolls", [rules.most_rolls], 0, 0 if finish else _MOST_ROLLS, finish)
    clash = finish or setbacks
    yield Limit("rounds", [rules.rounds], 0, 0 if clash else _MOST_ROUNDS, clash)
    usual_goal = _HIGHEST_GOAL_WITH_SETBACKS if setbacks else HIGHEST_GOAL
    yield Limit("goal", [rules.goal], 1, highest_goal or usual_goal, cause or setbacks)
    yield Limit("head_start", [rules.head_start], 0, rules.goal - 1, "")

"""Groups the rolls of five dice by what the player can do with them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod

from pocketpig.games.boolean.cubes import DICE, ORIENTATIONS, oriented
from pocketpig.games.boolean.plans import Plan, plans
from pocketpig.games.boolean.rules import NUDGES


@dataclass(frozen=True)
class RollClass:
    chance: Fraction
    plans: tuple[Plan, ...]
    """Sorted, so those that fewer nudges allow come first."""


def roll_classes(dice: Sequence[int]) -> list[RollClass]:
    # Spinning a die flat on the table changes no plan, so one orientation stands for each top face.
    poses = [
        Counter(tuple(oriented(DICE[die], pose)) for pose in range(0, ORIENTATIONS, 4)).items()
        for die in dice
    ]
    ways: Counter[tuple[Plan, ...]] = Counter()
    for roll in product(*poses):
        options = plans([list(cube) for cube, _ in roll], NUDGES)
        ways[tuple(sorted(options))] += prod(times for _, times in roll)
    return [RollClass(Fraction(ways[options], ways.total()), options) for options in sorted(ways)]

"""The chance of each outcome of one roll, counted through the firmware's rules."""

from collections import Counter
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from pocketpig.rules.pig import BUST, WIPE, Rules

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Odds:
    bust: float
    wipe: float
    gains: Floats
    """`gains[n]` is the chance of n + 1 points. Any more than the goal counts as the goal."""

    @classmethod
    def of(cls, rules: Rules) -> "Odds":
        rolls = list(product(range(len(rules.faces)), repeat=rules.dice))
        counts = Counter(min(rules.outcome(roll), rules.goal) for roll in rolls)
        gains = np.array([counts[points] for points in range(1, max(counts) + 1)])
        return cls(counts[BUST] / len(rolls), counts[WIPE] / len(rolls), gains / len(rolls))

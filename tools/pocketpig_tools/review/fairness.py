"""Whether the dice look fair: Pearson's chi-squared test on every roll in a log."""

import math
from collections import Counter, defaultdict

from pocketpig.rules.cubes import ORIENTATIONS
from pocketpig.rules.match import Match
from pocketpig.rules.pig import Rules
from pocketpig_tools.wire import Record

LEAST_EXPECTED = 5
SUSPICIOUS = 0.01


class RollCounts:
    def __init__(self) -> None:
        self._counts: defaultdict[tuple[str, int], Counter[int]] = defaultdict(Counter)

    def add(self, match: Match, roll: Record) -> None:
        if isinstance(match.rules, Rules):
            sides = len(match.rules.faces)
            whose = "the gadget's" if roll["player"] and match.level else "people's"
            counts, faces = self._counts[whose, sides], roll["dice"]
        else:
            counts, faces = self._counts["", ORIENTATIONS], roll["orientations"]
        for face in faces:
            counts[face] += 1

    def findings(self) -> list[str]:
        return [
            _finding(name, sides, counts) for (name, sides), counts in sorted(self._counts.items())
        ]


def _finding(whose: str, sides: int, counts: Counter[int]) -> str:
    name = f"{whose} {sides}-sided dice" if whose else "Boolean dice"
    expected = counts.total() / sides
    lead = f"{name[0].upper()}{name[1:]}, {counts.total():,} rolls"
    if expected < LEAST_EXPECTED:
        return f"{lead}: too few to judge"
    chi_squared = sum(count**2 for count in counts.values()) / expected - counts.total()
    chance = chi_squared_tail(chi_squared, sides - 1)
    if chance < SUSPICIOUS:
        return f"{lead}: look uneven (p = {chance:.2g}; fair dice do this once in 100 logs or less)"
    return f"{lead}: look fair (p = {chance:.2f})"


def chi_squared_tail(value: float, freedom: int) -> float:
    """The closed form for whole degrees of freedom, which saves every user from SciPy."""
    half = max(0.0, value) / 2
    shape = 0.5 if freedom % 2 else 0.0
    tail = math.erfc(math.sqrt(half)) if shape else 0.0
    for step in range(freedom // 2):
        tail += math.exp(-half) * half ** (step + shape) / math.gamma(step + shape + 1)
    return tail

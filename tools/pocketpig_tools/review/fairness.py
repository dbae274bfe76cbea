"""Whether the dice look fair: Pearson's chi-squared test. MicroPython can run this."""

from __future__ import annotations

import math

from pocketpig_tools.wording.commentary import with_a_capital

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.rules.match import Match
    from pocketpig_tools.games.api.verdict import Verdict

    Throws = dict[str, tuple[Sequence[int], Sequence[int]]]

LEAST_EXPECTED = 5
SUSPICIOUS = 0.01


def counted_throws(match: Match, thrown: dict[str, list[int]]) -> Throws:
    """Dice that are weighted differently get different names."""
    weights = tuple([way.weight for way in match.rules.chance_outcomes()])
    uneven = " weighted " + ":".join(map(str, weights)) if len(set(weights)) > 1 else ""
    return {
        name + uneven: (weights, tuple([places.count(place) for place in range(len(weights))]))
        for name, places in thrown.items()
        if places
    }


def findings(verdicts: list[Verdict]) -> list[str]:
    """A sentence on each sort of dice."""
    weights: dict[str, Sequence[int]] = {}
    games: dict[str, list[Sequence[int]]] = {}
    for verdict in verdicts:
        for name, (its_weights, counts) in verdict.throws.items():
            weights[name] = its_weights
            games.setdefault(name, []).append(counts)
    return [_finding(name, weights[name], games[name]) for name in sorted(games)]


def _finding(name: str, weights: Sequence[int], games: list[Sequence[int]]) -> str:
    counts = [sum([game[place] for game in games]) for place in range(len(weights))]
    lead = f"{with_a_capital(name)}, {sum(counts):,} rolls"
    expected = [sum(counts) * weight / sum(weights) for weight in weights]
    if min(expected) < LEAST_EXPECTED:
        return f"{lead}: too few to judge"
    chi_squared = sum([(count - due) ** 2 / due for count, due in zip(counts, expected)])
    chance = chi_squared_tail(chi_squared, len(weights) - 1)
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

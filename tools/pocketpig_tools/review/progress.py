"""Whether a person's mistakes are getting cheaper, game after game. MicroPython can run this."""

from __future__ import annotations

import math

FEWEST_GAMES = 10
MOST_DOTS = 200
SURE = 2
"""Standard errors. Chance alone gives a slope this steep about one time in twenty."""


class Progress:
    def __init__(self, costs: list[float]) -> None:
        """`costs` are the percentage points given up in each game, oldest first."""
        self.games = len(costs)
        size = -(-self.games // MOST_DOTS) or 1
        self.dots = [_mean(costs[at : at + size]) for at in range(0, self.games, size)]
        self.trend: tuple[float, float] | None = None
        """At the first game and at the last, if there are enough."""
        self._is_sure = False
        if self.games >= FEWEST_GAMES:
            middle, spread = (self.games - 1) / 2, self.games * (self.games**2 - 1) / 12
            slope = sum([(game - middle) * cost for game, cost in enumerate(costs)]) / spread
            start = _mean(costs) - slope * middle
            misses = sum((cost - start - slope * game) ** 2 for game, cost in enumerate(costs))
            self._is_sure = abs(slope) > SURE * math.sqrt(misses / (self.games - 2) / spread) + 1e-9
            self.trend = (max(0.0, start), max(0.0, start + slope * (self.games - 1)))
        self.highest = math.ceil(max([1.0] + self.dots + list(self.trend or ())))

    def in_words(self) -> str:
        if self.trend is None:
            return f"Too few games to tell: it takes {FEWEST_GAMES}, and this is {self.games}."
        first, last = self.trend
        if not self._is_sure:
            return (
                f"No clear change: mistakes cost {_mean(self.dots):.1f} percentage points a game."
            )
        verdict = "Improving" if last < first else "Slipping"
        return f"{verdict}: mistakes cost {first:.1f} percentage points a game, and now {last:.1f}."


def _mean(numbers: list[float]) -> float:
    return sum(numbers) / len(numbers)

"""Whether a person's mistakes are getting cheaper, game after game. MicroPython can run this.

The trend is a least-squares line. It is believed if shuffling the games would seldom give one so
steep: a permutation test, in its normal approximation. Mistakes cost more against some opponents
than against others, so a game is compared only with those against the same opponents.
"""

from __future__ import annotations

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Sequence

FEWEST_GAMES = 10
MOST_DOTS = 200
FALSE_ALARMS = 0.04
"""The manual promises one person in twenty. The margin is for the approximation."""


class Progress:
    def __init__(self, costs: list[float], opponents: Sequence[Hashable], trends: int = 1) -> None:
        """`costs` are the percentage points given up in finished games of one kind, oldest first.

        The person is shown so many `trends`, and those share the chance of a false alarm.
        """
        self.games, self._mean = len(costs), _mean(costs)
        size = -(-self.games // MOST_DOTS)
        self.dots = [_mean(costs[at : at + size]) for at in range(0, self.games, size)]
        self.trend: tuple[float, float] | None = None
        """At the first game and at the last, if it is believed."""
        if self.games >= FEWEST_GAMES:
            slope, by_chance = _slope(costs, opponents)
            if by_chance < FALSE_ALARMS / trends:
                rise = slope * (self.games - 1) / 2
                self.trend = (max(0.0, self._mean - rise), max(0.0, self._mean + rise))
        self.highest = math.ceil(max([1.0] + self.dots + list(self.trend or ())))

    def in_words(self) -> str:
        if self.games < FEWEST_GAMES:
            return f"Too few finished games to tell: {self.games}, and it takes {FEWEST_GAMES}."
        if self.trend is None:
            return f"No clear change: mistakes cost {self._mean:.1f} percentage points a game."
        first, last = self.trend
        verdict = "Improving" if last < first else "Slipping"
        return f"{verdict}: mistakes cost {first:.1f} percentage points a game, and now {last:.1f}."


def _slope(costs: list[float], opponents: Sequence[Hashable]) -> tuple[float, float]:
    """The change from one game to the next, and how often shuffling would give one as large."""
    groups: dict[Hashable, list[int]] = {}
    for game, opponent in enumerate(opponents):
        groups.setdefault(opponent, []).append(game)
    product = spread = shuffled_variance = 0.0
    for games in [games for games in groups.values() if len(games) > 1]:
        times, paid = _centred(games), _centred([costs[game] for game in games])
        product += _dot(times, paid)
        spread += _dot(times, times)
        shuffled_variance += _dot(times, times) * _dot(paid, paid) / (len(games) - 1)
    if shuffled_variance < 1e-12:  # Every game cost the same, but for rounding.
        return 0.0, 1.0
    return product / spread, math.erfc(abs(product) / math.sqrt(2 * shuffled_variance))


def _centred(numbers: Sequence[float]) -> list[float]:
    mean = _mean(numbers)
    return [number - mean for number in numbers]


def _dot(one: list[float], other: list[float]) -> float:
    return sum([first * second for first, second in zip(one, other)])


def _mean(numbers: Sequence[float]) -> float:
    return sum(numbers) / len(numbers)

"""The card's table: one limit for each fifth of each score, read from the best strategy.

In a game of rounds, its rows are for the round and its columns for the lead.
"""

from itertools import pairwise

import numpy as np

from pocketpig_tools.games.race.arrays import Integers
from pocketpig_tools.games.race.description import Race, Rounds, Side
from pocketpig_tools.games.race.matchup import chances_of
from pocketpig_tools.games.race.solution import Solution
from pocketpig_tools.games.race.strategies import Strategies
from pocketpig_tools.games.race.thumb import NEVER, Thumb

SIZE = 5


class FiveByFive:
    def __init__(self, strategies: Strategies, thumb: Thumb) -> None:
        """It takes what to do with nudges, or at the very end, from the rule of thumb."""
        self._strategies, self._thumb, self._race = strategies, thumb, strategies.race
        solution, race = strategies.solution, strategies.race
        if isinstance(race, Rounds):
            self.row_heading, self.column_heading = "Round", "Your lead"
            self._rows = _fifths(race.rules.rounds)
            width = 2 * max(1, (thumb.number or max(race.rules.gains())) // 2)
            self._starts = [width * (2 * step - 3) // 2 for step in range(SIZE - 1)]
            middles = [race.standings_of(width * (step - 2), 0)[0] for step in range(SIZE)]
            self.row_labels = [span_in_words(row.start + 1, row.stop) for row in self._rows]
            self.column_labels = _leads_in_words(self._starts)
            sheets = (lowest_holds(solution, race.sides[2 * _middle(row)]) for row in self._rows)
            self.cells = np.array([sheet[middles, 0] for sheet in sheets])
        else:
            self.row_heading, self.column_heading = "Your score", "Their score"
            self._rows = _fifths(race.standings)
            self._starts, middles = (
                [row.start for row in self._rows[1:]],
                [*map(_middle, self._rows)],
            )
            self.row_labels = self.column_labels = [
                span_in_words(it.start, it[-1]) for it in self._rows
            ]
            self.cells = lowest_holds(solution, race.sides[0])[np.ix_(middles, middles)]

    def caption(self) -> str:
        race = self._race
        if race.most_dice:
            return "Throw this many dice."
        go = "roll on as long as you can" if race.rules.rounds else "go for the goal"
        words = ["Hold with this many in hand.", f"GO means {go}." * (NEVER in self.cells)]
        return " ".join(filter(None, [*words, self._thumb.twist_in_words(race)]))

    def cells_in_words(self) -> list[list[str]]:
        return [
            ["GO" if cell == NEVER else str(cell) for cell in row] for row in self.cells.tolist()
        ]

    def chance(self) -> float:
        """Against the best player, with the starter tossed for."""
        race, strategies = self._race, self._strategies
        player = strategies.by_thumb(self._thumb, self._limits)
        return chances_of(race, player, strategies.optimal).tossed_for

    def _limits(self, side: Side, own: Integers, rival: Integers) -> Integers:
        race, row_starts = self._race, [row.start for row in self._rows[1:]]
        if isinstance(race, Rounds):
            rows, columns = (
                np.digitize(side.round, row_starts),
                np.digitize(race.lead_at(own), self._starts),
            )
        else:
            rows, columns = np.digitize(own, row_starts), np.digitize(rival, self._starts)
        limits: Integers = self.cells[rows, columns]
        return limits


def lowest_holds(solution: Solution, side: Side) -> Integers:
    """The first hand that the best player holds, by [own standing, the rival's].

    It is NEVER where that would reach the goal. In Hog it is the number of dice.
    """
    race: Race = solution.race
    if race.most_dice:
        dice: Integers = solution.policy_of(side)[0].astype(int) + 1
        return dice
    holds = solution.sheet(side, rolls=max(0, race.rules.most_rolls - 1))[..., : race.standings]
    own = np.arange(race.standings)[:, None]
    holds = holds & (np.arange(race.standings) > own)[:, None]
    return np.where(holds.any(axis=2), holds.argmax(axis=2) - own, NEVER)


def _fifths(count: int) -> list[range]:
    return [range(*ends) for ends in pairwise(sorted({count * n // SIZE for n in range(SIZE + 1)}))]


def _middle(span: range) -> int:
    return span[len(span) // 2]


def span_in_words(first: int, last: int) -> str:
    return f"{first}–{last}" if last > first else str(first)


def _leads_in_words(starts: list[int]) -> list[str]:
    between = [f"{low:+} to {high - 1:+}" for low, high in pairwise(starts)]
    labels = [f"{starts[0] - 1:+} or less", *between, f"{starts[-1]:+} or more"]
    return [label.replace("-", "−") for label in labels]

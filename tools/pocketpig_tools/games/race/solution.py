"""A solved race, kept in the user's cache folder by its rules."""

import io
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from pocketpig.games.pig.rules import Rules
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.race.advice import Advisor
from pocketpig_tools.games.race.arrays import Floats, Policy, final_edges, turn_arrays
from pocketpig_tools.games.race.description import Race, Side, race_of
from pocketpig_tools.games.race.solver import solve_edges
from pocketpig_tools.system.files import cached
from pocketpig_tools.system.terminal import progress_bar

CACHE_VERSION = 3


class Solution:
    def __init__(self, race: Race, edges: Floats) -> None:
        self.race, self.edges = race, edges
        self.rules: Rules = race.rules
        self.opening: Floats = 0.5 + edges[race.sides.index(race.first_side), :, race.level :]
        """The starter's chance of winning, by [their score, the other's]."""
        self.policies = cache(self._policies)

    @property
    def first_player_wins(self) -> float:
        return float(self.opening[0, self.rules.head_start])

    @cached_property
    def advisor(self) -> Advisor:
        return Advisor(self.race, self.edges.tolist())

    @cached_property
    def holds(self) -> NDArray[np.bool_]:
        """The starter's sheet; with a limit on rolls, before the last."""
        return self.sheet(self.race.first_side, rolls=max(0, self.rules.most_rolls - 1))

    def by_move(self, side: Side, other: int) -> Floats:
        """The edge by [move, hand, own score]."""
        turn = turn_arrays(self.race, side)
        return turn.by_move(self._with_final_edges, np.arange(self.race.goal), other)

    def ties(self, side: Side, other: int) -> Floats:
        """By [hand, own score]."""
        ties: Floats = self._ties[other].take(turn_arrays(self.race, side).totals, mode="clip")
        return ties

    def sheet(self, side: Side, offer: int = 0, rolls: int = 0) -> NDArray[np.bool_]:
        """Where to hold, or to take a nudge on offer, by [me, other, me plus the turn total]."""
        race, turn = self.race, turn_arrays(self.race, side)
        is_one = (turn.nudges == side.mine) & (turn.offers == offer) & (turn.rolls == rolls)
        [hands] = is_one.ravel().nonzero()
        hands = hands[turn.points[hands, 0].argsort()]
        length = race.goal if side.seat else race.furthest
        past_the_goal = length > race.goal  # Then the sheet ends on a hold, which lasts for ever.
        sheet = np.zeros((race.goal, race.others, length + past_the_goal), bool)
        # A total that no rolls can make goes by the one below it.
        below = (turn.points[hands, 0].searchsorted(np.arange(length), "right") - 1).clip(0)
        for me in range(race.goal if len(hands) else 0):
            sheet[me, :, me:length] = self.policies(side)[:, hands[below[: length - me]], me]
        sheet[..., length:] = True
        for total in filter(race.overshoots, range(length)):
            sheet[..., total] = sheet[..., total - 1]  # Nobody stands there, and this packs well.
        return sheet

    def _policies(self, side: Side) -> Policy:
        """The best move's place, by [the other's score, hand, own score]."""
        best, others = turn_arrays(self.race, side).best_policy, range(self.race.others)
        return np.array([best(self.by_move(side, at), self.ties(side, at)) for at in others])

    @cached_property
    def _with_final_edges(self) -> Floats:
        return np.concatenate([self.edges, final_edges(self.race)], axis=2)

    @cached_property
    def _ties(self) -> Floats:
        totals = range(self.race.goal + 1)
        return np.array(
            [[self.advisor.tie(other, n) for n in totals] for other in totals[: self.race.others]]
        )


def solve(rules: Rules) -> Solution:
    return solution_of(race_of(rules))


def solution_of(race: Race) -> Solution:
    """From the cache, or else worked out behind a progress bar and cached."""
    rules = race.rules

    def solved() -> bytes:
        # A game of one throw to a turn is solved in a moment.
        with progress_bar(f"Solving {rules.name}", shown=not race.most_dice) as progress:
            np.save(file := io.BytesIO(), solve_edges(race, progress))
        return file.getvalue()

    try:
        edges = cached("solution", (CACHE_VERSION, rules.kind, rules.strategy_key()), solved)
    except ArithmeticError as reason:
        raise Refusal(f"cannot solve {rules.name}: {reason}; try a lower goal") from reason
    return Solution(race, np.load(io.BytesIO(edges)))

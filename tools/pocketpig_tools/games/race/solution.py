"""A solved race, kept in the user's cache folder by its rules."""

import io
from functools import cache, cached_property

import numpy as np

from pocketpig.games.pig.rules import Rules
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.race.advice import TIE, Advisor
from pocketpig_tools.games.race.arrays import (
    Flags,
    Floats,
    Policy,
    edges_after_a_turn,
    turn_arrays,
)
from pocketpig_tools.games.race.description import Race, Side, race_of
from pocketpig_tools.games.race.solver import best_policy, solve_edges
from pocketpig_tools.system.files import cached
from pocketpig_tools.system.terminal import progress_bar

CACHE_VERSION = 4


class Solution:
    def __init__(self, race: Race, edges: Floats) -> None:
        """`edges` are laid out as `solver.py` says."""
        self.race, self.edges = race, edges
        self.rules: Rules = race.rules
        self.policy_of = cache(self._policy_of)

    @property
    def first_player_wins(self) -> float:
        return self.chance_against(self.rules.head_start)

    def chance_against(self, head_start: int) -> float:
        """The first player's."""
        race = self.race
        rivals_standing = race.standings_of(head_start, 0)[0]
        return 0.5 + float(self.edges[race.sides.index(race.first_side), 0, rivals_standing])

    @cached_property
    def advisor(self) -> Advisor:
        return Advisor(self.race, self.edges.tolist())

    @cached_property
    def holds(self) -> Flags:
        """The starter's sheet; with a limit on rolls, for the choice before the last roll."""
        return self.sheet(self.race.first_side, rolls=max(0, self.rules.most_rolls - 1))

    def by_move(self, side: Side, own: slice) -> Floats:
        """The edge by [move, hand, own standing, the rival's]."""
        turn = turn_arrays(self.race, side)
        return turn.backwards(turn.at_the_ends(self._after, side, own), own)

    def sheet(self, side: Side, offer: int = 0, rolls: int = 0) -> Flags:
        """Where to hold, or to take the nudge on offer, by [own standing, the rival's, total]."""
        race, turn, policy = self.race, turn_arrays(self.race, side), self.policy_of(side)
        is_wanted = (turn.nudges == side.nudges) & (turn.offers == offer) & (turn.rolls == rolls)
        [hands] = is_wanted.ravel().nonzero()
        hands = hands[turn.points[hands, 0].argsort()]
        goes_past_the_goal = bool(race.last_turn) and not side.goes_last
        totals = race.most_in_hand if goes_past_the_goal else race.standings
        # Past the goal it ends on a hold, which the table then gives for every higher total.
        sheet = np.zeros((race.standings, race.rival_standings, totals + goes_past_the_goal), bool)
        sheet[..., totals:] = True
        if len(hands):
            # Turn totals that no rolls can make go by the one below, which packs well.
            least = turn.points[hands[0], 0]
            below = turn.points[hands, 0].searchsorted(np.arange(least, totals), "right") - 1
            for own in range(min(race.standings, totals - least)):
                sheet[own, :, own + least : totals] = policy[
                    hands[below[: totals - least - own]], own
                ].T
        for total in filter(race.overshoots, range(totals)):
            sheet[..., total] = sheet[..., total - 1]  # So do totals that miss an exact goal.
        return sheet

    def _policy_of(self, side: Side) -> Policy:
        return best_policy(self.race, side, self._after, TIE)[0]

    @cached_property
    def _after(self) -> Floats:
        return edges_after_a_turn(self.race, self.edges)


def solve(rules: Rules) -> Solution:
    return solution_of(race_of(rules))


def solution_of(race: Race) -> Solution:
    """From the cache, or else worked out behind a progress bar and cached."""
    rules = race.rules

    def solved() -> bytes:
        # A game of one throw to a turn is solved in a moment.
        with progress_bar(f"Solving {rules.name}", shown=not race.most_dice) as progress:
            np.save(file := io.BytesIO(), np.ascontiguousarray(solve_edges(race, progress)))
        return file.getvalue()

    try:
        edges = cached("solution", (CACHE_VERSION, rules.kind, rules.strategy_key()), solved)
    except ArithmeticError as reason:
        raise Refusal(f"cannot solve {rules.name}: {reason}; try a lower goal") from reason
    return Solution(race, np.load(io.BytesIO(edges)))

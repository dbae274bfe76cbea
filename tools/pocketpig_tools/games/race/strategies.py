"""Ways to play a race, as `matchup` takes them."""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np

from pocketpig.games.pig.rules import Rules
from pocketpig_tools.games.race.arrays import Floats, Integers, Policy, turn_arrays
from pocketpig_tools.games.race.chain import NEGLIGIBLE, Turns
from pocketpig_tools.games.race.description import Race, Side, race_of
from pocketpig_tools.games.race.exploring import (
    Policies,
    Situations,
    plain_nudges,
    policies_by_asking,
)
from pocketpig_tools.games.race.solution import Solution, solution_of
from pocketpig_tools.games.race.thumb import Thumb


class Strategy:
    def __init__(
        self, race: Race, policy_of: Callable[[Side], Policy], is_best: bool = False
    ) -> None:
        self.race, self.policy_of, self.is_best = race, policy_of, is_best
        self._rounds: dict[tuple[Side, int], tuple[Integers, Integers, Floats]] = {}

    @cached_property
    def turns(self) -> Turns:
        """In a race to a goal."""
        return Turns(self.race, self.policy_of)

    def in_a_round(self, side: Side) -> tuple[Integers, Integers, Floats]:
        """Each way that a turn can go: the standing before, the standing after, and its chance."""
        policy = self.policy_of(side)
        key = self.race.typical(side), id(policy)  # Most strategies play most rounds alike.
        if key not in self._rounds:
            turn, ways = turn_arrays(self.race, side), []
            for own in turn.blocks(self.race.rival_standings):
                ends = turn.forwards(policy[:, own], own)[0][..., 0]
                end, place = np.nonzero(ends > NEGLIGIBLE)
                before = (place + own.start).astype(np.int16)
                ways.append((before, turn.standings_after[end, before], ends[end, place]))
            before, after, chances = map(np.concatenate, zip(*ways, strict=True))
            self._rounds[key] = before, after, chances
        return self._rounds[key]


class Strategies:
    def __init__(self, rules: Rules) -> None:
        self.race = race_of(rules)

    @cached_property
    def solution(self) -> Solution:
        return solution_of(self.race)

    @cached_property
    def optimal(self) -> Strategy:
        return Strategy(self.race, self.solution.policy_of, is_best=True)

    def plain(self, number: int) -> Strategy:
        """One who always throws so many dice, or who holds with so many points or at the goal."""
        race = self.race

        @cache
        def policy_with(nudges: int) -> Policy:
            if race.most_dice:
                return np.full((1, race.standings, 1), number - 1, np.int8)
            turn = turn_arrays(race, race.first_side._replace(nudges=nudges))
            holds = (turn.points >= number) | (
                np.arange(race.standings) >= race.standings - turn.points
            )
            return np.where(turn.offers, plain_nudges(race, turn), holds).astype(np.int8)[..., None]

        return Strategy(race, lambda side: policy_with(side.nudges))

    def rolls(self, count: int) -> Strategy:
        """One who holds after so many rolls, or at the goal."""

        def holds(at: Situations) -> Floats:
            is_at_the_goal = at.me + at.turn_total >= self.race.rules.goal
            return np.where(is_at_the_goal & (not self.race.rules.rounds), True, at.rolls >= count)

        policies = policies_by_asking(self.race, holds, counts_rolls=True, is_plain=True)
        return self.from_policies(policies)

    def by_thumb(
        self, thumb: Thumb, limits_of: Callable[[Side, Integers, Integers], Integers] | None = None
    ) -> Strategy:
        """A card's table has limits of its own, which may differ from round to round."""
        race = self.race
        own, rival = np.ogrid[: race.standings, : race.rival_standings]

        @cache
        def policy_of(side: Side) -> Policy:
            return thumb.policy(race, side, own, rival, limits_of and limits_of(side, own, rival))

        by_round = limits_of and race.rules.rounds
        return Strategy(race, lambda side: policy_of(side if by_round else race.typical(side)))

    def from_policies(self, policies: Policies) -> Strategy:
        return Strategy(self.race, lambda side: policies[side.nudges, side.round])

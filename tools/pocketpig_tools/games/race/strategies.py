"""Ways to play a race, as `matchup` takes them."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from pocketpig.games.pig.rules import Rules
from pocketpig_tools.games.race.arrays import (
    Ends,
    Floats,
    Integers,
    Policy,
    TurnArrays,
    rows_of,
    turn_arrays,
)
from pocketpig_tools.games.race.description import Race, Side, race_of
from pocketpig_tools.games.race.own_strategy import Answers
from pocketpig_tools.games.race.solution import Solution, solution_of

END_RACE = 71
MOST_KEPT = 2_500_000
"""Chances of one strategy's turns, spelled out. That halves the time of a pass."""


class Turns(NamedTuple):
    """How turns end, by [pair of scores, variant]. Variants are rules that are tried together."""

    banks: Sequence[Floats]
    """For each number of nudges left, with the score after the turn as a last axis."""
    bust: Floats
    """The chance that nothing changes but whose turn it is. `banks` leave it out."""
    escape: Floats
    """1 - bust, summed up instead: the difference is all rounding when busts are near sure."""


class Strategy:
    """One who looks at both scores. `policies` are by [the other's score, hand, own score]."""

    def __init__(self, race: Race, policies: Callable[[Side], Policy]) -> None:
        self.race, self.policies = race, policies
        self._ends: dict[tuple[Side, int, int], Ends] = {}
        self._turns: dict[tuple[Side, int, int], Turns] = {}
        self._is_small = len(race.sides) ** 2 * race.goal**2 * race.furthest <= MOST_KEPT
        self.in_a_round = cache(self._in_a_round)

    def __call__(self, side: Side, own: Integers, others: Integers) -> Turns:
        """For pairs of scores that have one sum."""
        turn, key = turn_arrays(self.race, side), (side, own[0], others[0])
        if key not in self._ends:
            self._ends[key] = turn.ends(self.policies(side)[others, :, own].T, own)
        turns = self._turns.get(key) or _turns(turn, [self._ends[key]], own)
        if self._is_small:
            self._turns[key] = turns
        return turns

    def _in_a_round(self, side: Side) -> Ends:
        """From every lead, with the score after the turn in place of each row."""
        turn = turn_arrays(self.race, side)
        return turn.as_scores(turn.ends(self.policies(side)[0], np.arange(self.race.goal)))


class PlainStrategy(Strategy):
    """Variants of one who ignores the other player."""

    def __init__(self, race: Race, variants: Callable[[TurnArrays, Integers], list[Ends]]) -> None:
        self.race, self._variants = race, variants
        self._from_every_score = cache(self._turns_of)
        self.in_a_round = cache(self._in_a_round)

    def __call__(self, side: Side, own: Integers, others: Integers) -> Turns:
        banks, bust, escape = self._from_every_score(side._replace(theirs=0))
        return Turns([rows_of(its, own) for its in banks], rows_of(bust, own), rows_of(escape, own))

    def _turns_of(self, side: Side) -> Turns:
        turn, scores = turn_arrays(self.race, side), np.arange(self.race.goal)
        return _turns(turn, self._variants(turn, scores), scores)

    def _in_a_round(self, side: Side) -> Ends:
        if side in self.race.sides[1:-2]:  # Until the last round, all its turns are alike.
            return self.in_a_round(self.race.first_side)
        turn = turn_arrays(self.race, side)
        return turn.as_scores(*self._variants(turn, np.arange(self.race.goal)))


class Strategies:
    def __init__(self, rules: Rules) -> None:
        self.race = race_of(rules)

    @cached_property
    def solution(self) -> Solution:
        return solution_of(self.race)

    @cached_property
    def optimal(self) -> Strategy:
        return Strategy(self.race, self.solution.policies)

    def plain(self, numbers: Sequence[int]) -> Strategy:
        """For each number, one who always throws so many dice, or holds with so many points."""

        def policy(turn: TurnArrays, number: int) -> Policy:
            return np.array(number - 1) if self.race.most_dice else self._holding_at(turn, number)

        return PlainStrategy(
            self.race, lambda turn, own: [turn.ends(policy(turn, n), own) for n in numbers]
        )

    def rolls(self, count: int) -> Strategy:
        return PlainStrategy(
            self.race,
            lambda turn, own: [
                turn.ends_within(count, self._holding_at(turn, self.race.goal), own)
            ],
        )

    def keep_pace(self) -> Strategy:
        """Neller and Presser's "keep pace and end race", whose numbers suit only Pig itself."""
        other, _, me = np.ogrid[: self.race.goal, :1, : self.race.goal]
        limit = 21 + (other - me + 4) // 8  # Halves are rounded up.
        points = turn_arrays(self.race, self.race.first_side).points
        holds = (points >= limit) & (np.maximum(me, other) < END_RACE)
        return Strategy(self.race, lambda _: holds)

    def own(self, answers: Answers) -> Strategy:
        """A user's file. Where it was not asked it never comes, and is taken to hold."""
        most_rolls = max(rolls for _, rolls in answers)
        race = race_of(self.race.rules, most_rolls) if most_rolls else self.race
        holding = np.ones_like(answers[0, 0])

        def policies(side: Side) -> Policy:
            if race.most_dice:
                return answers[0, 0][:, None] - 1
            turn = turn_arrays(race, side)
            hands = zip(turn.points.flat, turn.rolls.clip(max=most_rolls).flat, strict=True)
            rows = slice(side.seat // 2, side.seat // 2 + 1) if race.rules.rounds else slice(None)
            holds = np.stack([answers.get(hand, holding)[rows] for hand in hands], axis=1)
            return self._nudging(turn, holds)

        return Strategy(race, policies if race.rules.rounds else cache(policies))

    def _holding_at(self, turn: TurnArrays, limit: int) -> Policy:
        return self._nudging(turn, (turn.points >= limit) | (turn.totals >= self.race.goal))

    def _nudging(self, turn: TurnArrays, holds: Policy) -> Policy:
        """A plain player spends a nudge on any bust that would cost points, or where it wins."""
        nudges = (turn.points > 0) | (turn.totals + turn.offers >= self.race.goal)
        return np.where(turn.offers, nudges, holds)


def _turns(turn: TurnArrays, variants: Sequence[Ends], own: Integers) -> Turns:
    """With no score to lose, a wipe is only a bust. Counting it so saves most of the passes."""
    found = [turn.by_score(ends, own, apart=turn.changes_nothing) for ends in variants]
    banks = np.zeros((len(turn.replies), len(own), len(found), max(b.shape[2] for b, _ in found)))
    for variant, (its, _) in enumerate(found):
        banks[:, :, variant, : its.shape[2]] = its
    return Turns(list(banks), np.array([bust for _, bust in found]).T, banks.sum(axis=(0, 3)))

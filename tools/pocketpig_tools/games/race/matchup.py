"""Exact chances when two fixed strategies meet, and the search for the best plain rule."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from pocketpig_tools.games.race.alone import turns_alone
from pocketpig_tools.games.race.arrays import Floats, Progress
from pocketpig_tools.games.race.chain import Chain, states_of
from pocketpig_tools.games.race.description import Race
from pocketpig_tools.games.race.strategies import Strategy

MOST_TURNS = 1e7
"""In a game between two poor players. Beyond that, their chances would lose printed digits."""
REDUCTION = 1e-10
"""Of the residual, where there are setbacks. It leaves the printed digits right."""
NEVER_ENDS = "a game between them would all but never end"
STEPS_TO_TRY_ALL = 40_000_000
"""Over all of a rule's numbers, in the chains that would have to be gone through."""
SWEEPS_WITH_SETBACKS = 20
QUICKEST_TRIED = 5
STRIDES = (1, 2, 4, 8, 16, 32, 64)


class Chances(NamedTuple):
    going_first: float
    going_second: float

    @property
    def tossed_for(self) -> float:
        return (self.going_first + self.going_second) / 2


def chances_of(race: Race, one: Strategy, other: Strategy) -> Chances:
    """Those of `one`. Raises ArithmeticError if these two would all but never finish."""
    if race.rules.rounds:
        return Chances(_in_rounds(race, one, other), 1 - _in_rounds(race, other, one))
    chain = Chain(race, one.turns, other.turns)
    start = states_of(race).numbers[race.sides.index(race.first_side), 0, race.rules.head_start]
    try:
        if (
            not (_sees_it_end(one) or _sees_it_end(other))
            and not 0 < chain.mean_turns()[0, start] < MOST_TURNS
        ):
            raise ArithmeticError
        return Chances(*(0.5 + chain.edges(REDUCTION)[:, start]).clip(0, 1).tolist())
    except ArithmeticError:
        raise ArithmeticError(NEVER_ENDS) from None


def _sees_it_end(player: Strategy) -> bool:
    """Whether it ends any game within MOST_TURNS, as far as that is quick to tell."""
    race = player.race
    if player.is_best or race.has_setbacks:
        return player.is_best
    most_steps = race.standings + race.nudges  # Each turn that is no bust makes one.
    return bool(2 * most_steps < MOST_TURNS * player.turns.escape.min())


def best_of(
    race: Race,
    rule: Callable[[int], Strategy],
    numbers: Sequence[int],
    rival: Strategy,
    progress: Progress,
) -> tuple[int, Chances]:
    """Which number does best in a rule such as "hold at N", with the starter tossed for.

    Where trying them all would take too long, it climbs from the most promising ones. Of numbers
    that tie, the lowest that was tried is given.
    """

    @cache
    def chances(place: int) -> Chances:
        tried = chances.cache_info().currsize + 1
        progress(tried / len(numbers) if tries_all else tried / (tried + 8))
        return chances_of(race, rule(numbers[place]), rival)

    def best_among(places: Sequence[int]) -> int:
        return max(sorted(places), key=lambda place: round(chances(place).tossed_for, 9))

    # A rival who never holds has few steps, where a rule that holds early may have millions.
    players = (rival, rule(numbers[len(numbers) // 4]))
    tries_all = all(len(numbers) * steps_in_a_trial(race, it) <= STEPS_TO_TRY_ALL for it in players)
    best = best_among(range(len(numbers)) if tries_all else _promising(race, rule, numbers))
    strides = [] if tries_all else [*STRIDES]
    # Longer strides follow for as long as they help, and after any gain it starts short again.
    while strides:
        stride = strides.pop(0)
        near = [place for place in (best - stride, best + stride) if 0 <= place < len(numbers)]
        if (better := best_among([best, *near])) != best:
            best, strides = better, [2 * stride, *STRIDES]
        elif stride >= 4 and strides[:1] != [1]:
            break
    progress(1.0)
    return numbers[best], chances(best)


def steps_in_a_trial(race: Race, rival: Strategy) -> int:
    if race.rules.rounds:
        return race.standings * len(race.turn(0).rows)
    return 2 * len(rival.turns.chances) * (SWEEPS_WITH_SETBACKS if race.has_setbacks else 1)


def _promising(race: Race, rule: Callable[[int], Strategy], numbers: Sequence[int]) -> list[int]:
    """The places of the numbers that reach the goal soonest alone; in rounds, the middle one."""
    if race.rules.rounds:
        return [len(numbers) // 2]
    turns = [turns_alone(race, rule(number).policy_of)[-1, 0] for number in numbers]
    return [*map(int, np.argsort(np.round(turns, 9), kind="stable")[:QUICKEST_TRIED])]


def _in_rounds(race: Race, starter: Strategy, other: Strategy) -> float:
    """The starter's chance, by backward induction. A draw is worth a half."""
    final_edges = race.final_edges(race.first_side, 0)
    edges: Floats = np.zeros(race.standings)  # The mover's, by standing.
    for side in reversed(race.sides):
        standings, after, chances = (other if side.goes_last else starter).in_a_round(side)
        rivals_edges = np.append(
            edges[::-1], final_edges
        )  # By the mover's standing after the turn.
        edges = -np.bincount(standings, chances * rivals_edges[after], race.standings)
    return 0.5 + float(edges[race.standings_of(0, race.rules.head_start)[0]])

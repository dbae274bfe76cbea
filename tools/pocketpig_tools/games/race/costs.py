"""Where a strategy loses most against the best player: each mistake, times how often it is met."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np

from pocketpig.games.hog.play import dice_in_words
from pocketpig_tools.games.api.mistakes import percentage_points
from pocketpig_tools.games.race.arrays import (
    Floats,
    Integers,
    Policy,
    score_sums,
    shares,
    turn_arrays,
)
from pocketpig_tools.games.race.description import HOLD, ROLL, Race
from pocketpig_tools.games.race.judge import Decision
from pocketpig_tools.games.race.solution import Solution
from pocketpig_tools.games.race.strategies import Strategies, Strategy

POSITIONS_NAMED = 5
HABITS_NAMED = 3
MOST_TURNS = 600
NEGLIGIBLE = 1e-7


def costs_in_words(strategies: Strategies, strategy: Strategy) -> Iterator[str]:
    """In a game with no nudges and no rounds."""
    race, scores = strategy.race, np.arange(strategy.race.goal)
    solution = Solution(race, strategies.solution.edges)
    played = strategy.policies(race.first_side)
    costs, better = np.zeros(played.shape), np.zeros(played.shape, np.int8)
    for seat, side in enumerate(race.sides):  # All are by [the other's score, hand, own score].
        turn, best = turn_arrays(race, side), solution.policies(side)
        begun = _turns_begun(race, (strategy, strategies.optimal), seat)
        for other in range(race.goal):
            by_move = solution.by_move(side, other)
            [at_best] = np.take_along_axis(by_move, best[other][None], axis=0)
            lost = at_best - (by_move * shares(played[other], len(by_move))).sum(axis=0)
            is_a_mistake = (lost > solution.ties(side, other).clip(0)) & ~turn.stops
            _, comes_to = turn.forwards(played[other], scores)
            costs[other] += begun[:, other] * comes_to * lost * is_a_mistake
            np.copyto(better[other], best[other], where=is_a_mistake)
    for place in np.argsort(costs, axis=None)[: -POSITIONS_NAMED - 1 : -1]:
        at = other, hand, me = tuple(map(int, np.unravel_index(place, costs.shape)))
        if race.most_dice:
            mistake = f"it throws {dice_in_words(played[at] + 1)}; "
            mistake += f"throwing {dice_in_words(better[at] + 1)}"
        else:
            mistake = f"with {turn.points[hand, 0]} in hand it "
            mistake += "rolls; holding" if better[at] else "holds; rolling"
        if costs[at] > 0:
            yield f"at {me} to {other} {mistake} is better ({percentage_points(costs[at])})"
    if not race.most_dice:
        yield from _habits(costs, better == 0, turn.points)


def _turns_begun(race: Race, players: tuple[Strategy, Strategy], seat: int) -> Floats:
    """How often the first of two players begins a turn, by [their score, the other's].

    Where the seats are alike, either player may start.
    """
    goal, side = race.goal, race.sides[seat]
    steps = np.zeros((2, goal, goal, goal))  # By [mover, their score, the other's, theirs after].
    for own, others in score_sums(goal):
        for step, player, its_side in zip(steps, players, (side, race.mirror(side)), strict=True):
            [banks], bust, _ = player(its_side, own, others)
            step[own, others, : banks.shape[-1]] = banks[:, 0, :goal]
            step[own, others, own] += bust[:, 0]
    begun, now = np.zeros((goal, goal)), np.zeros((2, goal, goal))
    now[seat if race.seats > 1 else slice(2), 0, race.rules.head_start] = 0.5
    for _ in range(MOST_TURNS):
        begun += now[0]
        now = np.einsum("pmo,pmos->pos", now, steps)[::-1]
        if now.sum() < NEGLIGIBLE:
            break
    return begun


def _habits(costs: Floats, holds: Policy, points: Integers) -> Iterator[str]:
    other, _, me = np.ogrid[tuple(map(slice, costs.shape))]
    totals: defaultdict[str, float] = defaultdict(float)
    for lead, (move, in_hand) in product((-1, 0, 1), ((ROLL, 1), (HOLD, 1), (HOLD, 0))):
        where = (
            (np.sign(me - other) == lead) & (holds == (move == HOLD)) & ((points > 0) == in_hand)
        )
        totals[Decision(0, lead, 0, in_hand, 0, move, None, 0).habit()] += costs[where].sum()
    for habit, cost in sorted(totals.items(), key=lambda pair: -pair[1])[:HABITS_NAMED]:
        if cost > 0:
            yield f"in all, {habit}: {percentage_points(cost)}"

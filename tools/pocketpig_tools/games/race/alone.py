"""A race to a goal with nobody to race: how many turns it takes, and how to take fewest.

This is a stochastic shortest path problem, solved by policy iteration. It shows which rules would
all but never end, and gives the solver and the search for a plain rule somewhere to start.
"""

from collections.abc import Callable

import numpy as np

from pocketpig_tools.games.race.arrays import Floats, Policy, edges_after_a_turn, turn_arrays
from pocketpig_tools.games.race.description import Race, Side

PATIENCE = 1e8
"""The player gives up after this many turns on average, which keeps every number finite."""
MOST_STEPS = 100


def turns_alone(race: Race, policy_of: Callable[[Side], Policy]) -> Floats:
    """The mean number to the goal, by [nudges, score], for a policy that ignores the rival."""
    shape, scores = (race.nudges + 1, race.standings), np.arange(race.standings)
    steps = np.zeros((*shape, race.nudges + 1, race.standings + 1))  # The last score is the goal.
    for side in _sides_alone(race):
        turn = turn_arrays(race, side)
        ends = turn.forwards(policy_of(side), slice(None))[0][..., 0]
        after = turn.standings_after.clip(max=race.standings)
        np.add.at(steps[side.nudges], (scores, turn.nudges_left[:, None], after), ends)
    count = shape[0] * shape[1]
    goes_on = (1 - 1 / PATIENCE) * steps[..., :-1].reshape(count, count)
    turns: Floats = np.linalg.solve(np.eye(count) - goes_on, np.ones(count))
    return turns.reshape(shape)


def quickest(race: Race) -> tuple[float, Callable[[Side], Policy]]:
    """The fewest turns on average from the start, and the policy that takes them."""
    turns = np.tile(np.arange(race.standings, 0, -1.0), (race.nudges + 1, 1))  # A first guess.
    for step in range(MOST_STEPS):
        policy_of = _best_by(race, turns)
        before, turns = turns, turns_alone(race, policy_of)
        if step and (before - turns < 1e-7 * turns).all():
            break
    return float(turns[-1, 0]), policy_of


def _best_by(race: Race, turns: Floats) -> Callable[[Side], Policy]:
    """The policy that leaves the fewest of these turns to go."""
    shape = len(race.sides), race.standings, race.standings
    saved = np.zeros((len(race.sides), edges_after_a_turn(race, np.zeros(shape)).shape[1], 1))
    for place, side in enumerate(race.sides):
        saved[place, : race.standings, 0] = -turns[side.rivals_nudges]
    policies, everywhere = {}, slice(None)
    for side in _sides_alone(race):
        turn = turn_arrays(race, side)
        by_move = turn.backwards(turn.at_the_ends(saved, side, everywhere), everywhere)
        policies[side.nudges] = turn.best_policy(by_move, everywhere, tie=-1e-9)
    return lambda side: policies[side.nudges]


def _sides_alone(race: Race) -> list[Side]:
    return [Side(nudges, 0, False, 0) for nudges in range(race.nudges + 1)]

"""Ways to look at a solved game of Pig."""

from pocketpig_tools.games.race.advice import Position
from pocketpig_tools.games.race.arrays import turn_arrays
from pocketpig_tools.games.race.graph import HOLD, ROLL


def _at(solution, me, other, in_hand):
    return solution.advisor.chances(Position(solution.race.first_side, me, other, in_hand, 0, 0))


def rolling_and_holding(solution, *position):
    chances = _at(solution, *position)
    return chances.of(ROLL), chances.of(HOLD)


def gain_by_holding(solution, *position):
    chances = _at(solution, *position)
    return chances.cost(ROLL) - chances.cost(HOLD)


def gains_by_holding(solution, side):
    """By [me, other, the turn total]."""
    in_order = turn_arrays(solution.race, side).points.ravel().argsort()
    rolling, holding = solution.by_move(side, slice(None))
    return (holding - rolling)[in_order].transpose(1, 2, 0)

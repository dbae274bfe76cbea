"""Solves a deal of Boolean dice, and scores the gadget's player in it. Needs numba.

`values[held, me, them]` is my chance between turns, with a draw worth a half. `held` is 0 while I
have the dealt set and 1 while I have the other; a player is `4 * open numbers + nudges`.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from pocketpig.games.boolean.plans import Plan
from pocketpig_tools.games.boolean.names import the_rest
from pocketpig_tools.games.boolean.roll_classes import roll_classes
from pocketpig_tools.games.boolean.simplex import Floats, solve_matrix

Integers = NDArray[np.int64]

PLAYERS = 256
START = PLAYERS - 1
FIRST_LIVE = 4
MOST_CLASSES = MOST_PLANS = 16
BEST_PLAN = -1
SETTLED = 1e-13
NEWTON_STEPS = 8
NO_TABLE = np.empty((0, 0, 0))


Policy = Callable[[list[Plan], int], Plan]
"""Picks a plan, given the sorted plans that can be afforded and the open numbers."""


class Rolls(NamedTuple):
    """The roll classes of both sets, padded into arrays and indexed [set, class]."""

    chances: Floats
    plans: Integers
    affordable: Integers
    """How many of the plans 0, 1, 2 and 3 nudges allow."""


def solve_deal(deal: Sequence[int], progress: Callable[[float], None] = lambda _: None) -> Floats:
    """The values when both play perfectly."""
    rolls = _rolls(deal)
    return _work_back(rolls, NO_TABLE, _choices(rolls, None), _choices(rolls, None), progress)


def score_gadget(deal: Sequence[int], believed: Floats, opponent: Policy | None) -> Floats:
    """The true values for a player who goes by `believed`, against a policy or a best response."""
    rolls = _rolls(deal)
    return _work_back(rolls, believed, _choices(rolls, None), _choices(rolls, opponent))


def score_policy(deal: Sequence[int], policy: Policy, opponent: Policy) -> Floats:
    rolls = _rolls(deal)
    return _work_back(rolls, NO_TABLE, _choices(rolls, policy), _choices(rolls, opponent))


def _rolls(deal: Sequence[int]) -> Rolls:
    rolls = Rolls(
        np.zeros((2, MOST_CLASSES)),
        np.zeros((2, MOST_CLASSES, MOST_PLANS, 4), np.int64),
        np.zeros((2, MOST_CLASSES, 4), np.int64),
    )
    for held, dice in enumerate((deal, the_rest(deal))):
        for at, roll in enumerate(roll_classes(dice)):
            rolls.chances[held, at] = roll.chance
            rolls.plans[held, at, : len(roll.plans)] = roll.plans
            rolls.affordable[held, at] = [sum(p[0] <= n for p in roll.plans) for n in range(4)]
    return rolls


def _choices(rolls: Rolls, policy: Policy | None) -> Integers:
    """The place of its plan, by [set, class of roll, player]."""
    choices = np.full((2, MOST_CLASSES, PLAYERS), BEST_PLAN)
    if policy is None:
        return choices
    for held, roll in np.argwhere(rolls.chances):
        for player in range(PLAYERS):
            affordable = rolls.plans[held, roll, : rolls.affordable[held, roll, player & 3]]
            options = [Plan(*plan) for plan in affordable.tolist()]
            choices[held, roll, player] = options.index(policy(options, player >> 2))
    return choices


def _work_back(
    rolls: Rolls,
    believed: Floats,
    my_choices: Integers,
    their_choices: Integers,
    progress: Callable[[float], None] = lambda _: None,
) -> Floats:
    """Numbers and nudges only ever go down, so a state needs only itself and lower ones."""
    values = np.zeros((2, PLAYERS, PLAYERS))
    nudges = np.arange(FIRST_LIVE)
    values[:, :FIRST_LIVE] = 1.0
    values[:, :FIRST_LIVE, :FIRST_LIVE] = (np.sign(nudges[:, None] - nudges) + 1) / 2
    is_symmetric = not believed.size and their_choices.max() == BEST_PLAN
    for me in range(FIRST_LIVE, PLAYERS):
        for them in range(FIRST_LIVE, PLAYERS):
            if them < me and is_symmetric:
                values[:, me, them] = 1 - values[::-1, them, me]
            else:
                _settle(values, believed, my_choices, their_choices, *rolls, me, them)
        progress(me / START)
    return values


@njit(cache=True)
def _settle(
    values: Floats,
    believed: Floats,
    my_choices: Integers,
    their_choices: Integers,
    chances: Floats,
    plans: Integers,
    affordable: Integers,
    me: int,
    them: int,
) -> None:
    """A turn can change nothing but who holds which set, so the two are solved together.

    Each step finds how the turn's value leans on those two values, then takes Newton's step.
    """
    payoff, believed_payoff = np.empty((MOST_PLANS, MOST_PLANS)), np.empty((MOST_PLANS, MOST_PLANS))
    mix = np.empty(MOST_PLANS)
    fixed, looping, slopes = np.zeros(2), np.zeros(2), np.zeros((2, 2))
    values[:, me, them] = values[0, me, them - 1]
    for step in range(100_000):
        looping[:] = 0.0
        slopes[:] = 0.0
        for held in range(2):
            for mine in range(MOST_CLASSES):
                for theirs in range(MOST_CLASSES):
                    chance = chances[held, mine] * chances[1 - held, theirs]
                    my_count, their_count = plans[held, mine, 0, 1], plans[1 - held, theirs, 0, 1]
                    loops = not (me >> 2 >> my_count & 1 or them >> 2 >> their_count & 1)
                    if chance == 0 or (step and not loops):
                        continue
                    rows = plans[held, mine, : affordable[held, mine, me & 3]]
                    columns = plans[1 - held, theirs, : affordable[1 - held, theirs, them & 3]]
                    _fill(payoff, values, rows, columns, held, me, them)
                    choice = my_choices[held, mine, me]
                    reply = their_choices[1 - held, theirs, them]
                    if choice != BEST_PLAN:
                        mix[:] = 0.0
                        mix[choice] = 1.0
                        value, stays = _reply(payoff, len(rows), len(columns), mix, reply)
                    elif len(believed):
                        _fill(believed_payoff, believed, rows, columns, held, me, them)
                        solve_matrix(believed_payoff, len(rows), len(columns), 1.0, mix)
                        value, stays = _reply(payoff, len(rows), len(columns), mix, reply)
                    else:
                        value = solve_matrix(payoff, len(rows), len(columns), 1.0, mix)
                        stays = value == payoff[0, 0]
                    if not loops:
                        fixed[held] += chance * value
                        continue
                    looping[held] += chance * value
                    slopes[held, held ^ (my_count == their_count)] += chance * mix[0] * stays
        if _step(values[:, me, them], fixed + looping, slopes, step < NEWTON_STEPS) < SETTLED:
            return
    raise ArithmeticError("a position did not settle")


@njit(cache=True, inline="always")
def _fill(
    payoff: Floats, values: Floats, rows: Integers, columns: Integers, held: int, me: int, them: int
) -> None:
    for row in range(len(rows)):
        me_after = (me & ~(4 << rows[row, 1])) - rows[row, 0]
        for column in range(len(columns)):
            them_after = (them & ~(4 << columns[column, 1])) - columns[column, 0]
            swap = columns[column, 2] <= rows[row, 3] and rows[row, 2] <= columns[column, 3]
            payoff[row, column] = values[held ^ swap, me_after, them_after]


@njit(cache=True)
def _reply(payoff: Floats, rows: int, columns: int, mix: Floats, reply: int) -> tuple[float, bool]:
    """The value of `mix` against one column or the best, and whether that is the first."""
    least, chosen = np.inf, 0
    for column in range(columns):
        value = 0.0
        for row in range(rows):
            value += mix[row] * payoff[row, column]
        if column == reply or (reply == BEST_PLAN and value < least):
            least, chosen = value, column
    return least, chosen == 0


@njit(cache=True)
def _step(pair: Floats, after_turn: Floats, slopes: Floats, newton: bool) -> float:
    """Move the pair of values towards the fixed point, and return how far off they were."""
    first, second = after_turn[0] - pair[0], after_turn[1] - pair[1]
    a, b, c, d = 1 - slopes[0, 0], slopes[0, 1], slopes[1, 0], 1 - slopes[1, 1]
    if not newton:
        a, b, c, d = 1.0, 0.0, 0.0, 1.0
    pair[0] = min(1.0, max(0.0, pair[0] + (d * first + b * second) / (a * d - b * c)))
    pair[1] = min(1.0, max(0.0, pair[1] + (c * first + a * second) / (a * d - b * c)))
    return float(max(abs(first), abs(second)))

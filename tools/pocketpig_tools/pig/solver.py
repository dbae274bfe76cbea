"""The exact solution of a Pig game. docs/opponents.md explains the method.

`opening[me, other]` is the chance that the player about to start a turn wins.
"""

from collections.abc import Callable

import numpy as np

from pocketpig.rules.pig import Rules
from pocketpig_tools.pig.odds import Floats, Odds

Progress = Callable[[float], None]

SETTLED = 4e-15
WIPES_SETTLED = 2e-14
NEWTON_STEPS = 12
MOST_STEPS = 100_000
MOST_SWEEPS = 500
SWEEPS_MIXED = 12


def solve_openings(rules: Rules, progress: Progress = lambda _: None) -> Floats:
    odds = Odds.of(rules)
    opening = np.full((rules.goal, rules.goal), 0.5)
    if odds.wipe:
        _solve_with_wipes(odds, opening, progress)
    else:
        _sweep(odds, opening, np.zeros(rules.goal), progress=progress)
    return opening


def _solve_with_wipes(odds: Odds, opening: Floats, progress: Progress) -> None:
    """A wipe leads back to `opening[:, 0]`: guess that column, sweep, and improve the guess."""
    guess = np.linspace(0.5, 1.0, len(opening))
    results: list[Floats] = []
    errors: list[Floats] = []
    for sweep in range(MOST_SWEEPS):
        _sweep(odds, opening, guess, warm=sweep > 0)
        results.append(opening[:, 0].copy())
        errors.append(results[-1] - guess)
        error = float(np.abs(errors[-1]).max())
        if error < WIPES_SETTLED:
            progress(1.0)
            return
        progress(np.log(error) / np.log(WIPES_SETTLED))
        guess = _anderson_mix(results[-SWEEPS_MIXED:], errors[-SWEEPS_MIXED:])
    raise ArithmeticError("the value of a wipe did not settle")


def _anderson_mix(results: list[Floats], errors: list[Floats]) -> Floats:
    """The blend of earlier results whose errors come nearest to cancelling."""
    if len(results) == 1:
        return results[0] - errors[0] / 2
    changes = np.diff(errors, axis=0)
    # The newest changes are tiny beside the oldest, and unscaled they would be lost in rounding.
    sizes = np.maximum(np.abs(changes).max(axis=1, keepdims=True), np.finfo(float).tiny)
    weights = np.linalg.lstsq((changes / sizes).T, errors[-1], rcond=1e-10)[0]
    mixed: Floats = results[-1] - weights @ (np.diff(results, axis=0) / sizes)
    return mixed.clip(0.0, 1.0)


def _sweep(
    odds: Odds,
    opening: Floats,
    against_wiped: Floats,
    *,
    warm: bool = False,
    progress: Progress = lambda _: None,
) -> None:
    """Holding raises the sum of the scores, so solve the highest sums first."""
    goal = len(opening)
    for total in range(2 * goal - 2, -1, -1):
        me = np.arange(max(0, total - goal + 1), min(total, goal - 1) + 1)
        other = total - me
        guess = opening[me if warm else np.minimum(me + 1, goal - 1), other]
        after_wipe = odds.wipe * (1 - against_wiped[other])
        opening[me, other] = _solve_sum(odds, 1 - opening[other].T, me, after_wipe, guess)
        progress(1 - total / (2 * goal))


def _solve_sum(
    odds: Odds, holding: Floats, me: "np.ndarray", after_wipe: Floats, guess: Floats
) -> Floats:
    """Newton's method on one sum of scores, where a bust ties each state to its mirror image."""
    for step in range(MOST_STEPS):
        value, slope = _best_turn(odds, holding, me, odds.bust * (1 - guess[::-1]) + after_wipe)
        error = value - guess
        if np.abs(error).max() < SETTLED:
            return value
        if step < NEWTON_STEPS:
            determinant = np.maximum(1 - slope * slope[::-1], 1e-3)
            guess = (guess + (error - slope * error[::-1]) / determinant).clip(0.0, 1.0)
        else:
            # Newton can circle between two policies; damped iteration is slower but cannot.
            guess = guess + 0.9 * error
    raise ArithmeticError("a sum of scores did not settle")


def _best_turn(
    odds: Odds, holding: Floats, me: "np.ndarray", on_failure: Floats
) -> tuple[Floats, Floats]:
    """The value of the best turn from each score, and the chance that it ends in a bust.

    The two travel as one complex number. NumPy orders those by their real part, so one `maximum`
    takes the better move and its chance of a bust with it.
    """
    goal, reach = len(holding), len(odds.gains)
    gains = odds.gains.astype(complex)
    failure = on_failure + 1j * odds.bust
    best = np.ones((goal + reach, len(me)), complex)
    rolling = np.empty((goal, len(me)), complex)
    for reached in range(goal - 1, me[0] - 1, -1):
        roll = np.add(gains @ best[reached + 1 : reached + 1 + reach], failure, rolling[reached])
        np.maximum(roll, holding[reached], out=best[reached])
    first_roll = rolling[me, np.arange(len(me))]
    return first_roll.real, first_roll.imag

"""Restarted GMRES, preconditioned on the right. SciPy's would be a large install for one loop."""

from collections.abc import Callable

import numpy as np

from pocketpig_tools.games.race.arrays import Floats

STEPS_A_RESTART = 40
MOST_RESTARTS = 15
BEST_REDUCTION = 1e-6
"""Of the residual, between restarts. Beyond that, rounding has spoiled the basis."""


def gmres(
    times: Callable[[Floats], Floats],
    roughly_solve: Callable[[Floats], Floats],
    wanted: Floats,
    tolerance: float,
) -> Floats:
    """An x for which every number in `times(x)` is within `tolerance` of that in `wanted`.

    `times` is linear, and `roughly_solve` is near its inverse. Raises ArithmeticError if it fails.
    """
    solution, residual = np.zeros_like(wanted), wanted
    for _ in range(MOST_RESTARTS):
        if (largest := abs(residual).max()) <= tolerance:
            return solution
        # The steps go by the residual's length, so that must shrink as much as its largest number.
        step = _least_squares(lambda x: times(roughly_solve(x)), residual, tolerance / largest / 2)
        solution = solution + roughly_solve(step)
        residual = wanted - times(solution)
    raise ArithmeticError("GMRES did not settle")


def _least_squares(times: Callable[[Floats], Floats], wanted: Floats, reduction: float) -> Floats:
    """The best x among mixtures of `wanted`, `times` of that, `times` of that, and so on."""
    length = np.linalg.norm(wanted)
    basis = np.empty((STEPS_A_RESTART + 1, wanted.size))  # Orthonormal, by Arnoldi's method.
    basis[0] = wanted.ravel() / length
    in_the_basis = np.zeros((STEPS_A_RESTART + 1, STEPS_A_RESTART))  # Column n is times(basis[n]).
    for count in range(1, STEPS_A_RESTART + 1):
        newest = times(basis[count - 1].reshape(wanted.shape)).ravel()
        in_the_basis[:count, count - 1] = overlaps = basis[:count] @ newest
        newest -= overlaps @ basis[:count]
        in_the_basis[count, count - 1] = rest = np.linalg.norm(newest)
        matrix, first = in_the_basis[: count + 1, :count], np.eye(count + 1)[0]
        weights = np.linalg.lstsq(matrix, first, rcond=None)[0]
        if np.linalg.norm(matrix @ weights - first) <= max(reduction, BEST_REDUCTION) or not rest:
            break
        basis[count] = newest / rest
    mixture: Floats = length * weights @ basis[:count]
    return mixture.reshape(wanted.shape)

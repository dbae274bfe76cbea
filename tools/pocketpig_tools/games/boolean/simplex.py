"""The firmware's matrix-game method in floats, compiled: a deal has millions of these games.

It makes the same choices as `pocketpig.games.boolean.matrix_game`, which the tests check, so it can
stand in for the gadget when its play is measured.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float64]

NEARLY_ZERO = 1e-12
SMALLEST_PIVOT = 1e-9


@njit(cache=True)
def solve_matrix(payoff: Floats, rows: int, columns: int, one: float, mix: Floats) -> float:
    """The value of `payoff[:rows, :columns]`; the row player's strategy is left in `mix`.

    Payoffs are from 0 up, and `one` is added to each to make it positive.
    """
    safest, floor = 0, -1.0
    for row in range(rows):
        mix[row] = 0.0
        lowest = payoff[row, 0]
        for column in range(1, columns):
            lowest = min(lowest, payoff[row, column])
        if lowest > floor:
            safest, floor = row, lowest
    for column in range(columns):
        highest = payoff[0, column]
        for row in range(1, rows):
            highest = max(highest, payoff[row, column])
        if highest <= floor:
            mix[safest] = 1.0
            return floor
    return _simplex(payoff, rows, columns, one, mix)


@njit(cache=True)
def _simplex(payoff: Floats, rows: int, columns: int, one: float, mix: Floats) -> float:
    table = np.ones((rows + 1, columns + 1))
    for row in range(rows):
        for column in range(columns):
            table[row, column] = payoff[row, column] + one
    table[rows] = -1.0
    table[rows, columns] = 0.0
    labels = np.arange(columns + rows)  # Of the columns, then of the rows.
    while True:
        column = -1
        for at in range(columns):
            if table[rows, at] < -NEARLY_ZERO and (column < 0 or labels[at] < labels[column]):
                column = at
        if column < 0:
            break
        row = _tightest_row(table, column, labels[columns:])
        _pivot(table, row, column)
        labels[column], labels[columns + row] = labels[columns + row], labels[column]
    total = float(table[rows, columns])
    for column in range(columns):
        if labels[column] >= columns:
            mix[labels[column] - columns] = table[rows, column] / total
    return 1 / total - one


@njit(cache=True)
def _tightest_row(table: Floats, column: int, labels: NDArray[np.int64]) -> int:
    best, tightest = -1, np.inf
    for row in range(len(labels)):
        if table[row, column] > SMALLEST_PIVOT:
            ratio = table[row, -1] / table[row, column]
            tied = abs(ratio - tightest) <= NEARLY_ZERO
            if labels[row] < labels[best] if tied else ratio < tightest:
                best, tightest = row, ratio
    return best


@njit(cache=True)
def _pivot(table: Floats, row: int, column: int) -> None:
    pivot = table[row, column]
    table[row, column] = 1.0
    for at in range(table.shape[1]):
        table[row, at] /= pivot
    for other in range(table.shape[0]):
        if other != row:
            factor = table[other, column]
            table[other, column] = 0.0
            for at in range(table.shape[1]):
                table[other, at] -= factor * table[row, at]

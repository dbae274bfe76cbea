"""Solves a small zero-sum matrix game exactly, in integers, a little at a time."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

_CELLS_A_STEP = 36


def row_weights(payoff: list[list[int]]) -> Generator[None, None, list[int]]:
    """How often to play each row to win the most. Payoffs are from 0 up.

    This is the simplex method with Bland's rule. Every entry is kept multiplied by the last pivot,
    so each division is exact and the chip gets the same answer as a PC.
    """
    rows, columns = len(payoff), len(payoff[0])
    weights = [0] * rows
    floors = [min(row) for row in payoff]
    safest = floors.index(max(floors))
    for column in range(columns):
        if payoff[safest][column] == floors[safest] == max([row[column] for row in payoff]):
            weights[safest] = 1
            return weights
    yield

    table = [[value + 1 for value in row] + [1] for row in payoff] + [[-1] * columns + [0]]
    across, down = list(range(columns)), list(range(columns, columns + rows))
    divisor = 1
    while True:
        improving = [label for label, cost in zip(across, table[rows]) if cost < 0]
        if not improving:
            break
        column = across.index(min(improving))
        row = _tightest_row(table, column, down)
        yield from _pivot(table, row, column, divisor)
        divisor, table[row][column] = table[row][column], divisor
        across[column], down[row] = down[row], across[column]
    for column, label in enumerate(across):
        if label >= columns:
            weights[label - columns] = table[rows][column]
    return weights


def _tightest_row(table: list[list[int]], column: int, labels: list[int]) -> int:
    best = -1
    for place, label in enumerate(labels):
        row = table[place]
        if row[column] > 0:
            looser = row[-1] * table[best][column] - table[best][-1] * row[column]
            if best < 0 or looser < 0 or (looser == 0 and label < labels[best]):
                best = place
    return best


def _pivot(table: list[list[int]], row: int, column: int, divisor: int) -> Generator[None]:
    pivot_row = table[row]
    pivot = pivot_row[column]
    cells_done = 0
    for other in table:
        if other is pivot_row:
            continue
        factor = other[column]
        for cell in range(len(other)):
            other[cell] = (other[cell] * pivot - pivot_row[cell] * factor) // divisor
        other[column] = -factor
        cells_done += len(other)
        if cells_done >= _CELLS_A_STEP:
            cells_done = 0
            yield

"""The exactly fair ways to split the Boolean dice between two players."""

from __future__ import annotations

FAIR_DEALS = 48  # 24 splits, and either player may get either half.

# A split is fair when exchanging dots and blanks turns one set's dot counts into the other's:
# one each of 0 or 6, 1 or 5, and 3c or 3s, and any two of the four dice with 2 or 4 dots.
_TWOS_AND_FOURS = ((2, 3), (2, 6), (2, 7), (3, 6), (3, 7), (6, 7))


def fair_deal(number: int) -> tuple[int, ...]:
    """Player 0's dice in deal `number`, from 0 to FAIR_DEALS - 1."""
    ends = ((0, 9)[number & 1], (1, 8)[number >> 1 & 1], (4, 5)[number >> 2 & 1])
    return tuple(sorted(ends + _TWOS_AND_FOURS[number >> 3]))

"""Reads the value of a Boolean dice position from a table in flash. See docs/formats.md."""

from __future__ import annotations

from pocketpig.games.boolean.cubes import DICE
from pocketpig.modes import table_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import BinaryIO

MARK = b"PBOO"
BITS = 10
WIN = (1 << BITS) - 2  # Even, so that a draw is exactly half.

# Exchanging dots and blanks turns each number n into 5 - n, which reverses the six bits.
_REVERSED_3_BITS = (0, 4, 2, 6, 1, 5, 3, 7)
MIRRORED = bytes(_REVERSED_3_BITS[n & 7] << 3 | _REVERSED_3_BITS[n >> 3] for n in range(64))


def table_key(deal: Sequence[int]) -> tuple[int, ...]:
    """The dot counts of the set with the blank die, which are all that matter to the game."""
    return tuple(sum(DICE[die]) for die in range(10) if (die in deal) == (0 in deal))


def table_name(deal: Sequence[int]) -> str:
    return "boolean-" + "".join(str(dots) for dots in table_key(deal)) + ".table"


class BooleanTable:
    def __init__(self, file: BinaryIO, deal: Sequence[int]) -> None:
        self._file = file
        self._body = table_file.check(file, MARK, table_key(deal))

    def value(
        self, mine: int, my_nudges: int, theirs: int, their_nudges: int, have_blank: bool
    ) -> int:
        """My chance between turns, from 0 to WIN, given each player's open numbers and nudges."""
        if not (mine and theirs):
            lead = theirs - mine or my_nudges - their_nudges
            return WIN if lead > 0 else 0 if lead else WIN // 2
        if have_blank:
            theirs = MIRRORED[theirs]
        else:
            mine = MIRRORED[mine]
        me, them = 4 * mine - 4 + my_nudges, 4 * theirs - 4 + their_nudges
        if me == them:
            return WIN // 2
        high, low = (me, them) if me > them else (them, me)
        bit = (high * (high - 1) // 2 + low) * BITS
        self._file.seek(self._body + (bit >> 3))
        stored = int.from_bytes(self._file.read(3), "little") >> (bit & 7) & (WIN + 1)
        return stored if me > them else WIN - stored

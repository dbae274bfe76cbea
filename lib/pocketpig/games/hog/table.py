"""Reads the best number of dice in Hog from a table in flash. docs/formats.md gives the layout."""

from __future__ import annotations

from micropython import const

from pocketpig.modes import table_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from pocketpig.games.hog.rules import Rules

MARK = b"PHOG"
OFFSET_SIZE = const(3)
SET = const(0xF0)  # From here up, an edit sets the count. Below, it is a run and then one more die.


class HogTable:
    lead_in = 0  # Added to both scores, since a game to 50 is the end of a game to 100.

    def __init__(self, file: BinaryIO, rules: Rules) -> None:
        self._file = file
        start = table_file.check(file, MARK, rules.strategy_key())
        file.seek(start)
        self._span = file.read(1)[0]
        self._rows = -(-rules.goal // self._span)  # For each own score.
        self._body = start + 1

    def dice(self, me: int, other: int) -> int:
        me, other = me + self.lead_in, other + self.lead_in
        self._file.seek(self._body + OFFSET_SIZE * (me * self._rows + other // self._span))
        start = int.from_bytes(self._file.read(OFFSET_SIZE), "little")
        end = int.from_bytes(self._file.read(OFFSET_SIZE), "little")
        self._file.seek(self._body + start)
        count, scores_to_go = 0, other % self._span
        for edit in self._file.read(end - start):
            if edit >= SET:
                count = edit - SET
            elif scores_to_go <= edit:
                break
            else:
                count, scores_to_go = count + 1, scores_to_go - edit - 1
        return count

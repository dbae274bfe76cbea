"""Reads Nudge Pig's optimal decisions from a table in flash. docs/formats.md gives the layout."""

from __future__ import annotations

import struct

from pocketpig.games.pig.table import Sheet
from pocketpig.modes import table_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from pocketpig.games.nudge_pig.rules import Rules

MARK = b"PNUD"
HOLDING = 0  # In place of a nudge's points: the sheet that says when to hold.


def sheet_keys(rules: Rules) -> list[tuple[int, int, int]]:
    """(own nudges, the other's, a nudge's points or HOLDING), in the table's order."""
    counts, tips = range(rules.nudges + 1), rules.nudge_points()
    return [
        (mine, theirs, points)
        for mine in counts
        for theirs in counts
        for points in [HOLDING] + (tips if mine else [])
    ]


class NudgeTable:
    lead_in = 0  # Added to both scores, since a game to 50 is the end of a game to 100.

    def __init__(self, file: BinaryIO, rules: Rules) -> None:
        body, keys = table_file.check(file, MARK, rules.strategy_key()), sheet_keys(rules)
        file.seek(body)
        starts = struct.unpack(f"<{len(keys)}I", file.read(4 * len(keys)))
        goal = rules.goal
        self.sheets = {
            key: Sheet(file, body + at, goal, goal, False) for key, at in zip(keys, starts)
        }

    def holds(self, nudges: tuple[int, int], me: int, other: int, turn_total: int) -> bool:
        return self.nudges(nudges, HOLDING, me, other, turn_total)

    def nudges(
        self, nudges: tuple[int, int], points: int, me: int, other: int, turn_total: int
    ) -> bool:
        """Whether to turn a waiting bust into `points`."""
        sheet = self.sheets[nudges + (points,)]
        return sheet.says_yes(me + self.lead_in, other + self.lead_in, turn_total)

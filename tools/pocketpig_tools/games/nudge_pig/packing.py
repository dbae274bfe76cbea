"""Packs a Nudge Pig strategy into the firmware's table. docs/formats.md gives the layout."""

import io
import struct
from collections.abc import Iterator
from itertools import accumulate, product

from pocketpig.games.nudge_pig.rules import Rules
from pocketpig.games.nudge_pig.table import HOLDING, MARK, NudgeTable, sheet_keys
from pocketpig_tools.firmware.table_file import table_file
from pocketpig_tools.games.pig.packing import pack_sheet, spelled_out
from pocketpig_tools.games.race.description import Side
from pocketpig_tools.games.race.solution import Solution


def pack(solution: Solution) -> bytes:
    rules = solution.race.rules
    keys = sheet_keys(rules)
    sheets = [pack_sheet(solution.sheet(Side(a, b, False, 0), offer)) for a, b, offer in keys]
    distinct = list(dict.fromkeys(sheets))
    starts = list(accumulate(map(len, distinct), initial=4 * len(keys)))
    index = struct.pack(f"<{len(keys)}I", *(starts[distinct.index(sheet)] for sheet in sheets))
    return table_file(MARK, rules.strategy_key(), index + b"".join(distinct))


def dump(table: bytes, rules: Rules) -> Iterator[str]:
    """Nudges and scores, then R or H for each turn total, then A or N for each sort of bust."""
    sheets, tips = NudgeTable(io.BytesIO(table), rules).sheets, rules.nudge_points()
    counts, scores = range(rules.nudges + 1), range(rules.goal)
    for mine, theirs, me, other in product(counts, counts, scores, scores):
        words = [
            spelled_out(sheets[mine, theirs, points].switches(me, other), rules.goal - me, letters)
            for points, letters in [(HOLDING, "RH"), *((points, "AN") for points in tips if mine)]
        ]
        yield f"{mine} {theirs} {me} {other} {' '.join(words)}"

"""Packs a Pig strategy into the table that the firmware reads. docs/formats.md gives the layout."""

import io
import struct
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from pocketpig.opponents.pig_table import LIST, LONG_LIST, MARK, SKIP, PigTable
from pocketpig.rules.pig import Rules
from pocketpig_tools.pig.solution import Solution
from pocketpig_tools.table_file import table_file

LONGEST_SKIP = LIST - SKIP
LONGEST_SHIFT_GAP = 4
MOST_EDITS = 46
"""In one row. The chip reads a whole row for a decision, so this bounds its time."""


def pack(solution: Solution) -> bytes:
    goal = solution.rules.goal
    switching = np.diff(solution.holds)
    switches = [
        [(np.flatnonzero(line) + 1).tolist() for line in switching[me, :, me:]]
        for me in range(goal)
    ]
    for rows_each in range(1, goal + 1):
        span = -(-goal // rows_each)
        rows = [_edits(own[at : at + span]) for own in switches for at in range(0, goal, span)]
        if max(map(len, rows)) <= MOST_EDITS:
            break
    packed = [b"".join(row) for row in rows]
    starts = accumulate(map(len, packed), initial=4 * (len(rows) + 1))
    body = struct.pack(f"<B{len(rows) + 1}I", span, *starts) + b"".join(packed)
    return table_file(MARK, solution.rules.strategy_key(), body)


def dump(table: bytes, rules: Rules) -> Iterator[str]:
    """A line for each pair of scores, with every decision as the firmware's reader gives it."""
    reader = PigTable(io.BytesIO(table), rules)
    for me in range(rules.goal):
        for other in range(rules.goal):
            edges = [0, *reader.switches(me, other), rules.goal - me]
            runs = ("RH"[run % 2] * (edges[run + 1] - edges[run]) for run in range(len(edges) - 1))
            yield f"{me} {other} {''.join(runs)}"


def _edits(switches_by_other: list[list[int]]) -> list[bytes]:
    row = []
    previous: list[int] = []
    last_edit = -1
    for other, switches in enumerate(switches_by_other):
        if switches == previous:
            continue
        gap = other - last_edit
        shift = _shift_bits(previous, switches)
        own_gap = 1 if shift is None else min(gap, LONGEST_SHIFT_GAP)
        for left in range(gap - own_gap, 0, -LONGEST_SKIP):
            row.append(bytes([SKIP + min(left, LONGEST_SKIP) - 1]))
        if shift is not None:
            row.append(bytes([(own_gap - 1) << 5 | shift]))
        elif LIST + len(switches) < LONG_LIST:
            row.append(bytes([LIST + len(switches), *switches]))
        else:
            row.append(bytes([LONG_LIST, len(switches), *switches]))
        previous, last_edit = switches, other
    return row


def _shift_bits(before: list[int], after: list[int]) -> int | None:
    """The low five bits of a one-byte edit, if the change is small enough for one."""
    if len(before) != len(after) or before[2:] != after[2:]:
        return None
    first = after[0] - before[0] + 2
    second = before[1] - after[1] if len(after) > 1 else 0
    return first << 3 | second if 0 <= first < 4 and 0 <= second < 8 else None

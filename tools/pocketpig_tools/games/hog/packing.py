"""Packs a Hog strategy into the table that the firmware reads. docs/formats.md gives the layout."""

import io
from collections.abc import Iterator
from itertools import groupby

from pocketpig.games.hog.rules import Rules
from pocketpig.games.hog.table import MARK, OFFSET_SIZE, SET, HogTable
from pocketpig.games.pig import rules as pig
from pocketpig_tools.firmware.table_file import table_file
from pocketpig_tools.games.pig.packing import indexed_rows


def pack(rules: pig.Rules, counts: list[list[int]]) -> bytes:
    """`counts` are the dice to throw, by own score and then the other's."""
    return table_file(MARK, rules.strategy_key(), indexed_rows(counts, _edits, OFFSET_SIZE))


def dump(table: bytes, rules: Rules) -> Iterator[str]:
    """A line for each pair of scores, with the number of dice as the firmware's reader gives it."""
    reader = HogTable(io.BytesIO(table), rules)
    for me in range(rules.goal):
        for other in range(rules.goal):
            yield f"{me} {other} {reader.dice(me, other)}"


def _edits(counts_by_other: list[int]) -> list[bytes]:
    row, expected = [], 0
    for count, run in groupby(counts_by_other):
        for left in range(len(list(run)), 0, -SET):
            if count != expected:
                row.append(SET + count)
            row.append(min(left, SET) - 1)
            expected = count + 1
    return [bytes([edit]) for edit in row[:-1]]  # The last run needs no end.

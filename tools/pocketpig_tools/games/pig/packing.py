"""Packs a Pig strategy into the table that the firmware reads. docs/formats.md gives the layout."""

import io
import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate, pairwise, product
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pocketpig.games.pig.endings import EVEN_TURNS
from pocketpig.games.pig.table import LIST, LONG_LIST, MARK, SKIP, WIDE, PigTable
from pocketpig.modes.table_file import VERSION
from pocketpig_tools.firmware.table_file import table_file
from pocketpig_tools.games.race.description import Race, Rounds
from pocketpig_tools.games.race.solution import Solution

Cell = TypeVar("Cell")

OFFSET_SIZE = 4
LONGEST_SKIP = LIST - SKIP
LONGEST_SHIFT_GAP = 4
MOST_EDITS = 46
"""In one row. The chip reads a whole row for a decision, so this bounds its time."""


def pack(solution: Solution) -> bytes:
    race, rules, before = solution.race, solution.rules, b""
    counts = range(1, max(2, rules.most_rolls)) if rules.most_rolls else [0]
    if rules.rounds:  # A row is a turn of the game, and its cells are the leads.
        sheets = (solution.sheet(side, rolls=rolls) for rolls in counts for side in race.sides)
        rows = [[cell for [cell] in _switches(sheet)] for sheet in sheets]
        before = race.most_in_hand.to_bytes(2, "little")
    else:
        sheets = (solution.sheet(race.first_side, rolls=rolls) for rolls in counts)
        rows = [row for sheet in sheets for row in _switches(sheet)]
    is_wide = any(cell[-1] > 0xFF for row in rows for cell in row if cell)
    version = WIDE if is_wide else min(WIDE - 1, rules.format_version())
    body = _packed(rows, version)
    if rules.finish == EVEN_TURNS:
        before = len(body).to_bytes(OFFSET_SIZE, "little")
        body += pack_sheet(solution.sheet(race.sides[1]), version)
    return table_file(MARK, rules.strategy_key(), before + body, version)


def pack_sheet(says_yes: NDArray[np.bool_], version: int = VERSION) -> bytes:
    return _packed(_switches(says_yes), version)


def _switches(says_yes: NDArray[np.bool_]) -> list[list[list[int]]]:
    """`says_yes` is by [me, other, the score reached]."""
    switches: list[list[list[int]]] = [[[] for _ in own] for own in says_yes]
    for me, own in enumerate(says_yes):
        for other, total in np.argwhere(np.diff(own[:, me:], prepend=False)).tolist():
            switches[me][other].append(total)
    return switches


def _packed(switches: list[list[list[int]]], version: int) -> bytes:
    edits = partial(_edits, total_format="H" if version == WIDE else "B")
    if version > VERSION:
        with suppress(OverflowError):
            return indexed_rows(switches, edits, OFFSET_SIZE // 2)
    return indexed_rows(switches, edits, OFFSET_SIZE)


def indexed_rows(
    cells: list[list[Cell]], edits: Callable[[list[Cell]], list[bytes]], offset_size: int
) -> bytes:
    """The span, the offsets and the rows, for cells by own score and then the other's."""
    width = len(cells[0])
    for span in sorted({-(-width // parts) for parts in range(1, width + 1)}, reverse=True):
        rows = [edits(own[at : at + span]) for own in cells for at in range(0, width, span)]
        if max(map(len, rows)) <= MOST_EDITS:
            break
    packed = [b"".join(row) for row in rows]
    starts = accumulate(map(len, packed), initial=offset_size * (len(rows) + 1))
    return b"".join(
        [bytes([span]), *(at.to_bytes(offset_size, "little") for at in starts), *packed]
    )


def dump(table: bytes, race: Race) -> Iterator[str]:
    """A line for each pair of scores, with every decision as the firmware's reader gives it."""
    reader = PigTable(io.BytesIO(table), race.rules)
    rules, standings = race.rules, race.standings
    height = len(race.sides) if rules.rounds else standings
    counts = range(1, rules.most_rolls)
    prefixes = [f"after roll {rolls}: " for rolls in counts] if rules.most_rolls else [""]
    for (block, prefix), row, column in product(
        enumerate(prefixes), range(height), range(standings)
    ):
        place, totals = f"{row} {column}", race.most_in_hand - row
        if isinstance(race, Rounds):
            place, totals = f"turn {row + 1} lead {race.lead_at(column)}", standings - column
        moves = spelled_out(reader.switches(block * height + row, column), totals, "RH")
        yield f"{prefix}{place} {moves}"
    for me, other in product(range(standings * (race.rules.finish == EVEN_TURNS)), repeat=2):
        moves = spelled_out(reader.going_last.switches(me, other), standings - me, "RH")
        yield f"last {me} {other} {moves}"


def spelled_out(switches: list[int], totals: int, no_and_yes: str) -> str:
    """A letter for each turn total."""
    runs = enumerate(pairwise([0, *switches, totals]))
    return "".join(no_and_yes[run % 2] * (end - start) for run, (start, end) in runs)


def _edits(switches_by_other: list[list[int]], total_format: str) -> list[bytes]:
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
        else:
            size = len(switches)
            edit = bytes([LIST + size] if LIST + size < LONG_LIST else [LONG_LIST, size])
            row.append(edit + struct.pack(f"<{size}{total_format}", *switches))
        previous, last_edit = switches, other
    return row


def _shift_bits(before: list[int], after: list[int]) -> int | None:
    """The low five bits of a one-byte edit, if the change is small enough for one."""
    if len(before) != len(after) or before[2:] != after[2:]:
        return None
    first = after[0] - before[0] + 2
    second = before[1] - after[1] if len(after) > 1 else 0
    return first << 3 | second if 0 <= first < 4 and 0 <= second < 8 else None

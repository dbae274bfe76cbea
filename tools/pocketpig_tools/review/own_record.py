"""The wins and losses that each gadget counted itself, which outlast the games that it dropped."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from pocketpig.games.registry import KINDS
from pocketpig.modes.choosing import LEVEL_LABELS
from pocketpig_tools.records.wire import Record

Row = tuple[str, str, str, int, int, int]
"""Board, kind of game, opponent, and games won, lost and drawn."""


def rows_of(records: Iterable[Record]) -> list[Row]:
    """The latest record of each journal counts, and a board's journals add up."""
    latest: dict[tuple[str, str], list[Row]] = {}
    for record in records:
        with suppress(KeyError, TypeError, ValueError, AttributeError):  # From a later release.
            rows, key = list(_rows(record)), (str(record["board"]), str(record["journal"]))
            latest[key] = max(rows, latest.get(key, []), key=_games_in)
    totals: dict[tuple[str, str, str], tuple[int, int, int]] = {}
    for board, kind, opponent, won, lost, drawn in (row for its in latest.values() for row in its):
        before = totals.get((board, kind, opponent), (0, 0, 0))
        totals[board, kind, opponent] = (before[0] + won, before[1] + lost, before[2] + drawn)
    return [(*key, *tallies) for key, tallies in totals.items()]


def _rows(record: Record) -> Iterator[Row]:
    labels = {kind.name: kind.label.title() for kind in KINDS}
    for kind, tallies in record["record"].items():
        for level, opponent in enumerate(LEVEL_LABELS[:3]):
            won, lost, drawn = map(int, tallies[3 * level : 3 * level + 3])
            if won or lost or drawn:
                yield str(record["board"]), labels.get(kind, kind), opponent, won, lost, drawn


def _games_in(rows: list[Row]) -> int:
    return sum(sum(row[3:]) for row in rows)

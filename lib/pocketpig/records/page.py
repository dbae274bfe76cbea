"""Reads one page of the journal: on the gadget, and on a host that has been sent it.

A page holds numbered values, and games with consecutive numbers. A value is whatever the last
record to name it says, or else 0. A game is a header and then its moves, up to the next header.
"""

from __future__ import annotations

from pocketpig.platform.modules import Borrowing
from pocketpig.records.keys import COUNT, JOURNAL_ID
from pocketpig.records.layout import (
    BEGINS_GAME,
    CHECKPOINT,
    EARLIER_IDS,
    END,
    GAME,
    PIECE,
    START,
    VALUES,
    chunks,
    entries,
)
from pocketpig.records.symbols import decode, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pocketpig.platform.interfaces import Sector
    from pocketpig.records.layout import Entry, Label

MOST_EARLIER_IDS = 16


class Page:
    """A page that is in memory, with games `first` to `newest`."""

    def __init__(self, image: bytearray, end: int, first: int) -> None:
        """Its records stop at `end`. `first` is from its label, or 0 if it has none."""
        self.image = image
        self.read(end, first)

    def read(self, end: int, first: int) -> None:
        """Takes in what the image holds now."""
        self.end = end
        self.values = [0] * COUNT
        records_start, packed_games = packed_part(self.image, end)
        self._read_values(records_start)
        # For each id that the journal had before: the id, and its last page and last game.
        numbers = self._last_record(EARLIER_IDS, records_start)[1]
        self.earlier_ids = [numbers[at : at + 3] for at in range(0, len(numbers) - 2, 3)]

        self.newest_start, header = self._last_record(GAME, records_start, only_the_first=True)
        self.unfinished = bool(header) and not self._last_record(END, self.newest_start)[1]
        self.newest = header[0] if header else max(first, 1) + packed_games - 1
        self.first = first
        if not first:
            oldest_unpacked = self.newest + 1
            while start_of_game(self.image, oldest_unpacked - 1, records_start, end):
                oldest_unpacked -= 1
            self.first = max(1, oldest_unpacked - packed_games)

    def entries_of(self, number: int) -> Iterator[Entry]:
        return entries_of_game(self.image, self.end, self.first, number)

    def newest_since_checkpoint(self) -> Iterator[Entry]:
        """All that resuming needs: the newest game's header, and its last checkpoint onwards."""
        header, moves_start = decode(self.image, self.newest_start + 1, self.end)
        yield GAME, header
        yield from entries(self.image, self.last_checkpoint() or moves_start, self.end)

    def last_checkpoint(self) -> int:
        """Where the newest game's last checkpoint starts, or 0 if it has none in this page."""
        return self._last_record(CHECKPOINT, self.newest_start)[0]

    def follows_from(self, label: Label) -> bool:
        """Whether an older page is this journal's own, and not from some other copy of the file."""
        for place, (journal, last_page, _) in enumerate(self.earlier_ids):
            if label.page <= last_page:
                # Once the list is full, its first id stands for those that were dropped from it.
                stands_for_any = place == 0 and len(self.earlier_ids) == MOST_EARLIER_IDS
                return stands_for_any or label.journal == journal
        return bool(label.journal == self.values[JOURNAL_ID])

    def _read_values(self, start: int) -> None:
        """Two sorts of record set values, and they must be taken in the order of writing."""
        image, end = self.image, self.end
        starts = []
        for mark in (VALUES, END):
            at = start - 1
            while (at := image.find(mark, at + 1, end)) >= 0:
                starts.append(at)
        starts.sort()
        for at in starts:
            numbers = decode(image, at + 1, end)[0]
            for place in range(0, len(numbers) - 1, 2):
                if numbers[place] < COUNT:
                    self.values[numbers[place]] = numbers[place + 1]

    def _last_record(
        self, mark: bytes, start: int, only_the_first: bool = False
    ) -> tuple[int, tuple[int, ...]]:
        """Where the last whole record with this mark starts, and its numbers; or 0 and ()."""
        at = self.end
        while (at := self.image.rfind(mark, start, at)) >= 0:
            if numbers := decode(self.image, at + 1, self.end, only_the_first)[0]:
                return at, numbers
        return 0, ()


def entries_of_game(page: Sector, end: int, first: int, number: int) -> Iterator[Entry]:
    """As much of the game as is in this page, which need not be in memory.

    In version 3 a game may begin among the packed ones, and go on after a second header.
    """
    records_start, packed_games = packed_part(page, end)
    if first <= number < first + packed_games:
        with Borrowing():
            from pocketpig.records.packed import unpacked

        yield from unpacked(page, number - first, number)
    if start := start_of_game(page, number, records_start, end):
        for entry in entries(page, start, end):
            if entry[0] == GAME and entry[1][0] != number:
                return
            yield entry


def packed_part(page: Sector, end: int) -> tuple[int, int]:
    """Where an old page's packed games end and its records start, and how many games those are."""
    records_start, games = START, 0
    for begins, _, chunk_end in chunks(page, START, end):
        records_start, games = chunk_end, games + (begins == BEGINS_GAME)
    return records_start, games


def start_of_game(page: Sector, number: int, start: int, end: int) -> int:
    """Where its header is, or 0 if there is no whole one between `start` and `end`."""
    if number < 1:
        return 0
    wanted = GAME + encode((number, 0))[:-1]  # The number, as it is written when more follows.
    for offset in range(start, end, PIECE):
        piece, at = bytes(page[offset : min(end, offset + PIECE + len(wanted))]), -1
        while (at := piece.find(wanted, at + 1)) >= 0:
            if decode(page, offset + at + 1, end, True)[0]:
                return offset + at
    return 0

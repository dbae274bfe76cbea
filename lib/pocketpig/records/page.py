"""What one page of the journal holds. A host reads the pages that it is sent by this too."""

from __future__ import annotations

from array import array

from pocketpig.platform import STORE_SIZE
from pocketpig.platform.modules import Borrowing
from pocketpig.records.keys import COUNT
from pocketpig.records.layout import BEGINS_GAME, END, GAME, START, VALUES, chunks, entries
from pocketpig.records.symbols import decode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from pocketpig.platform.interfaces import Sector
    from pocketpig.records.layout import Entry

_MOST_GAMES = 320  # Unpacked. The shortest takes 14 bytes.


def unpacked_from(page: Sector, first: int, number: int) -> Iterator[Entry]:
    with Borrowing():
        from pocketpig.records.packing import unpacked

    return unpacked(page, number - first, number)


class Page:
    """Numbered values that start at 0, and games `first` to `newest`.

    The last packed game may go on as the first unpacked one, from a checkpoint.
    """

    def __init__(self, image: bytearray, end: int, first: int) -> None:
        """Old versions have no label to give the `first`, and need none."""
        self._image, self._view = image, memoryview(image)
        self._starts = array("H", range(_MOST_GAMES))
        self.values = [0] * COUNT
        self._scan(end, first)

    def game(self, number: int) -> memoryview:
        """Its records that are not packed. The newest game always has some."""
        place = number - self._first_unpacked
        end = self._starts[place + 1] if number < self.newest else self._end
        return self._view[self._starts[place] : end]

    def entries_of(self, number: int) -> Iterator[Entry]:
        if self.first <= number <= self._last_packed:
            yield from unpacked_from(self._view, self.first, number)
        if self._first_unpacked <= number <= self.newest:
            yield from entries(self.game(number))

    def _scan(self, end: int, first: int) -> None:
        self._end, self._packed_end, packed = end, START, 0
        for begins, _, chunk_end in chunks(self._image, START, end):
            packed, self._packed_end = packed + (begins == BEGINS_GAME), chunk_end
        self._first_unpacked, self.newest, self.unfinished = 1, 0, False
        marks = (VALUES, GAME, END)
        nexts = [self._find(mark, self._packed_end) for mark in marks]
        while (start := min(nexts)) < end:
            mark = marks[nexts.index(start)]
            nexts[nexts.index(start)] = self._find(mark, start + 1)
            numbers, _ = decode(self._image, start + 1, 1 if mark == GAME else 0)
            if numbers and mark == GAME:
                self._note_game(numbers[0], start)
            elif numbers:
                self.unfinished = self.unfinished and mark != END
                self._note_values(numbers)
        self.first = first or (self._first_unpacked - packed if self.newest else 1)
        self._last_packed = self.first + packed - 1
        if not self.newest:
            self.newest, self._first_unpacked = self._last_packed, self._last_packed + 1

    def _find(self, mark: bytes, start: int) -> int:
        found = self._image.find(mark, start)
        return found if found >= 0 else STORE_SIZE

    def _note_values(self, numbers: Sequence[int]) -> None:
        for place in range(0, len(numbers) - 1, 2):
            key, value = numbers[place], numbers[place + 1]
            if key < COUNT:
                self.values[key] = value

    def _note_game(self, number: int, start: int) -> None:
        if number != self.newest + 1 or number - self._first_unpacked >= _MOST_GAMES:
            self._first_unpacked = number
        self.newest, self.unfinished = number, True
        self._starts[number - self._first_unpacked] = start

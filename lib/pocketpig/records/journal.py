"""The journal: it appends to a page in nvm, and passes full pages on to the archive."""

from __future__ import annotations

from pocketpig.platform import STORE_SIZE
from pocketpig.platform.modules import Borrowing
from pocketpig.records import layout
from pocketpig.records.archive import Archive
from pocketpig.records.keys import COLLECTED, COUNT, FIRST_ARCHIVED, JOURNAL_ID, SOON_TO_GO
from pocketpig.records.layout import (
    END,
    GAME,
    LABEL,
    MOVE,
    NAME,
    SEAL,
    START,
    VALUES,
    VERSION,
    Label,
    put,
)
from pocketpig.records.page import Page, unpacked_from
from pocketpig.records.symbols import encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from pocketpig.platform.interfaces import Sector, Slots, Store
    from pocketpig.records.layout import Entry

# What power-on can find in nvm.
OURS, LOST, NEWER, NOTHING = range(4)

_FULL = 3300  # A page with more than this has too little room to go on with.
_GAME_ROOM = 512  # Enough for nearly every game, so that rewrites fall between games.
_END_ROOM = 24  # Kept free, so that closing a game at boot never needs a rewrite.
_MOST_UNPACKED = 800  # So that a rewrite is quick.
_PAGES_OF_NOTICE = 3
_KEPT, _BYTES_OF_NOTICE = 2900, 300  # Of a full page, where there is no archive to take it.
_PIECE = 256  # The heap is never compacted, so no more than this is asked of it at once.


class Journal(Page):
    def __init__(
        self, nvm: Store, slots: Slots | None, random_below: Callable[[int], int], image: bytearray
    ) -> None:
        """`image` is room for a copy of nvm, claimed while the heap was in one piece."""
        self._nvm, self.archive = nvm, Archive(slots)
        spare = self.archive.spare_newer_than(layout.label_of(nvm).serial)
        _copy(nvm if spare is None else spare, image)
        if spare is not None and not layout.is_newer(image):
            nvm[LABEL : LABEL + 1] = b"\0"  # Half-erased flash may read as blank, and be left so.
            nvm[:STORE_SIZE] = image
        self.label = layout.label_of(image)
        super().__init__(image, _written(image, self.label), self.label.first)
        self.found = self._what_is_this()
        if self.found != OURS:
            self.values, self.label = [0] * COUNT, layout.NO_LABEL
            self._scan(0, 1)
        if self.found == NEWER:  # Games can be played, but nothing is stored.
            self._nvm, self.archive = image, Archive(None)
        self._is_sealed = False  # The last write before this boot may be torn; a mark closes it.
        self.values[JOURNAL_ID] = self.values[JOURNAL_ID] or 1 + random_below(0xFFFFFF)

    @property
    def oldest(self) -> int:
        return self.values[FIRST_ARCHIVED] or self.first

    @property
    def nearly_full(self) -> bool:
        """Games that nobody has collected will soon go."""
        return self.values[COLLECTED] < self.values[SOON_TO_GO]

    def has_room(self, size: int) -> bool:
        return 0 < self._end <= LABEL - size

    def is_tidy(self) -> bool:
        """Whether a new game can begin with no rewrite."""
        return self.has_room(_GAME_ROOM) and self._end - self._packed_end <= _MOST_UNPACKED

    def set(self, key: int, value: int) -> None:
        if self.values[key] != value:
            self.add(VALUES, (key, value))
            self.values[key] = value

    def begin(self, setup: Sequence[int]) -> None:
        if not self.is_tidy():
            self._rewrite()
        start = self.add(GAME, (self.newest + 1,) + tuple(setup))
        self._note_game(self.newest + 1, start)

    def add(self, mark: bytes, numbers: Sequence[int]) -> int:
        """Returns where the record starts."""
        body = encode(numbers)
        if not self.has_room(len(body) + 1 + (0 if mark == END else _END_ROOM)):
            self._rewrite()
        record = (mark or (MOVE if self._is_sealed else SEAL)) + body
        start = self._end
        self._end = put(self._view, start, record)
        self._nvm[start : self._end] = record
        self._is_sealed = True
        return start

    def finish(self, key: int, value: int) -> None:
        """Close the newest game and set a value in one write, so that a win counts once."""
        self.add(END, (key, value))
        self.values[key] = value
        self.unfinished = False

    def whole_game(self, number: int, start: int = 0) -> Iterator[Entry]:
        """From every page that has a part of it, from page `start` on."""
        if number <= self.first:
            for label, sector in self.archive.pages(self.label, start):
                if number < label.first:
                    break
                if number <= label.last:
                    yield from unpacked_from(sector, label.first, number)
        yield from self.entries_of(number)

    def page_with(self, number: int, start: int) -> tuple[int, int, Sector, int]:
        """The first page from `start` on with this game or a later one.

        Returns its number, its first game, its bytes and where those end.
        """
        if number <= self.first:
            for label, sector in self.archive.pages(self.label, start):
                if number <= label.last:
                    return label.page, label.first, sector, LABEL
        return self.label.page, self.first, self._view, self._end

    def _what_is_this(self) -> int:
        name, version = self._image[: START - 1], self._image[START - 1]
        if layout.is_newer(self._image):
            return NEWER
        # A byte that was cut off has too many bits set.
        if not (self._end and all(byte & ours == ours for byte, ours in zip(name, NAME))):
            return NOTHING
        if self.label.serial:
            return OURS
        # Versions 1 and 2 wrote the id, and then the name, last.
        is_old = name == NAME and version in (1, 2)
        was_cut_late = self.values[JOURNAL_ID] and not (name == NAME and version == VERSION)
        return OURS if is_old or was_cut_late else LOST

    def _rewrite(self) -> None:
        """All but the end of the newest game is packed. No step erases the only copy of a game."""
        with Borrowing():
            from pocketpig.records import packing

        view, values, page, first = self._view, self.values, self.label.page, self.first
        header, rest, games = packing.split_off_the_end(
            [self.game(number) for number in range(self._first_unpacked, self.newest + 1)]
        )
        is_resumed = self._first_unpacked == self._last_packed
        packed_end = packing.pack(view, self._packed_end, games, is_resumed)
        last = max(self._last_packed, self._first_unpacked + len(games) - 1)
        unpacked = len(header) + len(rest) + len(packing.all_values(values))
        if packed_end + unpacked > _FULL:
            self._label(packed_end, page, first, last)
            is_archived = self.archive.keep(self._image, page)
            wanted = packed_end if is_archived else packed_end + unpacked - _KEPT
            packed_end, games_left = packing.drop_oldest(view, packed_end, wanted)
            first = last + 1 - games_left if games_left else self.newest
            page += is_archived
            self._note_what_is_kept(page)
        if not self.archive.ring_size() and packed_end + unpacked > _KEPT - _BYTES_OF_NOTICE:
            values[SOON_TO_GO] = (first + self.newest) // 2
        end = put(view, put(view, packed_end, header), rest)
        end = put(view, end, packing.all_values(values))
        self.label = self._label(end, page, first, last)
        self.archive.keep(self._image)
        self._nvm[:STORE_SIZE] = self._image
        self._is_sealed = True
        self._scan(end, first)

    def _label(self, end: int, page: int, first: int, last: int) -> Label:
        """Makes the image whole."""
        put(self._view, 0, NAME + bytes([VERSION]))
        blank = memoryview(b"\xff" * _PIECE)
        while end < STORE_SIZE:
            end = put(self._view, end, blank[: STORE_SIZE - end])
        label = Label(self.label.serial + 1, self.values[JOURNAL_ID], page, first, last)
        layout.put_label(self._view, label)
        return label

    def _note_what_is_kept(self, page: int) -> None:
        values, live = self.values, Label(0, self.values[JOURNAL_ID], page, 0, 0)
        values[FIRST_ARCHIVED] = values[SOON_TO_GO] = 0
        for label, _ in self.archive.pages(live):
            values[FIRST_ARCHIVED] = values[FIRST_ARCHIVED] or label.first
            if label.page >= page + _PAGES_OF_NOTICE - self.archive.ring_size():
                break
            values[SOON_TO_GO] = label.last


def _copy(sector: Sector, image: bytearray) -> None:
    for start in range(0, STORE_SIZE, _PIECE):
        image[start : start + _PIECE] = sector[start : start + _PIECE]


def _written(image: bytearray, label: Label) -> int:
    """Where the records end."""
    end = LABEL if label.serial else STORE_SIZE
    while end:
        start = max(0, end - _PIECE)
        if written := len(bytes(image[start:end]).rstrip(b"\xff")):
            return start + written
        end = start
    return 0

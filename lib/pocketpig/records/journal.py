"""The journal: an append-only log of games and values, in pages that are written once.

What is always true of the flash is that **everything stored has a whole copy that is not being
erased.** Records are only ever added to the open page, in nvm. That programs blank bytes and
erases nothing, so a power cut can tear only the record being written, and `symbols.py` makes a
torn record plain to see. A full page is turned in three steps:

1. It is labelled, copied as it is to the archive, and read back. nvm is still the whole copy.
2. nvm is marked as retired, since an erase that is cut short can leave a page that looks whole.
3. nvm is erased and given the new page, label last. Meanwhile the archive has the whole copy.

So at power-on, nvm with a label and no such mark is the truth, whatever the drive holds. Otherwise
step 3 is done again from the archive's newest page. That page may be an old one, if nvm was wiped
or the drive was restored, and then the game numbers after it have been used before. So the journal
takes a new random id, and no two games ever have both the same id and the same number.

With no archive there is no second copy. The new page then keeps the latest games, and a cut in
step 3 loses them.
"""

from __future__ import annotations

from pocketpig.platform import STORE_SIZE
from pocketpig.platform.modules import Borrowing
from pocketpig.records import layout
from pocketpig.records.archive import Archive
from pocketpig.records.keys import (
    COLLECTED,
    FIRST_ARCHIVED,
    JOURNAL_ID,
    SOON_TO_GO,
)
from pocketpig.records.layout import (
    BLANK,
    BYTES_KEPT_WITH_NO_ARCHIVE,
    END,
    END_ROOM,
    GAME,
    GAME_ROOM,
    LABEL,
    LOST,
    MOVE,
    NAME,
    NEWER,
    NO_LABEL,
    NOTHING,
    PIECE,
    RESTORED,
    RETIRED,
    SEAL,
    START,
    VALUES,
    VERSION,
    WHOLE,
    put,
)
from pocketpig.records.open_page import OpenPage
from pocketpig.records.page import entries_of_game
from pocketpig.records.symbols import SYMBOLS, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from pocketpig.platform.interfaces import Sector, Slots, Store
    from pocketpig.records.layout import Entry, Label

_MOST_IDS = 0xFFFFFF
_GAMES_KEPT_WITH_NO_ARCHIVE = 15  # At least this many games of Pig fit.


class Journal(OpenPage):
    """The open page, and through it the archived ones. Making one reads flash, but writes none."""

    def __init__(
        self,
        nvm: Store,
        slots: Slots | None,
        random_below: Callable[[int], int],
        image: bytearray,
        keep_watch: Callable[[], None] = lambda: None,
    ) -> None:
        """`image` is room for a copy of nvm, claimed while the heap was in one piece.

        `keep_watch` is called often while a page is turned, which takes longer than a tap.
        """
        self.nvm, self.image = nvm, image
        self._random_below, self.keep_watch = random_below, keep_watch
        self.archive = Archive(slots, keep_watch)
        self._is_sealed = False  # The last write before this start may be torn; a mark closes it.
        self.is_archived = False  # The page in memory is in the archive already.
        self.label = NO_LABEL
        self.load(nvm)
        self.found = self._what_nvm_holds()
        if not (self.found == NEWER or (self.found == WHOLE and self.label.serial)):
            with Borrowing():
                from pocketpig.records.starting_over import number_an_old_page, restore

            (number_an_old_page if self.found == WHOLE else restore)(self)
        if self.found not in (WHOLE, RESTORED):
            self.label = NO_LABEL
            self.read(0, 1)
        if self.found == NEWER:  # Games can be played, but nothing is stored.
            self.nvm, self.archive = image, Archive(None, keep_watch)
        self.is_in_nvm = self.found == WHOLE  # The page in memory is the one in nvm.
        if self.found == RESTORED or not self.values[JOURNAL_ID]:
            self.take_a_new_id()

    @property
    def oldest(self) -> int:
        """The number of the oldest game that is kept."""
        return min(self.values[FIRST_ARCHIVED] or self.first, self.first)

    @property
    def nearly_full(self) -> bool:
        """Whether games that nobody has collected will soon go."""
        soon_to_go = self.values[SOON_TO_GO]
        if not self.archive.is_usable:
            older_half = (self.first + self.newest - 1) // 2
            soon_to_go = max(older_half, self.newest - _GAMES_KEPT_WITH_NO_ARCHIVE)
            soon_to_go *= self.end > BYTES_KEPT_WITH_NO_ARCHIVE
        return self.values[COLLECTED] < soon_to_go

    def has_room(self, size: int = GAME_ROOM) -> bool:
        """Whether so many bytes, or else a usual game, can be added without turning the page."""
        return self.is_in_nvm and self.end + size + END_ROOM <= LABEL

    def make_whole(self) -> None:
        """Gives nvm a page if it has none. Another program's data is left until our first write."""
        if not self.is_in_nvm and (self.found != NOTHING or self.nvm[0] == BLANK):
            self._turn_the_page(0, keeps_newest=True)

    def set(self, key: int, value: int) -> None:
        if self.values[key] != value:
            self.add(VALUES, (key, value))
            self.values[key] = value

    def begin(self, setup: Sequence[int]) -> None:
        """Opens the next game. The last one must have been finished."""
        header = GAME + encode((self.newest + 1,) + tuple(setup))
        if not self.has_room(max(len(header), GAME_ROOM)):
            # Versions 1 and 2 could write where the label goes, so such a game is carried over.
            self._turn_the_page(len(header), keeps_newest=self.end > LABEL)
        start = self.end
        self._append(header)
        self.newest, self.newest_start, self.unfinished = self.newest + 1, start, True

    def add(self, mark: bytes, numbers: Sequence[int]) -> None:
        body = encode(numbers)
        size = 1 + len(body)
        if not self.has_room(size - END_ROOM if mark == END else size):
            self._turn_the_page(size, keeps_newest=True)
        self._append((mark or (MOVE if self._is_sealed else SEAL)) + body)

    def finish(self, key: int, value: int) -> None:
        """Closes the newest game and sets a value in one write, so that a win counts once."""
        self.add(END, (key, value))
        self.values[key] = value
        self.unfinished = False

    def archived_pages(self, start: int = 0) -> Iterator[tuple[Label, Sector]]:
        """This journal's, from page number `start` on."""
        for label, sector in self.archive.pages(start):
            if label.page >= start and self.has_archived(label):
                yield label, sector

    def has_archived(self, label: Label) -> bool:
        return bool(label.serial and label.page < self.label.page and self.follows_from(label))

    def whole_game(self, number: int, start: int = 0) -> Iterator[Entry]:
        """The part of it in each page, from page `start` on. `replay` joins the parts."""
        if number <= self.first:
            for label, sector in self.archived_pages(start):
                if number < label.first:
                    break
                if number <= label.last:
                    yield from entries_of_game(sector, LABEL, label.first, number)
        yield from self.entries_of(number)

    def load(self, sector: Sector) -> None:
        """Copies a page into memory, and reads it."""
        for start in range(0, STORE_SIZE, PIECE):
            self.image[start : start + PIECE] = sector[start : start + PIECE]
        self.label = layout.label_of(self.image)
        end = _end_of_writing(self.image, LABEL if self.label.serial else STORE_SIZE)
        self.read(end, self.label.first)

    def take_a_new_id(self) -> None:
        drawn = self.values[JOURNAL_ID] + self._random_below(_MOST_IDS)
        self.values[JOURNAL_ID] = 1 + drawn % _MOST_IDS

    def _what_nvm_holds(self) -> int:
        image = self.image
        name, version = image[: START - 1], image[START - 1]
        # Erasing sets bits, and a write that is cut short leaves some set.
        could_be_ours = all(byte & ours == ours for byte, ours in zip(name, NAME))
        if not (self.end and could_be_ours):
            return NOTHING
        # A page is marked just before it is erased. Versions 1 and 2 may have a record where the
        # mark goes, and then it is in the last byte.
        mark = image[-1] if image[RETIRED] in SYMBOLS and not self.label.serial else image[RETIRED]
        if mark != BLANK and mark not in SYMBOLS:
            return LOST
        if layout.is_newer(image):
            return NEWER
        if self.label.serial or (name == NAME and version in (1, 2)):
            return WHOLE
        # Versions 1 and 2 have no label. They wrote the records, then the id, and then the
        # name and version, so a page that has its id has all of its records.
        lacks_only_its_name = self.values[JOURNAL_ID] and (name != NAME or version > VERSION)
        return WHOLE if lacks_only_its_name else LOST

    def _append(self, record: bytes) -> None:
        start = self.end
        self.nvm[start : start + len(record)] = record
        self.end = put(self.image, start, record)
        self._is_sealed = True

    def _turn_the_page(self, room_needed: int, keeps_newest: bool) -> None:
        self.keep_watch()
        with Borrowing():
            from pocketpig.records.turning import turn_the_page

        self.keep_watch()
        turn_the_page(self, room_needed, keeps_newest)
        self._is_sealed = True


def _end_of_writing(image: bytearray, end: int) -> int:
    """Just after the last byte before `end` that is not blank."""
    while end:
        start = max(0, end - PIECE)
        if written := len(bytes(image[start:end]).rstrip(b"\xff")):
            return start + written
        end = start
    return 0

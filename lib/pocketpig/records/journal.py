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
    LAYOUT,
    SETTINGS,
    SOON_TO_GO,
)
from pocketpig.records.layout import (
    END,
    GAME,
    LABEL,
    MOVE,
    NAME,
    NO_LABEL,
    PIECE,
    RETIRED,
    SEAL,
    START,
    VALUES,
    VERSION,
    Label,
    put,
)
from pocketpig.records.page import MOST_EARLIER_IDS, Page, entries_of_game
from pocketpig.records.symbols import SYMBOLS, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from pocketpig.platform.interfaces import Sector, Slots, Store
    from pocketpig.records.layout import Entry

# What power-on can find: a whole page in nvm; none, but one in the archive; what is left of one;
# one that later firmware wrote; or no sign that there ever was one.
WHOLE, RESTORED, LOST, NEWER, NOTHING = range(5)

_BLANK = 0xFF
_MOST_IDS = 0xFFFFFF
_END_ROOM = 24  # Kept free, so that closing a game never has to turn the page.
_GAME_ROOM = 160  # Enough for most games of Pig, so that pages are usually turned between games.
_PAGES_OF_NOTICE = 8  # Five games of Boolean dice can fill six.
_BYTES_KEPT_WITH_NO_ARCHIVE = 2900
_GAMES_KEPT_WITH_NO_ARCHIVE = 15  # Of Pig, at the least.


class Journal(Page):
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
        self._nvm, self.image = nvm, image
        self._random_below, self._keep_watch = random_below, keep_watch
        self.archive = Archive(slots, keep_watch)
        self._is_sealed = False  # The last write before this start may be torn; a mark closes it.
        self._is_archived = False  # The page in memory is in the archive already.
        self.label = NO_LABEL
        self._load(nvm)
        self.found = self._what_nvm_holds()
        if self.found in (LOST, NOTHING):
            self._restore()
        elif self.found == WHOLE and not self.label.serial:
            self._go_on_from_the_archive()
        if self.found not in (WHOLE, RESTORED):
            self.label = NO_LABEL
            self.read(0, 1)
        if self.found == NEWER:  # Games can be played, but nothing is stored.
            self._nvm, self.archive = image, Archive(None, keep_watch)
        self._is_in_nvm = self.found == WHOLE
        if self.found == RESTORED or not self.values[JOURNAL_ID]:
            self._take_a_new_id()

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
            soon_to_go *= self.end > _BYTES_KEPT_WITH_NO_ARCHIVE
        return self.values[COLLECTED] < soon_to_go

    def has_room(self, size: int = _GAME_ROOM) -> bool:
        """Whether so many bytes, or else a usual game, can be added without turning the page."""
        return self._is_in_nvm and self.end + size + _END_ROOM <= LABEL

    def make_whole(self) -> None:
        """Gives nvm a page if it has none. Another program's bytes stay until there is need."""
        if not self._is_in_nvm and (self.found != NOTHING or self._nvm[0] == _BLANK):
            self._turn_the_page(0, keeps_newest=True)

    def set(self, key: int, value: int) -> None:
        if self.values[key] != value:
            self.add(VALUES, (key, value))
            self.values[key] = value

    def begin(self, setup: Sequence[int]) -> None:
        """Opens the next game. The last one must have been finished."""
        header = GAME + encode((self.newest + 1,) + tuple(setup))
        if not self.has_room(max(len(header), _GAME_ROOM)):
            # Versions 1 and 2 could write where the label goes, so such a game is carried over.
            self._turn_the_page(len(header), keeps_newest=self.end > LABEL)
        start = self.end
        self._append(header)
        self.newest, self.newest_start, self.unfinished = self.newest + 1, start, True

    def add(self, mark: bytes, numbers: Sequence[int]) -> None:
        body = encode(numbers)
        size = 1 + len(body)
        if not self.has_room(size - _END_ROOM if mark == END else size):
            self._turn_the_page(size, keeps_newest=True)
        self._append((mark or (MOVE if self._is_sealed else SEAL)) + body)

    def finish(self, key: int, value: int) -> None:
        """Closes the newest game and sets a value in one write, so that a win counts once."""
        self.add(END, (key, value))
        self.values[key] = value
        self.unfinished = False

    def erase(self) -> None:
        """Starts afresh with only the settings. Raises OSError if the archive cannot be written.

        The archive goes first. Otherwise, after a cut, its games would have no journal to erase.
        """
        self._fill(0, 0)
        try:
            self.archive.blank_every_slot(self.image)
        except OSError:
            self._load(self._nvm)
            raise
        settings = self.values[SETTINGS : LAYOUT + 1]
        self.read(0, 1)
        self.values[SETTINGS : LAYOUT + 1] = settings
        self.label = Label(self.label.serial, 0, 0, 0, 0)
        self._take_a_new_id()
        self._turn_the_page(0, keeps_newest=False)

    def archived_pages(self, start: int = 0) -> Iterator[tuple[Label, Sector]]:
        """This journal's, from page number `start` on."""
        for label, sector in self.archive.pages(start):
            if label.page >= start and self._has_archived(label):
                yield label, sector

    def whole_game(self, number: int, start: int = 0) -> Iterator[Entry]:
        """The part of it in each page, from page `start` on. `replay` joins the parts."""
        if number <= self.first:
            for label, sector in self.archived_pages(start):
                if number < label.first:
                    break
                if number <= label.last:
                    yield from entries_of_game(sector, LABEL, label.first, number)
        yield from self.entries_of(number)

    def _load(self, sector: Sector) -> None:
        for start in range(0, STORE_SIZE, PIECE):
            self.image[start : start + PIECE] = sector[start : start + PIECE]
        self.label = layout.label_of(self.image)
        end = _end_of_writing(self.image, LABEL if self.label.serial else STORE_SIZE)
        self.read(end, self.label.first)

    def _what_nvm_holds(self) -> int:
        image = self.image
        name, version = image[: START - 1], image[START - 1]
        # Erasing sets bits, and a write that is cut short leaves some set.
        could_be_ours = all(byte & ours == ours for byte, ours in zip(name, NAME))
        if not (self.end and could_be_ours):
            return NOTHING
        mark = image[-1] if image[RETIRED] in SYMBOLS and not self.label.serial else image[RETIRED]
        if mark != _BLANK and mark not in SYMBOLS:
            return LOST
        if layout.is_newer(image):
            return NEWER
        if self.label.serial or (name == NAME and version in (1, 2)):
            return WHOLE
        # Versions 1 and 2 have no label. They wrote the id last but for the name and version.
        lacks_only_its_name = self.values[JOURNAL_ID] and (name != NAME or version > VERSION)
        return WHOLE if lacks_only_its_name else LOST

    def _restore(self) -> None:
        """Takes up the archive's newest page, as if it had just been copied there."""
        sector, is_a_spare = self.archive.newest_page()
        if sector is not None:
            self._is_archived = not is_a_spare
            self._load(sector)
            self.found = NEWER if layout.is_newer(self.image) else RESTORED
            # A game that was open may have gone on another way, so it too takes the new id.
            ended = (self.label.journal, self.label.page, self.newest - self.unfinished)
            self.earlier_ids = (self.earlier_ids + [ended])[-MOST_EARLIER_IDS:]

    def _go_on_from_the_archive(self) -> None:
        """A page with no label may have archived ones before it, if old firmware was put back."""
        sector = self.archive.newest_page()[0]
        label = NO_LABEL if sector is None else layout.label_of(sector)
        if label.serial and label.journal == self.values[JOURNAL_ID]:
            self.label = Label(0, label.journal, label.page + 1, 0, 0)

    def _take_a_new_id(self) -> None:
        drawn = self.values[JOURNAL_ID] + self._random_below(_MOST_IDS)
        self.values[JOURNAL_ID] = 1 + drawn % _MOST_IDS

    def _append(self, record: bytes) -> None:
        start = self.end
        self._nvm[start : start + len(record)] = record
        self.end = put(self.image, start, record)
        self._is_sealed = True

    def _turn_the_page(self, room_needed: int, keeps_newest: bool) -> None:
        """The three steps at the top of this file."""
        with Borrowing():
            self._keep_watch()
            from pocketpig.records import carrying

        self._keep_watch()
        games, first = [], self.newest + 1
        if keeps_newest and self.newest_start:
            games, first = carrying.end_of_newest_game(self), self.newest
        serial = max(self.label.serial, self.archive.highest_serial()) + 1
        if self.end and (self._is_archived or self._archive_the_page(serial)):
            self.label = Label(0, 0, self.label.page + 1, 0, 0)
            self._note_what_is_kept()
        else:
            room = LABEL - START - len(carrying.all_values(self)) - _END_ROOM - _GAME_ROOM
            room = min(room - room_needed, _BYTES_KEPT_WITH_NO_ARCHIVE)
            if latest := carrying.latest_games(self, room):
                games, first = latest, self.newest + 1 - len(latest)
        self._keep_watch()
        self.label = Label(serial + 1, self.values[JOURNAL_ID], self.label.page, first, self.newest)
        self._write_new_page(games + [carrying.all_values(self)])

    def _archive_the_page(self, serial: int) -> bool:
        journal = self.label.journal or self.values[JOURNAL_ID]
        under_the_label = self.image[LABEL:]
        layout.put_label(
            self.image, Label(serial, journal, self.label.page, self.first, self.newest)
        )
        is_kept = self.archive.keep(self.image)
        self.image[LABEL:] = under_the_label
        return is_kept

    def _has_archived(self, label: Label) -> bool:
        return bool(label.serial and label.page < self.label.page and self.follows_from(label))

    def _note_what_is_kept(self) -> None:
        """From the slots that will be written next. The rest would take too long to read."""
        notice = min(_PAGES_OF_NOTICE, self.archive.count * 3 // 5)
        slots = zip(range(max(2, notice)), self.archive.pages())  # One may hold an old spare.
        soon_to_go = [label for _, (label, _) in slots if self._has_archived(label)]
        self.values[FIRST_ARCHIVED] = soon_to_go[0].first if soon_to_go else self.oldest
        self.values[SOON_TO_GO] = soon_to_go[-1].last if soon_to_go else 0

    def _write_new_page(self, records: list[bytes]) -> None:
        end = put(self.image, 0, NAME + bytes([VERSION]))
        for piece in records:
            end = put(self.image, end, piece)
        self._fill(end, _BLANK)
        layout.put_label(self.image, self.label)
        if self.end > LABEL:  # An old page's last bytes made way for its label, and are only here.
            self.archive.keep(self.image)
        # The mark also forces an erase where half-erased flash only reads as blank.
        mark_at = RETIRED if self._nvm[RETIRED] == _BLANK else STORE_SIZE - 1
        if self._nvm[mark_at] == _BLANK and (self._is_in_nvm or self.found != NOTHING):
            self._nvm[mark_at : mark_at + 1] = b"\0"
        self._nvm[:STORE_SIZE] = self.image
        self._keep_watch()
        self._is_in_nvm, self._is_sealed, self._is_archived = True, True, False
        self.read(end, self.label.first)

    def _fill(self, start: int, byte: int) -> None:
        """The image, from `start` to its end."""
        piece = memoryview(bytes([byte]) * PIECE)
        while start < STORE_SIZE:
            start = put(self.image, start, piece[: STORE_SIZE - start])


def _end_of_writing(image: bytearray, end: int) -> int:
    """Just after the last byte before `end` that is not blank."""
    while end:
        start = max(0, end - PIECE)
        if written := len(bytes(image[start:end]).rstrip(b"\xff")):
            return start + written
        end = start
    return 0

"""Turns the journal's page, by the three steps in `journal.py`. It is loaded only for that."""

from __future__ import annotations

from pocketpig.platform import STORE_SIZE
from pocketpig.records import carrying
from pocketpig.records.keys import FIRST_ARCHIVED, JOURNAL_ID, SOON_TO_GO
from pocketpig.records.layout import (
    BLANK,
    BYTES_KEPT_WITH_NO_ARCHIVE,
    END_ROOM,
    GAME_ROOM,
    LABEL,
    NAME,
    NOTHING,
    PAGE_CHECKSUM,
    PIECE,
    RETIRED,
    START,
    VERSION,
    Label,
    label_of,
    put,
    put_label,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.records.archive import Archive
    from pocketpig.records.open_page import OpenPage

_PAGES_OF_NOTICE = 8  # Five games of Boolean dice can fill six.


def turn_the_page(journal: OpenPage, room_needed: int, keeps_newest: bool) -> None:
    """The new page has the values, and the end of the newest game if it `keeps_newest`."""
    games, first = [], journal.newest + 1
    if keeps_newest and journal.newest_start:
        games, first = carrying.end_of_newest_game(journal), journal.newest
    serial = max(journal.label.serial, journal.archive.highest_serial()) + 1
    is_kept = journal.is_archived
    if journal.end and not is_kept:
        under_the_label = journal.image[LABEL:]
        _label_the_page(journal, serial)
        is_kept = _keep(journal.archive, journal.image)
        journal.image[LABEL:] = under_the_label
    if journal.end and is_kept:
        journal.label = Label(0, 0, journal.label.page + 1, 0, 0)
        _note_what_is_kept(journal)
    else:
        room = LABEL - START - len(carrying.all_values(journal)) - END_ROOM - GAME_ROOM
        room = min(room - room_needed, BYTES_KEPT_WITH_NO_ARCHIVE)
        if latest := carrying.latest_games(journal, room):
            games, first = latest, journal.newest + 1 - len(latest)
    journal.keep_watch()
    journal_id, page = journal.values[JOURNAL_ID], journal.label.page
    journal.label = Label(serial + 1, journal_id, page, first, journal.newest)
    _write_new_page(journal, games + [carrying.all_values(journal)])


def fill(image: bytearray, start: int, byte: int) -> None:
    """From `start` to the end."""
    piece = memoryview(bytes([byte]) * PIECE)
    while start < STORE_SIZE:
        start = put(image, start, piece[: STORE_SIZE - start])


def _label_the_page(journal: OpenPage, serial: int) -> None:
    label, journal_id = journal.label, journal.label.journal or journal.values[JOURNAL_ID]
    put_label(journal.image, Label(serial, journal_id, label.page, journal.first, journal.newest))


def _keep(archive: Archive, image: bytearray) -> bool:
    """Copies a labelled page to the archive. Returns whether it reads back whole."""
    if not (archive.slots and archive.count > 1):
        return False
    label = label_of(image)
    slot = _slot_for(archive, label, image[START - 1])
    image[PAGE_CHECKSUM:] = archive.checksum(memoryview(image))
    try:
        archive.keep_watch()
        archive.slots.write(slot, image)
        archive.keep_watch()
        if label_of(archive.read(slot)) == label and archive.is_whole(slot):
            archive.last_slot, archive.last_label = slot, label
            archive.spare_serial *= slot != 0
            return True
        archive.problem = "it did not read back as it was written"
    except OSError as error:
        archive.problem = str(error)
    return False


def _slot_for(archive: Archive, label: Label, version: int) -> int:
    # If the power went just after this page was last copied, that copy makes way.
    if label.journal == archive.last_label.journal and (back := archive.slots_back_to(label.page)):
        return (archive.last_slot + 1 - back) % archive.count
    slot = (archive.last_slot + 1) % archive.count
    # An old page keeps out of slot 0: it would be taken for a spare, and the spare that is there
    # may be its only whole copy.
    return 1 if slot == 0 and version < VERSION else slot


def _note_what_is_kept(journal: OpenPage) -> None:
    """From the slots that will be written next. The rest would take too long to read."""
    notice = min(_PAGES_OF_NOTICE, journal.archive.count * 3 // 5)
    slots = zip(range(max(2, notice)), journal.archive.pages())  # One may hold an old spare.
    soon_to_go = [label for _, (label, _) in slots if journal.has_archived(label)]
    journal.values[FIRST_ARCHIVED] = soon_to_go[0].first if soon_to_go else journal.oldest
    journal.values[SOON_TO_GO] = soon_to_go[-1].last if soon_to_go else 0


def _write_new_page(journal: OpenPage, records: list[bytes]) -> None:
    image, nvm = journal.image, journal.nvm
    end = put(image, 0, NAME + bytes([VERSION]))
    for piece in records:
        end = put(image, end, piece)
    fill(image, end, BLANK)
    put_label(image, journal.label)
    if journal.end > LABEL:
        # A page of version 1 or 2 was so full that archiving it put a label over its last records.
        # This page repeats those, so it must be safe in the archive before nvm is erased.
        _keep(journal.archive, image)
    # The mark also forces an erase where half-erased flash only reads as blank.
    mark_at = RETIRED if nvm[RETIRED] == BLANK else STORE_SIZE - 1
    if nvm[mark_at] == BLANK and (journal.is_in_nvm or journal.found != NOTHING):
        nvm[mark_at : mark_at + 1] = b"\0"
    nvm[:STORE_SIZE] = image
    journal.keep_watch()
    journal.is_in_nvm, journal.is_archived = True, False
    journal.read(end, journal.label.first)

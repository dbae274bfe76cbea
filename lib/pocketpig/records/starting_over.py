"""What the journal seldom does: going on from the archive, and erasing everything."""

from __future__ import annotations

from pocketpig.records import layout
from pocketpig.records.keys import JOURNAL_ID, LAYOUT, SETTINGS
from pocketpig.records.layout import NEWER, NO_LABEL, RESTORED, Label, label_of
from pocketpig.records.page import MOST_EARLIER_IDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.platform.interfaces import Sector
    from pocketpig.records.archive import Archive
    from pocketpig.records.open_page import OpenPage


def restore(journal: OpenPage) -> None:
    """Takes up the archive's newest page, if it has one, as if that had just been copied there."""
    sector = _newest_page(journal.archive)
    if sector is not None:
        journal.load(sector)
        label = journal.label
        journal.is_archived = label.serial != journal.archive.spare_serial
        journal.found = NEWER if layout.is_newer(journal.image) else RESTORED
        # A game that was open may have gone on another way, so it too takes the new id.
        ended = (label.journal, label.page, journal.newest - journal.unfinished)
        journal.earlier_ids = (journal.earlier_ids + [ended])[-MOST_EARLIER_IDS:]


def number_an_old_page(journal: OpenPage) -> None:
    """A page with no label may have archived ones before it, if old firmware was put back."""
    sector = _newest_page(journal.archive)
    label = NO_LABEL if sector is None else label_of(sector)
    if label.serial and label.journal == journal.values[JOURNAL_ID]:
        journal.label = Label(0, label.journal, label.page + 1, 0, 0)


def erase(journal: OpenPage) -> None:
    """Starts afresh with only the settings. Raises OSError if the archive cannot be written.

    The archive goes first. Otherwise, after a cut, its games would have no journal to erase.
    """
    from pocketpig.records.turning import fill, turn_the_page

    fill(journal.image, 0, 0)
    try:
        _write_every_slot(journal.archive, journal.image)
    except OSError:
        journal.load(journal.nvm)
        raise
    settings = journal.values[SETTINGS : LAYOUT + 1]
    journal.read(0, 1)
    journal.values[SETTINGS : LAYOUT + 1] = settings
    journal.label = Label(journal.label.serial, 0, 0, 0, 0)
    journal.take_a_new_id()
    turn_the_page(journal, 0, keeps_newest=False)


def _newest_page(archive: Archive) -> Sector | None:
    """The last whole page that this board wrote."""
    newest, serial = None, 0
    if archive.highest_serial():
        # Going backwards, few but the first need their checksum worked out.
        for slot in range(archive.last_slot, archive.last_slot - archive.count, -1):
            label = label_of(archive.read(slot))
            if label.serial > serial and archive.is_whole(slot):
                newest, serial = archive.read(slot), label.serial
    return newest


def _write_every_slot(archive: Archive, image: bytearray) -> None:
    archive.finish_the_survey()
    if archive.slots and archive.count:
        wanted = archive.checksum(memoryview(image))
        for slot in range(archive.count):
            archive.keep_watch()
            if archive.checksum(archive.read(slot)) != wanted:
                archive.slots.write(slot, image)
    archive.last_slot, archive.last_label, archive.spare_serial = 0, NO_LABEL, 0

"""The journal's full pages, in a ring buffer of flash sectors.

Each page goes in the slot after the last one written, which is the one with the highest serial
number on its label. So going round from there meets the pages oldest first. The owner can delete
the file, or put any other in its place, so a slot may hold anything: a page is known only by its
label, and whose it is is for the journal to say.

Version 3 kept slot 0 out of the ring, for a spare copy of nvm. Such a copy can restore nvm, but is
not one of the pages.
"""

from __future__ import annotations

import struct
from binascii import crc32

from pocketpig.platform import STORE_SIZE
from pocketpig.records.layout import NO_LABEL, PAGE_CHECKSUM, PIECE, START, label_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pocketpig.platform.interfaces import Sector, Slots
    from pocketpig.records.layout import Label

_SLOTS_A_STEP = 8  # About 6 ms.
_VERSION_WITH_A_SPARE = 3
_TOO_SMALL = "it is too small: make room, delete it, and switch off and on"


class Archive:
    def __init__(self, slots: Slots | None, keep_watch: Callable[[], None]) -> None:
        """`keep_watch` is called often during anything slow."""
        self.slots, self.keep_watch = slots, keep_watch
        self.problem = ""  # Why pages cannot be kept, if they cannot.
        self._is_surveyed = slots is None
        self.count = 0  # Of the slots that have been found.
        self.last_slot, self.last_label = 0, NO_LABEL  # Of the last page that was written.
        self.spare_serial = 0  # Of version 3's copy of nvm, while slot 0 still holds one.

    @property
    def is_usable(self) -> bool:
        """Until the survey is over, this goes by the slots that have been found so far."""
        return self.slots is not None and not self.problem

    def survey(self) -> bool:
        """One step of finding the slots and reading their labels. Returns whether there is more.

        It all takes 0.2 s on a large drive, so the app does it in idle passes after starting.
        """
        try:
            last = self.count + _SLOTS_A_STEP
            while not self._is_surveyed and self.count < last:
                self._survey_a_slot()
        except OSError as error:
            self.problem, self._is_surveyed = str(error), True
        return not self._is_surveyed

    def highest_serial(self) -> int:
        """On any label in the file, whoever wrote it."""
        self.finish_the_survey()
        return max(self.last_label.serial, self.spare_serial)

    def pages(self, start: int | None = None) -> Iterator[tuple[Label, Sector]]:
        """Every slot, in the order in which they will be written over. Some have NO_LABEL.

        With a `start`, blank slots and pages before that number may be left out, which saves time.
        """
        self.finish_the_survey()
        slots_left = (start is not None and self.slots_back_to(start)) or self.count
        for slot in range(self.last_slot + 1 - slots_left, self.last_slot + 1):
            self.keep_watch()
            sector = self.read(slot)
            is_a_page = slot % self.count or not self.spare_serial
            yield label_of(sector) if is_a_page else NO_LABEL, sector

    def finish_the_survey(self) -> None:
        while self.survey():
            self.keep_watch()

    def slots_back_to(self, page: int) -> int:
        """How many slots hold that page and the later ones, or 0 if it is not in its place."""
        back = self.last_label.page - page + 1
        if not 0 < back <= self.count:
            return 0
        label = label_of(self.read(self.last_slot + 1 - back))
        is_there = label.serial and (label.journal, label.page) == (self.last_label.journal, page)
        return back if is_there else 0

    def read(self, slot: int) -> Sector:
        """Any whole number names a slot, going round the ring."""
        assert self.slots
        sector = self.slots.read(slot % self.count)
        assert sector is not None
        return sector

    def is_whole(self, slot: int) -> bool:
        sector = self.read(slot)
        return bool(sector[PAGE_CHECKSUM:STORE_SIZE] == self.checksum(sector))

    def checksum(self, sector: Sector) -> bytes:
        """It differs from board to board, so that another's file never restores this one."""
        assert self.slots
        total = self.slots.owner
        for start in range(0, PAGE_CHECKSUM, PIECE):
            total = crc32(sector[start : min(start + PIECE, PAGE_CHECKSUM)], total)
        return struct.pack("<I", total)

    def _survey_a_slot(self) -> None:
        assert self.slots
        sector = self.slots.read(self.count)
        if sector is None:
            self._is_surveyed = True
            if self.count < 2:
                raise OSError(_TOO_SMALL)
            self.slots.check_writable()
            return
        label = label_of(sector)
        if self.count == 0 and sector[START - 1] == _VERSION_WITH_A_SPARE:
            self.spare_serial = label.serial
        elif label.serial > self.last_label.serial:
            self.last_slot, self.last_label = self.count, label
        self.count += 1

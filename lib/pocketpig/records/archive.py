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
from pocketpig.records.layout import NO_LABEL, PAGE_CHECKSUM, PIECE, START, VERSION, label_of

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
        self._slots, self._keep_watch = slots, keep_watch
        self.problem = ""  # Why pages cannot be kept, if they cannot.
        self._is_surveyed = slots is None
        self.count = 0  # Of the slots that have been found.
        self._last_slot, self._last_label = 0, NO_LABEL  # Of the last page that was written.
        self._spare_serial = 0  # Or that of the spare, while slot 0 holds one.

    @property
    def is_usable(self) -> bool:
        """As far as is known yet."""
        return self._slots is not None and not self.problem

    def survey(self) -> bool:
        """One step of finding the slots and reading their labels. Returns whether there is more.

        It all takes 0.2 s on a large drive, so the app does it in idle passes after starting.
        """
        try:
            for _ in range(_SLOTS_A_STEP):
                if not self._is_surveyed:
                    self._survey_a_slot()
        except OSError as error:
            self.problem, self._is_surveyed = str(error), True
        return not self._is_surveyed

    def highest_serial(self) -> int:
        """On any label in the file, whoever wrote it."""
        self._finish_the_survey()
        return max(self._last_label.serial, self._spare_serial)

    def keep(self, image: bytearray) -> bool:
        """Copies a labelled page to the next slot. Returns whether it reads back whole."""
        self._finish_the_survey()
        if not (self._slots and self.count > 1):
            return False
        label = label_of(image)
        slot = self._slot_for(label, image[START - 1])
        image[PAGE_CHECKSUM:] = self._checksum(memoryview(image))
        try:
            self._keep_watch()
            self._slots.write(slot, image)
            self._keep_watch()
            if label_of(self._read(slot)) == label and self._is_whole(slot):
                self._last_slot, self._last_label = slot, label
                self._spare_serial *= slot != 0
                return True
            self.problem = "it did not read back as it was written"
        except OSError as error:
            self.problem = str(error)
        return False

    def pages(self, start: int = 0) -> Iterator[tuple[Label, Sector]]:
        """Every slot, in the order in which they will be written over. Some have NO_LABEL.

        Pages before number `start` may be left out, which saves time.
        """
        self._finish_the_survey()
        slots_left = self._slots_back_to(start) or self.count
        for slot in range(self._last_slot + 1 - slots_left, self._last_slot + 1):
            self._keep_watch()
            sector = self._read(slot)
            is_a_page = slot % self.count or not self._spare_serial
            yield label_of(sector) if is_a_page else NO_LABEL, sector

    def newest_page(self) -> tuple[Sector | None, bool]:
        """The last whole page that this board wrote, and whether it is only a spare."""
        self._finish_the_survey()
        newest, serial = None, 0
        # Going backwards, few but the first need their checksum worked out.
        for slot in range(self._last_slot, self._last_slot - self.count, -1):
            label = label_of(self._read(slot))
            if label.serial > serial and self._is_whole(slot):
                newest, serial = self._read(slot), label.serial
        return newest, serial == self._spare_serial

    def blank_every_slot(self, zeros: bytearray) -> None:
        """Raises OSError if one cannot be written."""
        self._finish_the_survey()
        for slot in range(self.count):
            assert self._slots
            self._keep_watch()
            if self._checksum(self._read(slot)) != self._checksum(memoryview(zeros)):
                self._slots.write(slot, zeros)
        self._last_slot, self._last_label, self._spare_serial = 0, NO_LABEL, 0

    def _survey_a_slot(self) -> None:
        assert self._slots
        sector = self._slots.read(self.count)
        if sector is None:
            self._is_surveyed = True
            if self.count < 2:
                raise OSError(_TOO_SMALL)
            self._slots.check_writable()
            return
        label = label_of(sector)
        if self.count == 0 and sector[START - 1] == _VERSION_WITH_A_SPARE:
            self._spare_serial = label.serial
        elif label.serial > self._last_label.serial:
            self._last_slot, self._last_label = self.count, label
        self.count += 1

    def _finish_the_survey(self) -> None:
        while self.survey():
            self._keep_watch()

    def _slot_for(self, label: Label, version: int) -> int:
        # If the power went just after this page was last copied, that copy makes way.
        if label.journal == self._last_label.journal and (back := self._slots_back_to(label.page)):
            return (self._last_slot + 1 - back) % self.count
        slot = (self._last_slot + 1) % self.count
        # An old page keeps out of slot 0: it would be taken for a spare, and the spare that is
        # there may be its only whole copy.
        return 1 if slot == 0 and version < VERSION else slot

    def _slots_back_to(self, page: int) -> int:
        """How many slots hold that page and the later ones, or 0 if it is not in its place."""
        back = self._last_label.page - page + 1
        if not 0 < back <= self.count:
            return 0
        label = label_of(self._read(self._last_slot + 1 - back))
        is_there = label.serial and (label.journal, label.page) == (self._last_label.journal, page)
        return back if is_there else 0

    def _read(self, slot: int) -> Sector:
        """Any whole number names a slot, going round the ring."""
        assert self._slots
        sector = self._slots.read(slot % self.count)
        assert sector is not None
        return sector

    def _is_whole(self, slot: int) -> bool:
        sector = self._read(slot)
        return bool(sector[PAGE_CHECKSUM:STORE_SIZE] == self._checksum(sector))

    def _checksum(self, sector: Sector) -> bytes:
        """It differs from board to board, so that another's file never restores this one."""
        assert self._slots
        total = self._slots.owner
        for start in range(0, PAGE_CHECKSUM, PIECE):
            total = crc32(sector[start : min(start + PIECE, PAGE_CHECKSUM)], total)
        return struct.pack("<I", total)

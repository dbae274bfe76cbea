"""The journal's full pages, in a ring of slots, and a spare slot that makes erasing nvm safe."""

from __future__ import annotations

import struct
from binascii import crc32

from pocketpig.platform import STORE_SIZE
from pocketpig.records.layout import label_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pocketpig.platform.interfaces import Sector, Slots
    from pocketpig.records.layout import Label

_SPARE = 0
_CHECKSUM = STORE_SIZE - 4
_PIECE = 124  # Small enough for the gaps in a broken-up heap.


class Archive:
    """Where a slot cannot be had, `problem` says why, and it acts as if it were empty."""

    def __init__(self, slots: Slots | None) -> None:
        self._slots = slots
        self.problem = ""

    def spare_newer_than(self, serial: int) -> Sector | None:
        """There is one only if the power went before nvm had been written."""
        try:
            if self._slots:
                spare = self._slots.read(_SPARE)
                if label_of(spare).serial > serial and self._is_whole(spare):
                    return spare
        except OSError as error:
            self.problem = str(error)
        return None

    def ring_size(self) -> int:
        try:
            return max(0, self._slots.count() - 1) if self._slots else 0
        except OSError as error:
            self.problem = str(error)
            return 0

    def keep(self, image: bytearray, page: int | None = None) -> bool:
        """As that page, or else in the spare slot. Returns whether it reads back whole."""
        ring = 1 if page is None else self.ring_size()
        if not (self._slots and ring):
            return False
        slot = _SPARE if page is None else 1 + page % ring
        image[_CHECKSUM:] = self._checksum(memoryview(image))
        try:
            self._slots.write(slot, image)
            written = self._slots.read(slot)
            if label_of(written) == label_of(image) and self._is_whole(written):
                return True
            self.problem = "it did not read back as it was written"
        except OSError as error:
            self.problem = str(error)
        return False

    def pages(self, live: Label, start: int = 0) -> Iterator[tuple[Label, Sector]]:
        """Those before the `live` one that it still has, oldest first."""
        ring = self.ring_size() if start < live.page else 0
        for page in range(max(start, live.page - ring), live.page):
            assert self._slots
            sector = self._slots.read(1 + page % ring)
            label = label_of(sector)
            if (label.journal, label.page) == (live.journal, page):
                yield label, sector

    def _is_whole(self, sector: Sector) -> bool:
        return bool(sector[_CHECKSUM:STORE_SIZE] == self._checksum(sector))

    def _checksum(self, sector: Sector) -> bytes:
        assert self._slots
        total = self._slots.owner
        for start in range(0, _CHECKSUM, _PIECE):
            total = crc32(sector[start : start + _PIECE], total)
        return struct.pack("<I", total)

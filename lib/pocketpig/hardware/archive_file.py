"""The flash sectors within GAMES.PIG, which can be rewritten with no risk to any other file.

Flash is erased a 4 KB sector at a time, and a power cut can take all that is in the sector. So a
slot is a sector that lies wholly inside the file, and writing a slot must erase nothing else: no
neighbouring file, and neither the FAT nor a directory. That takes two steps that have no API.

- To find the slots, the drive's FAT is read through `memorymap`, which reaches the drive only
  because its bounds test is the wrong way round. That is so in CircuitPython 10.2.1 and its `main`.
- Closing a written file would rewrite the root directory. So the file object is made to forget
  its drive, which leaves `close` nothing to do.

Both are checked against CircuitPython's own file objects before every write. If either check
fails, nothing is written.
"""

from __future__ import annotations

import struct
from array import array

from pocketpig.hardware import fat
from pocketpig.platform import STORE_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

    from memorymap import AddressRange

PATH = "/GAMES.PIG"
_NAME_IN_THE_DIRECTORY = b"GAMES   PIG"
_DRIVE_STARTS = (0x10100000, 0x10181000)  # The second is on boards with a radio.
_FLASH_END = 0x11000000
_FIRST_BLOCK = 1  # CircuitPython puts a made-up partition table before the drive.
_FILE_OBJECT_BYTES = 96
_WORD = 4
_NOT_SAFE = "this CircuitPython cannot use it safely"


class ArchiveFile:
    """The slots cannot move under it, since CircuitPython reloads the program when a PC writes."""

    def __init__(self, owner: int) -> None:
        self.owner = owner
        self._drive_start = 0
        self._range_class: type[AddressRange] | None = None
        self._search: Iterator[tuple[int, int]] | None = None
        # Where each slot that has been found begins, in blocks to save memory.
        self._on_the_drive, self._in_the_file = array("H"), array("H")

    def read(self, slot: int) -> AddressRange | None:
        while slot >= len(self._on_the_drive):
            if not self._find_another_slot():
                return None
        return self._memory(self._drive_start + fat.BLOCK * self._on_the_drive[slot], STORE_SIZE)

    def check_writable(self) -> None:
        with open(PATH, "r+b") as file:
            self._check(file, 0)

    def write(self, slot: int, image: bytearray) -> None:
        offset = fat.BLOCK * self._in_the_file[slot]
        with open(PATH, "r+b") as file:
            drive_pointer = self._check(file, slot)
            try:
                # Any read of the flash writes out CircuitPython's cache. Seeking back has the FAT
                # read now, and not in mid-write, which would have the slot erased twice.
                file.seek(offset + STORE_SIZE)
                file.seek(offset)
                file.write(image)
                file.seek(offset)
                file.read(1)  # This has the cache written out.
            finally:
                drive_pointer[:] = bytes(_WORD)

    def _find_another_slot(self) -> bool:
        try:
            self._search = self._search or self._whole_sectors()
            on_the_drive, in_the_file = next(self._search)
        except StopIteration:
            return False
        except OSError:
            self._search, self._on_the_drive, self._in_the_file = None, array("H"), array("H")
            raise
        self._on_the_drive.append(on_the_drive // fat.BLOCK)
        self._in_the_file.append(in_the_file // fat.BLOCK)
        return True

    def _whole_sectors(self) -> Iterator[tuple[int, int]]:
        for start in _DRIVE_STARTS:
            drive = self._memory(start, _FLASH_END - start)
            if fat.is_a_drive(drive):
                self._drive_start = start
                return fat.whole_sectors(drive, _NAME_IN_THE_DIRECTORY)
        raise OSError(_NOT_SAFE)

    def _check(self, file: BinaryIO, slot: int) -> AddressRange:
        """Makes both checks. Returns the word of `file` that points to its drive."""
        with open(PATH, "rb") as reader:
            # A file object holds the number of the block that it is at. Each must be the slot's.
            # It notes that number only when it is past a block's first byte.
            for block in range(STORE_SIZE // fat.BLOCK):
                reader.seek(fat.BLOCK * (self._in_the_file[slot] + block) + 1)
                while_open = self._words_of(reader)
                if _FIRST_BLOCK + self._on_the_drive[slot] + block not in while_open:
                    raise OSError(_NOT_SAFE)
        # The pointer is the one word that closing the reader has changed, to zero.
        closed = self._words_of(reader)
        changed = [place for place, word in enumerate(closed) if word != while_open[place]]
        if len(changed) == 1:
            [place] = changed
            if closed[place] == 0 and self._words_of(file)[place] == while_open[place]:
                return self._memory(id(file) + _WORD * place, _WORD)
        raise OSError(_NOT_SAFE)

    def _words_of(self, file: BinaryIO) -> tuple[int, ...]:
        """The start of the object, as it lies in memory."""
        layout = f"<{_FILE_OBJECT_BYTES // _WORD}I"
        return struct.unpack(layout, self._memory(id(file), _FILE_OBJECT_BYTES)[:])

    def _memory(self, start: int, length: int) -> AddressRange:
        try:
            if self._range_class is None:  # Only once, since an import searches the drive.
                from memorymap import AddressRange

                self._range_class = AddressRange
            return self._range_class(start=start, length=length)
        except (ImportError, ValueError):
            raise OSError(_NOT_SAFE)  # noqa: B904

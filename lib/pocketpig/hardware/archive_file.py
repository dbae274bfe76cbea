"""The flash sectors within GAMES.PIG, which can be rewritten with no risk to any other file.

Two steps here have no API, so each is checked before every write. Where a sector lies is read
through `memorymap`, which reaches the drive only because its bounds test is the wrong way round.
And closing a written file would rewrite the root directory, where a power cut would take every
file with it; so the file is made to forget its drive, which leaves `close` nothing to do.
"""

from __future__ import annotations

from array import array

from pocketpig.hardware import fat
from pocketpig.platform import STORE_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

    from memorymap import AddressRange

PATH = "/GAMES.PIG"
_IN_THE_DIRECTORY = b"GAMES   PIG"
_DRIVE_STARTS = (0x10100000, 0x10181000)  # The second is on boards with a radio.
_FLASH_START, _FLASH_END = 0x10000000, 0x11000000
_COMPARED = 64
_FILE_HEAD = 32
_WORD = 4
_UNKNOWN = "this CircuitPython cannot use it safely"


class ArchiveFile:
    def __init__(self, owner: int) -> None:
        self.owner = owner
        self._places = array("H")  # In sectors from the start of flash, to save memory.

    def count(self) -> int:
        """They stay where they are, since any write by a host starts the program again."""
        if not self._places:
            self._places = array("H", ((at - _FLASH_START) // STORE_SIZE for at, _ in _sectors()))
        return len(self._places)

    def read(self, slot: int) -> AddressRange:
        if slot < len(self._places):
            return _memory(_FLASH_START + self._places[slot] * STORE_SIZE, STORE_SIZE)
        return _memory(_find(slot)[0], STORE_SIZE)

    def write(self, slot: int, image: bytearray) -> None:
        with open(PATH, "r+b") as file:
            address, offset = _find(slot)
            sector, drive_pointer = _memory(address, STORE_SIZE), _drive_pointer(file)
            file.seek(offset)
            if file.read(_COMPARED) != sector[:_COMPARED]:
                raise OSError(_UNKNOWN)
            try:
                file.seek(offset)
                file.write(image)
                file.seek(offset)
                file.read(1)  # Any read of the flash empties CircuitPython's write cache.
            finally:
                drive_pointer[:] = b"\0\0\0\0"


def _memory(start: int, length: int) -> AddressRange:
    try:
        from memorymap import AddressRange

        return AddressRange(start=start, length=length)
    except (ImportError, ValueError):
        raise OSError(_UNKNOWN)  # noqa: B904


def _sectors() -> Iterator[tuple[int, int]]:
    for start in _DRIVE_STARTS:
        drive = _memory(start, _FLASH_END - start)
        if fat.is_a_drive(drive):
            for place, offset in fat.whole_sectors(drive, _IN_THE_DIRECTORY):
                yield start + place, offset
            return
    raise OSError(_UNKNOWN)


def _find(slot: int) -> tuple[int, int]:
    """Afresh: its address, and where it is in the file."""
    for number, found in enumerate(_sectors()):
        if number == slot:
            return found
    raise OSError("it is too small: make room, delete it, and switch off and on")


def _drive_pointer(file: BinaryIO) -> AddressRange:
    """The one word of a file object that closing it zeroes, found by closing a reader."""
    with open(PATH, "rb") as reader:
        head = _memory(id(reader), _FILE_HEAD)
        before = head[:]
    after = head[:]
    words = range(0, _FILE_HEAD, _WORD)
    changed = [at for at in words if before[at : at + _WORD] != after[at : at + _WORD]]
    if len(changed) == 1 and not any(after[changed[0] : changed[0] + _WORD]):
        word = _memory(id(file) + changed[0], _WORD)
        if word[:] == before[changed[0] : changed[0] + _WORD]:
            return word
    raise OSError(_UNKNOWN)

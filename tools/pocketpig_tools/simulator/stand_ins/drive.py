"""Files, storage and memorymap. Only GAMES.PIG is laid out in flash, or can be written."""

import errno
import io
import struct
from functools import cache
from types import SimpleNamespace
from typing import Any
from weakref import WeakValueDictionary

from pocketpig.platform import STORE_SIZE
from pocketpig_tools.simulator.bench import Bench

ARCHIVE = "/GAMES.PIG"
DRIVE_START, DRIVE_START_WITH_A_RADIO = 0x10100000, 0x10181000
DRIVE_POINTER, BLOCK_NUMBER = slice(8, 12), slice(76, 80)
"""In a file object."""
BLOCK = 512
FIRST_BLOCK = 1
"""CircuitPython makes up a partition table, and puts it before the drive."""


class Drive:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._files: WeakValueDictionary[int, OpenArchive] = WeakValueDictionary()  # By address.

    def modules(self) -> dict[str, Any]:
        return {
            "memorymap": SimpleNamespace(AddressRange=self._address_range),
            "storage": SimpleNamespace(remount=self._remount),
        }

    def open(self, path: str, mode: str = "r") -> Any:
        bench = self._bench
        if mode != "rb" and not (path == ARCHIVE and bench.drive_is_writable):
            raise OSError(errno.EROFS, "Read-only filesystem")
        if path == ARCHIVE and (bench.archive.content or mode == "ab"):
            file = OpenArchive(bench, mode)
            self._files[id(file)] = file
            return file
        if path.lstrip("/") not in bench.drive:
            raise OSError(errno.ENOENT, "No such file/directory", path)
        return io.BytesIO(bench.drive[path.lstrip("/")])

    def _remount(
        self, _path: str, readonly: bool, disable_concurrent_write_protection: bool
    ) -> None:
        self._bench.drive_is_writable = disable_concurrent_write_protection or not readonly

    def _address_range(self, *, start: int, length: int) -> Any:
        for address, file in sorted(self._files.items(), reverse=True):
            if 0 <= start - address < len(file.head):
                return Ram(file.head, start - address, length)
        has_a_radio = self._bench.board_id.endswith("_w")
        offset = start - (DRIVE_START_WITH_A_RADIO if has_a_radio else DRIVE_START)
        content = self._bench.archive.content
        tables = _fat_and_directory(len(content))
        if offset < len(tables):
            return tables if offset == 0 else bytes(STORE_SIZE)
        return memoryview(content)[offset - len(tables) :][:length]


class Ram:
    def __init__(self, memory: bytearray, start: int, length: int) -> None:
        self._view = memoryview(memory)[start : start + length]

    def __getitem__(self, where: slice) -> bytes:
        return bytes(self._view[where])

    def __setitem__(self, where: slice, data: bytes) -> None:
        self._view[where] = data


class OpenArchive:
    def __init__(self, bench: Bench, mode: str) -> None:
        self.head = bytearray(b"\x20" * 96)
        self._bench, self._file = bench, bench.archive
        self._at = len(self._file.content) if mode == "ab" else 0
        self._is_changed = False

    def __enter__(self) -> "OpenArchive":
        return self

    def __exit__(self, *_: object) -> None:
        self._bench.directory_writes += self._is_changed and any(self.head[DRIVE_POINTER])
        self.head[DRIVE_POINTER] = bytes(4)

    def tell(self) -> int:
        return self._at

    def seek(self, at: int) -> None:
        self._at = at
        if at % BLOCK:
            block = FIRST_BLOCK + (len(_fat_and_directory(len(self._file.content))) + at) // BLOCK
            self.head[BLOCK_NUMBER] = block.to_bytes(4, "little")
        if at > len(self._file.content):
            self._file.content, self._is_changed = self._file.content.ljust(at, b"\0"), True

    def read(self, size: int) -> bytearray:
        return self._file.content[self._at : self._at + size]

    def write(self, image: bytearray) -> None:
        assert (self._at % STORE_SIZE, len(image)) == (0, STORE_SIZE), "it would erase two sectors"
        self._is_changed = True
        self._file.write(self._at // STORE_SIZE, image)


@cache
def _fat_and_directory(size: int) -> bytes:
    """Of a FAT16 drive with a sector for each cluster, whose first file is this long."""
    boot = struct.pack("<11xHBHBHHBH486xH", 512, 8, 1, 1, 48, 40_000, 0, 20, 0xAA55)
    chain = [0, 0, *range(3, 2 + size // STORE_SIZE), 0xFFFF]
    fat = struct.pack(f"<{len(chain)}H", *chain).ljust(20 * 512, b"\0")
    entry = struct.pack("<11s15xHI", b"GAMES   PIG", 2, size) if size else b""
    return boot + fat + entry.ljust(48 * 32, b"\0")

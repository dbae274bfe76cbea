"""What every table file has: a mark, a version, a checksum and the key of what it solves."""

from __future__ import annotations

import struct
from array import array
from binascii import crc32

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

VERSION = const(1)
HEADER = "<4sBIB"  # Mark, version, CRC-32 of all that follows the header, length of the key.
HEADER_SIZE = 10


class BadTable(Exception):
    """The table cannot be trusted, and the message says why."""


def key_bytes(key: tuple[int, ...]) -> bytes:
    """A key that is too long for the header is known by its checksum."""
    # As arguments to struct.pack, the key of a large table of pairs would overflow the call stack.
    packed = bytes(array("H", key))
    return packed if len(packed) <= 0xFF else struct.pack("<I", crc32(packed))


def check(file: BinaryIO, mark: bytes, key: tuple[int, ...], newest: int = VERSION) -> int:
    """Verify the whole file, and return where its body starts."""
    header = file.read(HEADER_SIZE)
    if len(header) < HEADER_SIZE or header[:4] != mark:
        raise BadTable("is not a table for this game")
    _, version, checksum, key_size = struct.unpack(HEADER, header)
    if not VERSION <= version <= newest:
        raise BadTable(f"has version {version}, and needs newer firmware")
    stored = file.read(key_size)
    total = crc32(stored)
    buffer = memoryview(bytearray(512))
    while size := file.readinto(buffer):  # type: ignore[attr-defined]
        total = crc32(buffer[:size], total)
    if total != checksum:
        raise BadTable("is cut short or corrupt")
    if stored != key_bytes(key):
        raise BadTable("solves other rules")
    return HEADER_SIZE + len(stored)

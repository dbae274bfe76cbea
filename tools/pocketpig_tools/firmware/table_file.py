"""Wraps a table's body in the header that the firmware checks."""

import struct
from binascii import crc32

from pocketpig.modes.table_file import HEADER, VERSION, key_bytes


def table_file(mark: bytes, key: tuple[int, ...], body: bytes, version: int = VERSION) -> bytes:
    packed_key = key_bytes(key)
    checksum = crc32(packed_key + body)
    return struct.pack(HEADER, mark, version, checksum, len(packed_key)) + packed_key + body

"""The file in which a terminal gadget is kept between runs. docs/formats.md describes it."""

import base64
import json
import zlib
from typing import NamedTuple

from pocketpig.platform import STORE_SIZE

VERSION = 1


class Chip(NamedTuple):
    """All that a chip keeps while it is off."""

    uid: bytes
    nvm: bytes


class Damaged(Exception):
    pass


class FromALaterRelease(Exception):
    pass


def to_bytes(chip: Chip) -> bytes:
    record = {
        "version": VERSION,
        "board": chip.uid.hex(),
        "nvm": base64.b64encode(chip.nvm.rstrip(b"\xff")).decode(),
        "crc": _checksum(chip),
    }
    return json.dumps(record, indent=1).encode() + b"\n"


def from_bytes(data: bytes) -> Chip:
    try:
        record = json.loads(data)
        if record["version"] > VERSION:
            raise FromALaterRelease
        nvm = base64.b64decode(record["nvm"]).ljust(STORE_SIZE, b"\xff")
        chip = Chip(bytes.fromhex(record["board"]), nvm)
        if len(nvm) == STORE_SIZE and record["crc"] == _checksum(chip):
            return chip
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise Damaged


def _checksum(chip: Chip) -> str:
    return f"{zlib.crc32(chip.uid + chip.nvm):08x}"

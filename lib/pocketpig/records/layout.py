"""A page of the journal: packed chunks, then records, and a label last. See docs/formats.md."""

from __future__ import annotations

import struct
from binascii import crc32
from collections import namedtuple

from micropython import const

from pocketpig.platform import STORE_SIZE
from pocketpig.records.symbols import MARKS, decode, encode
from pocketpig.rules import HOLD_NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pocketpig.platform.interfaces import Sector
    from pocketpig.records.symbols import Stored

    Entry = tuple[bytes, tuple[int, ...]]  # A record's mark and numbers.

VALUES, GAME, CHECKPOINT, END, SEAL = (MARKS[mark : mark + 1] for mark in range(5))
MOVE = b""  # A move has no mark.
# Most moves are a die's face or Hold. Making each afresh would fill the heap with garbage.
USUAL_MOVES = (0, 1, 2, 3, 4, 5, HOLD_NUMBER)
_USUAL = {encode((move,))[0]: (MOVE, (move,)) for move in USUAL_MOVES}

NAME = b"PigJ"
VERSION = const(3)
START = const(5)  # After those two.
LABEL = STORE_SIZE - 28  # Its checksum follows it, and then the whole page's.
_LABEL_END = LABEL + 20

# `serial` counts rewrites, and `page` the full pages before this one. Games `first` to `last` have
# at least a part among the packed ones.
Label = namedtuple("Label", ("serial", "journal", "page", "first", "last"))
NO_LABEL = Label(0, 0, 0, 0, 0)

CHUNK_HEAD = const(3)
# What a chunk begins, in the top two bits of its first byte. In a mark, both are set.
GOES_ON = const(0)
BEGINS_SETUP = const(1)
BEGINS_GAME = const(2)


def label_of(sector: Sector) -> Label:
    """It is written last, so a sector that was cut off while being written has none."""
    fields = sector[LABEL:_LABEL_END]
    is_whole = sector[_LABEL_END : _LABEL_END + 4] == struct.pack("<I", crc32(fields))
    return Label(*struct.unpack("<5I", fields)) if is_whole else NO_LABEL


def put_label(image: memoryview, label: Label) -> None:
    fields = struct.pack("<5I", *label)
    put(image, LABEL, fields + struct.pack("<I", crc32(fields)))


def is_newer(sector: Sector) -> bool:
    """A version that was cut off while being written has too many bits set."""
    version = sector[START - 1]
    is_whole = version < 16 or label_of(sector).serial
    return bool(sector[: START - 1] == NAME and version > VERSION and is_whole)


def chunks(image: Sector, start: int = START, limit: int = LABEL) -> Iterator[tuple[int, int, int]]:
    """What each chunk begins, where it starts and where it ends."""
    while start + CHUNK_HEAD < limit and image[start] >> 6 <= BEGINS_GAME:
        end = min(start + CHUNK_HEAD + image[start + 1], limit)
        yield image[start] >> 6, start, end
        start = end


def entries(game: Stored, at: int = 0) -> Iterator[Entry]:
    """Each whole record in a game's bytes, with its mark."""
    torn = False
    while at < len(game):
        if game[at] in MARKS:
            mark, at, torn = bytes([game[at]]), at + 1, False
        elif torn:
            at += 1
            continue
        elif game[at] in _USUAL:
            yield _USUAL[game[at]]
            at += 1
            continue
        else:
            mark = MOVE
        numbers, at = decode(game, at)
        torn = not numbers
        if numbers:
            yield MOVE if mark == SEAL else mark, numbers


def last_checkpoint(game: Stored) -> int:
    """Where the last whole checkpoint is, or else where the moves start."""
    mark = CHECKPOINT[0]
    for start in range(len(game) - 1, 0, -1):
        if game[start] == mark and decode(game, start + 1)[0]:
            return start
    return decode(game, 1, 1)[1]


def put(image: memoryview, start: int, data: Stored) -> int:
    """Returns where it ends."""
    image[start : start + len(data)] = data
    return start + len(data)

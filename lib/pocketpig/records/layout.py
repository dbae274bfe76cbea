"""Where things lie in a page of the journal, and how its records are read.

    name and version | records, then blank flash ... | label | checksum

docs/formats.md gives every byte.
"""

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

VALUES, GAME, CHECKPOINT, END, SEAL, EARLIER_IDS = (MARKS[mark : mark + 1] for mark in range(6))
MOVE = b""  # A move has no mark.
# Most moves are a die's face or Hold. Making each afresh would fill the heap with garbage.
USUAL_MOVES = (0, 1, 2, 3, 4, 5, HOLD_NUMBER)
_USUAL = {encode((move,))[0]: (MOVE, (move,)) for move in USUAL_MOVES}

NAME = b"PigJ"
VERSION = const(4)
START = const(5)  # Of the records, after the name and the version.
LABEL = STORE_SIZE - 28
_LABEL_CHECKSUM = LABEL + 20
PAGE_CHECKSUM = STORE_SIZE - 4
# In nvm, this byte is zeroed just before the erase; or the last, if an old page has a record here.
RETIRED = LABEL - 1

BLANK = const(0xFF)
PIECE = const(256)  # The heap is never compacted, so a page is never asked of it all at once.

# What power-on can find: a whole page in nvm; none, but one in the archive; what is left of one;
# one that later firmware wrote; or no sign that there ever was one.
WHOLE, RESTORED, LOST, NEWER, NOTHING = range(5)

END_ROOM = 24  # Kept free, so that closing a game never has to turn the page.
GAME_ROOM = 160  # Enough for most games of Pig, so that pages are usually turned between games.
BYTES_KEPT_WITH_NO_ARCHIVE = 2900

# `serial` is higher for each label that is written, and `page` counts the pages before this one.
# Games `first` to `last` have at least a part in it; in nvm, later games are added after that.
Label = namedtuple("Label", ("serial", "journal", "page", "first", "last"))
NO_LABEL = Label(0, 0, 0, 0, 0)

# Versions 2 and 3 put chunks of packed games before the records. `packed.py` reads those.
CHUNK_HEAD = const(3)
# What a chunk begins, in the top two bits of its first byte. In a mark, both are set.
GOES_ON = const(0)
BEGINS_SETUP = const(1)
BEGINS_GAME = const(2)


def label_of(sector: Sector) -> Label:
    """It is written last, so a sector that was cut off while being written has NO_LABEL."""
    fields = sector[LABEL:_LABEL_CHECKSUM]
    is_whole = sector[_LABEL_CHECKSUM:PAGE_CHECKSUM] == struct.pack("<I", crc32(fields))
    return Label(*struct.unpack("<5I", fields)) if is_whole else NO_LABEL


def put_label(image: bytearray, label: Label) -> None:
    fields = struct.pack("<5I", *label)
    put(image, LABEL, fields + struct.pack("<I", crc32(fields)))


def is_newer(sector: Sector) -> bool:
    """Whether later firmware wrote it. A version that was only half written is a large number."""
    version = sector[START - 1]
    is_whole = version < 16 or label_of(sector).serial
    return bool(sector[: START - 1] == NAME and version > VERSION and is_whole)


def chunks(page: Sector, start: int = START, limit: int = LABEL) -> Iterator[tuple[int, int, int]]:
    """What each packed chunk begins, where it starts and where it ends."""
    while start + CHUNK_HEAD < limit and page[start] >> 6 <= BEGINS_GAME:
        end = min(start + CHUNK_HEAD + page[start + 1], limit)
        yield page[start] >> 6, start, end
        start = end


def entries(page: Sector, at: int, end: int) -> Iterator[Entry]:
    """Each whole record from `at` to `end`. What follows a torn one is skipped, up to a mark."""
    is_torn = False
    while at < end:
        byte = page[at]
        if byte in MARKS:
            mark, at = bytes([byte]), at + 1
        elif is_torn:
            at += 1
            continue
        elif byte in _USUAL:
            yield _USUAL[byte]
            at += 1
            continue
        else:
            mark = MOVE
        numbers, at = decode(page, at, end)
        is_torn = not numbers
        if numbers:
            yield MOVE if mark == SEAL else mark, numbers


def put(image: bytearray, start: int, data: Stored) -> int:
    """Copies `data` into the image, and returns where it ends."""
    image[start : start + len(data)] = data
    return start + len(data)

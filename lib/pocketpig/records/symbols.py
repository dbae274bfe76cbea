"""The journal's alphabet: the 70 bytes that have exactly four bits set.

Programming flash only clears bits, so a byte cut off part-way has too many set. It can never pass
for another symbol, and a one-byte move needs no checksum.
"""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.platform.interfaces import Sector

    Stored = bytes | bytearray | memoryview

_BASE = const(21)
SYMBOLS = (
    b"\x0f\x17\x1b\x1d\x1e\x27\x2b\x2d\x2e\x33\x35\x36\x39\x3a\x3c\x47\x4b\x4d\x4e\x53"
    b"\x55\x56\x59\x5a\x5c\x63\x65\x66\x69\x6a\x6c\x71\x72\x74\x78\x87\x8b\x8d\x8e\x93"
    b"\x95\x96\x99\x9a\x9c\xa3\xa5\xa6\xa9\xaa\xac\xb1\xb2\xb4\xb8\xc3\xc5\xc6\xc9\xca"
    b"\xcc\xd1\xd2\xd4\xd8\xe1\xe2\xe4\xe8\xf0"
)

# Each digit has three symbols: within a number, ending a number, and ending the record.
_ENDS_NUMBER = const(_BASE)
_ENDS_RECORD = const(2 * _BASE)
_DIGITS = const(3 * _BASE)
_LONGEST_LIST = const(64)  # A list grows by doubling, which a broken-up heap may not have room for.
MARKS = SYMBOLS[_DIGITS:]

_MEANINGS = bytearray(b"\xff" * 256)  # For each byte, its place among the symbols.
for meaning, byte in enumerate(SYMBOLS):
    _MEANINGS[byte] = meaning


def encode(numbers: Sequence[int]) -> bytes:
    """One record: each number in base 21, with its highest digit first."""
    backwards, ending = bytearray(), _ENDS_RECORD
    for number in reversed(numbers):
        backwards.append(SYMBOLS[ending + number % _BASE])
        while number >= _BASE:
            number //= _BASE
            backwards.append(SYMBOLS[number % _BASE])
        ending = _ENDS_NUMBER
    return bytes(reversed(backwards))


def decode(
    data: Sector, start: int, end: int, only_the_first: bool = False
) -> tuple[tuple[int, ...], int]:
    """The record at `start` and where it ends; or, if it is torn, () and where it broke off.

    A game's header can need over 1 KB of heap, so ask for only the first number where that will do.
    """
    numbers: tuple[int, ...] = ()
    latest: list[int] = []
    number = 0
    for offset in range(start, end):
        meaning = _MEANINGS[data[offset]]
        if meaning >= _DIGITS:
            return (), offset
        number = number * _BASE + meaning % _BASE
        if meaning >= _ENDS_NUMBER:
            if not (only_the_first and latest):
                latest.append(number)
            number = 0
            if meaning >= _ENDS_RECORD:
                return numbers + tuple(latest), offset + 1
            if len(latest) == _LONGEST_LIST:
                numbers, latest = numbers + tuple(latest), []
    return (), end

"""The journal's alphabet: the 70 bytes that have exactly four bits set.

Programming flash only clears bits, so a byte cut off part-way has too many set. It can never pass
for another symbol, and a one-byte move needs no checksum.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_BASE = 21
_ONES = (0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4)
_SYMBOLS = bytes([byte for byte in range(256) if _ONES[byte >> 4] + _ONES[byte & 15] == 4])

# Each digit has three symbols: within a number, ending a number, and ending the record.
_ENDS_NUMBER = _BASE
_ENDS_RECORD = 2 * _BASE
_DIGITS = 3 * _BASE
MARKS = _SYMBOLS[_DIGITS:]

_MEANINGS = bytearray(b"\xff" * 256)
for meaning, byte in enumerate(_SYMBOLS):
    _MEANINGS[byte] = meaning


def encode(numbers: Sequence[int]) -> bytes:
    meanings: list[int] = []
    for number in numbers:
        digits = [_ENDS_NUMBER + number % _BASE]
        while number >= _BASE:
            number //= _BASE
            digits.insert(0, number % _BASE)
        meanings += digits
    meanings[-1] += _ENDS_RECORD - _ENDS_NUMBER
    return bytes([_SYMBOLS[meaning] for meaning in meanings])


def decode(data: bytes, start: int) -> tuple[tuple[int, ...], int]:
    """The record at `start` and where it ends; or, if it is torn, nothing and where it broke."""
    numbers = []
    number = 0
    for at in range(start, len(data)):
        meaning = _MEANINGS[data[at]]
        if meaning >= _DIGITS:
            return (), at
        number = number * _BASE + meaning % _BASE
        if meaning >= _ENDS_NUMBER:
            numbers.append(number)
            number = 0
            if meaning >= _ENDS_RECORD:
                return tuple(numbers), at + 1
    return (), len(data)

"""Reads the packed games in pages of versions 2 and 3. Nothing writes them any more.

A chunk's body is one long number, whose digits stand for the journal's symbols. A setup, which
is the kind and the rules, comes once for all the games that follow it.
"""

from __future__ import annotations

from binascii import crc32

from pocketpig.records.layout import (
    BEGINS_GAME,
    BEGINS_SETUP,
    CHECKPOINT,
    CHUNK_HEAD,
    GAME,
    GOES_ON,
    MOVE,
    USUAL_MOVES,
    chunks,
)
from pocketpig.records.symbols import SYMBOLS, decode, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pocketpig.platform.interfaces import Sector
    from pocketpig.records.layout import Entry

# The lowest digits stand for the commonest symbols: the usual moves, a hint, a nudge, abandoning,
# and a face that another follows.
_COMMONEST = [encode((move,))[0] for move in USUAL_MOVES + (19, 6, 18)]
_COMMONEST += [encode((face, 0))[0] for face in range(6)]
_SYMBOL_OF_DIGIT = _COMMONEST + [symbol for symbol in SYMBOLS if symbol not in _COMMONEST]

# Boolean dice have a shorthand: a digit for each of the ten dice in a throw, one that ends a turn,
# and one that says that the next two, in base 8, are an ordinary digit.
_THROW, _DICE, _DONE = 0, 10, (2,)
_DONE_DIGIT, _ESCAPE, _SHORTHAND_BASE = 24, 25, 26
_BASE_BITS = 0x3F  # Of a chunk's first byte: its base less one, or 0 for the shorthand.


def unpacked(page: Sector, place: int, number: int) -> Iterator[Entry]:
    """The game at this place among the packed ones. Raises ValueError if it has decayed."""
    setup_start = 0
    for begins, start, _ in chunks(page):
        if begins == BEGINS_SETUP:
            setup_start = start
        elif begins == BEGINS_GAME:
            if not place:
                break
            place -= 1
    setup, records = _first(_records(page, setup_start)), _records(page, start)
    [level] = _first(records)
    first_player, *checkpoint = _first(records)
    yield GAME, (number, setup[0], level, first_player) + setup[1:]
    if checkpoint:
        yield CHECKPOINT, tuple(checkpoint)
    for move in records:
        yield MOVE, move


def _first(records: Iterator[tuple[int, ...]]) -> tuple[int, ...]:
    for numbers in records:
        return numbers
    raise ValueError("a packed game has decayed")


def _records(page: Sector, start: int) -> Iterator[tuple[int, ...]]:
    """The numbers of each record in the setup or game that begins at `start`."""
    is_shorthand = not page[start] & _BASE_BITS
    digits: list[int] = []
    symbols = bytearray()
    for digit in _digits(page, start):
        digits.append(digit)
        if not is_shorthand:
            symbols.append(_SYMBOL_OF_DIGIT[digit])
        elif digits[0] == _ESCAPE and len(digits) == 3:
            symbols.append(_SYMBOL_OF_DIGIT[8 * digits[1] + digit])
        elif digits[0] == _DONE_DIGIT or len(digits) == _DICE:
            yield _DONE if digit == _DONE_DIGIT else (_THROW,) + tuple(digits)
        else:
            continue
        digits = []
        end = len(symbols)
        if end and decode(symbols, end - 1, end)[0]:  # The latest symbol ends a record.
            yield decode(symbols, 0, end)[0]
            symbols = bytearray()


def _digits(page: Sector, first_chunk: int) -> Iterator[int]:
    """Those of this chunk, and of the chunks that go on from it."""
    for begins, start, end in chunks(page, first_chunk):
        if begins != GOES_ON and start > first_chunk:
            return
        tag, body = page[start], bytes(page[start + CHUNK_HEAD : end])
        if crc32(body, tag) & 0xFF != page[start + 2]:
            raise ValueError("a packed game has decayed")
        base = (tag & _BASE_BITS) + 1 if tag & _BASE_BITS else _SHORTHAND_BASE
        number = int.from_bytes(body, "little")
        while number >= base:  # Its leading 1 is no digit.
            number, digit = divmod(number, base)
            yield digit

"""Games at about three bits a move. docs/formats.md gives the layout.

A run of symbols becomes one long number, in a base just large enough for them. A setup, which is
the kind and the rules, is written once for all the games that follow it.
"""

from __future__ import annotations

from binascii import crc32

from pocketpig.records.layout import (
    BEGINS_GAME,
    BEGINS_SETUP,
    CHECKPOINT,
    CHUNK_HEAD,
    END,
    GAME,
    GOES_ON,
    LABEL,
    MOVE,
    START,
    USUAL_MOVES,
    VALUES,
    chunks,
    entries,
    last_checkpoint,
    put,
)
from pocketpig.records.stored_games import DAMAGED, latest_position
from pocketpig.records.symbols import SYMBOLS, decode, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from pocketpig.platform.interfaces import Sector
    from pocketpig.records.layout import Entry

_DIGITS_A_CHUNK = 128
_LONGEST_REST = 1200
_LONGEST_NUMBER = 100  # Bytes.
_SMALL = 1 << 23  # Each step on a long number leaves garbage, so digits gather in a small one.
# The usual moves, a hint, a nudge, abandoning, and a face that another follows.
_COMMONEST = [encode((move,))[0] for move in USUAL_MOVES + (19, 6, 18)]
_COMMONEST += [encode((face, 0))[0] for face in range(6)]
_RANKED = _COMMONEST + [symbol for symbol in SYMBOLS if symbol not in _COMMONEST]

# Boolean dice are nearly all throws of ten, so their chunks have a shorthand: a digit for each die,
# one that ends a turn, and one that says that the next two are a symbol's rank.
_BOOLEAN = 1
_THROW, _DICE, _DONE = 0, 10, (2,)
_DONE_DIGIT, _ESCAPE, _SHORTHAND = 24, 25, 26


def split_off_the_end(games: list[memoryview]) -> tuple[bytes, bytearray, list[memoryview]]:
    """What resuming needs: the last game's header, and its records from its last checkpoint on.

    Then all that is left to pack.
    """
    if not games:
        return b"", bytearray(), games
    game = games.pop()
    moves, resumed = decode(game, 1, 1)[1], last_checkpoint(game)
    rest = bytearray()
    for mark, numbers in entries(game, resumed):
        if mark != VALUES:
            rest += mark + encode(numbers)
    if len(rest) > _LONGEST_REST:  # Version 1 had fewer checkpoints.
        ends = [END + encode(numbers) for mark, numbers in entries(rest) if mark == END]
        try:
            rest = bytearray(CHECKPOINT + encode(latest_position(game).checkpoint()))
        except DAMAGED:
            rest = bytearray()
        rest += b"".join(ends)
        resumed = len(game)
    has_early_moves = any(mark == MOVE for mark, _ in entries(game[:resumed], moves))
    return bytes(game[:moves]), rest, games + [game[:resumed]] * has_early_moves


def pack(image: memoryview, end: int, games: list[memoryview], is_resumed: bool) -> int:
    """Adds to the chunks that `end` there, over the games as it reads them. Returns the new end.

    If `is_resumed`, the first of the games goes on from the last that is packed already.
    """
    try:
        last_setup = bytes(_digits(image, _last_setup(image, end), end))
    except ValueError:
        last_setup = b""  # It has decayed, so the next game writes its own.
    for game in games:
        header, moves = decode(game, 1, 4)
        _, kind, level, first = header if len(header) == 4 else (0, 0, 0, 0)
        records: Iterable[tuple[int, ...]]
        if is_resumed:
            begins = GOES_ON
            records = (numbers for mark, numbers in entries(game, moves) if mark == MOVE)
        else:
            begins, records = BEGINS_GAME, _worth_keeping(level, first, entries(game, moves))
            setup = _setup(kind, game[1 + len(encode(header)) : moves])
            if setup != last_setup:
                for at in range(0, len(setup), _DIGITS_A_CHUNK):
                    digits = setup[at : at + _DIGITS_A_CHUNK]
                    end = put(image, end, _chunk(GOES_ON if at else BEGINS_SETUP, digits, False))
                last_setup = setup
        end, is_resumed = _put_run(image, end, begins, records, kind == _BOOLEAN), False
    return end


def unpacked(page: Sector, place: int, number: int) -> Iterator[Entry]:
    """The game at this place among the packed ones. Raises ValueError if it has decayed."""
    start = [start for begins, start, _ in chunks(page) if begins == BEGINS_GAME][place]
    setup = _first(_records(page, _last_setup(page, start), start))
    [kind] = setup[:1]
    records = _records(page, start, LABEL)
    [level] = _first(records)
    first, *checkpoint = _first(records)
    yield GAME, (number, kind, level, first) + setup[1:]
    if checkpoint:
        yield CHECKPOINT, tuple(checkpoint)
    for move in records:
        yield MOVE, move


def drop_oldest(image: memoryview, end: int, wanted: int) -> tuple[int, int]:
    """Frees `wanted` bytes, or all. Returns where the games that are left end, and their count."""
    setup_start = setup_end = START
    for begins, start, chunk_end in chunks(image, START, end):
        if begins == BEGINS_SETUP:
            setup_start, setup_end = start, chunk_end
        elif begins == GOES_ON and start == setup_end:
            setup_end = chunk_end
        elif begins == BEGINS_GAME and start - START - (setup_end - setup_start) >= wanted:
            left = sum(begins == BEGINS_GAME for begins, _, _ in chunks(image, start, end))
            after_setup = put(image, START, image[setup_start:setup_end])
            return put(image, after_setup, image[start:end]), left
    return START, 0


def _first(items: Iterator[Any]) -> Any:
    """Or an empty tuple. CircuitPython's `next` takes no default."""
    for item in items:
        return item
    return ()


def _last_setup(page: Sector, end: int) -> int:
    found = end
    for begins, start, _ in chunks(page, START, end):
        if begins == BEGINS_SETUP:
            found = start
    return found


def _setup(kind: int, rules: memoryview) -> bytes:
    """Its digits, straight from the rules' symbols, which take half the memory of their numbers."""
    return _ranks((kind, 0))[:-1] + bytes(map(_RANKED.index, rules)) if rules else _ranks((kind,))


def _worth_keeping(level: int, first: int, game: Iterator[Entry]) -> Iterator[tuple[int, ...]]:
    """A checkpoint matters only where it stands for moves on an earlier page."""
    yield (level,)
    opening: tuple[int, ...] = (first,)
    for mark, numbers in game:
        if mark == CHECKPOINT and opening:
            opening = (first,) + numbers
        elif mark == MOVE:
            if opening:
                yield opening
                opening = ()
            yield numbers
    if opening:
        yield opening


def _put_run(
    image: memoryview, end: int, begins: int, records: Iterable[tuple[int, ...]], is_shorthand: bool
) -> int:
    digits = bytearray()
    for numbers in records:
        if len(numbers) == 1 and numbers[0] in USUAL_MOVES and not is_shorthand:
            digits.append(USUAL_MOVES.index(numbers[0]))  # The same rank, and far sooner.
        else:
            digits.extend(_in_shorthand(numbers) if is_shorthand else _ranks(numbers))
        while len(digits) > _DIGITS_A_CHUNK:
            end = put(image, end, _chunk(begins, digits[:_DIGITS_A_CHUNK], is_shorthand))
            digits, begins = digits[_DIGITS_A_CHUNK:], GOES_ON
    return put(image, end, _chunk(begins, digits, is_shorthand)) if digits else end


def _ranks(numbers: tuple[int, ...]) -> bytes:
    return bytes(map(_RANKED.index, encode(numbers)))


def _in_shorthand(numbers: tuple[int, ...]) -> bytes:
    if numbers == _DONE:
        return bytes([_DONE_DIGIT])
    if numbers[0] == _THROW and len(numbers) == 1 + _DICE and max(numbers) < _DONE_DIGIT:
        return bytes(numbers[1:])
    return b"".join([bytes([_ESCAPE, rank // 8, rank % 8]) for rank in _ranks(numbers)])


def _chunk(begins: int, digits: bytes | bytearray, is_shorthand: bool) -> bytes:
    base = _SHORTHAND if is_shorthand else max(1, max(digits)) + 1
    number, scale, latest = 1, 1, 0
    for digit in reversed(digits):
        scale, latest = scale * base, latest * base + digit
        if scale > _SMALL:
            number, scale, latest = number * scale + latest, 1, 0
    body = (number * scale + latest).to_bytes(_LONGEST_NUMBER, "little").rstrip(b"\0")
    tag = begins << 6 | (0 if is_shorthand else base - 1)
    return bytes([tag, len(body), crc32(body, tag) & 0xFF]) + body


def _digits(page: Sector, run_start: int, limit: int) -> Iterator[int]:
    for begins, start, end in chunks(page, run_start, limit):
        if begins != GOES_ON and start > run_start:
            return
        tag, body = page[start], bytes(page[start + CHUNK_HEAD : end])
        if crc32(body, tag) & 0xFF != page[start + 2]:
            raise ValueError("a packed game has decayed")
        base, number = (tag & 0x3F) + 1, int.from_bytes(body, "little")
        base = _SHORTHAND if base == 1 else base
        while number >= base:
            number, digit = divmod(number, base)
            yield digit


def _records(page: Sector, start: int, limit: int) -> Iterator[tuple[int, ...]]:
    is_shorthand = not page[start] & 0x3F
    digits: list[int] = []
    symbols = bytearray()
    for digit in _digits(page, start, limit):
        digits.append(digit)
        if not is_shorthand:
            symbols.append(_RANKED[digit])
        elif digits[0] == _ESCAPE and len(digits) == 3:
            symbols.append(_RANKED[8 * digits[1] + digit])
        elif digits[0] == _DONE_DIGIT or len(digits) == _DICE:
            yield _DONE if digit == _DONE_DIGIT else (_THROW,) + tuple(digits)
        else:
            continue
        digits = []
        if symbols and decode(symbols[-1:], 0)[0]:  # It ends a record.
            yield decode(symbols, 0)[0]
            symbols = bytearray()


def all_values(values: list[int]) -> bytes:
    numbers = []
    for key, value in enumerate(values):
        if value:
            numbers += [key, value]
    return VALUES + encode(numbers)

"""What a new page of the journal takes over from the full one. It is loaded only to turn a page.

Each function returns copies, so the full page can then be written over.
"""

from __future__ import annotations

from pocketpig.records.keys import COUNT
from pocketpig.records.layout import CHECKPOINT, EARLIER_IDS, END, MOVE, VALUES, entries
from pocketpig.records.page import packed_part, start_of_game
from pocketpig.records.stored_games import DAMAGED, replay
from pocketpig.records.symbols import decode, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.records.page import Page

_MOST_SINCE_A_CHECKPOINT = 600  # Bytes. Only version 1 left more.
_LEAST_SINCE_A_NEW_CHECKPOINT = 100
_FEW_VALUES = 4


def all_values(page: Page) -> bytes:
    numbers = []
    for key in range(COUNT):  # `enumerate` would make a tuple for each, and most are 0.
        if value := page.values[key]:
            numbers += [key, value]
    records = VALUES + encode(numbers)
    if page.earlier_ids:
        records += EARLIER_IDS + encode([number for its in page.earlier_ids for number in its])
    return records


def end_of_newest_game(page: Page) -> list[bytes]:
    """Its header, and its records from its last checkpoint on."""
    moves_start = decode(page.image, page.newest_start + 1, page.end)[1]
    header = _copy(page, page.newest_start, moves_start)
    start = page.last_checkpoint() or moves_start
    if page.end - start <= _MOST_SINCE_A_CHECKPOINT:
        return [header, _copy(page, start, page.end)]
    rest = bytearray()  # Leaving out the values that were set meanwhile may be enough.
    for mark, numbers in entries(page.image, start, page.end):
        if mark in (MOVE, CHECKPOINT, END):
            rest += mark + encode(numbers)
    return [header, bytes(rest) if len(rest) <= _MOST_SINCE_A_CHECKPOINT else _shortened(page)]


def latest_games(page: Page, room: int) -> list[bytes]:
    """As many of the latest games as fit in `room` bytes, whole and oldest first."""
    games: list[bytes] = []
    records_start, packed_games = packed_part(page.image, page.end)
    end = page.end
    for number in range(page.newest, page.first - 1, -1):
        start = start_of_game(page.image, number, records_start, end)
        is_plain = number >= page.first + packed_games and start and end - start <= room
        if is_plain and page.image.count(VALUES, start, end) <= _FEW_VALUES:
            game = _copy(page, start, end)
        else:
            game = _own_records(page, number, room)
        if not game:
            break
        games.insert(0, game)
        room, end = room - len(game), start or end
    return games


def _copy(page: Page, start: int, end: int) -> bytes:
    """Far quicker than decoding the records and encoding them again."""
    return bytes(memoryview(page.image)[start:end])


def _own_records(page: Page, number: int, room: int) -> bytes:
    """The game unpacked, and without values set during it; or nothing if it cannot be kept."""
    game = bytearray()
    try:
        for mark, numbers in page.entries_of(number):
            if mark in (MOVE, CHECKPOINT, END) or not game:
                game += mark + encode(numbers)
            if len(game) > room:
                return b""
    except DAMAGED:
        return b""
    return bytes(game)


def _shortened(page: Page) -> bytes:
    """The end of the newest game, from a new checkpoint.

    That comes some way before the last move, since the archived page's label may cover those.
    """
    records = from_the_next_checkpoint = b""
    try:
        for match, (mark, numbers), _ in replay(page.newest_since_checkpoint()):
            if mark in (MOVE, CHECKPOINT, END):
                records += mark + encode(numbers)
                from_the_next_checkpoint += mark + encode(numbers)
            is_due = len(from_the_next_checkpoint) > _LEAST_SINCE_A_NEW_CHECKPOINT
            if is_due and match.game.can_snapshot and not match.game.over:
                records = from_the_next_checkpoint
                from_the_next_checkpoint = CHECKPOINT + encode(match.checkpoint())
    except DAMAGED:
        return b""
    return records if len(records) <= _MOST_SINCE_A_CHECKPOINT else b""

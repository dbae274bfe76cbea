"""Records on a serial line or in a log, as a host reads them. MicroPython can run this."""

from __future__ import annotations

import json

from pocketpig.records.lines import FORMAT, is_intact, to_line
from pocketpig_tools.errors import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Record = dict[str, Any]
    GameKey = tuple[str, str]
    """The board, and the game's id on it."""
else:
    Record, GameKey = dict, tuple

LONGEST_LINE = 64 * 1024
MOST_EVENTS = 10_000_000
RECORD_START = '{"event"'


class CorruptLine(ValueError):
    """Meant for a record, but torn or changed."""


def parse_line(line: str, live: bool = False) -> Record | None:
    """The record in a line, or None if the line is only noise. Noise may surround a record.

    A newer format may sum its lines another way, so in a file its version alone is believed. On a
    `live` line that would turn one flipped bit into a refusal.
    """
    text = _record_text_in(line)
    return None if text is None else _parsed(text, is_intact(text.encode()), live)


def _record_text_in(line: str) -> str | None:
    start = line.rfind(RECORD_START)
    if start < 0:
        start = line.find("{")
        if start < 0 or '"event"' not in line:
            if '"crc"' in line:
                raise CorruptLine(line)
            return None
    end = line.find('"crc":', start) + len('"crc":"00000000"}')
    is_as_written = line[end - 2 : end] == '"}'  # A JSON tool may have moved the checksum.
    return line[start : end if is_as_written else line.rfind("}") + 1]


def _parsed(text: str, sums_up: bool, live: bool) -> Record:
    try:
        record: Record = json.loads(text)
        intact = sums_up or _intact_once_tidied(record)
        version = record["v"]
    except (ValueError, TypeError, KeyError, AttributeError, RuntimeError):
        raise CorruptLine(text)
    if type(version) is int and version > FORMAT and (intact or not live):
        raise Refusal(f"format version {version} is newer than this Pocket Pig reads ({FORMAT})")
    if not intact or not isinstance(record.get("event"), str):
        raise CorruptLine(text)
    del record["crc"], record["v"]
    return record


def read_line(line: bytes | str) -> Record:
    """One that is known to be intact."""
    record: Record = json.loads(line)
    del record["v"], record["crc"]
    return record


def records_in(line: str) -> tuple[list[Record], bool]:
    """Those that are intact, and whether any is not. Logs joined end to end can share a line."""
    if len(line) <= LONGEST_LINE and is_intact(line.encode()):  # As nearly every line is.
        try:
            return [_parsed(line, True, False)], False
        except CorruptLine:
            return [], True
    pieces, records, is_damaged = [line], [], False
    if line.count(RECORD_START) > 1:
        before, *rest = line.split(RECORD_START)
        pieces = [before] + [RECORD_START + text for text in rest]
    for piece in pieces:
        try:
            if record := parse_line(piece):
                records.append(record)
            is_damaged |= len(piece) > LONGEST_LINE
        except CorruptLine:
            is_damaged = True
    return records, is_damaged


def game_key(record: Record) -> GameKey | None:
    """None for a record that is no part of a game."""
    board, game, seq = record.get("board"), record.get("game"), record.get("seq")
    if type(board) is str and type(game) is str and type(seq) is int and record["event"] != "sent":
        missing = record.get("missing", 1)
        if type(missing) is int and 0 <= seq < seq + missing < MOST_EVENTS:
            return board, game
    return None


def journal_of(game: str) -> str:
    """A game's id is its journal's id, a hyphen, and its number in that journal."""
    return game.rpartition("-")[0]


def number_of(game: str) -> int:
    return int(game.rpartition("-")[2])


def command(name: str, **fields: object) -> bytes:
    """The leading line end closes off any noise before it."""
    return b"\n" + to_line({"event": name} | fields)


def _intact_once_tidied(record: Record) -> bool:
    """A JSON tool may have put spaces in, or the keys of a log's line in another order."""
    fields = {key: value for key, value in record.items() if key not in {"v", "crc"}}
    in_order = json.loads(to_line(fields))
    return in_order == record or is_intact(json.dumps(record, separators=(",", ":")).encode())


class LineReader:
    """Turns a stream of bytes into records, leaving out the lines that were damaged."""

    def __init__(self) -> None:
        self._noise = ""
        self._unfinished = b""

    @property
    def noise(self) -> str:
        """The latest text that was no record. A console's prompt and title have no line end."""
        begun = self._unfinished.decode("utf-8", "replace")
        return self._noise + ("" if '"' in begun else begun)

    def feed(self, data: bytes) -> list[Record]:
        *lines, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[-LONGEST_LINE:]
        records = []
        for line in lines:
            text = line.decode("utf-8", "replace")
            try:
                record = parse_line(text, live=True)
            except CorruptLine:
                continue
            if record:
                records.append(record)
            elif text.strip():
                self._noise = (self._noise + text)[-1000:]
        return records

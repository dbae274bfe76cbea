"""Reads the records in a log, however it was saved."""

from collections.abc import Callable, Iterator
from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.wire import LONGEST_LINE, RECORD_START, CorruptLine, Record, parse_line

MOST_EVENTS = 10_000_000

GameKey = tuple[str, str]
"""The board, and the game's id on it."""


def game_key(record: Record) -> GameKey | None:
    """None for a record that is no part of a game."""
    board, game, seq = record.get("board"), record.get("game"), record.get("seq")
    if type(board) is str and type(game) is str and type(seq) is int and record["event"] != "sent":
        missing = record.get("missing", 1)
        if type(missing) is int and 0 <= seq < seq + missing < MOST_EVENTS:
            return board, game
    return None


def read_log(path: Path, on_damage: Callable[[int], None]) -> Iterator[Record]:
    """Every intact record. `on_damage` gets the number of each line that is torn or corrupt."""
    with path.open("rb") as file:
        for number, raw in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), b""), 1):
            if len(raw) > LONGEST_LINE:
                raise Refusal(
                    f"{path}, line {number}: too long for a log, over {LONGEST_LINE} bytes"
                )
            # Records are ASCII, so this reads UTF-16 too, even where it is joined on to UTF-8.
            line = raw.replace(b"\0", b"").decode(errors="replace")
            for piece in _pieces(line):
                try:
                    record = parse_line(piece)
                except CorruptLine:
                    on_damage(number)
                except Refusal as problem:
                    raise Refusal(f"{path}, line {number}: {problem}") from None
                else:
                    if record:
                        yield record


def _pieces(line: str) -> list[str]:
    """Logs joined end to end can share a line."""
    if line.count(RECORD_START) < 2:
        return [line]
    return [RECORD_START + piece for piece in line.split(RECORD_START)[1:]]

"""Reads the records in a log, however it was saved."""

from collections.abc import Callable, Iterator
from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.files import open_text
from pocketpig_tools.wire import LONGEST_LINE, CorruptLine, Record, parse_line

MOST_EVENTS = 10_000_000
_RECORD_START = '{"event"'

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
    with open_text(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), ""), 1):
            if len(line) > LONGEST_LINE:
                raise Refusal(
                    f"{path}, line {number}: too long for a log, over {LONGEST_LINE} letters"
                )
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
    """Logs joined end to end can share a line, and can differ in their encoding."""
    if "\0" in line:
        line = line.replace("\0", "")
    if line.count(_RECORD_START) < 2:
        return [line]
    return [_RECORD_START + piece for piece in line.split(_RECORD_START)[1:]]

"""Sorts a log's records into games, in little memory."""

import marshal
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from pocketpig_tools.log.reading import GameKey, game_key, read_log
from pocketpig_tools.wire import Record

ENVELOPE = ("board", "game", "seq", "ms", "date")
NO_REFERENCES = 2
"""The newest version of marshal in which equal records give equal bytes."""


@dataclass(slots=True)
class LoggedGame:
    key: GameKey
    date: str
    events: dict[int, bytes] = field(default_factory=dict)
    """By number, and marshalled: a million dicts would not fit, and JSON is slower."""
    contradiction: int | None = None

    def time(self) -> float:
        """For sorting. Dates carry the zone they were written in, so their text will not do."""
        try:
            return datetime.fromisoformat(self.date).timestamp()
        except (ValueError, OverflowError, OSError):
            return 0.0

    def event(self, seq: int) -> Record | None:
        packed = self.events.get(seq)
        return marshal.loads(packed) if packed else None


class Log:
    """Games come in the order in which they first appear. A record seen twice counts once."""

    def __init__(self) -> None:
        self.games: dict[GameKey, LoggedGame] = {}
        self.damaged_lines: list[int] = []
        self._shared: dict[bytes, bytes] = {}

    def add(self, record: Record) -> None:
        key = game_key(record)
        if key is None:
            return
        if key not in self.games:
            self.games[key] = LoggedGame(key, str(record.get("date", "")))
        game, seq = self.games[key], record["seq"]
        for name in ENVELOPE:
            record.pop(name, None)
        packed = marshal.dumps(record, NO_REFERENCES)
        known = game.event(seq) if seq in game.events else None
        if known is None or (known["event"] == "gap" != record["event"]):
            # Another log may have what the first one lost.
            game.events[seq] = self._shared.setdefault(packed, packed)
        elif known != record and record["event"] != "gap":
            game.contradiction = seq


def load_log(*paths: Path) -> Log:
    log = Log()
    for path in paths:
        for record in read_log(path, log.damaged_lines.append):
            log.add(record)
    return log

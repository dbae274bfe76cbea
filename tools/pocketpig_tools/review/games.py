"""Sorts a log's records into games, in little memory."""

import json
import sys
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from pocketpig_tools.log.reading import GameKey, game_key, read_log
from pocketpig_tools.wire import Record

ENVELOPE = ("board", "game", "seq", "ms", "date")
_canonical = json.JSONEncoder(sort_keys=True).encode


@dataclass(slots=True)
class LoggedGame:
    key: GameKey
    date: str
    texts: dict[int, str] = field(default_factory=dict)
    """Each event by its number. Equal events share one string, across all games."""
    contradiction: int | None = None

    def time(self) -> float:
        """For sorting. Dates carry the zone they were written in, so their text will not do."""
        try:
            return datetime.fromisoformat(self.date).timestamp()
        except (ValueError, OverflowError, OSError):
            return 0.0

    def event(self, seq: int) -> Record | None:
        return _parsed(self.texts[seq]) if seq in self.texts else None


class Log:
    """Games come in the order in which they first appear. A record seen twice counts once."""

    def __init__(self) -> None:
        self.games: dict[GameKey, LoggedGame] = {}
        self.damaged_lines: list[int] = []

    def add(self, record: Record) -> None:
        key = game_key(record)
        if key is None:
            return
        if key not in self.games:
            self.games[key] = LoggedGame(key, str(record.get("date", "")))
        game, seq = self.games[key], record["seq"]
        for name in ENVELOPE:
            record.pop(name, None)
        text = sys.intern(_canonical(record))
        known = game.texts.setdefault(seq, text)
        if known != text and record["event"] != "gap":
            if _parsed(known)["event"] == "gap":  # Another log has what this one lost.
                game.texts[seq] = text
            else:
                game.contradiction = seq


def load_log(*paths: Path) -> Log:
    log = Log()
    for path in paths:
        for record in read_log(path, log.damaged_lines.append):
            log.add(record)
    return log


@lru_cache(maxsize=20_000)
def _parsed(text: str) -> Record:
    return dict(json.loads(text))

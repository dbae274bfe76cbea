"""Sorts a log's records into games, in little memory."""

import marshal
import sys
from datetime import datetime
from pathlib import Path

from pocketpig_tools.records.names import logged_name
from pocketpig_tools.records.reading import read_log
from pocketpig_tools.records.wire import NAME_KEYS, GameKey, Record, game_key
from pocketpig_tools.review.replay import LoggedGame, bare

NO_REFERENCES = 2
"""The newest version of marshal in which equal records give equal bytes."""


class Log:
    """Games come in the order in which they first appear. A record seen twice counts once."""

    def __init__(self) -> None:
        self.games: dict[GameKey, LoggedGame] = {}
        self.damaged_lines: list[int] = []
        self.own_records: list[Record] = []
        self._shared: dict[bytes, Record] = {}  # A million of their own would not fit.
        self._spellings: dict[str, str] = {}

    def add(self, record: Record, file: str = "") -> None:
        key = game_key(record)
        if record["event"] == "record":
            self.own_records.append(record)
        if key is None:
            return
        if key not in self.games:
            self.games[key] = LoggedGame(key, str(record.get("date", "")), file)
        game, event = self.games[key], bare(record)
        if not record.keys().isdisjoint(NAME_KEYS):
            self._name(game, record)
        if (packed := marshal.dumps(event, NO_REFERENCES)) not in self._shared:
            self._shared[packed] = {sys.intern(name): value for name, value in event.items()}
        game.add(record["seq"], self._shared[packed])

    def in_time(self) -> list[LoggedGame]:
        return sorted(self.games.values(), key=_time)

    def _name(self, game: LoggedGame, start: Record) -> None:
        """Capitals make no difference, and the first spelling stands."""
        for seat, key in enumerate(NAME_KEYS):
            name = logged_name(start.get(key))
            name = self._spellings.setdefault(name.casefold(), name)
            game.names[seat] = game.names[seat] or name
            if name and name != game.names[seat]:
                game.other_name = name


def _time(game: LoggedGame) -> float:
    """Dates carry the zone they were written in, so their text will not do."""
    try:
        return datetime.fromisoformat(game.date).timestamp()
    except (ValueError, OverflowError, OSError):
        return 0.0


def load_log(*paths: Path) -> Log:
    log = Log()
    for path in paths:
        # Every pupil's log may have the default name, each in a folder of its own.
        has_namesake = any(other.name == path.name and other != path for other in paths)
        file = str(path) if has_namesake else path.name
        for record in read_log(path, log.damaged_lines.append):
            log.add(record, file)
    return log

"""The games in one log or several, held in little memory."""

import marshal
import sys
from datetime import datetime
from pathlib import Path

from pocketpig_tools.records import archive_copy
from pocketpig_tools.records.merging import LoggedGame, Merger
from pocketpig_tools.records.names import logged_name
from pocketpig_tools.records.naming import NAME_KEYS
from pocketpig_tools.records.reading import read_log
from pocketpig_tools.records.wire import Record, game_key, journal_of

NO_REFERENCES = 2
"""The newest version of marshal in which equal records give equal bytes."""


class Log(Merger):
    def __init__(self) -> None:
        super().__init__()
        self.damaged_lines: list[int] = []
        self.own_records: list[Record] = []
        """Each is a gadget's own count of its wins and losses."""
        self._shared_events: dict[bytes, Record] = {}
        self._spellings: dict[str, str] = {}

    def add(self, record: Record, file: str = "") -> list[Record]:
        """Takes any record, and returns those that this has made new."""
        if game_key(record):
            return super().add(record, file)
        undated = {key: value for key, value in record.items() if key != "date"}
        if record["event"] != "record" or undated in self.own_records:
            return []
        self.own_records.append(undated)
        return [record]

    def keep(self, game: LoggedGame, record: Record, event: Record) -> None:
        """Equal events share one dict, since a million of their own would not fit."""
        packed = marshal.dumps(event, NO_REFERENCES)
        shared = self._shared_events.get(packed)
        if shared is None:
            shared = {sys.intern(key): value for key, value in event.items()}
            self._shared_events[packed] = shared
        game.events[record["seq"]] = shared

    def start_in(self, record: Record) -> Record:
        """Capitals make no difference to a name, and the first spelling stands."""
        start = super().start_in(record)
        for key in start.keys() & NAME_KEYS:
            name = logged_name(start[key])
            start[key] = self._spellings.setdefault(name.casefold(), name)
        return start

    def in_time(self) -> list[LoggedGame]:
        return sorted(self.games, key=_time)


def _time(game: LoggedGame) -> float:
    """Dates carry the zone they were written in, so their text will not do.

    GAMES.PIG has no dates, and what only it has is later than what was collected.
    """
    try:
        return datetime.fromisoformat(game.date).timestamp()
    except (ValueError, OverflowError, OSError):
        return float("inf") if game.file.lower().endswith(archive_copy.ENDING) else 0.0


def load_log(*paths: Path) -> Log:
    """Any of them may be a copy of GAMES.PIG."""
    log = Log()
    for path in sorted(paths, key=archive_copy.is_one):
        # Every pupil's log may have the default name, each in a folder of its own.
        has_namesake = any(other.name == path.name and other != path for other in paths)
        file = str(path) if has_namesake else path.name
        if archive_copy.is_one(path):
            boards = {journal_of(game.key[1]): game.key[0] for game in log.games}
            records = archive_copy.records_in(path.read_bytes(), boards)
        else:
            records = read_log(path, log.damaged_lines.append)
        for record in records:
            log.add(record, file)
    return log

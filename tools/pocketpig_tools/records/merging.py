"""Sorts records into games: the one place where logs are merged. MicroPython can run this.

A game is known by its board and id, and an event by its place in the game, so a record that comes
twice counts once. But a restored backup, or old firmware, can give one id to two different games.
That shows when two events claim one place, and then both games are kept.
"""

from __future__ import annotations

from pocketpig_tools.records.naming import CORRECTED, FROM_FILE, NAME_KEYS, time_of_correction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig_tools.records.wire import GameKey, Record

_ENVELOPE = set(NAME_KEYS + ("board", "game", "seq", "ms", "date", CORRECTED, FROM_FILE))


def bare(record: Record) -> Record:
    """The event as the rules made it, without what the gadget and the log put round it."""
    return {key: record[key] for key in record if key not in _ENVELOPE}


def closes_its_game(event: Record) -> bool:
    """Whether it is the game's end, or says that the end is lost."""
    return event["event"] == "end" or bool(event.get("to_the_end"))


class LoggedGame:
    def __init__(self, key: GameKey, date: str = "", file: str = "") -> None:
        """`date` and `file` are those of its first record."""
        self.key, self.date, self.file = key, date, file
        self.events: dict[int, Record] = {}  # By place.
        self.starts: list[Record] = []  # Its first line, names and all, each time that it came.

    @property
    def rules(self) -> Record:
        rules: Record = self.events.get(0, {}).get("rules", {})
        return rules

    @property
    def owner(self) -> str:
        """The file whose game it is, while it has no name."""
        file = self.starts[0].get(FROM_FILE) if self.starts else None
        return file if isinstance(file, str) else self.file

    @property
    def corrected(self) -> int:
        """When its names last were, or 0."""
        return max([0] + [time_of_correction(start) for start in self.starts])

    @property
    def names(self) -> list[str]:
        """For each seat: what the latest correction says, or else the first name it was given."""
        names = [""] * len(NAME_KEYS)
        for naming in self._namings():
            names = [known or name for known, name in zip(names, naming)]
        return names

    @property
    def other_name(self) -> str:
        """A second name that some seat was given, if there is one."""
        for naming in self._namings():
            for name, first in zip(naming, self.names):
                if name not in ("", first):
                    return name
        return ""

    def _namings(self) -> list[list[str]]:
        latest = [start for start in self.starts if time_of_correction(start) == self.corrected]
        return [[start.get(key, "") for key in NAME_KEYS] for start in latest]

    def first_missing(self) -> int | None:
        """The first place that has no event and is in no gap, or None if the game is closed."""
        seq = 0
        while seq in self.events:
            if closes_its_game(self.events[seq]):
                return None
            seq += self.events[seq].get("missing", 1)
        return seq

    def contradicts(self, seq: int, event: Record) -> bool:
        known = self.events.get(seq, event)
        return known != event and "gap" not in (known["event"], event["event"])

    def lacks(self, seq: int, event: Record) -> bool:
        """An event takes the place of a gap, since one log may have what another lost."""
        known = self.events.get(seq)
        return known is None or known["event"] == "gap" != event["event"]


class Merger:
    """Records come in runs, each a part of one game in order, and a run is never split up."""

    def __init__(self) -> None:
        self.games: list[LoggedGame] = []  # In the order in which they first came.
        self._by_key: dict[GameKey, list[LoggedGame]] = {}
        self._run: list[Record] = []  # The latest.
        self._game_of_run = LoggedGame(("", ""))

    def games_called(self, key: GameKey) -> list[LoggedGame]:
        return self._by_key.get(key, [])

    def add(self, record: Record, file: str = "") -> list[Record]:
        """Takes a record that is part of a game. Returns the records that this has made new.

        Those are none, or this one; or its whole run, if that proves to be another game's.
        """
        key, seq, event = (record["board"], record["game"]), record["seq"], bare(record)
        if key != self._game_of_run.key or not self._run or seq <= self._run[-1]["seq"]:
            self._run, self._game_of_run = [], self._likeliest_game(record, file)
        self._run.append(record)
        if seq and seq not in self._game_of_run.events:  # As nearly every record of a log is.
            self.keep(self._game_of_run, record, event)
            return [record]
        if self._game_of_run.contradicts(seq, event):
            return self._move_the_run(file)
        return [record] if self._put(record, event) else []

    def keep(self, game: LoggedGame, record: Record, event: Record) -> None:
        """Stores a new event. A subclass may keep more of it, or less."""
        game.events[record["seq"]] = event

    def start_in(self, record: Record) -> Record:
        """What a game keeps of its first line. A subclass may tidy the names."""
        keys = [key for key in NAME_KEYS if isinstance(record.get(key), str)]
        return {key: record[key] for key in keys + [CORRECTED, FROM_FILE] if key in record}

    def _put(self, record: Record, event: Record) -> bool:
        game = self._game_of_run
        is_new = game.lacks(record["seq"], event)
        if is_new:
            self.keep(game, record, event)
        if record["seq"] == 0:
            is_new = is_new or time_of_correction(record) > game.corrected
            game.starts.append(self.start_in(record))
        return is_new

    def _likeliest_game(self, record: Record, file: str) -> LoggedGame:
        """Of those with this id: one that is waiting for just this event, or else the latest."""
        games = self.games_called((record["board"], record["game"]))
        if len(games) > 1:
            games = [game for game in games if game.first_missing() == record["seq"]] or games
        return games[-1] if games else self._new_game(record, file)

    def _move_the_run(self, file: str) -> list[Record]:
        """To a game with its id that it does not contradict, which may have to be a new one."""
        run = [(record, bare(record)) for record in self._run]
        if len(run) > 1 and self._run[0]["seq"] == 0:
            self._game_of_run.starts.pop()
        for game in self.games_called(self._game_of_run.key):
            if not any(game.contradicts(record["seq"], event) for record, event in run):
                break
        else:
            game = self._new_game(self._run[0], file)
        self._game_of_run = game
        return [record for record, event in run if self._put(record, event)]

    def _new_game(self, first: Record, file: str) -> LoggedGame:
        game = LoggedGame((first["board"], first["game"]), str(first.get("date", "")), file)
        self.games.append(game)
        self._by_key.setdefault(game.key, []).append(game)
        return game


def game_of(records: list[Record]) -> LoggedGame:
    """These records are known to be of one game."""
    merger = Merger()
    for record in records:
        merger.add(record)
    return merger.games[0]

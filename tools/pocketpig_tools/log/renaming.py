"""Corrects the names in a log. Only the first lines of those games change."""

import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pocketpig.records.lines import to_line
from pocketpig_tools.errors import Refusal
from pocketpig_tools.records import archive_copy
from pocketpig_tools.records.logs import Log
from pocketpig_tools.records.merging import LoggedGame
from pocketpig_tools.records.naming import peoples_seats, with_names
from pocketpig_tools.records.reading import numbered_lines, read_log
from pocketpig_tools.records.wire import Record, game_key, records_in
from pocketpig_tools.system.files import check_place, replace_file
from pocketpig_tools.system.shared_file import sole_writer

NOT_TEXT = "\ufffd\ufeff"  # What is left of a byte-order mark.


class _Starts(Log):
    """Notes which of the file's first lines are each game's, since two games can have one id."""

    def __init__(self) -> None:
        super().__init__()
        self._count = 0

    def add(self, record: Record, file: str = "") -> list[Record]:
        self._count += _is_a_start(record)
        return super().add(record, file)

    def start_in(self, record: Record) -> Record:
        return super().start_in(record) | {"place": self._count}


def name_games(path: Path, ranges: list[range], people: Sequence[str]) -> Counter[tuple[str, ...]]:
    """Returns who is now in those games, with how many they are in. All are named, or none."""
    if archive_copy.is_one(path):
        raise Refusal(f"{path} has no room for names; collect its games with `pocketpig log`")
    with sole_writer(path):
        log = _Starts()
        for record in read_log(path, lambda _: None):
            log.add(record)
        check_place(path)
        games = _chosen(log.in_time(), ranges)
        most = max(len(peoples_seats(game.events[0])) for game in games)
        if len(people) > most:
            raise Refusal(f"there are {len(people)} names, but only {most} played in those games")
        names = {game: _with(game, people) for game in games}
        # A clock that is behind must not make this correction the older one.
        now = max(int(time.time()), *(game.corrected + 1 for game in games))
        by_place = {start["place"]: names[game] for game in games for start in game.starts}
        replace_file(path, _rewritten(path, by_place, now))
    return Counter(tuple(filter(None, its)) for its in names.values())


def _chosen(games: list[LoggedGame], ranges: list[range]) -> list[LoggedGame]:
    if not games:
        raise Refusal("the log holds no games")
    for number in (end for its in ranges for end in (its[0], its[-1])):
        if not 1 <= number <= len(games):
            raise Refusal(f"there is no game {number}; the log has games 1 to {len(games)}")
    chosen = [games[number - 1] for number in sorted(set().union(*ranges))]
    if not (with_starts := [game for game in chosen if game.starts]):
        raise Refusal("those games have lost their first lines, which is where names go")
    return with_starts


def _with(game: LoggedGame, people: Sequence[str]) -> list[str]:
    """People beyond those given keep their names, unless the name has moved to another seat."""
    given = dict(zip(peoples_seats(game.events[0]), people, strict=False))
    moved = {name.casefold() for name in given.values()}
    kept = ["" if name.casefold() in moved else name for name in game.names]
    return [given.get(seat, name) for seat, name in enumerate(kept)]


def _rewritten(path: Path, names: dict[int, list[str]], now: int) -> bytes:
    """`names` are by the place of a game's first line among those in the file."""
    lines, place = [], 0
    with path.open("rb") as file:
        for _, line in numbered_lines(file):
            records, is_changed = records_in(line)[0], False
            for at, record in enumerate(records):
                place += _is_a_start(record)
                if _is_a_start(record) and place in names:
                    records[at], is_changed = with_names(record, names[place], now), True
            text = b"".join(map(to_line, records)).decode() if is_changed else line
            lines.append(text.strip(NOT_TEXT).removesuffix("\n"))
    return "\n".join(lines).encode()


def _is_a_start(record: Record) -> bool:
    return bool(game_key(record)) and record["seq"] == 0

"""The page keeps each game as the text of its lines. This makes and changes such texts."""

from __future__ import annotations

from pocketpig.records.lines import to_line
from pocketpig_tools.records.merging import Merger, game_of
from pocketpig_tools.records.naming import FROM_FILE, with_names
from pocketpig_tools.records.wire import RECORD_START, game_key, read_line, records_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig_tools.records.merging import LoggedGame
    from pocketpig_tools.records.wire import Record


class _Texts(Merger):
    """Keeps each record's line, to give the games back as text."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: dict[LoggedGame, dict[int, str]] = {}
        self._as_written: dict[int, tuple[Record, str]] = {}

    def add_line(self, record: Record, line: str) -> None:
        """Writing a line afresh is slow, so one that is just its record is kept."""
        if line.rfind(RECORD_START) == 0 and line.endswith('"}') and '", ' not in line[-40:]:
            self._as_written[id(record)] = record, line + "\n"
        self.add(record)

    def keep(self, game: LoggedGame, record: Record, event: Record) -> None:
        super().keep(game, record, event)
        line = self._as_written.get(id(record), (record, ""))[1] or to_line(record).decode()
        self._lines.setdefault(game, {})[record["seq"]] = line

    def texts(self, file: str = "") -> list[str]:
        """Each has its names, and says which `file` it is from unless it says so already."""
        texts = []
        for game in self.games:
            lines = [self._lines[game][seq] for seq in _in_order(game)]
            if game.starts:
                start = with_names(read_line(lines[0]), game.names, game.corrected)
                lines[0] = to_line({FROM_FILE: file} | start if file else start).decode()
            texts.append("".join(lines))
        return texts


def game_in(text: str) -> LoggedGame:
    return game_of([read_line(line) for line in text.split("\n") if line])


def sort_out(lines: list[str], file: str) -> Record:
    """The games in some lines of a log, and how many of the lines are damaged."""
    games, damaged = _Texts(), 0
    for line in lines:
        records, is_damaged = records_in(line)
        damaged += is_damaged
        for record in filter(game_key, records):
            games.add_line(record, line)
    return {"texts": games.texts(file), "damaged": damaged}


def merged(texts: list[str]) -> Record:
    """The different games among these, which all have one id, in the order of first coming."""
    games = _Texts()
    for line in filter(None, "".join(texts).split("\n")):
        games.add_line(read_line(line), line)
    return {"texts": games.texts()}


def renamed(first_line: str, names: list[str], now: int) -> str:
    return to_line(with_names(read_line(first_line), names, now)).decode()


def _in_order(game: LoggedGame) -> list[int]:
    """They nearly always are, which is the worst case for MicroPython's quicksort."""
    places = list(game.events)
    first = min(places)
    return (
        list(range(first, first + len(places)))
        if max(places) < first + len(places)
        else sorted(places)
    )

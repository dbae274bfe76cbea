"""What the terminal keeps of a gadget's records, and the styles in which it shows their words."""

from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from pocketpig.modes import scenes
from pocketpig.pictures.canvas import PALETTE, PLAYER
from pocketpig_tools.catalogue import kinds
from pocketpig_tools.records.logs import Log
from pocketpig_tools.records.merging import LoggedGame, game_of
from pocketpig_tools.records.wire import Record, number_of
from pocketpig_tools.review.report import Report
from pocketpig_tools.system.terminal import printable
from pocketpig_tools.wording.teller import Teller

QUIET_STYLE = "#9999aa"


def _readable(letter: int) -> str:
    """An LED's colour, paled until even the deepest can be read on a dark screen."""
    return "#" + "".join(f"{64 + part * 3 // 4:02x}" for part in PALETTE[bytes([letter])])


PLAYER_STYLES = tuple(map(_readable, PLAYER))


class Story:
    def __init__(self, house_games: Mapping[str, str]) -> None:
        self._news: Record = {}  # Only its story is emptied, so it has the latest of all else.
        self.teller = Teller(self._news, kinds.KINDS, kinds.commentary_of, house_games, {})
        self.teller.tell({"event": "scene", "scene": scenes.BUSY, "text": "", "seat": None})
        self._told = (0, 0)  # The latest event, as its game's number and its own.
        self._lessons: list[list[str]] = [[]]
        self._events: list[Record] = []

    @property
    def scene(self) -> Record:
        scene: Record = self._news["scene"]
        return scene

    def recall(self, finished_games: int, unfinished: Sequence[Record]) -> list[Text]:
        """What the gadget did before this run."""
        self._told = (finished_games + 1, -1)
        if not unfinished:
            return []
        self.teller.retell(list(filter(self._note_if_new, unfinished)))
        return [Text("You have an unfinished game.", "bold"), *self._new_lines()]

    def take(self, record: Record) -> list[Text]:
        if self._note_if_new(record):
            self.teller.tell(record)
        return self._new_lines()

    def latest_game(self) -> LoggedGame:
        return game_of([each for each in self._events if each["game"] == self._events[-1]["game"]])

    def how_it_went(self) -> Iterator[str]:
        """In the games of this run."""
        log = Log()
        for event in self._events:
            log.add(event)
        for person in Report(log).people:
            for game, rivals, won, lost, drawn in person.record():
                draws = f", drew {drawn}" * bool(drawn)
                yield f"{person.name} won {won}{draws} and lost {lost} of {game}, against {rivals}."
            yield from filter(None, [person.luck_and_skill(), person.costliest_habit()])
        if self._events and self._events[-1]["event"] not in ("start", "end"):
            yield f"Unfinished: {'; '.join(self.teller.narrator.standing())}."

    def standing(self) -> Text:
        lines = enumerate(map("".join, self._news.get("standing", ())))
        marked = (("▶ " if seat == self.scene["seat"] else "  ") + line for seat, line in lines)
        return Text("\n").join(map(Text, marked, PLAYER_STYLES))

    def _new_lines(self) -> list[Text]:
        """A lesson follows the first of them, and is given once in a run."""
        lines = [
            Text(printable(line["words"]), PLAYER_STYLES[seat] if seat is not None else "bold")
            for line in self._news.pop("story", ())
            if "isPending" not in line  # The page replaces such a line, but a terminal cannot.
            for seat in [line["seat"]]
        ]
        lesson = self._news.get("lesson", {}).get("lines", [])
        if lesson not in self._lessons:
            self._lessons.append(lesson)
            lines.insert(1, Text(printable(" ".join(lesson)), QUIET_STYLE))
        return lines

    def _note_if_new(self, record: Record) -> bool:
        """Events that are sent again for a logger are not told twice."""
        if "game" not in record:
            return True
        place = (number_of(record["game"]), record["seq"])
        if record["event"] == "sent" or place <= self._told:
            return False
        self._told = place
        self._events.append(record | {"board": ""})
        return True

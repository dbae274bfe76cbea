"""What the terminal tells of a gadget's records, and in which style."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from pocketpig.modes import scenes
from pocketpig.pictures.canvas import PALETTE, PLAYER
from pocketpig_tools.catalogue import kinds
from pocketpig_tools.records.logs import Log
from pocketpig_tools.records.merging import LoggedGame, game_of
from pocketpig_tools.records.wire import Record, number_of
from pocketpig_tools.review.report import Report
from pocketpig_tools.system.terminal import printable
from pocketpig_tools.wording.key_help import is_in_a_game
from pocketpig_tools.wording.words import Narrator

LINES_RECALLED = 4
QUIET_STYLE = "#9999aa"


def _readable(letter: int) -> str:
    """An LED's colour, paled until even the deepest can be read on a dark screen."""
    return "#" + "".join(f"{64 + part * 3 // 4:02x}" for part in PALETTE[bytes([letter])])


PLAYER_STYLES = tuple(map(_readable, PLAYER))


class Story:
    def __init__(self) -> None:
        self.narrator = Narrator(kinds.commentary_of)
        self._scene = ""
        self._seat: int | None = None
        self._is_in_a_game = False
        self._told = (0, 0)  # The latest event, as its game's number and its own.
        self._lessons: list[list[str]] = []
        self._events: list[Record] = []

    def recall(self, finished_games: int, unfinished: Sequence[Record]) -> Iterator[Text]:
        """What the gadget did before this run. Only the end of an unfinished game is told."""
        self._told = (finished_games + 1, -1)
        if unfinished:
            yield Text("You have an unfinished game.", "bold")
            yield from self.take(unfinished[0])
            lines = [line for record in unfinished[1:] for line in self.take(record)]
            yield from [Text("…")] * (len(lines) > LINES_RECALLED) + lines[-LINES_RECALLED:]

    def take(self, record: Record) -> Iterator[Text]:
        if record["event"] == "scene":
            before, self._scene = self._scene, record["scene"]
            self._seat = record.get("seat")
            self._is_in_a_game = is_in_a_game(record, self._is_in_a_game)
            if self._scene == scenes.OVER and record.get("text"):
                yield Text(f"{record['text']}.", "bold")
            # Plain dice make no events, and the next roll replaces their caption.
            if (before, self._scene) == (scenes.BUSY, scenes.DICE_ROLLED) and record.get("text"):
                yield Text(f"Plain dice: {printable(record['text'])}", PLAYER_STYLES[0])
        elif self._is_news(record):
            self._events += [record | {"board": ""}] * ("game" in record)
            yield from self._in_words(record)

    def latest_game(self) -> LoggedGame:
        return game_of([each for each in self._events if each["game"] == self._events[-1]["game"]])

    def how_it_went(self) -> Iterator[str]:
        """In the games of this run."""
        log = Log()
        for event in self._events:
            log.add(event)
        for person in Report(log, None).people:
            for game, rivals, won, lost, drawn in person.record():
                draws = f", drew {drawn}" * bool(drawn)
                yield f"{person.name} won {won}{draws} and lost {lost} of {game}, against {rivals}."
            yield from filter(None, [person.luck_and_skill(), person.costliest_habit()])
        if self._events and self._events[-1]["event"] not in ("start", "end"):
            yield f"Unfinished: {'; '.join(self.narrator.standing())}."

    def _in_words(self, record: Record) -> Iterator[Text]:
        if words := self.narrator.tell(record):
            style = PLAYER_STYLES[record["player"]] if "player" in record else "bold"
            yield Text(printable(words), style)
            if record["event"] == "start" and self.narrator.lesson() not in self._lessons:
                self._lessons.append(self.narrator.lesson())
                yield Text(" ".join(self.narrator.lesson()), QUIET_STYLE)

    def standing(self) -> Text:
        lines = enumerate(self.narrator.standing() * self._is_in_a_game)
        marked = (("▶ " if seat == self._seat else "  ") + line for seat, line in lines)
        return Text("\n").join(map(Text, marked, PLAYER_STYLES))

    def _is_news(self, record: Record) -> bool:
        """Events that are sent again for a logger are not told twice."""
        if "game" not in record:
            return True
        place = (number_of(record["game"]), record["seq"])
        if record["event"] == "sent" or place <= self._told:
            return False
        self._told = place
        return True

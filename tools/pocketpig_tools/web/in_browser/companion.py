"""What the page's worker answers about logged games. A game is the text of its lines."""

from __future__ import annotations

import json
from array import array
from collections import namedtuple

from pocketpig import VERSION
from pocketpig.records.lines import to_json, to_line
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.api.verdict import Verdict
from pocketpig_tools.games.race.advice import Advisor
from pocketpig_tools.log.collector import Collector
from pocketpig_tools.records.merging import Merger, game_of
from pocketpig_tools.records.wire import NAME_KEYS, game_key, number_of, records_in
from pocketpig_tools.review.judging import verdict_on, why
from pocketpig_tools.review.people import Summary
from pocketpig_tools.review.replay import ILLEGAL
from pocketpig_tools.web.in_browser.inbox import Inbox
from pocketpig_tools.web.in_browser.logbook import read_line
from pocketpig_tools.web.in_browser.missing import class_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pocketpig_tools.games.api.verdict import Part
    from pocketpig_tools.records.merging import LoggedGame
    from pocketpig_tools.records.wire import Record
    from pocketpig_tools.review.people import Person

_MISTAKES_SHOWN = 5


class _Wanted(Exception):
    """A file of the site's, which Python cannot wait for."""


class _Mistake(namedtuple("_Mistake", ("player", "cost", "words"))):
    def habit(self) -> str:
        return str(self.words)


class _Texts(Merger):
    """Keeps each record whole, to give the games back as lines."""

    def __init__(self) -> None:
        super().__init__()
        self._records: dict[LoggedGame, dict[int, Record]] = {}

    def keep(self, game: LoggedGame, record: Record, event: Record) -> None:
        super().keep(game, record, event)
        self._records.setdefault(game, {})[record["seq"]] = record

    def texts(self) -> list[str]:
        texts = []
        for game in self.games:
            records = [self._records[game][seq] for seq in sorted(game.events)]
            records[0] |= {key: name for key, name in zip(NAME_KEYS, game.names) if name}
            texts.append(b"".join(list(map(to_line, records))).decode())
        return texts


def values_key(rules: Any) -> str:
    return f"{rules.kind} {list(rules.strategy_key())}"


class Companion:
    def __init__(self, facts: str) -> None:
        built = json.loads(facts)
        Advisor.most_remembered = 500  # With more, MicroPython is slow to find room for anything.
        self._values = built["values"]
        self._commentaries = {kind: class_at(*its) for kind, its in built["commentaries"].items()}
        self._judges = {
            kind: class_at(*its)(self._commentaries[kind], self._values_of)
            for kind, its in built["judges"].items()
        }

    def ask(self, question: str) -> str:
        """Both are JSON. The question is a method's name and its arguments."""
        name, arguments = json.loads(question)
        try:
            return to_json({"answer": getattr(self, name)(*arguments)})
        except _Wanted as wanted:
            return to_json({"wants": wanted.args[0]})
        except Refusal as refusal:
            return to_json({"refusal": str(refusal)})

    def edition(self) -> str:
        """Verdicts that another gave are out of date."""
        return " ".join([VERSION] + sorted([its[0] for its in self._values.values()]))

    def judge(self, text: str) -> Record:
        """All that `sum_up` needs, for the page to keep."""
        verdict = verdict_on(game_of(_records(text)), self._judges, False)
        kept = dict(verdict.__dict__)
        for name in ("chances", "judged", "story", "names"):
            del kept[name]
        return kept | {"mistakes": [(m.player, m.cost, m.habit()) for m in verdict.mistakes]}

    def sum_up(self, games: list[tuple[Record, list[str]]]) -> Record:
        """Each is what `judge` gave, with its players' names. They come oldest first."""
        verdicts = [Verdict() for _ in games]
        for verdict, (kept, names) in zip(verdicts, games):
            for name, value in kept.items():
                setattr(verdict, name, value)
            verdict.mistakes = [_Mistake(*each) for each in kept["mistakes"]]  # type: ignore[misc]
            verdict.names = names
        summary = Summary(verdicts)
        illegal = [each for each in verdicts if each.result == ILLEGAL]
        notes = [f"Game {each.number} is {each.result}: {each.flaw}." for each in illegal]
        return {"people": list(map(_about, summary.people)), "notes": notes + [summary.dropped()]}

    def review(self, text: str, names: list[str]) -> Record:
        verdict = verdict_on(game_of(_records(text)), self._judges, True)
        verdict.names = names
        parts = [verdict.part(seat) for seat in verdict.people]
        return {
            "title": _headline(parts[0]),
            "notes": _remarks(verdict),
            "chances": list(verdict.chances),
            "split": verdict.split_in_words(),
            "parts": [
                {
                    "seat": part.seat,
                    "words": part.in_words() if part.decisions else "",
                    "mistakes": [each.in_words() for each in part.mistakes[:_MISTAKES_SHOWN]],
                }
                for part in parts
            ],
            "story": verdict.story,
        }

    def why(self, text: str) -> str:
        return why(game_of(_records(text)), self._judges)

    def sort_out(self, lines: list[str]) -> tuple[list[str], int]:
        """The games in some lines of a log, and how many of the lines are damaged."""
        games, damaged = _Texts(), 0
        for records, is_damaged in map(records_in, lines):
            damaged += is_damaged
            for record in filter(game_key, records):
                games.add(record)
        return games.texts(), damaged

    def merged(self, texts: list[str]) -> list[str]:
        """The different games among these, which all have one id, in the order of first coming."""
        games = _Texts()
        for record in _records("".join(texts)):
            games.add(record)
        return games.texts()

    def renamed(self, text: str, seat: int, name: str) -> str:
        start, _, rest = text.partition("\n")
        return to_line(read_line(start) | {NAME_KEYS[seat]: name}).decode() + rest

    def connect(self, whole: list[list[str]]) -> None:
        """`whole` has the board and id of each game that need not be collected."""
        self._inbox = Inbox({(board, game) for board, game in whole}, self._stamped)
        self._collector = Collector(
            self._inbox, self._commentaries.__getitem__, self._inbox.words.append
        )

    def exchange(self, heard: str, seconds: float, date: str, person: str) -> Record:
        """The page must store the games before it sends anything, since that calls them safe."""
        inbox, collector = self._inbox, self._collector
        self._date, self._person = date, person
        send = collector.exchange(heard.encode(), seconds).decode()
        state = "following" if collector.may_hang_up() else "collecting" if collector.hello else ""
        return {"send": send, "state": state} | inbox.take_news()

    def _stamped(self, record: Record) -> Record:
        """A game that another log has collected may be someone else's."""
        is_new = number_of(record["game"]) > self._collector.hello["collected"]
        is_named = self._person and is_new and not record["seq"]
        return record | {"date": self._date} | ({NAME_KEYS[0]: self._person} if is_named else {})

    def _values_of(self, rules: Any) -> list[list[list[float]]]:
        if values_key(rules) not in self._values:
            raise Refusal("this page lacks the chances for its rules; pocketpig review has them")
        name, rows, columns = self._values[values_key(rules)]
        try:
            with open(name, "rb") as file:
                numbers = array("d", file.read())
        except OSError:
            raise _Wanted(name)
        lines = [list(numbers[at : at + columns]) for at in range(0, len(numbers), columns)]
        return [lines[at : at + rows] for at in range(0, len(lines), rows)]


def _records(text: str) -> list[Record]:
    return [read_line(line) for line in text.split("\n") if line]


def _about(person: Person) -> Record:
    progress, first = person.progress(), person.parts[0]
    trend = [progress.in_words(), person.luck_and_skill()] if progress.games else []
    return {
        "name": person.name,
        "given": first.verdict.names[first.seat],
        "record": person.record(),
        "habit": person.costliest_habit(),
        "trend": trend,
        "games": [
            (part.verdict.number, part.seat, " ".join([_headline(part)] + _remarks(part.verdict)))
            for part in person.parts
        ],
    }


def _headline(part: Part) -> str:
    verdict = part.verdict
    result = part.result() if part.seat else verdict.outcome()
    ending = f"{result} {verdict.score}".strip()
    return f"{verdict.name}, against {verdict.rivals(part.seat)}: {ending}."


def _remarks(verdict: Verdict) -> list[str]:
    flaw = "" if verdict.is_in_progress else verdict.flaw
    return [f"{words[0].upper()}{words[1:]}." for words in (flaw, verdict.note) if words]

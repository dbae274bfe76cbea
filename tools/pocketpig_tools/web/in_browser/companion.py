"""What the page's worker answers about logged games."""

from __future__ import annotations

import json
from array import array

from pocketpig.records.lines import to_json
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.race.advice import Advisor
from pocketpig_tools.log.collector import Collector
from pocketpig_tools.records.naming import with_people
from pocketpig_tools.records.wire import number_of
from pocketpig_tools.review.judging import why
from pocketpig_tools.web.in_browser import texts
from pocketpig_tools.web.in_browser.inbox import Inbox
from pocketpig_tools.web.in_browser.missing import class_at
from pocketpig_tools.web.in_browser.shelf import Shelf

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pocketpig_tools.records.wire import Record

_NO_CHANCES = "this page lacks the chances for its rules; pocketpig review has them"


class _Wanted(Exception):
    """A file of the site's, which Python cannot wait for."""


def values_key(rules: Any) -> str:
    return f"{rules.kind} {list(rules.strategy_key())}"


class _SolvedFiles:
    """What the site has of each game that was solved for it."""

    def __init__(self, entries: Record) -> None:
        self._entries = entries

    def values_of(self, rules: Any) -> list[list[list[float]]]:
        if values_key(rules) not in self._entries:
            raise Refusal(_NO_CHANCES)
        entry = self._entries[values_key(rules)]
        numbers, rows, columns = array("d", _read(entry["values"])), entry["rows"], entry["columns"]
        lines = [list(numbers[at : at + columns]) for at in range(0, len(numbers), columns)]
        return [lines[at : at + rows] for at in range(0, len(lines), rows)]

    def policy_of(self, rules: Any) -> Any:
        name = self._entries[values_key(rules)].get("policy")
        return name and json.loads(_read(name))


class Companion:
    def __init__(
        self, facts: str, text_of: Callable[[int], str], give: Callable[[str], None]
    ) -> None:
        """`text_of` gives the game with a handle, and `give` takes each of an answer's `texts`."""
        self._give = give
        built = json.loads(facts)
        Advisor.most_remembered = 500  # With more, MicroPython is slow to find room for anything.
        self._edition, solved = built["edition"], _SolvedFiles(built["values"])
        self._commentaries = {kind: class_at(*its) for kind, its in built["commentaries"].items()}
        self._judges = {
            kind: class_at(*its)(self._commentaries[kind], solved)
            for kind, its in built["judges"].items()
        }
        self._shelf = Shelf(self._judges, text_of)
        self.sort_out, self.merged = texts.sort_out, texts.merged

    def ask(self, question: str) -> str:
        """Both are JSON. The question is a method's name and its arguments."""
        name, arguments = json.loads(question)
        try:
            answer = getattr(self, name)(*arguments)
            # MicroPython's JSON is slow to write long texts.
            for text in answer.pop("texts", ()) if isinstance(answer, dict) else ():
                self._give(text)
            return to_json({"answer": answer})
        except _Wanted as wanted:
            return to_json({"wants": wanted.args[0]})
        except Refusal as refusal:
            return to_json({"refusal": str(refusal)})

    def edition(self) -> str:
        """Verdicts that another gave are out of date."""
        return str(self._edition)

    def judge(self, handle: int) -> str:
        """What to keep for `recall`; or nothing, since a later visit may have the chances."""
        kept = self._shelf.judge(handle)
        return "" if _NO_CHANCES in kept else kept

    def recall(self, games: list[tuple[int, str]]) -> None:
        for handle, kept in games:
            self._shelf.recall(handle, kept)

    def arrange(self, games: list[list[int]], owners: list[list[str]]) -> Record:
        self._shelf.arrange(games, owners)
        return self._shelf.review.overview()

    def review(self, method: str, *arguments: object) -> Any:
        """Asks the `Review` of the games as they were last arranged."""
        return getattr(self._shelf.review, method)(*arguments)

    def why(self, text: str) -> list[str]:
        return why(texts.game_in(text), self._judges)

    def renamed(self, games: list[tuple[str, list[str]]], now: int) -> list[str]:
        """Each is a game's first line, with its new names."""
        return [texts.renamed(line, names, now) for line, names in games]

    def connect(self, whole: list[list[str]]) -> None:
        """`whole` has the board and id of each game that need not be collected."""
        self._inbox = Inbox({(board, game) for board, game in whole}, self._stamped)
        self._collector = Collector(
            self._inbox, self._commentaries.__getitem__, self._inbox.words.append
        )

    def exchange(self, heard: str, seconds: float, date: str, people: list[str]) -> Record:
        """The page must store the games before it sends anything, since that calls them safe."""
        inbox, collector = self._inbox, self._collector
        self._date, self._people = date, people
        send = collector.exchange(heard.encode(), seconds).decode()
        state = "following" if collector.may_hang_up() else "collecting" if collector.hello else ""
        news = {"send": send, "state": state, "left": collector.left_to_collect()}
        return news | inbox.take_news()

    def _stamped(self, record: Record) -> Record:
        """A game that another log has collected may be someone else's."""
        record["date"] = self._date
        if record["seq"] or number_of(record["game"]) <= self._collector.hello["collected"]:
            return record
        return with_people(record, self._people)


def _read(name: str) -> bytes:
    try:
        with open(name, "rb") as file:
            return file.read()
    except OSError:
        raise _Wanted(name)

"""The log that a real gadget's games come to. Each goes on to the page once it is whole."""

from __future__ import annotations

from pocketpig.records.lines import to_line
from pocketpig_tools.records.merging import closes_its_game
from pocketpig_tools.records.wire import game_key, journal_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pocketpig_tools.records.wire import GameKey, Record


class Inbox:
    def __init__(self, whole: set[GameKey], stamped: Callable[[Record], Record]) -> None:
        """`whole` has the games that the page has already, from start to end."""
        self._whole, self._stamped = whole, stamped
        self._open_game: list[Record] = []
        self._finished: list[str] = []
        self.words: list[str] = []

    def take_news(self) -> Record:
        news = {"texts": self._finished[:], "words": self.words[:]}
        self._finished.clear()
        self.words.clear()
        return news

    def has(self, game: GameKey) -> bool:
        return game in self._whole or self._is_open(game)

    def wants_from(self, game: GameKey, was_collected: bool) -> int | None:
        """A game that the gadget has not handed over may be another with the id of a known one."""
        return None if was_collected and game in self._whole else 0

    def journals_of(self, board: str) -> set[str]:
        return {journal_of(game) for owner, game in self._whole if owner == board}

    def add(self, records: list[Record]) -> list[Record]:
        game = records[0]["board"], records[0]["game"]
        if not (records[0]["seq"] and self._is_open(game)):
            self._open_game = []
        self._open_game += map(self._stamped, records)
        if closes_its_game(records[-1]):
            self._finished.append(b"".join(list(map(to_line, self._open_game))).decode())
        return [] if game in self._whole else records

    def sync(self) -> None:
        """The page holds back all that is sent until it has stored the games."""

    def _is_open(self, game: GameKey) -> bool:
        return bool(self._open_game) and game_key(self._open_game[0]) == game

"""The log that a real gadget's games come to. Each goes on to the page once it is whole."""

from __future__ import annotations

from pocketpig.records.lines import to_line
from pocketpig_tools.records.wire import game_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pocketpig_tools.records.wire import GameKey, Record


class Inbox:
    def __init__(self, closed: set[GameKey], stamped: Callable[[Record], Record]) -> None:
        self._closed, self._stamped = closed, stamped
        self._latest: list[Record] = []
        self._finished: list[str] = []
        self.words: list[str] = []

    def take_news(self) -> Record:
        news = {"games": self._finished[:], "words": self.words[:]}
        self._finished.clear()
        self.words.clear()
        return news

    def so_far(self, game: GameKey) -> list[Record]:
        return self._latest if self._latest and game_key(self._latest[0]) == game else []

    def next_seq(self, game: GameKey) -> int:
        records = self.so_far(game)
        return int(records[-1]["seq"] + records[-1].get("missing", 1)) if records else 0

    def has(self, game: GameKey) -> bool:
        return game in self._closed or bool(self.so_far(game))

    def is_closed(self, game: GameKey) -> bool:
        return game in self._closed

    def journals_of(self, board: str) -> set[str]:
        return {game.rpartition("-")[0] for owner, game in self._closed if owner == board}

    def add(self, record: Record) -> None:
        game = record["board"], record["game"]
        self._latest = self.so_far(game)
        self._latest.append(self._stamped(record))
        if record["event"] == "end" or record.get("to_the_end"):
            self._closed.add(game)
            self._finished.append(b"".join(list(map(to_line, self._latest))).decode())

    def sync(self) -> None:
        """The page holds back all that is sent until it has stored the games."""

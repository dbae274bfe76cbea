"""Which of a gadget's games a log lacks, and asking for them. The browser runs this too.

Games are taken one at a time, oldest first. A record is kept only when it is the next one the log
lacks; anything missing is asked for again, and a game is called safe only once it is on disk.
Stored games come a packed page at a time, and are replayed here by the firmware's rules.
"""

from __future__ import annotations

from binascii import unhexlify

from pocketpig import VERSION
from pocketpig.records.page import Page
from pocketpig.records.resending import events_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from pocketpig_tools.records.wire import GameKey, Record

    class AnyLog(Protocol):
        def next_seq(self, game: GameKey) -> int: ...
        def has(self, game: GameKey) -> bool: ...
        def is_closed(self, game: GameKey) -> bool: ...
        def add(self, record: Record) -> None: ...
        def sync(self) -> None: ...


MOST_WAITING = 20_000


def number_of(game: str) -> int:
    """A game's id is its journal's, and its number there."""
    return int(game.rpartition("-")[2])


class Collection:
    def __init__(
        self,
        log: AnyLog,
        send: Callable[[Record], None],
        on_next: Callable[[Record], None],
        everything: bool = False,
    ) -> None:
        """`on_next` sees each event just before it is added.

        With `everything`, games that went to another log are fetched too.
        """
        self.hello: Record | None = None
        self.caught_up = False
        self._log, self._send, self._on_next, self._everything = log, send, on_next, everything
        self._number = 0  # The game being collected.
        self._newest = 0
        self._waiting: dict[tuple[GameKey, int], Record] = {}
        self._lengths: dict[GameKey, int] = {}
        self._finished: set[GameKey] = set()
        self._asked = False
        self._page: Record = {}  # The pieces of one, as far as they have come.
        self._page_end = (0, 0, 0)  # The last whole page's number, last game, and events of that.

    def is_news(self, hello: Record) -> bool:
        """Whether another gadget, or another journal, is speaking."""
        known = self.hello or {}
        return any(known.get(key) != hello[key] for key in ("board", "journal"))

    def greet(self, hello: Record) -> None:
        if self.is_news(hello):
            self._number = min(hello["oldest"], hello["collected"] + 1)
            self._newest, self._asked, self._page_end = 0, False, (0, 0, 0)
        self.hello = hello
        # Replaying a long game takes a while, and asking again would start that afresh.
        self._asked = self._asked and hello["sending"]
        self._newest = max(self._newest, hello["newest"])
        if hello["events"]:
            self._lengthen(self._key(hello["newest"]), hello["events"])
        if hello["collected"] < self._number - 1:
            self._acknowledge(hello)

    def take(self, record: Record) -> None:
        """An event of a game, the "sent" that ends a resend, or a piece of a page."""
        if record["event"] == "page":
            self._take_piece(record)
            return
        game = (record["board"], record["game"])
        if record["event"] == "sent":
            self._lengthen(game, record["seq"])
            if record["finished"]:
                self._finished.add(game)
            self._asked = False
        elif len(self._waiting) < MOST_WAITING:
            self._waiting.setdefault((game, record["seq"]), record)
            # Only a live event has a time, and only one of those says how long its game is.
            if "ms" in record or game in self._lengths:
                self._lengthen(game, record["seq"] + 1)
            if self.hello and game == self._key(number_of(game[1])):
                self._newest = max(self._newest, number_of(game[1]))

    def advance(self) -> int:
        """Add what can be added, and ask for the rest. Returns how many games proved lost."""
        hello, first, lost = self.hello, self._number, 0
        if hello is None:
            return 0
        self.caught_up = True
        while self._number <= self._newest:
            game = self._key(self._number)
            while record := self._waiting.pop((game, self._log.next_seq(game)), None):
                self._on_next(record)
                self._log.add(record)
            wanted = self._log.next_seq(game)
            if not self._is_settled(self._number, hello):
                has_no_more = game in self._finished and wanted >= self._lengths[game]
                if not (self._number < hello["oldest"] or has_no_more):
                    self._ask_for_the_rest(game, wanted)
                    break
                self._log.add(lost_from(game, wanted))
                lost += 1
            self._number, self._asked = self._number + 1, False
        if self._number > first:
            self._acknowledge(hello)
            self._waiting = {
                (game, seq): record
                for (game, seq), record in self._waiting.items()
                if not self._log.is_closed(game)
            }
        return lost

    def left_to_collect(self) -> int:
        return max(0, self._newest - self._number)

    def stored_before(self) -> tuple[int, int]:
        """How many of the gadget's games it has handed over, and how many of them the log lacks."""
        numbers = range(self.hello["oldest"], self.hello["collected"] + 1) if self.hello else ()
        return len(numbers), sum(not self._log.has(self._key(number)) for number in numbers)

    def _take_piece(self, piece: Record) -> None:
        page = self._page
        if piece["at"] == 0:
            page = self._page = piece
        elif page and (piece["serial"], piece["page"]) == (page["serial"], page["page"]):
            page["hex"] += piece["hex"] if 2 * piece["at"] == len(page["hex"]) else ""
        else:
            return
        if piece["last"] and self.hello:
            self._asked = False
            if len(page["hex"]) == 2 * piece["at"] + len(piece["hex"]):
                image = bytearray(unhexlify(page["hex"]))
                self._replay(Page(image, len(image), page["first"]), page["page"])

    def _replay(self, page: Page, page_number: int) -> None:
        """As if the gadget had sent each game. Its last may go on in the next page."""
        assert self.hello
        for number in range(self._number, page.newest + 1):
            board, name = game = self._key(number)
            if not self._is_settled(number, self.hello):
                wanted, finished = self._log.next_seq(game), number < page.newest
                for item in events_of(page.entries_of(number), wanted, finished):
                    if item:
                        self.take(item[0] | {"board": board, "game": name, "seq": item[1]})
                        self._page_end = (page_number, number, item[1])

    def _is_settled(self, number: int, hello: Record) -> bool:
        """Whether the game is all in this log, or is left to the log that collected it."""
        game = self._key(number)
        is_wanted = number > hello["collected"] or (self._everything and number >= hello["oldest"])
        return self._log.is_closed(game) or not (is_wanted or self._log.has(game))

    def _acknowledge(self, hello: Record) -> None:
        """The file may have lost games since they were passed, and then they are fetched again."""
        self._log.sync()
        for number in range(min(hello["oldest"], hello["collected"] + 1), self._number):
            if not self._is_settled(number, hello):
                self._number, self._asked, self.caught_up = number, False, False
                break
        self._ask({"event": "safe", "number": self._number - 1})

    def _ask_for_the_rest(self, game: GameKey, wanted: int) -> None:
        up_to_date = self._number == self._newest and wanted >= self._lengths.get(game, wanted + 1)
        self.caught_up = up_to_date
        if not (up_to_date or self._asked):
            self._asked = True
            self._ask(self._request_for(wanted))

    def _request_for(self, wanted: int) -> Record:
        """Another release's rules may differ from ours, so such a gadget replays its own games."""
        assert self.hello
        if self._number == self._newest or self.hello["firmware"] != VERSION:
            return {"event": "send", "number": self._number, "from": wanted}
        page, game, events = self._page_end
        is_past_it = (self._number, wanted) >= (game, events) > (0, 0)
        return {"event": "fetch", "number": self._number, "from": page + 1 if is_past_it else 0}

    def _lengthen(self, game: GameKey, events: int) -> None:
        self._lengths[game] = max(events, self._lengths.get(game, 0))

    def _key(self, number: int) -> GameKey:
        assert self.hello
        return self.hello["board"], f"{self.hello['journal']}-{number}"

    def _ask(self, command: Record) -> None:
        assert self.hello
        self._send(command | {"journal": self.hello["journal"]})


def lost_from(game: GameKey, seq: int) -> Record:
    """Closes a game whose end will never come."""
    return {"event": "gap", "to_the_end": True, "board": game[0], "game": game[1], "seq": seq}

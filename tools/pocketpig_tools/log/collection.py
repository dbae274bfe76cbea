"""Which of a gadget's games a log lacks, and asking for them. The browser runs this too.

The method is stop-and-wait with cumulative acknowledgement. One game is in hand at a time, oldest
first, and one request is out at a time. Any line may be lost, so what is missing is asked for
again. Three things are always true:

- The log is given each game's events in order, with none left out but by a `gap`.
- Every game before the one in hand is closed in the log, or is one that the log does not want.
- The gadget is told that a game is safe only once the log has it on disk.
"""

from __future__ import annotations

from pocketpig import VERSION
from pocketpig_tools.log.pages import PageReader, games_in
from pocketpig_tools.records.merging import closes_its_game
from pocketpig_tools.records.wire import journal_of, number_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from pocketpig_tools.records.wire import GameKey, Record

    class AnyLog(Protocol):
        def has(self, game: GameKey) -> bool:
            """Whether it has any of the game."""

        def wants_from(self, game: GameKey, was_collected: bool) -> int | None:
            """The first event to give it, or None if it wants none of this game."""

        def add(self, records: list[Record]) -> list[Record]:
            """Takes the next of one game's events, and returns those that were new to it."""

        def sync(self) -> None:
            """Returns once all that was added is on disk."""


_MOST_EARLY_GAMES = 250  # Live games beyond these are not held, but asked for in their turn.


class _Heard:
    """What has come of one game, and has yet to be given to the log."""

    def __init__(self) -> None:
        self.events: dict[int, Record] = {}
        self.gaps: list[Record] = []
        self.length: int | None = None  # How many events the gadget has, once that is known.
        self.is_finished = False  # The gadget will never have more.

    def add(self, record: Record) -> None:
        if record["event"] == "sent":
            self.lengthen(record["seq"])
            self.is_finished = self.is_finished or record["finished"]
        elif record["event"] == "gap":
            self.gaps.append(record)
        else:
            self.events.setdefault(record["seq"], record)
            # An event with a time is live, and so the game has no later one yet. A resent one
            # says nothing of that, and can only raise a length that is known already.
            if "ms" in record or self.length is not None:
                self.lengthen(record["seq"] + 1)

    def lengthen(self, length: int) -> None:
        self.length = max(length, self.length or 0)

    def take(self, seq: int) -> Record | None:
        """The event in this place, or else the rest of a gap that covers it."""
        if seq in self.events:
            return self.events.pop(seq)
        for gap in self.gaps:
            if rest := rest_of_gap(gap, seq):
                return rest
        return None

    def has_nothing_from(self, seq: int) -> bool:
        return self.length is not None and self.length <= seq


class Collection:
    def __init__(
        self,
        log: AnyLog,
        send: Callable[[Record], None],
        on_event: Callable[[Record, bool], None],
    ) -> None:
        """`on_event` sees each event that the log is given, and whether it was new to the log."""
        self._log, self._send, self._on_event = log, send, on_event
        self.hello: Record = {}  # The gadget's latest greeting.
        self.caught_up = False
        self._start_at(1)

    def _start_at(self, number: int) -> None:
        self._number = number  # Of the game in hand.
        self._next_seq: int | None = None  # Its next event for the log, once the log has said.
        self._heard: dict[int, _Heard] = {}  # By game number, for games that are not yet closed.
        self._pages = PageReader()
        self._is_asking = False

    def is_news(self, hello: Record) -> bool:
        """Whether another gadget, or another journal, is speaking."""
        return any(self.hello.get(key) != hello[key] for key in ("board", "journal"))

    def greet(self, hello: Record) -> None:
        if self.is_news(hello):
            self._start_at(min(hello["oldest"], hello["collected"] + 1))
        self.hello = hello
        # The request stands while the gadget is answering, since asking again would restart it.
        self._is_asking = self._is_asking and hello["sending"]
        if hello["newest"] >= self._number:
            newest = self._heard_of(hello["newest"])
            if hello["events"]:
                newest.lengthen(hello["events"])
        if hello["collected"] < self._number - 1:
            self._acknowledge()

    def take(self, record: Record) -> None:
        """An event of a game, the "sent" that ends a game's resending, or a piece of a page."""
        if not self.hello:
            return
        if record["event"] == "sent" or record.get("last"):
            self._is_asking = False
        if record["event"] == "page":
            if page := self._pages.take(record):
                for number, event in games_in(page, record["open"], self._number, self._is_wanted):
                    board, game = self.key_of(number)
                    self._heard_of(number).add(event | {"board": board, "game": game})
            return
        number = number_of(record["game"])
        is_ours = (record["board"], record["game"]) == self.key_of(number)
        if is_ours and number >= self._number:
            heard = self._heard_of(number)
            if number == self._number or len(self._heard) <= _MOST_EARLY_GAMES:
                heard.add(record)

    def advance(self) -> int:
        """Gives the log what it can, and asks for the rest. Returns how many games proved lost."""
        first, lost = self._number, 0
        self.caught_up = bool(self.hello)
        while self._heard:
            if not self._pass_on_what_has_come():
                if not self._has_lost_the_rest():
                    self._ask_for_the_rest()
                    break
                lost += self._note_the_loss()
            self._heard.pop(self._number, None)
            self._number, self._next_seq, self._is_asking = self._number + 1, None, False
        if self._number > first:
            self._acknowledge()
        return lost

    def left_to_collect(self) -> int:
        return max(self._heard) - self._number if self._heard else 0

    def key_of(self, number: int) -> GameKey:
        """A game goes by the id that the journal had when the game ended."""
        ids = [journal for journal, last in self.hello.get("earlier", ()) if number <= last]
        return self.hello["board"], f"{ids[0] if ids else self.hello['journal']}-{number}"

    def _heard_of(self, number: int) -> _Heard:
        if number not in self._heard:
            self._heard[number] = _Heard()
        return self._heard[number]

    def _wanted_from(self, number: int) -> int | None:
        return self._log.wants_from(self.key_of(number), number <= self.hello["collected"])

    def _is_wanted(self, number: int) -> bool:
        return self._wanted_from(number) is not None

    def _pass_on_what_has_come(self) -> bool:
        """Of the game in hand. Returns whether the log needs no more of it."""
        seq = self._wanted_from(self._number) if self._next_seq is None else self._next_seq
        if seq is None:
            return True
        heard, records = self._heard_of(self._number), []
        while record := heard.take(seq):
            records.append(record)
            seq += record.get("missing", 1)
        self._next_seq = seq
        if not records:
            return False
        new_places = {record["seq"] for record in self._log.add(records)}
        for record in records:
            self._on_event(record, record["seq"] in new_places)
        return closes_its_game(records[-1])

    def _has_lost_the_rest(self) -> bool:
        heard = self._heard_of(self._number)
        has_sent_it_all = heard.is_finished and heard.has_nothing_from(self._next_seq or 0)
        return has_sent_it_all or self._number < self.hello["oldest"]

    def _note_the_loss(self) -> int:
        """A game that another log has collected is no loss. Returns how many were noted."""
        game = self.key_of(self._number)
        if self._number <= self.hello["collected"] and not self._log.has(game):
            return 0
        return len(self._log.add([lost_from(game, self._next_seq or 0)]))

    def _ask_for_the_rest(self) -> None:
        number, seq = self._number, self._next_seq or 0
        is_newest = not self.left_to_collect()
        self.caught_up = is_newest and self._heard_of(number).has_nothing_from(seq)
        if self.caught_up or self._is_asking:
            return
        self._is_asking = True
        # Pages are far quicker, and spare the gadget's heap the long line that starts a game. But
        # they are too much for a lost move or two, and another release's may not replay as ours do.
        if (is_newest and seq) or self.hello["firmware"] != VERSION:
            request = {"event": "send", "from": seq}
        else:
            request = {"event": "fetch", "from": self._pages.first_unread}  # Here, from a page.
        journal = journal_of(self.key_of(number)[1])
        self._send(request | {"number": number, "journal": journal})

    def _acknowledge(self) -> None:
        self._log.sync()
        self._send({"event": "safe", "number": self._number - 1, "journal": self.hello["journal"]})


def lost_from(game: GameKey, seq: int) -> Record:
    """The record that closes a game whose end will never come."""
    return {"event": "gap", "to_the_end": True, "board": game[0], "game": game[1], "seq": seq}


def rest_of_gap(gap: Record, seq: int) -> Record | None:
    """The part of it from this place on, if it covers that place."""
    missing = gap["seq"] + gap["missing"] - seq
    return gap | {"seq": seq, "missing": missing} if 0 < missing <= gap["missing"] else None

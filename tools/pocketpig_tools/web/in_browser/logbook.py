"""Makes a log of the firmware's own records, a game at a time and in order.

What it has of the open game is stored together with the journal. Records that were still on their
way when the page closed or the firmware crashed, it asks the firmware to send again.
"""

from __future__ import annotations

from binascii import crc32

from pocketpig.records.lines import to_line
from pocketpig_tools.log.collection import Collection, lost_from
from pocketpig_tools.records.merging import closes_its_game
from pocketpig_tools.records.naming import with_people
from pocketpig_tools.records.wire import number_of, read_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pocketpig_tools.records.wire import GameKey, Record


class Logbook:
    def __init__(
        self, stored: Record, send: Callable[[Record], None], date: Callable[[], str]
    ) -> None:
        self._date = date
        self._journal: str = stored.get("journal", "")
        self._number: int = stored.get("number", 0)  # Of the open game, which may not have begun.
        self._next_seq: int = stored.get("next_seq", 0)
        self._lines: list[str] = stored.get("lines", [])
        self.finished: list[str] = []  # The text of each closed game. Its reader clears it.
        self.added: list[Record] = []  # By the latest `take`.
        self.has_changed = False
        self._people: list[str] = []  # Who plays the next game to begin.
        self._playing: list[str] | None = stored.get("people")  # Who began the open one.
        self._collection = Collection(self, send, lambda record, _: self.added.append(record))

    def to_store(self) -> Record:
        place = {"journal": self._journal, "number": self._number, "next_seq": self._next_seq}
        return place | {"lines": self._lines, "people": self._playing}

    def call_them(self, people: list[str], is_a_correction: bool) -> None:
        if is_a_correction and self._playing and self._people:
            changes = zip(self._playing, self._people, people)
            self._playing = [new if name == old else name for name, old, new in changes]
            self.has_changed = True
        self._people = people

    def text(self) -> str:
        return "".join(self._lines)

    def so_far(self) -> list[Record]:
        return [read_line(line) for line in self._lines]

    def take(self, record: Record) -> bool:
        """Returns whether this was the next event of the open game."""
        self.added.clear()
        if record["event"] == "hello":
            self._turn_to(record)
            self._collection.greet(record)
        elif "game" in record or record["event"] == "page":
            self._collection.take(record)
        self._collection.advance()
        return record in self.added

    def has(self, game: GameKey) -> bool:
        return self.wants_from(game, was_collected=False) != 0

    def wants_from(self, game: GameKey, was_collected: bool) -> int | None:
        number = number_of(game[1])
        return None if number < self._number else self._next_seq * (number == self._number)

    def add(self, records: list[Record]) -> list[Record]:
        for record in records:
            self._lines.append(to_line(record | {"date": self._date()}).decode())
            self._next_seq += record.get("missing", 1)
        if self._playing is None and len(self._lines) > 1:  # A game begins with its first move.
            self._playing = self._people
        self.has_changed = True
        if closes_its_game(records[-1]):
            self._close_the_game()
        return records

    def sync(self) -> None:
        """The journal is stored with the log, so it cannot call a game safe too soon."""

    def _close_the_game(self) -> None:
        # When storage fails, the journal goes back and numbers other games the same.
        game = f"{self._journal}.{crc32(self.text().encode()):08x}-{self._number}"
        records = [record | {"game": game} for record in self.so_far()]
        records[0] = with_people(records[0], self._playing or [])
        self._playing = None
        self.finished.append("".join([to_line(record).decode() for record in records]))
        self._number, self._next_seq, self._lines = self._number + 1, 0, []

    def _turn_to(self, hello: Record) -> None:
        if hello["journal"] != self._journal:
            if self._lines:
                game = (hello["board"], f"{self._journal}-{self._number}")
                self.add([lost_from(game, self._next_seq)])
            self._journal, self._number = hello["journal"], hello["oldest"]

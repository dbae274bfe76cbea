"""A host's half of the serial conversation: bytes in, bytes out. MicroPython can run this."""

from __future__ import annotations

from pocketpig.records.lines import to_line
from pocketpig_tools.log.collection import Collection
from pocketpig_tools.records.wire import LineReader, command, game_key
from pocketpig_tools.wording.words import Narrator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from pocketpig_tools.log.collection import AnyLog
    from pocketpig_tools.records.wire import Record
    from pocketpig_tools.wording.commentary import Commentary

    class KnowingLog(AnyLog, Protocol):
        def journals_of(self, board: str) -> set[str]:
            """The ids of this board's journals that it has games from."""


QUIET_SECONDS = 1.5


class Collector(Collection):
    """One for each connection."""

    def __init__(
        self,
        log: KnowingLog,
        commentary_of: Callable[[str], type[Commentary]],
        tell: Callable[[str], None],
    ) -> None:
        super().__init__(log, self._queue, self._narrate)
        self.reader = LineReader()
        self.erasing_problem: str | None = None  # The gadget's answer to `erase`, once it has come.
        self._journals_of, self._tell = log.journals_of, tell
        self._narrator = Narrator(commentary_of)
        self._hello_on_catching_up: Record | None = None
        self._last_heard: float | None = None
        self._outgoing = b""

    def exchange(self, data: bytes, now: float) -> bytes:
        records = self.reader.feed(data)
        for record in records:
            self._hear(record)
        quiet = self._last_heard is None or now - self._last_heard > QUIET_SECONDS
        if quiet or any("game" in record or record["event"] == "page" for record in records):
            self._last_heard = now
        if quiet:
            # The greeting also shows up a last line that was lost, with none after it to say so.
            self._outgoing += command("hello")
        if records or quiet:
            if lost := self.advance():
                self._tell(f"Games that the gadget could not keep, noted as gaps: {lost}.")
            if self.caught_up and not self._hello_on_catching_up:
                self._hello_on_catching_up = self.hello
                self._outgoing += command("hello")
        outgoing, self._outgoing = self._outgoing, b""
        return outgoing

    def may_hang_up(self) -> bool:
        """A later greeting shows that the gadget has read which games are safe."""
        return self.caught_up and self.hello is not self._hello_on_catching_up

    def stored_before(self) -> tuple[int, int]:
        """How many of the gadget's games it has handed over, and how many of them the log lacks."""
        numbers = range(self.hello["oldest"], self.hello["collected"] + 1)
        return len(numbers), sum(not self._log.has(self.key_of(number)) for number in numbers)

    def log_the_record(self) -> None:
        """The gadget's own count of wins and losses, if it has changed."""
        if "record" in self.hello:
            # The count goes on when the journal takes a new id, so it stays under the first one.
            record = {"event": "record", "journal": self._ids()[0]}
            self._log.add([record | {key: self.hello[key] for key in ("board", "record")}])

    def _ids(self) -> list[str]:
        """Each that the journal has had, oldest first."""
        return [journal for journal, _ in self.hello.get("earlier", ())] + [self.hello["journal"]]

    def _queue(self, record: Record) -> None:
        self._outgoing += b"\n" + to_line(record)

    def _hear(self, record: Record) -> None:
        if record["event"] == "hello":
            is_news = self.is_news(record)
            self.greet(record)
            if is_news and self.erasing_problem is None:
                self._tell("Pocket Pig {firmware} on {model} {board}.".format(**record))
                self._tell_if_wiped()
        elif record["event"] == "erased":
            self.erasing_problem = record["problem"]
        elif record["event"] in {"notice", "error"}:
            self._narrate(record, True)
        elif record["event"] in {"sent", "page"} or game_key(record):
            self.take(record)

    def _tell_if_wiped(self) -> None:
        """The gadget cannot know what it has lost, but the log can tell that it began again."""
        hello, ids = self.hello, self._ids()
        known = self._journals_of(hello["board"])
        if known and not known.intersection(ids):
            self._tell(
                "Its memory was wiped since this log last saw it, with any games not collected."
            )
        for (_, last_game), next_id in zip(hello.get("earlier", ()), ids[1:]):
            if last_game >= hello["collected"] and next_id not in known:
                self._tell(
                    f"After its game {last_game} it was restored from GAMES.PIG. If that followed "
                    "a power cut, nothing was lost. If its memory was wiped, so were any later "
                    "games that had not been collected."
                )

    def _narrate(self, record: Record, is_new: bool) -> None:
        # A game played unplugged is told in two lines, not eighty.
        live = self._hello_on_catching_up or "ms" in record or "game" not in record
        is_told = live or record["event"] in ("start", "end", "gap")
        # The newest game may go on live, so the narrator must follow it even in silence.
        words = (
            self._narrator.tell(record) if is_told or self._number >= self.hello["newest"] else ""
        )
        if is_new and words and is_told:
            self._tell(words)

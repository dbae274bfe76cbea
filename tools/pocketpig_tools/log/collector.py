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
    from pocketpig_tools.records.wire import GameKey, Record
    from pocketpig_tools.wording.commentary import Commentary

    class KnowingLog(AnyLog, Protocol):
        def so_far(self, game: GameKey) -> list[Record]: ...
        def journals_of(self, board: str) -> set[str]: ...


QUIET_SECONDS = 1.5


class Collector(Collection):
    """One for each connection."""

    def __init__(
        self,
        log: KnowingLog,
        commentary_of: Callable[[str], type[Commentary]],
        tell: Callable[[str], None],
        everything: bool = False,
    ) -> None:
        super().__init__(log, self._queue, self._narrate_from_the_file, everything)
        self.reader = LineReader()
        self._file, self._tell = log, tell
        self._narrator = Narrator(commentary_of)
        self._hello_on_catching_up: Record | None = None
        self._last_heard: float | None = None
        self._outgoing = b""

    def exchange(self, data: bytes, now: float) -> bytes:
        records = self.reader.feed(data)
        for record in records:
            self._hear(record)
        quiet = self._last_heard is None or now - self._last_heard > QUIET_SECONDS
        if quiet or any("game" in record for record in records):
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

    def _queue(self, record: Record) -> None:
        self._outgoing += b"\n" + to_line(record)

    def _hear(self, record: Record) -> None:
        if record["event"] == "hello":
            if self.is_news(record):
                self._tell("Pocket Pig {firmware} on {model} {board}.".format(**record))
                self._tell_if_wiped(record)
            self.greet(record)
        elif record["event"] in {"notice", "error"}:
            self._narrate(record)
        elif record["event"] in {"sent", "page"} or game_key(record):
            self.take(record)

    def log_the_record(self) -> None:
        """The gadget's own count of wins and losses, if it has changed."""
        if self.hello and "record" in self.hello:
            fields = {key: self.hello[key] for key in ("board", "journal", "record")}
            self._file.add({"event": "record"} | fields)

    def _tell_if_wiped(self, hello: Record) -> None:
        """Another program can blank its memory, which the gadget cannot tell from new."""
        known = self._file.journals_of(hello["board"])
        if known and hello["journal"] not in known:
            self._tell(
                "Its memory was wiped since this log last saw it, with any games not collected."
            )

    def _narrate_from_the_file(self, record: Record) -> None:
        """A game that is partly in the file already is told from where the file stops."""
        if record["event"] != "start" and self._narrator.game != record["game"]:
            for earlier in self._file.so_far((record["board"], record["game"])):
                self._narrator.tell(earlier)
        self._narrate(record)

    def _narrate(self, record: Record) -> None:
        words = self._narrator.tell(record)
        # A game played unplugged is told in two lines, not eighty.
        live = self._hello_on_catching_up or "ms" in record or "game" not in record
        if words and (live or record["event"] in {"start", "end", "gap"}):
            self._tell(words)

"""The conversation on the USB data port. Each pass does a small, bounded piece of it."""

from __future__ import annotations

import gc
import json

from pocketpig import VERSION
from pocketpig.games.registry import KINDS
from pocketpig.platform.modules import Borrowing
from pocketpig.records import keys
from pocketpig.records.lines import is_intact, to_line
from pocketpig.rules import OPTIMAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from pocketpig.platform.interfaces import Serial
    from pocketpig.records.journal import Journal
    from pocketpig.rules import Event

_MOST_QUEUED = 24
_MOST_NOTICES = 16
_LONGEST_COMMAND = 128
_SAMPLES_A_LINE = 5


class Link:
    def __init__(
        self,
        port: Serial | None,
        journal: Journal,
        identity: tuple[str, str],
    ) -> None:
        self._port, self._journal = port, journal
        self._model, self._board = identity
        self._connected = False
        self._heard = self._unsent = b""
        self._queue: list[tuple[Event, str]] = []
        self._resending: Iterator[tuple[Event, str] | None] | None = None
        self._request: Event = {}  # The command that is being answered.
        self._serial = 0  # Of the open page. Turning it spoils any reading that has begun.
        self._notices: list[str] = []
        self._newest_events = 0
        self._safe = 0  # A game that a host has called safe, until that is stored.
        self._watching = False
        self._shown: tuple[object, ...] = ()
        self._samples: list[list[int]] = []
        self._motion_ms = 0
        self.motion_wanted_ms = 0
        self.erase_is_wanted = False  # The app does that, and then calls `tell_of_erasing`.
        self.more_status: Callable[[], Event] = dict

    def publish(self, seq: int, ms: int | None, events: list[Event]) -> None:
        """Events of the newest game. What does not get through, the host asks for again."""
        for event in events:
            header = _game_header(self._journal_id(), self._journal.newest, seq)
            self._send(event, header if ms is None else f'{header},"ms":{ms}')
            seq += 1
        self._newest_events = seq

    def notice(self, text: str) -> None:
        """Something the owner should know. It is repeated to each host that connects."""
        if text not in self._notices:
            self._notices = self._notices[1 - _MOST_NOTICES :] + [text]
        self._send({"event": "notice", "text": text})

    def tell_of_erasing(self, problem: str) -> None:
        self._resending = None
        if not problem:
            self._newest_events = 0
        self._send({"event": "erased", "problem": problem})
        self._greet()

    def show_scene(self, scene: str, caption: str, question: str, seat: int | None) -> None:
        if self._watching and (scene, caption, question, seat) != self._shown:
            self._shown = (scene, caption, question, seat)
            event = {"event": "scene", "scene": scene, "text": caption}
            self._send(dict(event, asks=question, seat=seat))

    def aside(self, text: str, event: str = "aside") -> None:
        """What the coach says, or why a shake was missed, for a host that is watching."""
        if self._watching:
            self._send({"event": event, "text": text})

    def offer_motion(self, elapsed: int, sample: tuple[float, float, float] | None) -> None:
        self.motion_wanted_ms -= elapsed
        self._motion_ms += elapsed
        if sample:
            self._samples.append([self._motion_ms] + [round(100 * part) for part in sample])
        last = self.motion_wanted_ms <= 0
        if last or len(self._samples) == _SAMPLES_A_LINE:
            self._send({"event": "motion", "samples": self._samples, "last": last})
            self._samples = []

    def update(self) -> bool:
        """Returns whether there is more that could be sent at once."""
        port = self._port
        if port is None or not port.connected:
            if self._connected:
                self._connected = self._watching = False
                self._queue, self._resending, self.motion_wanted_ms = [], None, 0
            return False
        if not self._connected:
            # The line end closes off anything that the last host left unread.
            self._connected, self._heard, self._unsent = True, b"", b"\n"
            self._greet()
            for text in self._notices:
                self._send({"event": "notice", "text": text})
        if port.in_waiting or self._heard:
            self._listen(port)
        if self._safe:  # Storing it may turn the page, which takes most of the call stack.
            self._journal.set(keys.COLLECTED, self._safe)
            self._safe = 0
        if not self._unsent and (self._queue or self._resending):
            self._unsent = self._next_line()
        if self._unsent:
            written = port.write(self._unsent) or 0
            self._unsent = self._unsent[written:]
            if not written:  # The host is not reading.
                return False
        return bool(self._unsent or self._queue or self._resending)

    def _send(self, event: Event, header: str = "") -> None:
        if self._connected and len(self._queue) < _MOST_QUEUED:
            self._queue.append((event, header))

    def _next_line(self) -> bytes:
        item = None
        if self._queue:
            item = self._queue.pop(0)
        elif self._resending:
            if self._serial != self._journal.label.serial:
                self._resending = self._resend()
            try:
                item = next(self._resending)
            except StopIteration:
                self._resending = None
        if item is None:
            return b""
        event, header = item
        return to_line(event, f',"board":"{self._board}"{header}')

    def _journal_id(self) -> str:
        return f"{self._journal.values[keys.JOURNAL_ID]:06x}"

    def _earlier_ids(self) -> list[tuple[str, int]]:
        """Each with the number of the last game that goes by it."""
        return [(f"{journal:06x}", game) for journal, _, game in self._journal.earlier_ids]

    def _greet(self) -> None:
        journal = self._journal
        hello: Event = {
            "event": "hello",
            "firmware": VERSION,
            "model": self._model,
            "journal": self._journal_id(),
            "oldest": journal.oldest,
            "newest": journal.newest,
            "events": self._newest_events,
            "sending": self._resending is not None,
            "collected": journal.values[keys.COLLECTED],
        }
        if journal.earlier_ids:
            hello["earlier"] = self._earlier_ids()
        for kind in KINDS:
            first = keys.tally(kind.number, OPTIMAL, 0)
            if any(tallies := journal.values[first : first + keys.TALLIES]):
                hello.setdefault("record", {})[kind.name] = tallies
        self._send(hello)

    def _listen(self, port: Serial) -> None:
        if b"\n" not in self._heard:
            self._heard = self._heard[-_LONGEST_COMMAND:] + (port.read(_LONGEST_COMMAND) or b"")
        line, ended, rest = self._heard.partition(b"\n")
        if not ended:
            return
        self._heard = rest
        line = line.rstrip()
        line = line[max(0, line.find(b'{"event"')) :]
        try:
            if is_intact(line):
                self._obey(json.loads(line))
        except (ValueError, KeyError, TypeError, OverflowError):
            pass  # A checksum does not make a command well formed.

    def _obey(self, command: Any) -> None:
        name = command["event"]
        if name == "hello":
            self._greet()
        elif name == "watch":
            self._watching, self._shown = True, ()
        elif name == "status":
            gc.collect()
            used, free = gc.mem_alloc(), gc.mem_free()  # type: ignore[attr-defined]
            self._send(dict(self.more_status(), event="status", heap=used, free=free))
        elif name == "motion":
            self.motion_wanted_ms, self._motion_ms, self._samples = int(command["ms"]), 0, []
        elif command["journal"] in [self._journal_id()] + [its[0] for its in self._earlier_ids()]:
            self._obey_about_a_game(name, int(command["number"]), command)

    def _obey_about_a_game(self, name: str, number: int, command: Event) -> None:
        journal = self._journal
        collected, finished = journal.values[keys.COLLECTED], journal.newest - journal.unfinished
        if name in ("send", "fetch") and journal.oldest <= number <= journal.newest:
            self._request = dict(command, number=number, start=int(command["from"]))
            self._resending = self._resend()
        elif name == "safe" and collected < number <= finished:
            self._safe = number
        elif name == "erase" and number == journal.newest and collected >= finished:
            self.erase_is_wanted = True

    def _resend(self) -> Iterator[tuple[Event, str] | None]:
        with Borrowing():
            from pocketpig.records.resending import stored_game, stored_page

        journal, request = self._journal, self._request
        self._serial, number = journal.label.serial, request["number"]
        if request["event"] == "fetch":
            for piece in stored_page(journal, number, request["start"]):
                yield (piece, "") if piece else None
        else:
            for item in stored_game(journal, number, request["start"]):
                yield item and (item[0], _game_header(request["journal"], number, item[1]))


def _game_header(journal_id: str, number: int, seq: int) -> str:
    return f',"game":"{journal_id}-{number}","seq":{seq}'

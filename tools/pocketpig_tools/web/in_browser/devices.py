"""The parts of the browser's platform."""

from __future__ import annotations

from pocketpig.input.presses import LONG_MS
from pocketpig.pictures.canvas import Canvas
from pocketpig.platform import STORE_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pocketpig.platform.interfaces import KeyListener, Sample

    News = dict[str, Any]

_LONG_TAP_MS = LONG_MS + 100
_STALE_MS = 200  # A reading this old is from a sensor that has stopped.


class Leds:
    def __init__(self, news: News) -> None:
        self._news = news

    def show(self, frame: bytes, peak: int) -> None:
        self._news["leds"] = {"frame": frame.decode(), "peak": peak}

    def switch(self, on: bool) -> None:
        self._news["awake"] = on
        if not on:
            self.show(bytes(Canvas().pixels), 0)


class Buttons:
    def __init__(self) -> None:
        self._moves: list[tuple[int, bool]] = []
        self._held_for: dict[int, int] = {}
        self._dropped = False
        self._listener: KeyListener | None = None

    def move(self, number: int, down: bool) -> None:
        self._moves.append((number, down))

    def press_long(self, number: int) -> None:
        """For a key or a link that stands for a whole long press."""
        self.move(number, True)
        self._held_for[number] = _LONG_TAP_MS

    def update(self, elapsed: int) -> None:
        for number in list(self._held_for):
            self._held_for[number] -= elapsed
            # The firmware counts less of a slow pass than we do, and may still be timing it.
            if self._held_for[number] <= 0 and not getattr(self._listener, "cue", None):
                del self._held_for[number]
                self.move(number, False)

    def drop(self) -> None:
        """Forget every press, so that none acts when its release is noticed."""
        self._moves, self._held_for, self._dropped = [], {}, True

    def report_to(self, listener: KeyListener) -> None:
        self._listener = listener
        if self._dropped:
            self._dropped = False
            listener.restart()
        while self._moves:
            listener.key(*self._moves.pop(0))


class Motion:
    """The phone's latest reading, or a made-up shake while one is being played."""

    problem = ""  # The page says so itself, once, where the firmware would mark every picture.

    def __init__(self, shake: Sequence[Sample], sample_ms: int) -> None:
        self._shake, self._sample_ms = shake, sample_ms
        self._shaken_ms = len(shake) * sample_ms
        self._reading: Sample | None = None
        self._age_ms = 0

    def feel(self, x: float, y: float, z: float) -> None:
        self._reading, self._age_ms = (x, y, z), 0

    def shake(self) -> None:
        self._shaken_ms = 0

    def sample(self, elapsed: int) -> Sample | None:
        place = self._shaken_ms // self._sample_ms
        if place < len(self._shake):
            self._shaken_ms += elapsed
            return self._shake[place]
        if self._age_ms > _STALE_MS:
            return None
        self._age_ms += elapsed
        return self._reading

    def switch(self, on: bool) -> None:
        pass


class Speaker:
    """The browser times a whole tune by itself."""

    def __init__(self, news: News) -> None:
        self._news = news

    def play(self, tune: tuple[int, ...]) -> None:
        self._news["tune"] = tune

    def update(self, elapsed: int) -> None:
        pass


class Memory:
    def __init__(self, stored: bytes) -> None:
        self.content = bytearray(stored or b"\xff" * STORE_SIZE)
        self.has_changed = False

    def __getitem__(self, where: Any) -> Any:
        return self.content[where]

    def __setitem__(self, where: slice, data: bytes | bytearray) -> None:
        self.content[where] = data
        self.has_changed = True


class Cable:
    """The data port, with the page for its host. It loses nothing."""

    connected = True

    def __init__(self, serial_number: str) -> None:
        self.identity = ("browser", serial_number)
        self.data = self
        self.to_gadget = self._to_host = b""

    @property
    def in_waiting(self) -> int:
        return len(self.to_gadget)

    def read(self, size: int) -> bytes:
        data, self.to_gadget = self.to_gadget[:size], self.to_gadget[size:]
        return data

    def write(self, buf: bytes) -> int:
        self._to_host += buf
        return len(buf)

    def take_lines(self) -> list[bytes]:
        lines = self._to_host.split(b"\n")
        self._to_host = lines.pop()
        return [line for line in lines if line]

    def tell_console(self, text: str) -> None:
        pass  # The same text comes as a record.


class Power:
    woke_from_a_hang = False

    def rest(self, period: int) -> int:
        raise NotImplementedError("a page cannot wait; its timer calls `step`")

    def keep_watch(self) -> None:
        pass  # The browser queues every press.

"""Lets a command tidy up when the system asks it to stop."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

REQUESTS = [number for number in signal.Signals if number.name in {"SIGTERM", "SIGHUP", "SIGBREAK"}]
"""Windows has no SIGHUP, and only Windows has SIGBREAK."""


class Stopped(KeyboardInterrupt):
    """Handled wherever Ctrl-C is."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.status = 128 + number


class _Forgiving:
    """A stream on which a write that fails is dropped."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._stream.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def surviving_a_closed_terminal() -> Iterator[None]:
    """Textual's thread that writes to it would die, and the program would wait for it for ever."""
    stream = sys.__stderr__
    vars(sys)["__stderr__"] = _Forgiving(stream)
    try:
        yield
    finally:
        vars(sys)["__stderr__"] = stream


def interrupt(number: int) -> None:
    raise Stopped(number)


@contextmanager
def on_request_to_stop(action: Callable[[int], None]) -> Iterator[None]:
    """`action` gets the signal's number. One that is being ignored, as under nohup, stays so."""
    before = {}
    if threading.current_thread() is threading.main_thread():
        for number in REQUESTS:
            if signal.getsignal(number) != signal.SIG_IGN:
                before[number] = signal.signal(number, lambda received, _: action(received))
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)

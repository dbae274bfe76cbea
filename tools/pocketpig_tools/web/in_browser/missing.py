"""What the firmware takes from CircuitPython, and MicroPython's WebAssembly build lacks."""

from __future__ import annotations

import collections
import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_BYTES_BETWEEN_COLLECTIONS = 4_000_000  # Its own 16 KB would put one in most touches.
_plain_namedtuple: Any = collections.namedtuple


class _Traceback:
    @staticmethod
    def format_exception(error: Exception) -> list[str]:
        text = io.StringIO()
        sys.print_exception(error, text)  # type: ignore[attr-defined]
        return [text.getvalue()]


def _namedtuple(name: str, fields: tuple[str, ...], defaults: tuple[Any, ...] = ()) -> Any:
    plain, unless_given = (
        _plain_namedtuple(name, fields),
        dict(zip(fields[-len(defaults) :], defaults)),
    )
    if not defaults:
        return plain
    return lambda *given, **named: plain(**(unless_given | dict(zip(fields, given)) | named))


def supply(random_byte: Callable[[], int]) -> None:
    def urandom(size: int) -> bytes:
        return bytes([random_byte() for _ in range(size)])

    gc.threshold(_BYTES_BETWEEN_COLLECTIONS)  # type: ignore[attr-defined]
    os.urandom = urandom
    collections.namedtuple = _namedtuple  # type: ignore[assignment]
    sys.modules["traceback"] = _Traceback  # type: ignore[assignment]


def class_at(module: str, name: str) -> Any:
    """MicroPython has no importlib."""
    return getattr(__import__(module, None, None, (name,)), name)

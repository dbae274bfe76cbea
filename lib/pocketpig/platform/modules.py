"""The heap has no room for all of the firmware, so most modules are loaded only for a while."""

from __future__ import annotations

import sys


def forget(beginning: str, but_for: set[str]) -> None:
    """The modules whose names begin so. Each is collected once nothing uses it."""
    for name in set(sys.modules) - but_for:
        if name.startswith(beginning):
            del sys.modules[name]
            package, _, module = name.rpartition(".")
            if hasattr(sys.modules.get(package), module):  # Not if it is linked, or failed to load.
                delattr(sys.modules[package], module)


class Borrowing:
    """Forgets the firmware's modules that were first imported within it."""

    def __enter__(self) -> None:
        self._loaded = set(sys.modules)

    def __exit__(self, *_: object) -> None:
        forget("pocketpig.", self._loaded)

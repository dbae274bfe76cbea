"""Every kind of game that the firmware plays, in menu order."""

from __future__ import annotations

from pocketpig.games import boolean, hog, nudge_pig, pig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pocketpig.games import Kind

KINDS: list[Kind] = [pig.KIND, boolean.KIND, hog.KIND, nudge_pig.KIND]


def by_name(name: str) -> Kind:
    for kind in KINDS:
        if kind.name == name:
            return kind
    raise ValueError(f"no kind of game is called {name}")


def by_number(number: int) -> Kind:
    for kind in KINDS:
        if kind.number == number:
            return kind
    raise ValueError(f"no kind of game has the number {number}")


def of_record(record: dict[str, Any]) -> Kind:
    """The kind of a rules record on the drive. The oldest name none, and are of the first kind."""
    return by_name(record["kind"]) if "kind" in record else KINDS[0]

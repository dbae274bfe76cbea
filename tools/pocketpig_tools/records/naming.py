"""Whose game it is, as its first line says. MicroPython can run this."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig_tools.records.wire import Record

PERSON = "human"
NAME_KEYS = ("person", "person_2", "person_3", "person_4")
"""For each seat. Not `player`, which in an event is a seat."""
CORRECTED = "corrected"
"""When the names were last put right, in seconds since 1970. The latest correction stands."""
FROM_FILE = "from_file"
"""The log that the page took the game from, which is whose it is until it has a name."""


def seats_of(start: Record) -> list[str]:
    """Who plays each seat. A start lists them only when its `opponent` does not say it all."""
    return list(start.get("seats", [PERSON, start["opponent"]]))


def peoples_seats(start: Record) -> list[int]:
    """A start that cannot be read is taken to have one person."""
    try:
        seats = seats_of(start)[: len(NAME_KEYS)]
    except (KeyError, TypeError):
        return [0]
    return [seat for seat, who in enumerate(seats) if who == PERSON]


def names_by_seat(start: Record, people: Sequence[str]) -> list[str]:
    """`people` take the people's seats in order. Any who are left over did not play."""
    names = [""] * len(NAME_KEYS)
    for seat, name in zip(peoples_seats(start), people):
        names[seat] = name
    return names


def with_people(start: Record, people: Sequence[str]) -> Record:
    return with_names(start, names_by_seat(start, people))


def with_names(start: Record, names: Sequence[str], corrected: int = 0) -> Record:
    """These names, by seat, in place of any that it had."""
    record = {key: value for key, value in start.items() if key not in NAME_KEYS}
    record |= {key: name for key, name in zip(NAME_KEYS, names) if name}
    return record | {CORRECTED: corrected} if corrected else record


def time_of_correction(start: Record) -> int:
    time = start.get(CORRECTED)
    return time if type(time) is int else 0

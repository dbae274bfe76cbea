"""Games in the journal, brought back by replaying them through the rules."""

from __future__ import annotations

from pocketpig.platform.modules import Borrowing
from pocketpig.records.layout import CHECKPOINT, MOVE, entries, last_checkpoint
from pocketpig.records.symbols import decode
from pocketpig.rules.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pocketpig.records.layout import Entry
    from pocketpig.records.symbols import Stored
    from pocketpig.rules import Event

DAMAGED = (ValueError, IndexError)
"""What replaying can raise when stored bytes have decayed into another game."""


def match_of(header: tuple[int, ...]) -> Match:
    match = Match.from_numbers(header[1:])  # The game's own number comes first.
    if not match.is_playable():
        raise ValueError("the stored rules or seats are beyond the limits")
    return match


def latest_position(game: Stored) -> Match:
    match = match_of(decode(game, 1)[0])
    for mark, numbers in entries(game, last_checkpoint(game)):
        replay_entry(match, mark, numbers)
    return match


def replay(game: Iterator[Entry]) -> Iterator[tuple[Match, list[Event]]]:
    """The match after each record, from its start, with that record's events."""
    match = None
    for mark, numbers in game:
        if match:
            yield match, replay_entry(match, mark, numbers)
        else:
            with Borrowing():
                match = match_of(numbers)
            yield match, [match.start_event()]


def replay_entry(match: Match, mark: bytes, numbers: tuple[int, ...]) -> list[Event]:
    """A checkpoint that comes after lost moves gives a gap."""
    if mark == MOVE:
        return match.apply(numbers)
    if mark != CHECKPOINT:
        return []
    known = match.events
    match.restore(numbers)
    if match.events == known:
        return []
    return [
        {"event": "gap", "missing": match.events - known, "position": list(match.game.snapshot())}
    ]

"""Games in the journal, brought back by replaying their moves through the rules."""

from __future__ import annotations

from pocketpig.platform.modules import Borrowing
from pocketpig.records.layout import CHECKPOINT, GAME, MOVE
from pocketpig.rules.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pocketpig.records.layout import Entry
    from pocketpig.rules import Event, Move

DAMAGED = (ValueError, IndexError)
"""What replaying can raise when stored bytes have decayed into another game."""


def match_of(header: tuple[int, ...]) -> Match:
    match = Match.from_numbers(header, 1)  # The game's own number comes first.
    if not match.is_playable():
        raise ValueError("the stored rules or seats are beyond the limits")
    return match


def latest_position(game: Iterator[Entry]) -> Match:
    match = match_of(next(game)[1])
    for mark, numbers in game:
        if mark == MOVE:
            match.apply(numbers)
        elif mark == CHECKPOINT:
            match.restore(numbers)
    return match


def replay(
    game: Iterator[Entry], before_move: Callable[[Match, Move], None] | None = None
) -> Iterator[tuple[Match, Entry, list[Event]]]:
    """For each record: the match after it, the record, and the events that it adds.

    A game that runs over several pages has a header in each, and repeats its moves since the last
    checkpoint. Those add no events, and `before_move` does not see them. If a page has been lost,
    the checkpoint in the next one adds a gap.
    """
    known = 0  # How many events there have been.
    for entry in game:
        mark, numbers = entry
        events: list[Event] = []
        if mark == GAME:
            with Borrowing():
                match = match_of(numbers)
            events = [match.start_event()]
        elif mark == MOVE:
            if before_move and match.events == known:
                before_move(match, numbers)
            events = match.apply(numbers)
        elif mark == CHECKPOINT:
            match.restore(numbers)
            position = list(match.game.snapshot())
            events = [{"event": "gap", "missing": match.events - known, "position": position}]
        yield match, entry, events if match.events > known else []
        known = max(known, match.events)

"""Games in the journal, brought back by replaying them through the rules."""

from __future__ import annotations

from pocketpig.records.journal import CHECKPOINT, MOVE, entries, last_checkpoint
from pocketpig.records.symbols import decode
from pocketpig.rules.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pocketpig.rules import Event

DAMAGED = (ValueError, IndexError)
"""What replaying can raise when stored bytes have decayed into another game."""


def fresh_match(game: bytes) -> Match:
    return Match.from_numbers(decode(game, 1)[0][1:])


def latest_position(game: bytes) -> Match:
    match = fresh_match(game)
    for _ in replay(match, game, last_checkpoint(game)):
        pass
    return match


def replay(match: Match, game: bytes, start: int = 0) -> Iterator[list[Event]]:
    """Play the stored moves in `match`, yielding the events of each. Lost moves give a gap."""
    for mark, numbers in entries(game, start):
        if mark == MOVE:
            yield match.apply(numbers)
        elif mark == CHECKPOINT and numbers[0] != match.events:
            missing = numbers[0] - match.events
            match.restore(numbers)
            yield [{"event": "gap", "missing": missing, "position": list(numbers[1:])}]

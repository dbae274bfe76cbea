"""What a host can ask for: a game as events, or a page as it is. It is loaded when one does."""

from __future__ import annotations

from pocketpig.records.stored_games import DAMAGED, replay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pocketpig.records.journal import Journal
    from pocketpig.records.layout import Entry
    from pocketpig.rules import Event

_BYTES_A_LINE = 192


def events_of(
    game: Iterator[Entry], wanted: int, finished: bool
) -> Iterator[tuple[Event, int] | None]:
    """Each event from `wanted` on, with its place in the game. None stands for a pass of work."""
    seq = 0
    try:
        for _, events in replay(game):
            yield None
            for event in events:
                after = seq + event.get("missing", 1)
                if seq < wanted < after:  # The host has the start of what is lost.
                    seq, event["missing"] = wanted, after - wanted
                if seq >= wanted:
                    yield event, seq
                seq = after
    except DAMAGED:
        pass  # The host sees a finished game with no end, and reports the gap.
    yield {"event": "sent", "finished": finished}, seq


def pieces_of_page(journal: Journal, number: int, start: int) -> Iterator[Event]:
    page, first, sector, end = journal.page_with(number, start)
    name = {"event": "page", "page": page, "first": first, "serial": journal.label.serial}
    for at in range(0, end, _BYTES_A_LINE):
        stop = min(at + _BYTES_A_LINE, end)
        yield dict(name, at=at, hex=bytes(sector[at:stop]).hex(), last=stop == end)

"""What a host can ask for: a game as events, or a page as it is. It is loaded when one does.

Each answer is a generator, in which None stands for a pass of work with nothing to send yet.
No pass may be long, since a keypad is not read during one.
"""

from __future__ import annotations

from pocketpig.records.layout import LABEL
from pocketpig.records.stored_games import DAMAGED, replay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from pocketpig.platform.interfaces import Sector
    from pocketpig.records.journal import Journal
    from pocketpig.records.layout import Entry, Label
    from pocketpig.rules import Event

_BYTES_A_LINE = 192
_PAGES_A_PASS = 8


def stored_game(journal: Journal, number: int, wanted: int) -> Iterator[tuple[Event, int] | None]:
    """Its events from number `wanted` on, each with that number, and then "sent"."""
    label, _ = yield from _first_page_with(journal, number, 0)
    finished = number < journal.newest or not journal.unfinished
    yield from events_of(journal.whole_game(number, label.page), wanted, finished)


def stored_page(journal: Journal, number: int, start: int) -> Iterator[Event | None]:
    """The first page, from page `start` on, that has this game or a later one, in pieces."""
    label, sector = yield from _first_page_with(journal, number, start)
    is_open = label is journal.label
    first, end = (journal.first, journal.end) if is_open else (label.first, LABEL)
    name = {"event": "page", "page": label.page, "first": first, "serial": journal.label.serial}
    for at in range(0, end, _BYTES_A_LINE):
        stop = min(at + _BYTES_A_LINE, end)
        yield dict(name, at=at, hex=bytes(sector[at:stop]).hex(), last=stop == end, open=is_open)


def events_of(
    game: Iterator[Entry], wanted: int, finished: bool
) -> Iterator[tuple[Event, int] | None]:
    """As `stored_game`, from the game's records."""
    seq = 0
    try:
        for _, _, events in replay(game):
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


def _first_page_with(
    journal: Journal, number: int, start: int
) -> Generator[None, None, tuple[Label, Sector]]:
    yield None  # Loading this module has used up a pass.
    if number <= journal.first:
        while journal.archive.survey():
            yield None
        for label, sector in journal.archived_pages(start):
            if number <= label.last:
                return label, sector
            if label.page % _PAGES_A_PASS == 0:
                yield None
    return journal.label, journal.image

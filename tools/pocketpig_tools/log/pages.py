"""Puts together the journal's pages as a gadget sends them, and replays the games in them.

MicroPython can run this.
"""

from __future__ import annotations

from binascii import unhexlify

from pocketpig.records.page import Page
from pocketpig.records.resending import events_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pocketpig_tools.records.wire import Record


class PageReader:
    def __init__(self) -> None:
        self.first_unread = 0  # A page's number. The open page stays unread, since it can grow.
        self._name = (0, 0)  # Of the page that is coming.
        self._hex = ""

    def take(self, piece: Record) -> Page | None:
        """Returns the page, if this is its last piece and none was lost."""
        name = (piece["serial"], piece["page"])
        if piece["at"] == 0:
            self._name, self._hex = name, ""
        if name != self._name or 2 * piece["at"] != len(self._hex):
            return None
        self._hex += piece["hex"]
        if not piece["last"]:
            return None
        self.first_unread = max(self.first_unread, piece["page"] + (not piece["open"]))
        image = bytearray(unhexlify(self._hex))
        return Page(image, len(image), piece["first"])


def games_in(
    page: Page, is_open: bool, start: int, is_wanted: Callable[[int], bool]
) -> Iterator[tuple[int, Record]]:
    """A game's number and an event, as if the gadget had been asked to `send` each from `start`.

    Games that are older than the page come as finished and empty. The last game of a page that is
    no longer open has no "sent", since it may go on in the next page.
    """
    for number in range(start, page.newest + 1):
        if is_wanted(number):
            is_last = number == page.newest
            for item in events_of(page.entries_of(number), 0, not (is_last and page.unfinished)):
                if item and (is_open or not is_last or item[0]["event"] != "sent"):
                    yield number, item[0] | {"seq": item[1]}

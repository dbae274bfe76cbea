"""Reads the games in a copy of GAMES.PIG, as the records that the gadget would have sent."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from pocketpig.platform import STORE_SIZE
from pocketpig.records.layout import LABEL, NAME, Label, is_newer, label_of
from pocketpig.records.page import Page
from pocketpig.records.resending import events_of
from pocketpig_tools.errors import Refusal
from pocketpig_tools.records.wire import Record

ENDING = ".pig"
BLOCK = 512
"""A page begins on one of these, but which depends on where the file lay on its drive."""


def is_one(path: Path) -> bool:
    return path.suffix.lower() == ENDING


def records_in(content: bytes, boards: Mapping[str, str]) -> Iterator[Record]:
    """The file does not say which board wrote it. `boards` has those that are known, by journal."""
    pages = sorted(_pages_in(content), key=lambda found: found[0].serial)
    next_seqs: dict[str, int] = {}
    for label, page in pages:
        # A game that was open when the journal took a new id goes by the new one.
        heir_label, heir = next(
            (later for later in reversed(pages) if _is_in_the_past_of(later, label)), (label, page)
        )
        ids = [(journal, last) for journal, _, last in heir.earlier_ids]
        ids.append((heir_label.journal, max(heir.newest, page.newest)))
        board = next((boards[f"{its:06x}"] for its, _ in ids if f"{its:06x}" in boards), "")
        for number in range(page.first, page.newest + 1):
            game = f"{next(its for its, last in ids if number <= last):06x}-{number}"
            for item in events_of(page.entries_of(number), next_seqs.get(game, 0), finished=False):
                if item and item[0]["event"] != "sent":
                    event, seq = item
                    next_seqs[game] = seq + event.get("missing", 1)
                    yield event | {"board": board, "game": game, "seq": seq}


def _pages_in(content: bytes) -> Iterator[tuple[Label, Page]]:
    for start in range(0, len(content) - STORE_SIZE + 1, BLOCK):
        if content.startswith(NAME, start):
            image = bytearray(content[start : start + STORE_SIZE])
            if is_newer(image):
                raise Refusal("newer firmware stored these games, so upgrade Pocket Pig first")
            if (label := label_of(image)).serial:
                yield label, Page(image, LABEL, label.first)


def _is_in_the_past_of(later: tuple[Label, Page], label: Label) -> bool:
    later_label, page = later
    return later_label.page > label.page and page.follows_from(label)

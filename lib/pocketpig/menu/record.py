"""The player's record against each opponent: won, lost and drawn."""

from __future__ import annotations

from pocketpig.games.registry import KINDS
from pocketpig.modes.choosing import LEVEL_LABELS, LEVELS, choose
from pocketpig.pictures.canvas import YELLOW
from pocketpig.records.keys import tally
from pocketpig.rules import HUMAN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.games import Kind
    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget


def run(gadget: Gadget) -> Flow[None]:
    lines = [_line(gadget, kind, level) for kind in KINDS for level in LEVELS if level != HUMAN]
    yield from choose(gadget, lines, YELLOW, question="Your record")


def _line(gadget: Gadget, kind: Kind, level: int) -> str:
    values = gadget.journal.values
    won, lost, drawn = (values[tally(kind.number, level, winner)] for winner in (0, 1, None))
    line = f"{kind.label} {LEVEL_LABELS[LEVELS.index(level)]}  WON {won} LOST {lost}"
    return f"{line} AND TIED {drawn}" if drawn else line

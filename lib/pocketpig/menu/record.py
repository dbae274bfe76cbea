"""The player's record against each opponent that they have played: won, lost and drawn."""

from __future__ import annotations

from pocketpig.games.registry import KINDS
from pocketpig.modes.choosing import LEVEL_LABELS, LEVELS, choose
from pocketpig.pictures.canvas import YELLOW
from pocketpig.records.keys import tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget


def run(gadget: Gadget) -> Flow[None]:
    lines = []
    for kind in KINDS:
        for level, opponent in zip(LEVELS[:3], LEVEL_LABELS):
            first = tally(kind.number, level, 0)
            won, lost, drawn = gadget.journal.values[first : first + 3]
            if won or lost or drawn:
                line = f"{kind.label} {opponent}  WON {won} LOST {lost}"
                lines.append(f"{line} AND TIED {drawn}" if drawn else line)
    yield from choose(gadget, lines or ["NO GAMES YET"], YELLOW, question="Your record")

"""The player's record against each opponent: won, lost and, in Boolean dice, drawn."""

from __future__ import annotations

from pocketpig.modes.choosing import LEVEL_LABELS, choose
from pocketpig.pictures.canvas import YELLOW
from pocketpig.records.keys import tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget


def run(gadget: Gadget) -> Flow[None]:
    values = gadget.journal.values
    labels = []
    for kind, game in enumerate(("PIG", "BOOLEAN")):
        for level, opponent in enumerate(LEVEL_LABELS[:3], 1):
            won, lost, drawn = (values[tally(kind, level, winner)] for winner in (0, 1, None))
            label = f"{game} {opponent}  WON {won} LOST {lost}"
            labels.append(f"{label} AND TIED {drawn}" if drawn else label)
    yield from choose(gadget, labels, YELLOW)

"""The menu: a game, then an opponent. It returns the request for the mode to open."""

from __future__ import annotations

from pocketpig.hardware import drive
from pocketpig.input import HOLD, ROLL
from pocketpig.modes import RESUME
from pocketpig.modes.choosing import LEVEL_LABELS, choose, offer
from pocketpig.pictures.canvas import ORANGE, PINK
from pocketpig.pictures.menu_art import ICONS
from pocketpig.rules import EASY, HUMAN, MEDIUM, OPTIMAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes import Flow, Request
    from pocketpig.modes.gadget import Gadget

# After the Pig games: the name in settings.toml, the label, and the module in this package.
ENTRIES = (
    ("boolean", "BOOLEAN DICE", "boolean"),
    ("dice", "PLAIN DICE", "plain_dice"),
    ("record", "RECORD", "record"),
    ("settings", "SETTINGS", "settings"),
    ("self-test", "TEST", "self_test"),
)
_GAMES = ("pig", "boolean")
_LEVELS = (OPTIMAL, MEDIUM, EASY, HUMAN)


def run(gadget: Gadget, start: str = "") -> Flow[Request]:
    """`start` names an entry to open at once, against the strongest opponent."""
    entries = [(game[game.rfind("/") + 1 :], game, "pig") for game in drive.pig_games()]
    # A house game comes before anything that it is named after.
    for name, path, mode in list(reversed(entries)) + list(ENTRIES):
        if name == start:
            resume = mode in _GAMES and gadget.journal.unfinished
            return (RESUME,) if resume else _request(mode, OPTIMAL, path)
    if start:
        yield from gadget.complain("BAD START", "POCKETPIG_START must name a game or mode")
    entries += ENTRIES
    if gadget.journal.unfinished:
        entries.insert(0, (RESUME, "RESUME", RESUME))
    place = 0
    while True:
        gadget.scene = "menu"
        name, label, mode = entries[place]
        if mode == "pig":
            label = str(drive.read_record(label).get("label", name)).upper()
        signal = yield from offer(gadget, place, len(entries), label, PINK, ICONS.get(name, ()))
        if signal != HOLD:
            place = (place + (1 if signal == ROLL else -1)) % len(entries)
            continue
        if mode in _GAMES and gadget.journal.unfinished:
            gadget.scene = "busy"
            yield from gadget.pause(400)  # A double press must not abandon the unfinished game.
        chosen = (yield from choose(gadget, LEVEL_LABELS, ORANGE)) if mode in _GAMES else 0
        if chosen is not None:
            return _request(mode, _LEVELS[chosen], entries[place][1])


def _request(mode: str, level: int, path: str) -> Request:
    if mode == "pig":
        return (mode, level, path)
    return (mode, level) if mode in _GAMES else (mode,)

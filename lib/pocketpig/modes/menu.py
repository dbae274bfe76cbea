"""The menu: a game, then an opponent. It returns the request for the mode to open."""

from __future__ import annotations

from pocketpig.hardware import drive
from pocketpig.input import HOLD, ROLL
from pocketpig.modes import catalogue
from pocketpig.modes.choosing import choose, offer
from pocketpig.pictures.canvas import ORANGE, PINK
from pocketpig.pictures.menu_art import ICONS
from pocketpig.rules.match import EASY, HUMAN, MEDIUM, OPTIMAL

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
LEVEL_LABELS = ("BEST", "FAIR", "EASY", "2P")


def request_for(name: str) -> Request | None:
    """The mode with this name, against the strongest opponent."""
    for game in drive.pig_games():
        if catalogue.short_name(game) == name:
            rules = catalogue.load(game)[1]
            return ("pig", OPTIMAL, rules) if rules else None
    for entry, _, mode in ENTRIES:
        if entry == name:
            return (mode, OPTIMAL) if mode in _GAMES else (mode,)
    return None


def run(gadget: Gadget) -> Flow[Request]:
    unfinished = gadget.recorder.unfinished()
    entries = [("resume", "RESUME", unfinished.rules.kind)] if unfinished else []
    entries += [(game, "", "pig") for game in drive.pig_games()] + list(ENTRIES)
    place = 0
    while True:
        gadget.scene = "menu"
        name, label, mode = entries[place]
        rules = None
        if not label:
            label, rules = catalogue.load(name)
        icon = ICONS.get(name[len(drive.GAMES) :] if name.startswith(drive.GAMES) else name, ())
        signal = yield from offer(gadget, place, len(entries), label, PINK, icon)
        if signal != HOLD:
            place = (place + (1 if signal == ROLL else -1)) % len(entries)
        elif name == "resume" or mode not in _GAMES:
            return (mode,)
        elif mode == "pig" and rules is None:
            yield from gadget.complain("BAD RULES", f"{name}.json is missing or damaged")
        else:
            chosen = yield from choose(gadget, LEVEL_LABELS, ORANGE)
            if chosen is not None:
                return (mode, _LEVELS[chosen], rules) if rules else (mode, _LEVELS[chosen])

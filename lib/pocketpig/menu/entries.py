"""What is in the menu: each kind's games, then the other modes."""

from __future__ import annotations

from collections import namedtuple

from pocketpig.games import registry
from pocketpig.modes.catalogue import SHORT
from pocketpig.pictures.menu_art import HOUSE, ICONS
from pocketpig.platform.files import GAMES, HOUSE_GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.games import Kind
    from pocketpig.platform.files import Files

# `name` is what START takes.
OtherMode = namedtuple("OtherMode", ("name", "label", "module"))

OTHER_MODES = (
    OtherMode("dice", "PLAIN DICE", "pocketpig.games.plain_dice.play"),
    OtherMode("record", "RECORD", "pocketpig.menu.record"),
    OtherMode("settings", "SETTINGS", "pocketpig.menu.settings"),
    OtherMode("self-test", "TEST", "pocketpig.menu.self_test"),
)
_KINDS_BEFORE_OTHER_MODES = 4


class Entry:
    """A game has a `kind` and a `path`; anything else has a `module`."""

    def __init__(self, name: str, label: str, icon: tuple[bytes, ...], module: str = "") -> None:
        self.name, self.label, self.icon, self.module = name, label, icon, module
        self.kind: Kind | None = None
        self.path = ""
        self.title = label  # A house game's name as its owner wrote it.
        self.shortens = False  # It can also be played to 50.


def entries(files: Files) -> list[Entry]:
    house_games = [_house_game(files, path) for path in files.house_games()]
    found: list[Entry] = []
    later: list[Entry] = []  # Scripts count presses, so what is in the menu keeps its place.
    for place, kind in enumerate(registry.KINDS):
        listed = found if place < _KINDS_BEFORE_OTHER_MODES else later
        for game in kind.games:
            entry = Entry(game.name, game.label, game.icon)
            entry.kind, entry.path = kind, GAMES + game.name
            entry.shortens = kind.shortens and game is kind.games[0]
            listed.append(entry)
        listed += [entry for entry in house_games if entry.kind is kind]
    for mode in OTHER_MODES:
        found.append(Entry(mode.name, mode.label, ICONS.get(mode.name, ()), mode.module))
    return found + later


def find(name: str, among: list[Entry]) -> Entry | None:
    """However the name is spelled. A house game comes before a built-in one of the very same name.

    "Pig" may be left off the end. A game to 50 has no entry of its own, and is given one.
    """
    wanted = _letters(name[: -len(".toml")] if name.endswith(".toml") else name)
    in_order = [entry for entry in among if entry.path.startswith(HOUSE_GAMES)] + among
    for ending in ("", "pig", SHORT):
        for entry in in_order:
            if wanted in (_letters(entry.name + ending), _letters(entry.title + ending)):
                if ending != SHORT:
                    return entry
                if entry.shortens:
                    short = Entry(entry.name, entry.label, entry.icon)
                    short.kind, short.path = entry.kind, entry.path + SHORT
                    return short
    return None


def _house_game(files: Files, path: str) -> Entry:
    record, name = files.read_record(path), path[len(HOUSE_GAMES) :]
    entry = Entry(name, str(record.get("label", name)).upper(), HOUSE)
    entry.path = path
    try:
        entry.kind = registry.of_record(record)
        entry.title = str(record["rules"]["name"])
    except (ValueError, KeyError, TypeError):
        entry.kind = entry.kind or registry.KINDS[0]  # Its mode will say that it is damaged.
    return entry


def _letters(text: str) -> list[int]:
    """Its letters and digits, in a form that is the same in capitals."""
    found = []
    for letter in text.lower():
        if letter > "~":
            # The chip's `lower` knows only ASCII. Most other capitals lie 32 below their letters.
            found.append(-1 - ord(letter) % 32)
        elif letter.isalpha() or letter.isdigit():
            found.append(ord(letter))
    return found

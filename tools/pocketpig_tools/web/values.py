"""The chances at the start of a turn, from which the page's judge works out all the others."""

import zlib
from typing import NamedTuple

from pocketpig.games import registry
from pocketpig.modes.catalogue import SHORT, rules_at
from pocketpig.platform.files import GAMES
from pocketpig_tools.firmware.bundle import Files
from pocketpig_tools.firmware.drive_files import DriveFiles
from pocketpig_tools.games.race.solution import solve
from pocketpig_tools.web.in_browser.companion import values_key


class Values(NamedTuple):
    entry: tuple[str, int, int]
    """The file's name, and the rows and columns of each of its sheets."""
    content: bytes


def for_games_on(drive: Files) -> dict[str, Values]:
    files, found = DriveFiles(drive), {}
    paths = [GAMES + game.name for kind in registry.KINDS for game in kind.games]
    paths += [GAMES + kind.games[0].name + SHORT for kind in registry.KINDS]
    for rules in filter(None, (rules_at(path, files) for path in paths + files.house_games())):
        key, numbers = values_key(rules), solve(rules).edges.astype("<f8")
        name = f"values-{zlib.crc32(key.encode()):08x}.bin"
        found[key] = Values((name, numbers.shape[1], numbers.shape[2]), numbers.tobytes())
    return found

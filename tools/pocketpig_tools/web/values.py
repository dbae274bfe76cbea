"""What the page's judge needs of each game that only a solver can work out.

That is the chances at the start of a turn, from which it works out all the others, and the shape of
the best strategy, over which it draws a person's decisions.
"""

import json
import zlib
from typing import NamedTuple

from pocketpig.games import registry
from pocketpig.games.pig.rules import Rules
from pocketpig.modes.catalogue import SHORT, rules_at
from pocketpig.platform.files import GAMES
from pocketpig_tools.catalogue.kinds import KINDS
from pocketpig_tools.firmware.bundle import Files
from pocketpig_tools.firmware.drive_files import DriveFiles
from pocketpig_tools.games.race.solution import solve
from pocketpig_tools.records.wire import Record
from pocketpig_tools.web.in_browser.companion import values_key


class Values(NamedTuple):
    entry: Record
    """The names of the files, and the rows and columns of each sheet of chances."""
    files: Files


def for_games_on(drive: Files) -> dict[str, Values]:
    files = DriveFiles(drive)
    paths = [GAMES + game.name for kind in registry.KINDS for game in kind.games]
    paths += [GAMES + kind.games[0].name + SHORT for kind in registry.KINDS]
    games = filter(None, (rules_at(path, files) for path in paths + files.house_games()))
    return {values_key(rules): values_of(rules) for rules in games}


def values_of(rules: Rules) -> Values:
    name, edges = f"values-{zlib.crc32(values_key(rules).encode()):08x}", solve(rules).edges
    entry = {"values": f"{name}.bin", "rows": edges.shape[1], "columns": edges.shape[2]}
    files = {f"{name}.bin": edges.astype("<f8").tobytes()}
    if policy := KINDS[rules.kind].policy_of(rules):
        entry["policy"] = f"{name}.json"
        files[f"{name}.json"] = json.dumps(policy, separators=(",", ":")).encode()
    return Values(entry, files)

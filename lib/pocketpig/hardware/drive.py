"""The rules records and tables on the CIRCUITPY drive."""

from __future__ import annotations

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

GAMES = "/lib/pocketpig/games/"
HOUSE_GAMES = "/lib/pocketpig/house/"
BUILT_IN = "pig two-dice big-pig piglet".split()


def pig_games() -> list[str]:
    """The path of each Pig game, less its ending, in menu order."""
    try:
        names = sorted(os.listdir(HOUSE_GAMES[:-1]))
    except OSError:
        names = []
    games = [HOUSE_GAMES + name[:-5] for name in names if name.endswith(".json") and name[0] != "."]
    return [GAMES + name for name in BUILT_IN] + games


def read_record(game: str) -> dict[str, Any]:
    """Empty if the file is missing or is no record."""
    try:
        with open(game + ".json", "rb") as file:
            record = json.loads(file.read())
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def open_table(path: str) -> BinaryIO:
    return open(path, "rb")

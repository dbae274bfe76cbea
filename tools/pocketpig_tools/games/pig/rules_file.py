"""Reads a house-rules file, or a built-in game by name, and says exactly what is wrong with it."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from pocketpig.games import registry
from pocketpig.games.pig.limits import LONGEST_NAME
from pocketpig.games.pig.rules import Rules
from pocketpig.modes.catalogue import SHORT, SHORT_GOAL
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.pig.rules_keys import checked_rules
from pocketpig_tools.games.pig.solvable import BadRules
from pocketpig_tools.system.files import read_text

BUILT_IN_FOLDER = Path(__file__).parents[1]
_BUILT_IN_FILES = {path.stem: path for path in BUILT_IN_FOLDER.glob("*/*.toml")}
BUILT_IN = [
    game.name for kind in registry.KINDS for game in kind.games if game.name in _BUILT_IN_FILES
]
_TO_50 = SHORT.replace(" ", "-")
SHORT_GAMES = [kind.games[0].name + _TO_50 for kind in registry.KINDS if kind.shortens]

LONGEST_TOML = 4000
"""Outside comments and quotes. The parser's memory grows as the square of a dotted key's length."""
COMMENT_TEXT_OR_SPACE = re.compile(r"""#.*|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*'?|\s+""")


def built_in_name(text: str) -> str | None:
    """Two-Dice Pig is two-dice, however it is spelled."""
    name = "-".join(text.lower().replace("_", " ").split())
    return next((game for game in BUILT_IN + SHORT_GAMES if name in {game, f"{game}-pig"}), None)


def game_name(name_or_file: str) -> str:
    return load_rules(name_or_file).name if Path(name_or_file).is_file() else name_or_file


def load_rules(name_or_path: str) -> Rules:
    path = Path(name_or_path)
    if name := built_in_name(name_or_path):
        if name in SHORT_GAMES:
            rules = load_rules(name.removesuffix(_TO_50))
            rules.name, rules.goal = rules.name + SHORT, SHORT_GOAL
            return rules
        path = _BUILT_IN_FILES[name]
    elif not path.exists() and path.suffix.lower() != ".toml":
        names = ", ".join(BUILT_IN + SHORT_GAMES)
        raise Refusal(f"unknown game {name_or_path!r}; name one of {names}, or a rules file")
    return rules_in(read_text(path), path)


def rules_in(text: str, path: Path) -> Rules:
    try:
        return checked_rules(_parsed(text, path), path.stem[:LONGEST_NAME])
    except BadRules as problem:
        raise Refusal(f"{path}: {problem}") from None
    except (ValueError, RecursionError) as problem:
        raise Refusal(f"{path}: not valid TOML: {_with_the_line(problem, text)}") from None


def _parsed(text: str, path: Path) -> dict[str, Any]:
    if len(COMMENT_TEXT_OR_SPACE.sub("", text)) > LONGEST_TOML:
        raise Refusal(f"{path}: too long for a rules file, which has only a few keys")
    return tomllib.loads(text)


def _with_the_line(problem: Exception, text: str) -> str:
    found = re.search(r"at line (\d+)", str(problem))
    lines = text.rstrip().split("\n")
    line = lines[min(int(found[1]), len(lines)) - 1] if found else lines[-1]
    hint = '; text goes in straight quotes, "like this"' if "Invalid value" in str(problem) else ""
    if unseen := [c for c in line if unicodedata.category(c) in {"Zs", "Cf"} and c != " "]:
        hint = f"; retype it, since it holds an unseen {unicodedata.name(unseen[0]).lower()}"
    return f"{problem}: {line.strip()[:60]}{hint}"

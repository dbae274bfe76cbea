"""The name that says whose game it is. A log keeps it on each game's first line."""

import unicodedata

from pocketpig_tools.errors import Refusal

LONGEST_NAME = 60


def checked_name(typed: str | None) -> str:
    """The name given to --player, or "" if there was none."""
    if typed is None:
        return ""
    name = _tidied(typed)
    if not name:
        raise Refusal("--player needs a name")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"--player: the name has {len(name)} letters, and the most is {LONGEST_NAME}")
    if any(unicodedata.category(letter) in {"Cc", "Cs"} for letter in name):
        raise Refusal("--player: a name must be plain text, with no control characters")
    return name


def logged_name(value: object) -> str:
    return _tidied(value)[:LONGEST_NAME] if isinstance(value, str) else ""


def _tidied(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())

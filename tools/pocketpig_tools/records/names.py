"""People's names, as they are typed in a command and as they are read from a log."""

import unicodedata
from collections.abc import Sequence

from pocketpig_tools.errors import Refusal
from pocketpig_tools.records.naming import NAME_KEYS

LONGEST_NAME = 60


def checked_people(typed: Sequence[str], where: str = "--player") -> list[str]:
    """The names of the people at one game. `where` says where they were typed."""
    names = [_checked(name, where) for name in typed]
    if len(names) > len(NAME_KEYS):
        raise Refusal(f"{where}: there are {len(names)} names, and a game has at most four people")
    for place, name in enumerate(names):
        if name.casefold() in map(str.casefold, names[:place]):
            raise Refusal(
                f"{where}: {name} is given twice, and each person needs a name of their own"
            )
    return names


def logged_name(value: object) -> str:
    return _tidied(value)[:LONGEST_NAME] if isinstance(value, str) else ""


def _checked(typed: str, where: str) -> str:
    name = _tidied(typed)
    if not name:
        raise Refusal(f"{where} needs a name that is not blank")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"{where}: the name has {len(name)} letters, and the most is {LONGEST_NAME}")
    if any(unicodedata.category(letter) in {"Cc", "Cs"} for letter in name):
        raise Refusal(f"{where}: a name must be plain text, with no control characters")
    return name


def _tidied(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())

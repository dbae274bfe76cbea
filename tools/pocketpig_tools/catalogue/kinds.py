"""Every kind of game that the PC knows."""

from argparse import Namespace
from collections.abc import Iterable
from importlib import import_module

from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.api.judge import Judge
from pocketpig_tools.games.api.kind import Kind
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.wording.commentary import Commentary
from pocketpig_tools.wording.key_help import SHARED_SCENES

KINDS: dict[str, Kind] = {}
JUDGES: dict[str, Judge] = {}
SCENES = dict(SHARED_SCENES)
"""What the buttons do in each scene that the firmware reports."""


def register(module: str) -> None:
    kind: Kind = import_module(module).KIND
    KINDS[kind.name] = kind
    JUDGES[kind.name] = kind.judge(kind.commentary, kind)
    SCENES.update(kind.scenes)


def commentary_of(kind: str) -> type[Commentary]:
    return KINDS[kind].commentary


def game_names() -> list[str]:
    return [name for kind in KINDS.values() for name in kind.games]


def of_game(name_or_file: str) -> Kind:
    for kind in KINDS.values():
        if name_or_file.lower() in kind.games:
            return kind
    return KINDS[load_rules(name_or_file).kind]


def check_options(kind: Kind, arguments: Namespace, options: Iterable[str]) -> None:
    """Refuse any of these that was given, and means nothing to this kind."""
    for option in options:
        value = getattr(arguments, option)
        if value is not None and value is not False and option not in kind.options:
            others = [other.name for other in KINDS.values() if option in other.options]
            raise Refusal(f"--{option} is only for {' and '.join(others)} games")


register("pocketpig_tools.games.pig.kind")
register("pocketpig_tools.games.boolean.kind")
register("pocketpig_tools.games.hog.kind")
register("pocketpig_tools.games.nudge_pig.kind")

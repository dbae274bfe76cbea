"""The rules of the games installed on the drive."""

from __future__ import annotations

from pocketpig.games import registry
from pocketpig.platform.files import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pocketpig.platform.files import Files
    from pocketpig.rules.interfaces import SolvedRaceRules

SHORT_GOAL = 50
SHORT = " to 50"  # After a game's path or name. Its table is that of the whole game.


def rules_at(path: str, files: Files) -> Any:
    """None if the record is missing, damaged or beyond the limits."""
    whole, is_short, _ = path.partition(SHORT)
    record = files.read_record(whole)
    try:
        rules = registry.of_record(record).rules_class().from_record(record["rules"])
        if is_short:
            rules.name, rules.goal = rules.name + SHORT, SHORT_GOAL
        return rules if rules.is_within_limits() else None
    except (ValueError, KeyError, TypeError):
        return None


def path_of(rules: SolvedRaceRules, files: Files) -> str:
    """A stored game carries its own rules, which need not be installed any more."""
    built_in: list[str] = [GAMES + game.name for game in registry.by_name(rules.kind).games]
    for path in built_in[:1] + [built_in[0] + SHORT] + built_in[1:] + files.house_games():
        found = rules_at(path, files)
        if found and found.kind == rules.kind and found.strategy_key() == rules.strategy_key():
            return path
    return ""

"""The rules of the Pig games installed on the drive."""

from __future__ import annotations

from pocketpig.hardware import drive
from pocketpig.rules.pig import Rules


def load(game: str) -> Rules | None:
    """None if the record is missing or damaged."""
    try:
        rules = Rules.from_record(drive.read_record(game)["rules"])
        playable = rules.goal > rules.head_start >= 0 and 0 in rules.faces and rules.dice in (1, 2)
        return rules if playable and min(rules.to_numbers()) >= 0 else None
    except (ValueError, KeyError, TypeError):
        return None


def table_path(rules: Rules) -> str | None:
    """A stored game carries its own rules, which need not be installed any more."""
    for game in drive.pig_games():
        installed = load(game)
        if installed and installed.strategy_key() == rules.strategy_key():
            return game + ".table"
    return None

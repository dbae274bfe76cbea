"""The Pig games installed on the drive."""

from __future__ import annotations

from pocketpig.hardware import drive
from pocketpig.pictures import font
from pocketpig.rules.pig import Rules


def short_name(game: str) -> str:
    return game[game.rfind("/") + 1 :]


def load(game: str) -> tuple[str, Rules | None]:
    """What to call the game on the LEDs, and its rules unless their record is damaged."""
    try:
        record = drive.read_record(game)
        rules = Rules.from_record(record["rules"])
        if rules.goal > rules.head_start >= 0 and min(rules.strategy_key()) >= 0:
            return font.writable(record["label"]), rules
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return font.writable(short_name(game)), None


def table_path(rules: Rules) -> str | None:
    """A stored game carries its own rules, which need not be installed any more."""
    for game in drive.pig_games():
        installed = load(game)[1]
        if installed and installed.strategy_key() == rules.strategy_key():
            return game + ".table"
    return None

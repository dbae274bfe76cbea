"""The keys of a rules file: what each may be, and which go together."""

import difflib
import unicodedata
from collections import Counter
from itertools import product
from math import ceil, prod
from typing import Any

from pocketpig.games.hog import rules as hog
from pocketpig.games.nudge_pig import rules as nudge_pig
from pocketpig.games.pig.endings import EVEN_TURNS, LAST_TURN
from pocketpig.games.pig.rules import (
    BUST,
    FINISHES,
    HIGHEST_GOAL,
    HIGHEST_GOAL_WITH_WIPES,
    LONGEST_LABEL,
    LONGEST_NAME,
    MOST_DICE,
    MOST_FACES,
    MOST_PAIRED_FACES,
    MOST_POINTS,
    MOST_ROLLS,
    MOST_ROUNDS,
    MOST_WEIGHT,
    SCALE_OF_ROUNDS,
    Rules,
)
from pocketpig_tools.games.race.description import WIDEST_LEAD, widest_lead

Fields = dict[str, Any]
Limit = tuple[int, str]
"""The most that a number can be, and what makes that less than usual, if anything does."""

KEYS = (
    *("name", "faces", "goal", "dice", "double_bust", "doubles", "head_start"),
    *("weights", "labels", "pairs", "most_dice", "nudges", "finish", "most_rolls", "rounds"),
)
DEFAULTS = {"dice": 1, "double_bust": "bust", "doubles": 1, "nudges": 0, "finish": "first"}
LAST_TURNS = (LAST_TURN, EVEN_TURNS)
CLASHES = (
    ("rounds", ("goal", "finish"), "the highest score after the last round wins"),
    ("rounds", ("most_dice", "nudges"), "only plain Pig is solved for rounds"),
    ("most_rolls", ("most_dice", "nudges", "finish"), "only plain Pig is solved with that limit"),
    ("finish", ("most_dice", "nudges"), "only plain Pig is solved for other endings"),
    ("most_dice", ("nudges", "pairs", "dice", "double_bust", "doubles"), "Hog adds up its dice"),
    ("nudges", ("pairs", "dice", "double_bust", "doubles"), "a nudge needs one six-sided die"),
    ("pairs", ("faces", "double_bust", "doubles"), "the pairs give all the points"),
)
SEE_THE_LIST = 'see "What cannot be written" in docs/house-rules.md'
_SEATS_ARE_CHOSEN = "the players are not part of the rules; choose them with MORE, or play --seats"
ADVICE_FOR_KEYS = dict.fromkeys(("players", "player", "seats", "num_players"), _SEATS_ARE_CHOSEN)
ADVICE_FOR_KEYS["max_rolls"] = "did you mean most_rolls?"
MOST_POINTS_IN_A_LAST_TURN = 100
"""For one roll. The solver follows every total past the goal."""
MOST_POINTS_FOR_EACH_BUST = 2000
"""With last turns, on average. A turn may go about twice as far past the goal."""
RAREST_SCORE = 1000
"""One roll in this many must score. Beyond that a game drags, and its solution loses digits."""


class BadRules(ValueError):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")


def checked_rules(written: Fields, default_name: str = "") -> Rules:
    """Rules of Pig, Hog or Nudge Pig, as the keys say. Each is read after those that limit it."""
    fields = _by_known_key(written)
    fields["finish"] = _finish(fields)
    _check_together(fields)
    nudges = _number(fields, "nudges", 0, 0, nudge_pig.MOST_NUDGES)
    record: Fields = {
        "name": _text("name", fields.get("name", default_name), LONGEST_NAME),
        "goal": HIGHEST_GOAL,
        "dice": _number(fields, "dice", 1, 1, MOST_DICE),
        "double_bust": _double_bust(fields),
        "finish": fields["finish"],
    }
    for key, most in (("most_rolls", MOST_ROLLS), ("rounds", MOST_ROUNDS)):
        record[key] = _number(fields, key, None, 1, most) if key in fields else 0
    rules = Rules.from_record(record | _die(fields))
    best_pair = 2 * max((0, *rules.faces))
    rules.doubles = _number(fields, "doubles", 1, 1, *_points_limit(fields, best_pair))
    _check_setbacks(rules, fields)
    _check_odds(rules)
    if rules.rounds and widest_lead(rules) > WIDEST_LEAD:
        raise BadRules("rounds", "these dice score too much in a turn; add or lower most_rolls")
    usual_goal = SCALE_OF_ROUNDS if rules.rounds else None
    rules.goal = _number(fields, "goal", usual_goal, 1, *_goal_limit(rules, nudges))
    rules.head_start = _number(fields, "head_start", 0, 0, rules.goal - 1)
    if why_not := rules.why_not_from((0, 0)):
        ending = rules.ending()
        raise BadRules("goal" if ending and ending.overshoots(0) else "head_start", why_not)
    if "most_dice" in fields:
        return hog.Rules.of(rules, _number(fields, "most_dice", None, 2, hog.MOST_DICE))
    return nudge_pig.Rules.of(rules, nudges) if nudges else rules


def _goal_limit(rules: Rules, nudges: int) -> Limit:
    if nudges:
        return nudge_pig.HIGHEST_GOALS[nudges], f"nudges = {nudges}"
    return (HIGHEST_GOAL_WITH_WIPES, _setbacks(rules)) if rules.setbacks() else (HIGHEST_GOAL, "")


def _setbacks(rules: Rules) -> str:
    return "wipes" if rules.has_wipes else "penalties"


def _points_limit(fields: Fields, times: int = 1) -> Limit:
    """For a number that one roll can count so many times."""
    if fields["finish"] not in LAST_TURNS:
        return MOST_POINTS, ""
    most = MOST_POINTS_IN_A_LAST_TURN
    return max(1, most // max(1, times)), f"{fields['finish']} (one roll can score at most {most})"


def _by_known_key(written: Fields) -> Fields:
    fields: Fields = {}
    for spelled, value in written.items():
        key = spelled.lower().replace("-", "_")
        if isinstance(value, dict):
            raise BadRules(spelled[:40], "a rules file has no [sections]; remove that line")
        if key not in KEYS:
            near = difflib.get_close_matches(key, KEYS, n=1, cutoff=0.7)
            advice = f"did you mean {near[0]}?" if near else f"the keys are {', '.join(KEYS)}"
            advice = ADVICE_FOR_KEYS.get(key, f"{advice}{'' if near else ', and ' + SEE_THE_LIST}")
            raise BadRules(spelled[:40], f"unknown key; {advice}")
        if key in fields:
            raise BadRules(key, "is given twice")
        fields[key] = value.lower() if key == "double_bust" and isinstance(value, str) else value
    return fields


def _check_together(fields: Fields) -> None:
    used = {key for key, value in fields.items() if value != DEFAULTS.get(key)}
    for key, others, reason in CLASHES:
        for other in others:
            if {key, other} <= used:
                named = f"dice = {_shown(fields[other])}" if other == "dice" else other
                raise BadRules(key, f"does not go with {named}, since {reason}")
    for key in ("double_bust", "doubles", "pairs"):
        if key in used and "dice" not in used:
            raise BadRules(key, "needs two dice; add dice = 2")


def _check_odds(rules: Rules) -> None:
    key, part = ("pairs", "pair") if rules.pairs else ("faces", "face")
    points = [max(BUST, each) for each in rules.faces + sum(rules.pairs, ())]
    if not any(points) and rules.double_bust <= 0:
        raise BadRules(key, f"no {part} scores, so the game cannot end")
    if all(points) or not any(points):
        raise BadRules(key, "no roll busts, so the first player cannot lose; a bust is a 0")
    ways: Counter[int] = Counter()
    weights = rules.weights or (1,) * rules.sides
    for roll in product(range(rules.sides), repeat=rules.dice):
        ways[max(BUST, rules.outcome(roll))] += prod(weights[face] for face in roll)
    if (ways.total() - ways[BUST]) * RAREST_SCORE < ways.total():
        raise BadRules("weights", f"fewer than one roll in {RAREST_SCORE:,} would score")
    scored = ceil(sum(gain * count for gain, count in ways.items()) / ways[BUST])
    if rules.finish in LAST_TURNS and scored > MOST_POINTS_FOR_EACH_BUST:
        limit = f"rolls can average at most {MOST_POINTS_FOR_EACH_BUST:,} points for each bust"
        raise BadRules("finish", f"with {rules.finish}, {limit}, not {scored:,}")


def _check_setbacks(rules: Rules, fields: Fields) -> None:
    if not rules.setbacks():
        return
    if min((BUST, *rules.faces)) < BUST and rules.dice == 2:
        raise BadRules("faces", f"with two dice, put {_setbacks(rules)} in double_bust or in pairs")
    for key in ("most_dice", "nudges", "rounds"):
        if fields.get(key, DEFAULTS.get(key)) != DEFAULTS.get(key):
            raise BadRules(key, f"does not go with {_setbacks(rules)}; {SEE_THE_LIST}")


def _finish(fields: Fields) -> str:
    value = fields.get("finish", FINISHES[0])
    word = "-".join(str(value).lower().replace("_", " ").split())
    if word not in FINISHES:
        wanted = ", ".join(f'"{finish}"' for finish in FINISHES)
        raise BadRules("finish", f"must be one of {wanted}, not {_shown(value)}")
    return word


def _die(fields: Fields) -> Fields:
    key = "pairs" if "pairs" in fields else "faces"
    die: Fields = {key: _pairs(fields) if key == "pairs" else _faces(fields)}
    sides = len(die[key])
    if "weights" in fields:
        listed = _one_each("weights", fields["weights"], sides)
        weights = _numbers("weights", listed, 1, MOST_WEIGHT)
        die["weights"] = weights if len(set(weights)) > 1 else []
    if "labels" in fields:
        listed = _one_each("labels", fields["labels"], sides)
        die["labels"] = [_text("labels", label, LONGEST_LABEL) for label in listed]
    return die


def _faces(fields: Fields) -> list[int | str]:
    if (faces := fields.get("faces")) is None:
        raise BadRules("faces", "is missing; list each face's points, such as [0, 2, 3, 4, 5, 6]")
    if not isinstance(faces, list):
        raise BadRules("faces", f"must be a list such as [0, 2, 3, 4, 5, 6], not {_shown(faces)}")
    if fields.get("nudges") and len(faces) != nudge_pig.SIDES:
        raise BadRules("nudges", f"needs a six-sided die, and faces has {len(faces)}")
    if not 2 <= len(faces) <= MOST_FACES:
        raise BadRules("faces", f"a die has 2 to {MOST_FACES} faces, not {len(faces)}")
    return _points("faces", faces, _points_limit(fields, fields.get("dice", 1)))


def _pairs(fields: Fields) -> list[list[int | str]]:
    pairs, limit = fields["pairs"], _points_limit(fields)
    if not isinstance(pairs, list) or not all(isinstance(row, list) for row in pairs):
        wanted = "a list of rows such as [[1, 0], [0, 4]]"
        raise BadRules("pairs", f"must be {wanted}, not {_shown(pairs)}")
    if not 2 <= len(pairs) <= MOST_PAIRED_FACES:
        wanted = f"a row for each of 2 to {MOST_PAIRED_FACES} faces"
        raise BadRules("pairs", f"must have {wanted}, not {len(pairs)}")
    rows = {f"pairs, row {place}": row for place, row in enumerate(pairs, 1)}
    return [_points(key, _one_each(key, row, len(pairs)), limit) for key, row in rows.items()]


def _one_each(key: str, values: Any, sides: int) -> list[Any]:
    if not isinstance(values, list):
        raise BadRules(key, f"must be a list in [square brackets], not {_shown(values)}")
    if len(values) != sides:
        raise BadRules(key, f"needs one for each of the {sides} faces, and has {len(values)}")
    return values


def _points(key: str, values: list[Any], limit: Limit) -> list[int | str]:
    return [
        "wipe"
        if str(value).lower() == "wipe"
        else _number({key: value}, key, None, -MOST_POINTS, *limit)
        for value in values
    ]


def _numbers(key: str, values: list[Any], least: int, most: int) -> list[int]:
    return [_number({key: value}, key, None, least, most) for value in values]


def _number(
    fields: Fields, key: str, default: int | None, least: int, most: int, cause: str = ""
) -> int:
    value = fields.get(key, default)
    if value is None:
        raise BadRules(key, f"is missing; give a whole number from {least} to {most}")
    if cause and type(value) is int and value > most:
        raise BadRules(key, f"can be at most {most} with {cause}, not {_shown(value)}")
    if type(value) is not int or not least <= value <= most:
        wanted = f"a whole number from {least} to {most}"
        pointer = (
            f"; {SEE_THE_LIST}" if key == "dice" and type(value) is int and value > most else ""
        )
        raise BadRules(key, f"must be {wanted}, not {_shown(value)}{pointer}")
    return value


def _text(key: str, text: Any, longest: int) -> str:
    if not isinstance(text, str) or not text.strip():
        raise BadRules(key, f"must be some text in quotes, not {_shown(text)}")
    text = unicodedata.normalize("NFC", text.strip())
    if len(text) > longest:
        raise BadRules(key, f"{_shown(text)} has {len(text)} letters, and the most is {longest}")
    if any(unicodedata.category(letter) in {"Cc", "Cs"} for letter in text):
        raise BadRules(key, "must not hold control characters")
    return str(text)


def _double_bust(fields: Fields) -> str | int:
    value: str | int = fields.get("double_bust", "bust")
    most, _ = _points_limit(fields)
    if value in ("bust", "wipe") or (
        type(value) is int and value and -MOST_POINTS <= value <= most
    ):
        return value
    wanted = f'"bust", "wipe", points from 1 to {most} or a penalty from -1 to {-MOST_POINTS}'
    raise BadRules("double_bust", f"must be {wanted}, not {_shown(value)}")


def _shown(value: Any) -> str:
    return repr(value)[:40]

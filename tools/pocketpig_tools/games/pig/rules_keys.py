"""The keys of a rules file: how each is written, and which may be written together.

What they may hold is in the firmware's `limits.py`. Here a limit that is broken is put into words.
"""

import difflib
import unicodedata
from typing import Any

from pocketpig.games.hog import rules as hog
from pocketpig.games.nudge_pig import rules as nudge_pig
from pocketpig.games.pig.limits import MOST_POINTS, Limit, is_kept
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import FINISHES, SCALE_OF_ROUNDS, WIPE
from pocketpig_tools.games.pig.solvable import BadRules, check_solvable, most_in_one_roll

Fields = dict[str, Any]

KEYS = (
    *("name", "faces", "goal", "dice", "double_bust", "doubles", "head_start"),
    *("weights", "labels", "pairs", "most_dice", "nudges", "finish", "most_rolls", "rounds"),
)
DEFAULTS = {"dice": 1, "double_bust": "bust", "doubles": 1, "nudges": 0, "finish": "first"}
CLASHES = (
    ("rounds", ("goal",), "the highest score after the last round wins"),
    ("rounds", ("most_dice", "nudges"), "only plain Pig is solved for rounds"),
    ("most_rolls", ("most_dice", "nudges"), "only plain Pig is solved with that limit"),
    ("finish", ("most_dice", "nudges"), "only plain Pig is solved for other endings"),
    ("most_dice", ("nudges", "pairs", "dice", "double_bust", "doubles"), "Hog adds up its dice"),
    ("nudges", ("pairs", "dice", "double_bust", "doubles"), "a nudge needs one six-sided die"),
    ("pairs", ("faces", "double_bust", "doubles"), "the pairs give all the points"),
)
"""Keys of which one would be ignored, since the rules have no place for both."""
SEE_THE_LIST = 'see "What cannot be written" in docs/house-rules.md'
_SEATS_ARE_CHOSEN = "the players are not part of the rules; choose them with MORE, or play --seats"
ADVICE_FOR_KEYS = dict.fromkeys(("players", "player", "seats", "num_players"), _SEATS_ARE_CHOSEN)
ADVICE_FOR_KEYS["max_rolls"] = "did you mean most_rolls?"


def checked_rules(written: Fields, default_name: str = "") -> Rules:
    """Rules of Pig, Hog or Nudge Pig, as the keys say. Raises BadRules, which names the key."""
    fields = _by_known_key(written)
    fields["finish"] = _finish(fields)
    _check_together(fields)
    rules = _as_written(fields, default_name)
    for limit in rules.limits():
        if not is_kept(limit):
            raise _in_words(limit, rules, fields)
    if len(set(rules.weights)) == 1:
        rules.weights = ()
    if why_not := rules.why_not_from((0, 0)):
        ending = rules.ending()
        raise BadRules("goal" if ending and ending.overshoots(0) else "head_start", why_not)
    check_solvable(rules)
    return rules


def _as_written(fields: Fields, default_name: str) -> Rules:
    """Its lists and texts have the right form, but its numbers are yet to be checked."""
    record = {key: value for key, value in fields.items() if key not in ("most_dice", "nudges")}
    record["name"] = _text("name", fields.get("name", default_name))
    record.setdefault("goal", SCALE_OF_ROUNDS if "rounds" in fields else None)
    record |= {"pairs": _pairs(fields["pairs"])} if "pairs" in fields else {"faces": _faces(fields)}
    if "weights" in fields:
        _check_is_a_list("weights", fields["weights"])
    if "labels" in fields:
        _check_is_a_list("labels", fields["labels"])
        record["labels"] = [_text("labels", label) for label in fields["labels"]]
    # In the rules these numbers stand for a word, or for a key that was left out.
    for key, meant_for in (("double_bust", (0, WIPE)), ("most_rolls", (0,)), ("rounds", (0,))):
        if isinstance(fields.get(key), list) or fields.get(key) in meant_for:
            record[key] = str(fields[key])
    rules = Rules.from_record(record)
    if "most_dice" in fields:
        return hog.Rules.of(rules, fields["most_dice"])
    return nudge_pig.Rules.of(rules, fields["nudges"]) if fields.get("nudges", 0) != 0 else rules


def _in_words(limit: Limit, rules: Rules, fields: Fields) -> BadRules:
    what, numbers, least, most, cause = limit
    place, number = next(
        (place, n) for place, n in enumerate(numbers) if not is_kept(limit._replace(numbers=[n]))
    )
    die, part = ("pairs", "pair") if "pairs" in fields else ("faces", "face")
    setbacks = (
        "wipes"
        if "wipe" in str(fields.get(die)).lower() or rules.double_bust == WIPE
        else "penalties"
    )
    match what:
        case "name" | "labels":
            text = rules.name if what == "name" else rules.labels[place]
            return BadRules(what, f"{_shown(text)} has {number} letters, and the most is {most}")
        case "sides" if cause:
            return BadRules(cause, f"needs a six-sided die, and faces has {number}")
        case "sides" if die == "pairs":
            return BadRules(
                die, f"must have a row for each of {least} to {most} faces, not {number}"
            )
        case "sides":
            return BadRules(die, f"a die has {least} to {most} faces, not {number}")
        case "lengths":
            key = [*_rows_of(rules), "weights", "labels"][place]
            return BadRules(key, f"needs one for each of the {most} faces, and has {number}")
        case "points":
            rows = zip(_rows_of(rules), rules.pairs, strict=True)
            key = next((key for key, row in rows if number in row), die)
            most, cause = most_in_one_roll(rules, 1 if rules.pairs else rules.dice)
            return _out_of_range(key, WIPE if number == str(WIPE) else number, least, most, cause)
        case "worst face":
            return BadRules(die, f"with two dice, put {setbacks} in double_bust or in pairs")
        case "best points" if rules.double_bust <= 0:
            return BadRules(die, f"no {part} scores, so the game cannot end")
        case "best points" | "worst points":
            return BadRules(die, "no roll busts, so the first player cannot lose; a bust is a 0")
        case "setbacks":
            return BadRules(cause, f"does not go with {setbacks}; {SEE_THE_LIST}")
        case "most_rolls" | "rounds" if cause:
            return BadRules(what, f"does not go with {cause}; {SEE_THE_LIST}")
        case "most_rolls" | "rounds":
            least = 1
        case "nudges":
            least = 0
        case "doubles":
            most, cause = most_in_one_roll(rules, 2 * max(rules.faces, default=0))
        case "double_bust":
            points = f"points from 1 to {most_in_one_roll(rules, 1)[0]}"
            wanted = f'"bust", "wipe", {points} or a penalty from -1 to {-MOST_POINTS}'
            return BadRules(what, f"must be {wanted}, not {_shown(fields[what])}")
    return _out_of_range(
        what, number if what == "weights" else fields.get(what), least, most, cause
    )


def _out_of_range(key: str, value: Any, least: int, most: int, cause: str) -> BadRules:
    wanted = f"a whole number from {least} to {most}"
    is_too_high = type(value) is int and value > most
    if value is None:
        return BadRules(key, f"is missing; give {wanted}")
    if cause and is_too_high:
        return BadRules(key, f"can be at most {most} with {cause}, not {_shown(value)}")
    pointer = f"; {SEE_THE_LIST}" if key == "dice" and is_too_high else ""
    return BadRules(key, f"must be {wanted}, not {_shown(value)}{pointer}")


def _rows_of(rules: Rules) -> list[str]:
    return [f"pairs, row {row}" for row in range(1, len(rules.pairs) + 1)]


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


def _finish(fields: Fields) -> str:
    value = fields.get("finish", FINISHES[0])
    word = "-".join(str(value).lower().replace("_", " ").split())
    if word not in FINISHES:
        wanted = ", ".join(f'"{finish}"' for finish in FINISHES)
        raise BadRules("finish", f"must be one of {wanted}, not {_shown(value)}")
    return word


def _faces(fields: Fields) -> list[Any]:
    if (faces := fields.get("faces")) is None:
        raise BadRules("faces", "is missing; list each face's points, such as [0, 2, 3, 4, 5, 6]")
    if not isinstance(faces, list):
        raise BadRules("faces", f"must be a list such as [0, 2, 3, 4, 5, 6], not {_shown(faces)}")
    return _points(faces)


def _pairs(pairs: Any) -> list[list[Any]]:
    if not isinstance(pairs, list) or not all(isinstance(row, list) for row in pairs):
        wanted = "a list of rows such as [[1, 0], [0, 4]]"
        raise BadRules("pairs", f"must be {wanted}, not {_shown(pairs)}")
    return [*map(_points, pairs)]


def _points(values: list[Any]) -> list[Any]:
    """The number that stands for a wipe becomes text, so that it is refused."""
    return ["wipe" if str(n).lower() == "wipe" else str(n) if n == WIPE else n for n in values]


def _check_is_a_list(key: str, values: Any) -> None:
    if not (isinstance(values, list) and values):
        raise BadRules(
            key, f"must be a list in [square brackets], one for each face, not {_shown(values)}"
        )


def _text(key: str, text: Any) -> str:
    if not isinstance(text, str) or not text.strip():
        raise BadRules(key, f"must be some text in quotes, not {_shown(text)}")
    if any(unicodedata.category(letter) in {"Cc", "Cs"} for letter in text.strip()):
        raise BadRules(key, "must not hold control characters")
    return unicodedata.normalize("NFC", text.strip())


def _shown(value: Any) -> str:
    return repr(value)[:40]

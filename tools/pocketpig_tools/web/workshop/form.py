"""The form's fields, and the way between what is typed in them and a rules file's keys.

It has no checks of its own. What is not a number stays text, for `rules_keys.py` to refuse.
"""

import csv
import io
import json
import re
from typing import Any, NamedTuple

from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import FINISHES
from pocketpig_tools.games.pig.rules_keys import DEFAULTS, Fields, checked_rules

Typed = dict[str, str]
"""What is in each field, by its key."""
UNNAMED = "My Pig"


class Field(NamedTuple):
    key: str
    label: str
    hint: str
    group: str = ""
    """The heading that it is folded away under."""
    choices: tuple[tuple[str, str], ...] = ()
    has_rows: bool = False


_TWO, _END, _UNEVEN, _OTHER = "Two dice", "How it ends", "Odd dice", "Other twists"
_FINISHES = ("wins at once", "gives everyone else a last turn", "ends the round", "must be exact")
FIELDS = (
    Field("name", "Name", "What is your game called?"),
    Field(
        "faces",
        "Faces",
        "The points on each face. 0 is a bust, -5 is a bust that also costs 5, "
        "and wipe loses your whole score.",
    ),
    Field("goal", "Goal", "The score to reach."),
    Field("dice", "Dice", "Two dice are added up.", _TWO, (("", "one"), ("2", "two"))),
    Field("double_bust", "Two busts at once", "bust, wipe, some points, or a penalty.", _TWO),
    Field("doubles", "Doubles", "Two dice that score alike count this many times.", _TWO),
    Field(
        "pairs",
        "Points for each pair",
        "In place of the faces: a row for each face of one die, and a column for the other's.",
        _TWO,
        has_rows=True,
    ),
    Field(
        "finish",
        "Reaching the goal",
        "",
        _END,
        tuple(zip(("", *FINISHES[1:]), _FINISHES, strict=True)),
    ),
    Field("rounds", "Rounds", "Everyone has this many turns. Leave the goal empty.", _END),
    Field("weights", "Weights", "How often each face comes up, such as 1, 1, 2.", _UNEVEN),
    Field("labels", "Labels", "A word for each face, such as TAILS, HEADS.", _UNEVEN),
    Field("head_start", "Head start", "Points for everyone but the starter.", _OTHER),
    Field("most_rolls", "Most rolls", "A turn is banked after this many rolls.", _OTHER),
    Field("nudges", "Nudges", "So many times in a game, you may tip a bust over.", _OTHER),
    Field("most_dice", "Most dice", "Makes it Hog: one throw of up to this many dice.", _OTHER),
)


def rules_of(typed: Typed) -> Rules:
    return checked_rules(_keys_of(typed), UNNAMED)


def _keys_of(typed: Typed) -> Fields:
    texts = {field.key: typed.get(field.key, "").strip() for field in FIELDS}
    return {key: _value_of(key, text) for key, text in texts.items() if text}


def typed_for(rules: Rules) -> Typed:
    usual = DEFAULTS | {"head_start": 0}
    record = rules.to_record().items()
    return {key: _text_of(key, value) for key, value in record if value != usual.get(key)}


def as_a_rules_file(typed: Typed) -> str:
    """These values are written alike in JSON and in TOML."""
    keys = _keys_of(typed).items()
    return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys)


def _value_of(key: str, text: str) -> Any:
    match key:
        case "name":
            return text
        case "labels":
            return next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True))
        case "faces" | "weights":
            return _numbers_in(text)
        case "pairs":
            return [*filter(None, map(_numbers_in, text.splitlines()))]
    return _number_or_word(text)


def _numbers_in(text: str) -> list[int | str]:
    return [*map(_number_or_word, re.findall(r'[^\s,;"\[\]]+', text))]


def _number_or_word(text: str) -> int | str:
    plain = re.sub("^[−–]", "-", text)  # A tablet's keyboard may give either for a minus.
    return int(plain) if re.fullmatch(r"[-+]?\d{1,12}", plain) else text.strip('"')


def _text_of(key: str, value: Any) -> str:
    match key:
        case "labels":
            csv.writer(line := io.StringIO()).writerow(value)
            return line.getvalue().strip()
        case "faces" | "weights":
            return ", ".join(map(str, value))
        case "pairs":
            return "\n".join(_text_of("faces", row) for row in value)
    return str(value)

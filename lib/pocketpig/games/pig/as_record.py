"""Rules in the words of a rules file: for a game's `.json` file, and for the start of a log."""

from __future__ import annotations

from pocketpig.games.pig.scoring import BUST, FINISHES, WIPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pocketpig.games.pig.scoring import Scoring


def record_of(rules: Scoring) -> dict[str, Any]:
    record = {
        "name": rules.name,
        "faces": _replaced(rules.faces, WIPE, "wipe"),
        "rounds" if rules.rounds else "goal": rules.rounds or rules.goal,
        "dice": rules.dice,
        "double_bust": {BUST: "bust", WIPE: "wipe"}.get(rules.double_bust, rules.double_bust),
        "doubles": rules.doubles,
        "head_start": rules.head_start,
        "weights": list(rules.weights),
        "labels": list(rules.labels),
        "pairs": [_replaced(row, WIPE, "wipe") for row in rules.pairs],
    }
    if rules.finish != FINISHES[0]:
        record["finish"] = rules.finish
    if rules.most_rolls:
        record["most_rolls"] = rules.most_rolls
    return {key: value for key, value in record.items() if value != []}


def fields_of(record: dict[str, Any]) -> dict[str, Any]:
    """The arguments for the rules that the record is of."""
    fields = dict(record)
    word = fields.get("double_bust", BUST)
    fields["double_bust"] = {"bust": BUST, "wipe": WIPE}.get(word, word)
    fields["faces"] = _replaced(fields.get("faces", ()), "wipe", WIPE)
    fields["pairs"] = [_replaced(row, "wipe", WIPE) for row in fields.get("pairs", ())]
    return fields


def record_version(rules: Scoring) -> int:
    """2 or 3 for rules that firmware before 1.2 or 1.3 cannot play, and otherwise 1."""
    setbacks, has_an_ending = rules.setbacks(), rules.finish != FINISHES[0]
    if rules.rounds or rules.most_rolls or setbacks - {WIPE} or (setbacks and has_an_ending):
        return 3
    return 2 if has_an_ending or (setbacks and rules.double_bust >= BUST) else 1


def _replaced(values: Sequence[Any], old: object, new: object) -> list[Any]:
    return [new if value == old else value for value in values]

"""What the buttons do in each scene that the firmware reports."""

from typing import NamedTuple


class Help(NamedTuple):
    title: str
    shake: str = ""
    roll: str = ""
    hold: str = ""
    nudge: str = ""
    long_hold: str = ""
    long_nudge: str = ""


def _any_button(title: str, does: str, shake: str = "") -> Help:
    return Help(title, shake, does, does, does)


SCENES = {
    "busy": Help("…"),
    "menu": Help("Choose a game", "", "next", "choose", "back"),
    "list": Help("Choose", "", "next", "choose", "back"),
    "message": _any_button("A message", "dismiss"),
    "pig-start": Help("Roll to start the turn", "roll", "roll", "", "exact scores", "pass", "hint"),
    "pig-turn": Help("Roll or hold?", "roll", "roll", "bank", "exact scores", "bank", "hint"),
    "pig-scores": Help("Exact scores", "roll", "roll", "bank", "close", "", "hint"),
    "opponent": _any_button("Watch", "hurry"),
    "over": _any_button("Game over", "rematch", "rematch"),
    "boolean-roll": Help("Roll both sets", "roll", "roll", "", "numbers and dice"),
    "boolean-turn": Help("Nudge, or end the turn", "", "next die", "end the turn", "open the die"),
    "boolean-die": Help("An opened die", "", "next side", "back out", "turn that side up"),
    "dice": Help(
        "Plain dice",
        "roll",
        "roll",
        "keep this die",
        "next die",
        "earlier rolls",
        "change the dice",
    ),
    "test-picture": _any_button("Self-test: wiring", "go on"),
    "test-buttons": _any_button("Self-test: press each button", "test it"),
    "test-level": _any_button("Self-test: spirit level", "start again"),
    "asleep": _any_button("Asleep", "wake"),
}

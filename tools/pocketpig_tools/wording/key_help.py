"""What the buttons do in the scenes that belong to no kind. The browser runs this too."""

from __future__ import annotations

from pocketpig.modes import scenes
from pocketpig_tools.wording.commentary import Help

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from pocketpig_tools.records.wire import Record
    from pocketpig_tools.wording.commentary import Commentary
    from pocketpig_tools.wording.words import Narrator


def _any_button(title: str, does: str, shake: str = "") -> Help:
    return Help(title, shake, does, does, does)


LONG_ROLL = "menu"  # In every scene.
SHARED_SCENES = {
    scenes.BUSY: Help("…"),
    scenes.MENU: Help("Choose a game", "", "next", "choose", "back"),
    scenes.LIST: Help("Choose", "", "next", "choose", "back"),
    scenes.MESSAGE: _any_button("A message", "dismiss"),
    scenes.WARNING: _any_button("Did you mean that?", "take it back"),
    scenes.SLIP: Help("…", nudge="take it back"),
    scenes.UNDO: Help("Take it back?", "", "go on", "go on", "take it back"),
    scenes.HANDOVER: Help("Keep still a moment"),
    scenes.OPPONENT: _any_button("Watch", "hurry"),
    scenes.OVER: _any_button("Game over", "rematch", "rematch"),
    scenes.DICE: Help("Plain dice", "roll", "roll", long_nudge="change the dice"),
    scenes.DICE_ROLLED: Help(
        "Plain dice",
        "roll",
        "roll",
        "keep this die",
        "next die",
        "earlier rolls",
        "change the dice",
    ),
    scenes.PANELS: Help("Does this look right?", "", "no", "yes", "back"),
    scenes.TEST_PICTURE: _any_button("Self-test: wiring", "go on"),
    scenes.TEST_BUTTONS: _any_button("Self-test: press each button", "test it"),
    scenes.TEST_LEVEL: _any_button("Self-test: spirit level", "start again"),
    scenes.ASLEEP: _any_button("Asleep", "wake", "wake"),
}

SHARED_ENTRIES = {
    "RESUME": "go on with your unfinished game",
    "PLAIN DICE": "dice and coins for any other game",
    "RECORD": "your wins and losses",
    "SETTINGS": "light, shake, pace, coach and sound",
    "TEST": "try the LEDs, the buttons and the motion sensor",
    "BEST": "the gadget, playing as well as it can",
    "FAIR": "the gadget, playing by a rule of thumb",
    "EASY": "the gadget, for beginners",
    "2P": "two people take turns",
    "MORE": "up to four players, and head starts",
    "TO 50": "a short game",
    "TO 100": "the whole game",
    "PLAY": "start with these players",
    "WHO": "change who plays",
    "HEAD START": "give someone points to begin with",
    "YOU": "a person",
    "NONE": "nobody, so there are no more players",
    "P1": "player 1",
    "P2": "player 2",
    "P3": "player 3",
    "P4": "player 4",
    "+0": "no head start",
    "LIGHT": "how bright the LEDs are",
    "SHAKE": "how hard a shake must be",
    "PACE": "how fast the gadget plays",
    "COACH": "hints when you ask, or also a word on each mistake",
    "SOUND": "the beeps; a home-built gadget needs a speaker or a piezo",
}
"""What each entry of the menu and its lists is, by its label."""

# For a first visit to what is no kind of game. A kind's lesson is in its commentary.
LESSONS = {
    scenes.DICE: [
        "These are dice for any board game. Shake or roll to throw them.",
        "Long Nudge changes how many there are, and of what sort.",
        "Nudge picks out a die, and Hold keeps it through the next throws.",
    ]
}


def roll_stands_in(does: Help) -> bool:
    """For Space. A shake takes a second, so Roll is pressed wherever the two do the same."""
    return bool(does.shake == does.roll != "")


def is_in_a_game(scene: Record, was: bool) -> bool:
    """Whether a game's standing should be on show."""
    if scene["scene"] in (scenes.MENU, scenes.DICE):
        return False
    return was or scene["scene"] not in SHARED_SCENES or scene["scene"] == scenes.OPPONENT


def title_of(scene: Record, does: Help, narrator: Narrator) -> str:
    """What is being asked, and in a game of whom."""
    title: str = scene.get("asks") or does.title
    seat, players = scene.get("seat"), narrator.players
    if seat is None or seat >= len(players):
        is_over = scene["scene"] in (scenes.OVER, scenes.HANDOVER)
        return narrator.result if is_over and narrator.result else title
    whose = "Your turn" if players[seat] == "You" else f"{players[seat]}'s turn"
    is_asked = scene["scene"] not in (scenes.BUSY, scenes.SLIP, scenes.OPPONENT)
    return f"{whose}: {title[0].lower()}{title[1:]}" if is_asked else whose


def meaning_of(label: str, kinds: Iterable[type[Commentary]], games: Mapping[str, str]) -> str:
    """What an entry of the menu or of a list is, where that is known.

    `kinds` come last, since in the page each is loaded only when it is reached.
    """
    if meaning := SHARED_ENTRIES.get(label) or games.get(label):
        return meaning
    for kind in kinds:
        if label in kind.entries:
            return kind.entries[label]
    return ""

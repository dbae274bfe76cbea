"""A game of Hog in words."""

from __future__ import annotations

from pocketpig.games.hog.play import CHOOSING_SCENE, dice_in_words
from pocketpig.games.hog.rules import Rules
from pocketpig_tools.games.pig.commentary import PigCommentary
from pocketpig_tools.wording.commentary import Help

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig_tools.records.wire import Record

_SCENES = {
    CHOOSING_SCENE: Help("How many dice?", "throw", "throw", "one fewer", "one more", "", "hint")
}
_ENTRIES = {"HOG": "throw as many dice as you dare, all at once, but any 1 scores nothing"}


class HogCommentary(PigCommentary):
    scenes = _SCENES
    entries = _ENTRIES
    rules_class = Rules

    def lesson(self) -> list[str]:
        return [
            f"A turn is one throw, of 1 to {self.rules['most_dice']} dice. You choose how many.",
            self.what_scores(),
            f"{self.a_bust()} on any die is a bust: no points. Otherwise you bank them all.",
            f"The first to reach {self.rules['goal']} wins." + self.head_start(),
        ]

    def dice(self) -> str:
        return f"one throw of up to {self.rules['most_dice']} dice"

    def move_in_words(self, event: Record) -> str:
        player = event["player"]
        faces = ", ".join(self.face_texts(event["dice"]))
        throws = f"{self.does(player, 'throw')} {dice_in_words(len(event['dice']))} ({faces})"
        if not event["banked"]:
            return f"{throws}: no score."
        return f"{throws}: {event['banked']} banked, making {event['scores'][player]}."

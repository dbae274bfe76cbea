"""A game of Nudge Pig in words."""

from __future__ import annotations

from pocketpig.games.nudge_pig.play import WAITING_SCENE
from pocketpig.games.nudge_pig.rules import Rules
from pocketpig_tools.games.pig.commentary import PigCommentary
from pocketpig_tools.wording.commentary import Help, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig_tools.records.wire import Record

_SCENES = dict(PigCommentary.scenes)
_SCENES[WAITING_SCENE] = Help("Nudge or accept?", "", "", "accept", "nudge it", "", "hint")
_ENTRIES = {"NUDGE PIG": "Pig, but once in a game you may nudge a 1 over to a 5"}


class NudgePigCommentary(PigCommentary):
    scenes = _SCENES
    entries = _ENTRIES
    rules_class = Rules

    def twists(self) -> str:
        nudges = counted(self.rules["nudges"], "nudge")
        rules = self.game.rules
        tipped = [rules.nudged(face) for face in range(rules.sides) if rules.is_bust(face)]
        faces = " or ".join(sorted({rules.face_text(it) for it in tipped if it is not None}))
        return f" You have {nudges} for the whole game, to tip a bust over to {faces} and go on."

    def pending_move(self) -> str:
        if self.game.on_offer() is None:
            return super().pending_move()
        return f"{self.does(self.game.player, 'accept')} it…"

    def standing(self) -> list[str]:
        lines = zip(super().standing(), self.game.nudges)
        return [f"{line}, {counted(left, 'nudge')} left" for line, left in lines]

    def move_in_words(self, event: Record) -> str:
        name = event["event"]
        if name == "accept":
            return f"{self.does(event['player'], 'accept')} it: the turn is lost."
        if name == "nudge":
            nudges = f"{self.does(event['player'], 'nudge')} it over"
            face = self.face_texts([event["face"]])[0]
            return f"{nudges} to {face}: {event['turn_total']} in hand."
        if name == "roll" and event["result"] == "waiting":
            rolls = f"{self.does(event['player'], 'roll')} {self.face_texts(event['dice'])[0]}"
            return f"{rolls}: nudge it, or lose the turn with {event['turn_total']} in hand?"
        return super().move_in_words(event)

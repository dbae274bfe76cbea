"""Nudge Pig, as the PC's shared code asks about it."""

import random
from typing import TYPE_CHECKING

from pocketpig.games.nudge_pig.rules import ACCEPT, NUDGE, Game
from pocketpig.games.pig.rules import Rules
from pocketpig.rules.match import Match
from pocketpig_tools.games.nudge_pig.commentary import NudgePigCommentary
from pocketpig_tools.games.pig.kind import Pig

if TYPE_CHECKING:
    from pocketpig_tools.games.pig.answers import PigAnswers


class NudgePig(Pig):
    name = "nudge-pig"
    commentary = NudgePigCommentary
    options = (*Pig.options, "nudges")
    has_a_picture = False

    def answers(self, rules: Rules) -> "PigAnswers":
        from pocketpig_tools.games.nudge_pig.answers import NudgePigAnswers

        return NudgePigAnswers(rules, self.commentary)

    def casual_move(self, match: Match, dice: random.Random) -> tuple[int, ...]:
        assert isinstance(match.game, Game)
        if match.game.on_offer() is None:
            return super().casual_move(match, dice)
        return dice.choice((NUDGE, ACCEPT))


KIND = NudgePig()

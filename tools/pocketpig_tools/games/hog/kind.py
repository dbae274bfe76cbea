"""Hog, as the PC's shared code asks about it."""

import random
from typing import TYPE_CHECKING

from pocketpig.games.hog.rules import Game
from pocketpig.games.pig.rules import Rules
from pocketpig.rules.chance import throw
from pocketpig.rules.match import Match
from pocketpig_tools.games.hog.commentary import HogCommentary
from pocketpig_tools.games.pig.kind import Pig

if TYPE_CHECKING:
    from pocketpig_tools.games.pig.answers import PigAnswers


class Hog(Pig):
    name = "hog"
    commentary = HogCommentary
    has_a_picture = False

    def answers(self, rules: Rules) -> "PigAnswers":
        from pocketpig_tools.games.hog.answers import HogAnswers

        return HogAnswers(rules, self.commentary)

    def casual_move(self, match: Match, dice: random.Random) -> tuple[int, ...]:
        game = match.game
        assert isinstance(game, Game)
        throwing = game.throwing(dice.randint(1, game.rules.most_dice))
        return throw(throwing, game.rules.chance_outcomes(), dice.randrange)


KIND = Hog()

"""Boolean dice, as the PC's shared code asks about them."""

import random
from argparse import Namespace

from pocketpig.games.boolean.cubes import SIDES
from pocketpig.games.boolean.rules import DONE, HAND, NUDGE, ROLLING, Game, Rules, fair_deal
from pocketpig.games.boolean.table import table_name
from pocketpig.rules.chance import throw
from pocketpig.rules.match import Match
from pocketpig_tools.games.api.kind import Kind
from pocketpig_tools.games.boolean.commentary import BooleanCommentary
from pocketpig_tools.games.boolean.judge import BooleanJudge


class BooleanDice(Kind):
    name = "boolean"
    commentary = BooleanCommentary
    judge = BooleanJudge
    options = ("out", "deal")

    def usual_rules(self) -> Rules:
        return Rules(fair_deal(0), take_turns=False)

    def solve(self, arguments: Namespace) -> None:
        from pocketpig_tools.games.boolean.answers import print_solution

        print_solution(arguments)

    def built_in_files(self) -> dict[str, bytes]:
        from pocketpig_tools.games.boolean.packing import fair_games, pack
        from pocketpig_tools.games.boolean.solver import solve_deal

        return {table_name(deal): pack(deal, solve_deal(deal)) for deal in fair_games()}

    def casual_move(self, match: Match, dice: random.Random) -> tuple[int, ...]:
        game = match.game
        assert isinstance(game, Game)
        if not game.cubes:
            return throw(ROLLING, game.rules.chance_outcomes(), dice.randrange)
        if game.nudges[game.player] and dice.random() < 0.2:
            return NUDGE, dice.randrange(HAND), dice.randrange(len(SIDES))
        return (DONE,)


KIND = BooleanDice()

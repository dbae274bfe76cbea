"""Pig, as the PC's shared code asks about it."""

import random
from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from pocketpig.games.pig.endings import EVEN_TURNS
from pocketpig.games.pig.game import Game
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import HOLD
from pocketpig.rules.chance import throw
from pocketpig.rules.match import Match
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.api.kind import Kind
from pocketpig_tools.games.pig.commentary import PigCommentary
from pocketpig_tools.games.pig.judge import PigJudge
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.games.pig.rules_keys import checked_rules
from pocketpig_tools.games.pig.solvable import BadRules
from pocketpig_tools.system.terminal import printable

if TYPE_CHECKING:
    from pocketpig_tools.games.pig.answers import PigAnswers
    from pocketpig_tools.games.race.players import Players
    from pocketpig_tools.games.race.solution import Solution


class Pig(Kind):
    name = "pig"
    commentary = PigCommentary
    judge = PigJudge
    options: ClassVar[Sequence[str]] = ("out", "plot", "card", "dump", "report", "rolls", "round")
    has_a_picture = True
    """Of a person's decisions, in a review."""

    def values_of(self, rules: Rules) -> Any:
        return _solution(rules).edges.tolist()

    def policy_of(self, rules: Rules) -> Any:
        """The picture has no room for a policy for each seat, round or roll."""
        from pocketpig_tools.games.pig.policy_bands import bands_of

        has_several = rules.finish == EVEN_TURNS or rules.rounds or rules.most_rolls
        return bands_of(_solution(rules)) if self.has_a_picture and not has_several else None

    def answers(self, rules: Rules) -> "PigAnswers":
        from pocketpig_tools.games.pig.answers import PigAnswers

        return PigAnswers(rules, self.commentary)

    def solve(self, arguments: Namespace) -> None:
        self.answers(load_rules(arguments.rules)).print_solution(arguments)

    def advise(self, arguments: Namespace) -> None:
        from pocketpig_tools.games.pig.advising import advice

        print("\n".join(map(printable, advice(load_rules(arguments.rules), arguments))).strip())

    def players(self, name_or_file: str) -> "Players":
        from pocketpig_tools.games.race.players import Players

        rules, pig = load_rules(name_or_file), load_rules("pig")
        return Players(rules, is_pig_itself=rules.strategy_key() == pig.strategy_key())

    def table_of(self, rules: Rules) -> bytes:
        return self.answers(rules).table()

    def built_in_files(self) -> dict[str, bytes]:
        return {
            file_name: content
            for name in self.games
            for file_name, content in self.files_of(name, load_rules(name)).items()
        }

    def casual_move(self, match: Match, dice: random.Random) -> tuple[int, ...]:
        game = match.game
        assert isinstance(game, Game)
        if game.turn_total >= game.rules.goal * dice.uniform(0.14, 0.28):
            return HOLD
        return throw(game.rolling(), game.rules.chance_outcomes(), dice.randrange)


def _solution(logged: Rules) -> "Solution":
    """Anyone may have written a log, so its rules are checked as a file's are."""
    from pocketpig_tools.games.race.solution import solve

    try:
        return solve(checked_rules(logged.to_record() | {"name": "a game in the log"}))
    except (BadRules, Refusal) as cause:
        raise Refusal(f"its rules cannot be solved: {cause.__cause__ or cause}") from None


KIND = Pig()

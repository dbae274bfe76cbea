"""What the PC must be told about a kind of game. `kinds` lists those that there are."""

import random
from argparse import Namespace
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pocketpig.games import registry
from pocketpig.rules.chance import throw
from pocketpig.rules.match import Match
from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware import bundle
from pocketpig_tools.games.api.judge import Judge
from pocketpig_tools.wording.commentary import Commentary, Help


class Kind:
    """Every command loads the kinds, so a method imports what is slow to load for itself."""

    name: ClassVar[str]
    commentary: ClassVar[type[Commentary]]
    judge: ClassVar[type[Judge]]
    options: ClassVar[Sequence[str]] = ()
    """The options of `solve` and `advise` that it understands."""

    @property
    def scenes(self) -> Mapping[str, Help]:
        return self.commentary.scenes

    @property
    def games(self) -> list[str]:
        """The names of its built-in games."""
        return [game.name for game in registry.by_name(self.name).games]

    def usual_rules(self) -> Any:
        """For a game that has no rules file: any rules of it, to explain it by."""
        return None

    def values_of(self, rules: Any) -> Any:
        """For its judge: nested lists of numbers that take a solver."""
        raise Refusal("there is no solver for it")

    def policy_of(self, rules: Any) -> Any:
        """For its judge to draw: the best strategy as JSON data, or None."""
        return None

    def solve(self, arguments: Namespace) -> None:
        raise Refusal(f"there is no solver for {arguments.rules}")

    def advise(self, arguments: Namespace) -> None:
        raise Refusal(f"there is no advice for {arguments.rules}")

    def players(self, name_or_file: str) -> Any:
        """The `Players` that `compare` can set against each other."""
        raise Refusal(f"there are no strategies to compare for {name_or_file}")

    def table_of(self, rules: Any) -> bytes:
        """The gadget's table for a rules file of this kind."""
        raise Refusal(f"there is no solver for {rules.name}")

    def files_of(self, path: str, rules: Any) -> bundle.Files:
        """A table comes before its record, which is what puts a game in the menu."""
        return {f"{path}.table": self.table_of(rules), f"{path}.json": bundle.rules_record(rules)}

    def built_in_files(self) -> dict[str, bytes]:
        """What its games need in the firmware's `games` folder, by file name."""
        return {}

    def casual_move(self, match: Match, dice: random.Random) -> tuple[int, ...]:
        """Some legal move, for a staged game."""
        choice = dice.choice(match.game.legal_moves())
        return throw(choice, match.rules.chance_outcomes(), dice.randrange)

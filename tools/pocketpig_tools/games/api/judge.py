"""What a review needs of a kind of game. MicroPython can run this, and each kind's own."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from pocketpig.rules.match import Match
    from pocketpig_tools.games.api.verdict import Verdict
    from pocketpig_tools.records.wire import Record
    from pocketpig_tools.wording.commentary import Commentary


class Judge:
    def __init__(self, commentary: type[Commentary], values_of: Callable[[Any], Any]) -> None:
        """`values_of` gives what only a PC can work out for some rules, or raises a Refusal."""
        self.commentary, self.values_of = commentary, values_of

    def read_rules(self, record: Record) -> Any:
        """The firmware's rules, from a logged start."""
        raise NotImplementedError

    def variant(self, rules: Any) -> Record:
        """What makes these rules a game of their own, with its own row in a review."""
        record: Record = rules.to_record()
        return record

    def judge(
        self, verdict: Verdict, match: Match, moves: Iterator[list[Record]], detailed: bool
    ) -> None:
        """Fill in the verdict. Each of `moves` has been played in `match` by the time it comes."""
        raise NotImplementedError

    def why(self, match: Match) -> str:
        """The chances behind a hint, for the player to move."""
        return ""

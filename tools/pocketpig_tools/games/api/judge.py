"""What a review needs of a kind of game. MicroPython can run this, and each kind's own."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any, Protocol

    from pocketpig.rules.match import Match
    from pocketpig_tools.games.api.judged import Picture
    from pocketpig_tools.games.api.verdict import Verdict
    from pocketpig_tools.records.wire import Record
    from pocketpig_tools.wording.commentary import Commentary

    class Solved(Protocol):
        """What takes a solver. On a PC that is the `Kind`, and the page has files of it."""

        def values_of(self, rules: Any) -> Any:
            """Nested lists of chances. Raises a Refusal if there are none."""

        def policy_of(self, rules: Any) -> Any:
            """The best strategy as JSON data, ready to be drawn; or None."""


class Judge:
    def __init__(self, commentary: type[Commentary], solved: Solved) -> None:
        self.commentary, self.solved = commentary, solved

    def read_rules(self, record: Record) -> Any:
        """The firmware's rules, from a logged start."""
        raise NotImplementedError

    def variant(self, rules: Any) -> Record:
        """What makes these rules a game of their own, with its own row in a review."""
        record: Record = rules.to_record()
        return record

    def judge(self, verdict: Verdict, match: Match, moves: Iterator[list[Record]]) -> None:
        """Fill in the verdict. Each of `moves` has been played in `match` by the time it comes."""
        raise NotImplementedError

    def thrown(self, match: Match, events: list[Record]) -> dict[str, list[int]]:
        """How each die fell in these events, as a place in the rules' `chance_outcomes`.

        They are sorted by the name of the dice, and each name is tested for fairness by itself.
        """
        raise NotImplementedError

    def why(self, match: Match) -> list[str]:
        """The chances behind a hint, for the player to move, a line at a time."""
        return []

    def draw(self, rules: Any, decisions: Sequence[Any]) -> Picture | None:
        """Some of the decisions that it counted for one person."""
        return None

"""The page's games, judged one at a time. A game is known by a handle that the page gives it."""

from __future__ import annotations

import json

from pocketpig.records.lines import to_json
from pocketpig_tools.games.api.verdict import Verdict
from pocketpig_tools.review.judging import verdict_on
from pocketpig_tools.review.review import Review
from pocketpig_tools.web.in_browser.texts import game_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

    from pocketpig_tools.games.api.judge import Judge
    from pocketpig_tools.records.merging import LoggedGame

# What the page keeps of a verdict for its next visit, besides the mistakes.
_KEPT = ("board", "id", "date", "kind", "variant", "rules_name", "name", "opponent", "score")
_KEPT_TOO = ("result", "winner", "flaw", "may_go_on", "note", "split", "optimal", "hints", "throws")
_KEPT_AS_TUPLES = ("seats", "labels", "head_starts")
_FIELDS = _KEPT + _KEPT_TOO + _KEPT_AS_TUPLES


class _Mistake:
    """As much of one as sums need."""

    def __init__(self, player: int, cost: float, habit: str) -> None:
        self.player, self.cost, self._habit = player, cost, habit

    def habit(self) -> str:
        return self._habit


class Shelf:
    def __init__(self, judges: Mapping[str, Judge], text_of: Callable[[int], str]) -> None:
        self._judges, self._text_of = judges, text_of
        self._verdicts: dict[int, Verdict] = {}
        self._handles: dict[int, int] = {}  # By number.
        self.review = Review([], judges, self._logged)

    def judge(self, handle: int) -> str:
        """Returns what `recall` takes."""
        verdict = verdict_on(game_in(self._text_of(handle)), self._judges)
        mistakes = [(each.player, each.cost, each.habit()) for each in verdict.mistakes]
        kept = to_json([mistakes] + [getattr(verdict, field) for field in _FIELDS])
        self.recall(handle, kept)
        return kept

    def recall(self, handle: int, kept: str) -> None:
        mistakes, *values = json.loads(kept)
        verdict: Any = Verdict()
        for field, value in zip(_FIELDS, values):
            setattr(verdict, field, tuple(value) if field in _KEPT_AS_TUPLES else value)
        verdict.mistakes = [_Mistake(*each) for each in mistakes]
        for seat in verdict.people:
            verdict.part(seat)  # Now, so that summing up is quick.
        self._verdicts[handle] = verdict

    def arrange(self, games: list[list[int]], owners: list[list[str]]) -> None:
        """Each game is its handle, its number and its place in `owners`, oldest first.

        Each of `owners` is the file that a game came from, and then the names in its seats.
        """
        whose = [(its[0], tuple(its[1:])) for its in owners]
        verdicts, self._handles = [], {}
        for handle, number, owner in games:
            verdict = self._verdicts[handle]
            verdict.number, (verdict.owner, verdict.names) = number, whose[owner]
            self._handles[number] = handle
            verdicts.append(verdict)
        self.review = Review(verdicts, self._judges, self._logged)

    def _logged(self, number: int) -> LoggedGame:
        return game_in(self._text_of(self._handles[number]))

"""High Roll has no decisions, so a review notes only the throws. MicroPython can run this."""

from __future__ import annotations

from pocketpig.games.high_roll.rules import Game, Rules
from pocketpig_tools.games.api.judge import Judge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pocketpig.rules.match import Match
    from pocketpig_tools.games.api.verdict import Verdict
    from pocketpig_tools.records.wire import Record


class HighRollJudge(Judge):
    def read_rules(self, record: Record) -> Rules:
        return Rules()

    def thrown(self, match: Match, events: list[Record]) -> dict[str, list[int]]:
        return {"the loaded die": [event["face"] - 1 for event in events if "face" in event]}

    def judge(self, verdict: Verdict, match: Match, moves: Iterator[list[Record]]) -> None:
        assert isinstance(match.game, Game)
        for _ in moves:
            verdict.score = "–".join(map(str, match.game.throws))
            verdict.end_step()

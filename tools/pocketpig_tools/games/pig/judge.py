"""Has a game of the Pig family measured. MicroPython can run this."""

from __future__ import annotations

from pocketpig.games.pig.limits import LONGEST_NAME
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.api.judge import Judge
from pocketpig_tools.games.pig.policy_picture import draw
from pocketpig_tools.games.race.advice import Advisor
from pocketpig_tools.games.race.description import race_of
from pocketpig_tools.games.race.judge import judge_duel, position_in
from pocketpig_tools.games.race.why import why

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from pocketpig.rules.match import Match
    from pocketpig_tools.games.api.judge import Solved
    from pocketpig_tools.games.api.judged import Picture
    from pocketpig_tools.games.api.verdict import Verdict
    from pocketpig_tools.games.race.judge import Decision
    from pocketpig_tools.records.wire import Record

_MOST_ADVISORS = 6


class PigJudge(Judge):
    def __init__(self, commentary: Any, solved: Solved) -> None:
        super().__init__(commentary, solved)
        self._rules_class = commentary.rules_class
        self._advisors: dict[tuple[int, ...], Advisor | str] = {}

    def read_rules(self, record: Record) -> Any:
        name = str(record.get("name", "?"))[:LONGEST_NAME]  # Only ever shown, so any text will do.
        return self._rules_class.from_record(record | {"name": name})

    def judge(self, verdict: Verdict, match: Match, moves: Iterator[list[Record]]) -> None:
        game: Any = match.game
        advisor = self._advisor(match)
        try:
            if isinstance(advisor, str):
                verdict.add_note(f"no decision is judged, because {advisor}")
                for _ in moves:
                    verdict.end_step()
            else:
                judge_duel(verdict, game, moves, advisor)
        finally:
            verdict.score = "–".join(map(str, game.scores))

    def thrown(self, match: Match, events: list[Record]) -> dict[str, list[int]]:
        sides, people = len(match.rules.chance_outcomes()), match.people()
        peoples: list[int] = []
        gadgets: list[int] = []
        for event in events:
            if "dice" in event:
                (peoples if event["player"] in people else gadgets).extend(event["dice"])
        return {
            f"{whose} {sides}-sided dice": [face - 1 for face in faces]
            for whose, faces in (("people's", peoples), ("the gadget's", gadgets))
        }

    def why(self, match: Match) -> list[str]:
        advisor = self._advisor(match)
        if isinstance(advisor, str):
            return []
        return [why(advisor, position_in(match.game, advisor.race))]

    def draw(self, rules: Any, decisions: Sequence[Decision]) -> Picture | None:
        """The picture stops at the goal."""
        shown = [made for made in decisions if max(made.other, made.me + made.in_hand) < rules.goal]
        bands = self.solved.policy_of(rules) if shown else None
        return draw(bands, shown) if bands else None

    def _advisor(self, match: Match) -> Advisor | str:
        """Or why there is none, which is as slow to find out."""
        if len(match.seats) > 2:
            return "there are no exact chances with more than two players"
        rules: Any = match.rules
        key = rules.strategy_key()
        if key not in self._advisors:
            if len(self._advisors) == _MOST_ADVISORS:
                self._advisors.clear()
            try:
                edges = self.solved.values_of(rules)
                self._advisors[key] = Advisor(race_of(rules), edges)
            except Refusal as refusal:
                self._advisors[key] = str(refusal)
        return self._advisors[key]

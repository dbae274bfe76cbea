"""Tells a game of the Pig family, and has it measured. MicroPython can run this."""

from __future__ import annotations

from pocketpig.games.pig.limits import LONGEST_NAME
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.api.judge import Judge
from pocketpig_tools.games.race.advice import Advisor
from pocketpig_tools.games.race.description import race_of
from pocketpig_tools.games.race.judge import judge_duel, position_in
from pocketpig_tools.games.race.why import why
from pocketpig_tools.wording.words import Narrator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from pocketpig.rules.match import Match
    from pocketpig_tools.games.api.verdict import Verdict
    from pocketpig_tools.records.wire import Record

_MOST_ADVISORS = 6


class PigJudge(Judge):
    def __init__(self, commentary: Any, values_of: Callable[[Any], Any]) -> None:
        super().__init__(commentary, values_of)
        self._rules_class = commentary.rules_class
        self._advisors: dict[tuple[int, ...], Advisor | str] = {}

    def read_rules(self, record: Record) -> Any:
        name = str(record.get("name", "?"))[:LONGEST_NAME]  # Only ever shown, so any text will do.
        return self._rules_class.from_record(record | {"name": name})

    def judge(
        self, verdict: Verdict, match: Match, moves: Iterator[list[Record]], detailed: bool
    ) -> None:
        game: Any = match.game
        advisor = self._advisor(match)
        told = self._told(verdict.story, match.start_event(), moves)
        try:
            if isinstance(advisor, str):
                verdict.add_note(f"no decision is judged, because {advisor}")
                list(told)
            else:
                judge_duel(verdict, game, told if detailed else moves, detailed, advisor)
        finally:
            verdict.score = "–".join(map(str, game.scores))

    def why(self, match: Match) -> str:
        advisor = self._advisor(match)
        return (
            "" if isinstance(advisor, str) else why(advisor, position_in(match.game, advisor.race))
        )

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
                edges = self.values_of(rules)
                self._advisors[key] = Advisor(race_of(rules), edges)
            except Refusal as refusal:
                self._advisors[key] = str(refusal)
        return self._advisors[key]

    def _told(
        self, story: list[str], start: Record, moves: Iterator[list[Record]]
    ) -> Iterator[list[Record]]:
        """Passes the moves on, and gives each turn a line. Its decisions can be told below that."""
        narrator = Narrator(lambda _: self.commentary)
        story.append(narrator.tell(start) or "")
        player, line = None, 0
        for events in moves:
            words = " ".join(filter(None, map(narrator.tell, events)))
            if events[0].get("player", -1) == player:
                story[line] += f" {words}"
            else:
                player, line = events[0].get("player"), len(story)
                story.append(words)
            yield events

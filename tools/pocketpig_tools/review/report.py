"""Reviews every game in a log."""

from collections.abc import Callable

from pocketpig_tools.catalogue.kinds import JUDGES
from pocketpig_tools.games.api.verdict import Verdict
from pocketpig_tools.records.logs import Log
from pocketpig_tools.review import own_record
from pocketpig_tools.review.fairness import RollCounts
from pocketpig_tools.review.judging import verdict_on
from pocketpig_tools.review.people import Summary
from pocketpig_tools.review.pictures import LatestDecisions


class Report(Summary):
    def __init__(
        self, log: Log, detailed: int | None, progress: Callable[[float], None] = lambda _: None
    ) -> None:
        """Game number `detailed` is told move by move."""
        rolls, self.latest = RollCounts(), LatestDecisions()
        games = log.in_time()
        verdicts: dict[int, Verdict] = {}
        # Games under one set of rules go together, because a solution is large.
        for place in sorted(range(len(games)), key=lambda at: str(games[at].rules)):
            logged = games[place]
            verdict = verdicts[place] = verdict_on(logged, JUDGES, place + 1 == detailed, rolls.add)
            self.latest.add(verdict, logged.rules)
            verdict.judged.clear()
            if logged.other_name:
                verdict.add_note(
                    f"it is also logged as {logged.other_name}'s, and counts only once"
                )
            progress(len(verdicts) / len(games))
        super().__init__([verdicts[place] for place in range(len(games))])
        self.damaged_lines, self.fairness = log.damaged_lines, rolls.findings()
        self.own_record = own_record.rows_of(log.own_records)

    def damage(self) -> str:
        lines = self.damaged_lines
        listed = ", ".join(map(str, lines[:10])) + (" and more" if len(lines) > 10 else "")
        return f"Torn or corrupt lines, left out: {len(lines)} (line {listed})." if lines else ""

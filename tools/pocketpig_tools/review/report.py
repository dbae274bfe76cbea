"""The review of every game in a log."""

from collections.abc import Callable

from pocketpig_tools.catalogue.kinds import JUDGES
from pocketpig_tools.games.api.verdict import Verdict
from pocketpig_tools.records.logs import Log
from pocketpig_tools.records.wire import Record
from pocketpig_tools.review import own_record
from pocketpig_tools.review.judging import verdict_on
from pocketpig_tools.review.review import Review, table

LINES_LISTED = 10


class Report(Review):
    def __init__(self, log: Log, progress: Callable[[float], None] = lambda _: None) -> None:
        games = log.in_time()
        verdicts: dict[int, Verdict] = {}
        # Games under one set of rules go together, because a solution is large.
        for place in sorted(range(len(games)), key=lambda at: str(games[at].rules)):
            logged = games[place]
            verdict = verdicts[place] = verdict_on(logged, JUDGES)
            verdict.number = place + 1
            verdict.judged.clear()
            if name := logged.other_name:
                verdict.add_note(f"it is also logged as {name}'s, and counts only once")
            progress(len(verdicts) / len(games))
        in_order = [verdicts[place] for place in range(len(games))]
        super().__init__(in_order, JUDGES, lambda number: games[number - 1])
        self.damaged_lines, self._own_records = log.damaged_lines, log.own_records

    def overview(self) -> Record:
        rows = own_record.rows_of(self._own_records)
        tallies = table(("Gadget", "Game", "Opponent"), ("Won", "Lost", "Drawn"), rows)
        return super().overview() | {"own_record": tallies}

    def flagged(self) -> list[str]:
        lines = self.damaged_lines
        listed = ", ".join(map(str, lines[:LINES_LISTED])) + " and more" * (
            len(lines) > LINES_LISTED
        )
        damage = f"Torn or corrupt lines, left out: {len(lines)} (line {listed})."
        return super().flagged() + [damage] * bool(lines)

"""High Roll, as the PC's shared code asks about it."""

from pocketpig.rules.match import Match
from pocketpig_tools.games.api.kind import Kind, Thrown
from pocketpig_tools.games.high_roll.commentary import HighRollCommentary
from pocketpig_tools.games.high_roll.judge import HighRollJudge
from pocketpig_tools.records.wire import Record


class HighRoll(Kind):
    name = "high-roll"
    commentary = HighRollCommentary
    judge = HighRollJudge

    def thrown(self, match: Match, event: Record) -> Thrown | None:
        return Thrown("the loaded die", [event["face"] - 1]) if "face" in event else None


KIND = HighRoll()

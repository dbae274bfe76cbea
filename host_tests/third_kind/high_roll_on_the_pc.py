from high_roll_commentary import HighRollCommentary
from pocketpig.games.high_roll.rules import Rules

from pocketpig_tools.games.api.judge import Judge
from pocketpig_tools.games.api.kind import Kind, Thrown


class HighRollJudge(Judge):
    def read_rules(self, record):
        return Rules()

    def judge(self, verdict, match, moves, detailed):
        for _ in moves:
            verdict.score = "–".join(map(str, match.game.throws))


class HighRoll(Kind):
    name = "high-roll"
    commentary = HighRollCommentary
    judge = HighRollJudge

    def thrown(self, match, event):
        return Thrown("the loaded die", [event["face"] - 1]) if "face" in event else None


KIND = HighRoll()

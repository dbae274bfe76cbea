"""High Roll, as the PC's shared code asks about it."""

from pocketpig_tools.games.api.kind import Kind
from pocketpig_tools.games.high_roll.commentary import HighRollCommentary
from pocketpig_tools.games.high_roll.judge import HighRollJudge


class HighRoll(Kind):
    name = "high-roll"
    commentary = HighRollCommentary
    judge = HighRollJudge


KIND = HighRoll()

"""Nudge Pig: a bust can be tipped over."""

from pocketpig.games import BuiltInGame, Kind
from pocketpig.games.pig import SNOUT

_PUSHED_DIE = b"Y...WcccW .Y..ccccc ..Y.ccWcc .Y..ccccc Y...WcccW"

KIND = Kind(
    number=3,
    name="nudge-pig",
    label="NUDGE PIG",
    rules="pocketpig.games.nudge_pig.rules",
    play="pocketpig.games.nudge_pig.play",
    shortens=True,
    games=(BuiltInGame("nudge-pig", "NUDGE PIG", (SNOUT, _PUSHED_DIE)),),
)

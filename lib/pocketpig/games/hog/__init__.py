"""Hog: one throw, of as many dice as you dare."""

from pocketpig.games import BuiltInGame, Kind
from pocketpig.games.pig import SNOUT

_HANDFUL = b"WW.WW.WW WW.WW.WW ........ WW.WW.WW WW.WW.WW"

KIND = Kind(
    number=2,
    name="hog",
    label="HOG",
    rules="pocketpig.games.hog.rules",
    play="pocketpig.games.hog.play",
    shortens=True,
    games=(BuiltInGame("hog", "HOG", (SNOUT, _HANDFUL)),),
)

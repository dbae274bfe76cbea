"""Boolean dice: nudge your count onto an open number."""

from pocketpig.games import BuiltInGame, Kind

_DOT_AND_BLANK = (b"ccccc cWWWc cWWWc cWWWc ccccc", b"ooooo ooooo ooooo ooooo ooooo")

KIND = Kind(
    number=1,
    name="boolean",
    label="BOOLEAN",
    rules="pocketpig.games.boolean.rules",
    play="pocketpig.games.boolean.play",
    games=(BuiltInGame("boolean", "BOOLEAN DICE", _DOT_AND_BLANK),),
)

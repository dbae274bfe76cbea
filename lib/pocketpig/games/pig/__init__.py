"""Pig: roll on, or hold."""

from pocketpig.games import BuiltInGame, Kind

SNOUT = b"P...P PPPPP P.P.P PpppP .ppp."

KIND = Kind(
    number=0,
    name="pig",
    label="PIG",
    rules="pocketpig.games.pig.rules",
    play="pocketpig.games.pig.play",
    shortens=True,
    games=(
        BuiltInGame("pig", "PIG", (SNOUT, b"WcccW ccccc ccWcc ccccc WcccW")),
        BuiltInGame(
            "two-dice", "TWO-DICE PIG", (SNOUT, b"Wcc.... ccc.... ccW.WcW ....cWc ....WcW")
        ),
        BuiltInGame(
            "big-pig",
            "BIG PIG",
            (b"PP...PP PPPPPPP PP.P.PP PpppppP .ppppp.", b"... Y.Y .Y. Y.Y ..."),
        ),
        BuiltInGame("piglet", "PIGLET", (b"... ... P.P PPP .p.", b".YYY. YYYYY YYYYY YYYYY .YYY.")),
    ),
)

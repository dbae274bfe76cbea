"""High Roll: each player throws one loaded die, and the highest wins."""

from pocketpig.games import BuiltInGame, Kind

KIND = Kind(
    number=4,
    name="high-roll",
    label="HIGH",
    rules="pocketpig.games.high_roll.rules",
    play="pocketpig.games.high_roll.play",
    games=(BuiltInGame("high-roll", "HIGH ROLL", icon=()),),
)

"""Dice as people name them on the command line."""

from collections.abc import Iterable, Sequence

from pocketpig.games.boolean.cubes import NAMES
from pocketpig_tools.errors import Refusal


def parse_dice(names: Sequence[str], wanted: int) -> tuple[int, ...]:
    listing = f"the dice are {', '.join(NAMES)}"
    dice: list[int] = []
    for name in names:
        if name.strip().lower() not in NAMES:
            raise Refusal(f"there is no die called {name!r}; {listing}")
        die = NAMES.index(name.strip().lower())
        if die in dice:
            raise Refusal(f"die {NAMES[die]} is named twice; {listing}")
        dice.append(die)
    if len(dice) != wanted:
        raise Refusal(f"name {wanted} dice, not {len(dice)}; {listing}")
    return tuple(sorted(dice))


def spell(dice: Iterable[int]) -> str:
    return " ".join(NAMES[die] for die in dice)


def the_rest(dice: Sequence[int]) -> tuple[int, ...]:
    return tuple(die for die in range(len(NAMES)) if die not in dice)

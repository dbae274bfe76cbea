"""What a player can do with their nudges in one turn of Boolean dice."""

from __future__ import annotations

from collections import namedtuple

from pocketpig.games.boolean.cubes import BOTTOM, TOP, count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.games.boolean.cubes import Cube

# The nudges spent, the count that it ends on, and the range of counts that it passes through.
Plan = namedtuple("Plan", ("cost", "final", "lowest", "highest"))

# Turning `side` of `die` up, `cost` times over, changes what the die shows.
Flip = namedtuple("Flip", ("cost", "die", "side"))


def flips(cubes: list[Cube], top: int) -> list[Flip]:
    """The cheapest first, for each die that shows `top` and can show the other."""
    found = []
    for die, cube in enumerate(cubes):
        if cube[TOP] == top and 1 - top in cube:
            face = cube.index(1 - top)
            found.append(Flip(2, die, 0) if face == BOTTOM else Flip(1, die, face - 1))
    return sorted(found)


def plans(cubes: list[Cube], nudges: int) -> dict[Plan, tuple[int, ...]]:
    """Every plan worth having, each with its nudges as die, side, die, side...

    Three nudges allow one change of direction at most: go out, then come back.
    """
    start = count(cubes)
    found: dict[Plan, tuple[int, ...]] = {Plan(0, start, start, start): ()}

    def note(moves: tuple[int, ...], furthest: int, final: int) -> bool:
        """Returns whether the moves can be afforded."""
        cost, path = len(moves) // 2, (start, furthest, final)
        if cost <= nudges:
            found[Plan(cost, final, min(path), max(path))] = moves
        return cost <= nudges

    raising, lowering = flips(cubes, 0), flips(cubes, 1)
    for direction, outward, inward in ((1, raising, lowering), (-1, lowering, raising)):
        going_out: tuple[int, ...] = ()
        furthest = start
        undoing: list[Flip] = []
        for flip in outward:
            going_out += _moves_of(flip)
            furthest += direction
            if not note(going_out, furthest, furthest):
                break
            undoing.append(Flip(1, flip.die, (flip.side + 2) % 4))
            moves, final = going_out, furthest
            for flip_back in undoing + inward:
                moves += _moves_of(flip_back)
                final -= direction
                if not note(moves, furthest, final):
                    break
    return found


def greedy(options: Sequence[Plan], open_numbers: int) -> Plan:
    """Of sorted plans, the cheapest that ends on an open number, or else doing nothing."""
    for plan in options:
        if open_numbers >> Plan(*plan).final & 1:
            return plan
    return options[0]


def _moves_of(flip: Flip) -> tuple[int, ...]:
    moves: tuple[int, ...] = (flip.die, flip.side) * flip.cost
    return moves

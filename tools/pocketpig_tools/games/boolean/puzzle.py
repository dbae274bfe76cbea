"""The checkerboard puzzle: eight dice as a 2x2x2 block with a checkerboard on every face."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from pocketpig.games.boolean.cubes import DICE, ORIENTATIONS, SIDES, oriented

FACES = ("top", *SIDES, "bottom")
TOP, NORTH, EAST, SOUTH, WEST, BOTTOM = range(6)

Corner = tuple[int, int, int]
"""The three faces of the block that meet there."""

CORNERS: list[Corner] = list(product((TOP, BOTTOM), (NORTH, SOUTH), (WEST, EAST)))


class Placing(NamedTuple):
    die: int
    cube: list[int]


Block = dict[Corner, Placing]


def find_block(dice: Sequence[int], *, across_edges: bool = False) -> Block | None:
    """With `across_edges`, squares that meet at an edge of the block must match too."""
    for phases in product((0, 1), repeat=6):
        if not across_edges or len(set(phases)) == 1:
            wanted = [
                tuple(phases[face] ^ _parity(corner) for face in corner) for corner in CORNERS
            ]
            if (placings := next(_placings(wanted, frozenset(dice)), None)) is not None:
                return dict(zip(CORNERS, placings, strict=True))
    return None


def corner_name(corner: Corner) -> str:
    return f"{FACES[corner[0]]} {FACES[corner[1]]}-{FACES[corner[2]]}"


def _parity(corner: Corner) -> int:
    """Corners that share an edge of the block differ in this."""
    return ((corner[0] == TOP) + (corner[1] == NORTH) + (corner[2] == WEST)) % 2


def _placings(wanted: list[tuple[int, ...]], dice: frozenset[int]) -> Iterator[list[Placing]]:
    if not dice:
        yield []
        return
    at = len(CORNERS) - len(dice)
    for die in sorted(dice):
        if cube := _turned_to_show(die, CORNERS[at], wanted[at]):
            for rest in _placings(wanted, dice - {die}):
                yield [Placing(die, cube), *rest]


@cache
def _turned_to_show(die: int, corner: Corner, colours: tuple[int, ...]) -> list[int] | None:
    cubes = (oriented(DICE[die], orientation) for orientation in range(ORIENTATIONS))
    return next((cube for cube in cubes if tuple(cube[face] for face in corner) == colours), None)

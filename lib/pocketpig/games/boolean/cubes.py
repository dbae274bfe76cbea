"""Wei-Hwa Huang's ten Boolean dice, as cubes that can be turned."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    # The faces top, north, east, south, west and bottom: 1 for a dot, 0 for a blank.
    Cube = list[int]

TOP = 0
BOTTOM = 5
SIDES = ("north", "east", "south", "west")

NAMES = ("0", "1", "2a", "2o", "3c", "3s", "4a", "4o", "5", "6")
DICE = (
    [0, 0, 0, 0, 0, 0],
    [1, 0, 0, 0, 0, 0],
    [1, 1, 0, 0, 0, 0],
    [1, 0, 0, 0, 0, 1],
    [1, 1, 1, 0, 0, 0],
    [1, 1, 0, 0, 0, 1],
    [0, 0, 1, 1, 1, 1],
    [0, 1, 1, 1, 1, 0],
    [0, 1, 1, 1, 1, 1],
    [1, 1, 1, 1, 1, 1],
)

ORIENTATIONS = 24


def tipped(cube: Cube, side: int) -> Cube:
    """The cube after the quarter turn that brings `side` (0 to 3) up."""
    near, far = 1 + side, 1 + (side + 2) % 4
    turned = cube[:]
    turned[TOP], turned[far] = cube[near], cube[TOP]
    turned[BOTTOM], turned[near] = cube[far], cube[BOTTOM]
    return turned


def oriented(cube: Cube, orientation: int) -> Cube:
    """Face `orientation // 4` is brought up, then the cube is spun `orientation % 4` times."""
    face, spin = orientation // 4, orientation % 4
    if face == BOTTOM:
        cube = tipped(tipped(cube, 0), 0)
    elif face != TOP:
        cube = tipped(cube, face - 1)
    return cube[:1] + cube[1 + spin : 5] + cube[1 : 1 + spin] + cube[5:]


def count(cubes: list[Cube]) -> int:
    dots = 0
    for cube in cubes:
        dots += cube[TOP]
    return dots

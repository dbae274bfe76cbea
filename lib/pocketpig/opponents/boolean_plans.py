"""What a player can do with their nudges in one turn of Boolean dice."""

from __future__ import annotations

from pocketpig.rules.cubes import BOTTOM, TOP, count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.rules.cubes import Cube

    # Nudges spent, final count, and the lowest and highest count passed through.
    Plan = tuple[int, int, int, int]


def flips(cubes: list[Cube], top: int) -> list[tuple[int, ...]]:
    """For each die that shows `top` and can show the other: (nudges needed, die, side to raise)."""
    found: list[tuple[int, ...]] = []
    for die, cube in enumerate(cubes):
        if cube[TOP] == top and 1 - top in cube:
            face = cube.index(1 - top)
            found.append((2, die, 0) if face == BOTTOM else (1, die, face - 1))
    return sorted(found)


def plans(cubes: list[Cube], nudges: int) -> dict[Plan, tuple[int, ...]]:
    """Every plan worth having, each with its nudges as die, side, die, side...

    Three nudges allow one change of direction at most: go out, then come back.
    """
    start = count(cubes)
    found: dict[Plan, tuple[int, ...]] = {(0, start, start, start): ()}
    raising, lowering = flips(cubes, 0), flips(cubes, 1)
    for step, outward, inward in ((1, raising, lowering), (-1, lowering, raising)):
        out: tuple[int, ...] = ()
        furthest = start
        undo: list[tuple[int, ...]] = []
        for cost, die, side in outward:
            out += (die, side) * cost
            if len(out) > 2 * nudges:
                break
            furthest += step
            undo.append((1, die, (side + 2) % 4))
            moves, final = out, furthest
            for back in undo + inward + [(nudges + 1, 0, 0)]:
                path = (start, furthest, final)
                found[len(moves) // 2, final, min(path), max(path)] = moves
                moves += back[1:] * back[0]
                final -= step
                if len(moves) > 2 * nudges:
                    break
    return found


def greedy(options: list[Plan], open_numbers: int) -> Plan:
    """Of sorted plans, the cheapest that ends on an open number, or else doing nothing."""
    for plan in options:
        if open_numbers >> plan[1] & 1:
            return plan
    return options[0]

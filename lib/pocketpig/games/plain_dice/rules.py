"""A handful of dice for any board game, some of which may be kept back from a roll."""

from __future__ import annotations

from pocketpig.games.boolean.cubes import DICE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

COIN, UR, BOOLEAN = "COIN", "UR", "BOOL"
KINDS = (COIN, UR, "D4", "D6", "D8", "D10", "D12", "D20", "D100", BOOLEAN)  # Stored by place.
MOST_DICE = 5
REMEMBERED_ROLLS = 6


class Handful:
    def __init__(self, kind: str, count: int, random_below: Callable[[int], int]) -> None:
        self.kind = kind
        self._random_below = random_below
        self._dice = self._pick(count)
        self.kept = [False] * count
        self.rolls: list[list[int]] = []  # The newest first.

    def roll(self) -> None:
        values = [
            self.rolls[0][die] if self.kept[die] else faces[self._random_below(len(faces))]
            for die, faces in enumerate(self._dice)
        ]
        self.rolls = [values] + self.rolls[: REMEMBERED_ROLLS - 1]

    def snapshot(self) -> list[list[int]]:
        picks = [DICE.index(list(die)) for die in self._dice] if self.kind == BOOLEAN else []
        return [picks, [int(kept) for kept in self.kept]] + self.rolls

    def restore(self, snapshot: list[list[int]]) -> None:
        picks, kept, *self.rolls = snapshot
        self.kept = [bool(each) for each in kept]
        if picks:
            self._dice = [DICE[pick] for pick in picks]

    def _pick(self, count: int) -> list[Sequence[int]]:
        if self.kind == BOOLEAN:
            bag = list(DICE)
            return [bag.pop(self._random_below(len(bag))) for _ in range(count)]
        if self.kind in (COIN, UR):
            return [(0, 1) if self.kind == COIN else (0, 0, 1, 1)] * count
        return [range(1, int(self.kind[1:]) + 1)] * count

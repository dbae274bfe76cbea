"""What a game of Pig's family is played with, and what each roll scores.

`game.py` plays by this, `limits.py` says what it may hold, and `rules.py` joins them up.
"""

from __future__ import annotations

from micropython import const

from pocketpig.rules import ABANDON_NUMBER, HINT_NUMBER, HOLD_NUMBER, IllegalMove
from pocketpig.rules.chance import Outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.games.pig.endings import Ending
    from pocketpig.rules import Move

BUST = const(0)
WIPE = const(-1000)  # Any other number below 0 is a penalty of so many points.

HOLD = (HOLD_NUMBER,)
HINT = (HINT_NUMBER,)

FINISHES = ("first", "last-turn", "even-turns", "exact")
SCALE_OF_ROUNDS = 100  # A game of rounds has no goal. Head starts and FAIR's limit go by this.

_RESERVED_NUMBERS = HOLD_NUMBER + 1 - ABANDON_NUMBER


def number_of(face: int) -> int:
    """A roll has a number for each die: the place of its face, stepping over the other moves'."""
    return face if face < ABANDON_NUMBER else face + _RESERVED_NUMBERS


def face_of(number: int) -> int:
    if ABANDON_NUMBER <= number <= HOLD_NUMBER:
        raise IllegalMove("these dice cannot roll that")
    return number if number < ABANDON_NUMBER else number - _RESERVED_NUMBERS


class Scoring:
    """`faces` gives each face's points, or BUST, WIPE or a penalty, and so does `double_bust`.

    `pairs`, in place of `faces`, gives the points for each face of one die with each of the other.
    """

    def __init__(
        self,
        name: str,
        faces: Sequence[int],
        goal: int = SCALE_OF_ROUNDS,
        dice: int = 1,
        double_bust: int = BUST,
        doubles: int = 1,
        head_start: int = 0,
        weights: Sequence[int] = (),
        labels: Sequence[str] = (),
        pairs: Sequence[Sequence[int]] = (),
        finish: str = FINISHES[0],
        most_rolls: int = 0,
        rounds: int = 0,
    ) -> None:
        self.name = name
        self.faces = tuple(faces)
        self.goal = goal
        self.dice = dice
        self.double_bust = double_bust
        self.doubles = doubles
        self.head_start = head_start
        self.weights = tuple(weights)
        self.labels = tuple(labels)
        self.pairs = tuple([tuple(row) for row in pairs])
        self.sides = len(pairs or faces)
        self.finish, self.most_rolls, self.rounds = finish, most_rolls, rounds

    def setbacks(self) -> set[int]:
        """WIPE and the penalties, as far as these rules have them."""
        return {each for each in sum(self.pairs, self.faces) + (self.double_bust,) if each < BUST}

    @property
    def has_wipes(self) -> bool:
        return WIPE in self.setbacks()

    def gains(self) -> set[int]:
        """Each outcome that a roll can have."""
        others = [(face,) for face in range(self.sides)] if self.dice == 2 else [()]
        return {self.outcome((face,) + other) for face in range(self.sides) for other in others}

    def ending(self) -> Ending | None:
        if self.finish == FINISHES[0] and not self.rounds:
            return None
        from pocketpig.games.pig.endings import Ending

        return Ending(self)

    def chance_outcomes(self) -> list[Outcome]:
        weights = self.weights or (1,) * self.sides
        return [Outcome(number_of(face), weight) for face, weight in enumerate(weights)]

    def faces_in(self, move: Move) -> Move:
        """The place of each die's face, from 0."""
        roll = tuple([face_of(number) for number in move])
        if not roll or min(roll) < 0 or max(roll) >= self.sides:
            raise IllegalMove("these dice cannot roll that")
        return roll

    def outcome(self, roll: Move) -> int:
        """The points that these faces add, or BUST, WIPE or a penalty."""
        if self.pairs:
            return self.pairs[roll[0]][roll[1]]
        first = self.faces[roll[0]]
        if self.dice == 1:
            return first
        second = self.faces[roll[1]]
        if first and second:
            return (first + second) * (self.doubles if first == second else 1)
        return BUST if first or second else self.double_bust

    def is_bust(self, face: int) -> bool:
        """Whether this face is one that scores nothing. With `pairs`, only a pair can be."""
        return not self.pairs and self.faces[face] <= BUST

    def pips(self, face: int) -> int:
        """The number on a face: its points, or for a bust its place, if no other face has that."""
        if self.pairs:
            return face + 1
        return max(0, self.faces[face]) or (0 if face + 1 in self.faces else face + 1)

    def face_text(self, face: int) -> str:
        """What to call a face: its label, or else its number."""
        if self.labels:
            return self.labels[face]
        return str(self.pips(face) or ("a wipe" if self.faces[face] == WIPE else "a bust"))

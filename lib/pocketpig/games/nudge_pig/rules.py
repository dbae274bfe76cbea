"""Nudge Pig: Pig in which a few busts in a game can be tipped over to a scoring side."""

from __future__ import annotations

from micropython import const

from pocketpig.games.pig import game as pig_game
from pocketpig.games.pig import rules as pig
from pocketpig.games.pig.limits import Limit
from pocketpig.games.pig.scoring import HINT, HOLD
from pocketpig.rules import IllegalMove
from pocketpig.rules.chance import Choice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from pocketpig.rules import Event, Move

MOST_NUDGES = 3
HIGHEST_GOALS = {1: 150, 2: 120, 3: 100}  # By nudges, each of which multiplies the work of solving.
SIDES = const(6)

NUDGE = (SIDES,)  # The first number that is no face.
ACCEPT = HOLD


class Rules(pig.Variant):
    kind, key = "nudge-pig", "nudges"

    @property
    def nudges(self) -> int:
        return self.number

    def limits(self) -> Iterator[Limit]:
        yield Limit(self.key, [self.nudges], 1, MOST_NUDGES, "")
        yield Limit("sides", [self.sides], SIDES, SIDES, self.key)
        yield from self.limits_with(HIGHEST_GOALS[self.nudges], f"nudges = {self.nudges}")

    def nudged(self, face: int) -> int | None:
        """The best side of a bust, a quarter turn away. None if there is nothing to gain."""
        sides = [side for side in range(SIDES) if side not in (face, SIDES - 1 - face)]
        best = max(sides, key=lambda side: self.faces[side])
        return best if self.is_bust(face) and not self.is_bust(best) else None

    def nudge_points(self) -> list[int]:
        """Each number of points that a nudge can bring, lowest first."""
        sides = [self.nudged(face) for face in range(SIDES)]
        return sorted({self.faces[side] for side in sides if side is not None})

    def new_game(self, first: int, head_starts: Sequence[int] = (0, 0)) -> Game:
        return Game(self, first, head_starts)


class Game(pig_game.Game):
    """A bust that can be nudged waits, as `last_roll`, for NUDGE or ACCEPT."""

    events = pig_game.Game.events + ("nudge", "accept")
    rules: Rules

    def __init__(self, rules: Rules, first: int, head_starts: Sequence[int] = (0, 0)) -> None:
        super().__init__(rules, first, head_starts)
        self.nudges = [rules.nudges] * len(head_starts)

    def on_offer(self) -> int | None:
        """The face that a nudge would bring up, while the die waits."""
        return self.rules.nudged(self.last_roll[0]) if self.last_roll else None

    def nudges_in_play(self) -> tuple[int, int]:
        """(own nudges, the leading rival's) for the player to move."""
        rivals = list(zip(self.scores, self.nudges))
        _, own = rivals.pop(self.player)
        _, theirs = max(rivals)
        return own, theirs

    def legal_moves(self) -> list[Choice]:
        if self.on_offer() is None:
            return super().legal_moves()
        return [Choice(NUDGE, 0), Choice(ACCEPT, 0), Choice(HINT, 0)]

    def apply(self, move: Move) -> list[Event]:
        face, player = self.on_offer(), self.player
        if face is None or move == HINT or self.over:
            return super().apply(move)
        if move == ACCEPT:
            self._end_turn()
            return [{"event": "accept", "player": player}]
        if move != NUDGE:
            raise IllegalMove("the bust must be nudged or accepted")
        self.nudges[player] -= 1
        self.last_roll = (face,)
        left = self.nudges[player]
        event = {"event": "nudge", "player": player, "face": face + 1, "nudges_left": left}
        return self._gain(self.rules.faces[face], event)

    def move_behind(self, event: Event) -> Move:
        if event["event"] in ("nudge", "accept"):
            return NUDGE if event["event"] == "nudge" else ACCEPT
        return super().move_behind(event)

    def snapshot(self) -> tuple[int, ...]:
        return tuple(self.nudges) + super().snapshot()

    def could_be_at(self, snapshot: Sequence[int]) -> bool:
        nudges, rest = snapshot[: len(self.nudges)], snapshot[len(self.nudges) :]
        _, _, player, _, _, last_roll = self._parts_of(rest)
        return (
            super().could_be_at(rest)
            and max(nudges) <= self.rules.nudges
            and all(face < SIDES for face in last_roll)
            and (nudges[player] > 0 or not any(self.rules.is_bust(face) for face in last_roll))
        )

    def restore(self, snapshot: Sequence[int]) -> None:
        super().restore(snapshot[len(self.nudges) :])
        self.nudges = list(snapshot[: len(self.nudges)])

    def _roll(self, roll: Move) -> list[Event]:
        if not self.nudges[self.player] or self.rules.nudged(roll[0]) is None:
            return super()._roll(roll)
        self.last_roll = roll
        return [
            {
                "event": "roll",
                "player": self.player,
                "dice": [roll[0] + 1],
                "result": "waiting",
                "turn_total": self.turn_total,
            }
        ]

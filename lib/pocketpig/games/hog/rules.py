"""Hog: a turn is one throw of as many dice as you dare, and any bust scores nothing."""

from __future__ import annotations

from pocketpig.games.pig import game as pig_game
from pocketpig.games.pig import rules as pig
from pocketpig.games.pig.limits import Limit
from pocketpig.games.pig.scoring import BUST, HINT
from pocketpig.rules import IllegalMove
from pocketpig.rules.chance import Choice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from pocketpig.rules import Event, Move

MOST_DICE = 10


class Rules(pig.Variant):
    kind, key = "hog", "most_dice"

    @property
    def most_dice(self) -> int:
        return self.number

    def limits(self) -> Iterator[Limit]:
        yield Limit(self.key, [self.most_dice], 2, MOST_DICE, "")
        yield from self.limits_with()

    def outcome(self, roll: Move) -> int:
        points = [self.faces[face] for face in roll]
        return sum(points) if all(points) else BUST

    def plain_dice(self) -> tuple[int, int]:
        """How many dice the medium and the easy opponent throw: 5 and 2 in Hog.

        The medium one throws for the most points on average, whatever the scores.
        """
        weights = self.weights or (1,) * self.sides
        busting = sum([weight for face, weight in enumerate(weights) if self.is_bust(face)])
        medium = max(2, min(self.most_dice, (sum(weights) - 1) // busting))
        return medium, medium // 2

    def weaker_opponents(self) -> tuple[str, ...]:
        return tuple([f"dice-{count}" for count in self.plain_dice()])

    def new_game(self, first: int, head_starts: Sequence[int] = (0, 0)) -> Game:
        return Game(self, first, head_starts)

    def to_record(self) -> dict[str, Any]:
        record = super().to_record()
        for key in ("dice", "double_bust", "doubles"):
            del record[key]
        return record


class Game(pig_game.Game):
    """A move is a throw, with a number for each die. Nothing is ever in hand."""

    events = ("roll", "hint")
    rules: Rules

    def throwing(self, count: int) -> Choice:
        return Choice((), count)

    def legal_moves(self) -> list[Choice]:
        throws = [self.throwing(count) for count in range(1, self.rules.most_dice + 1)]
        return throws + [Choice(HINT, 0)]

    def apply(self, move: Move) -> list[Event]:
        if self.over or move == HINT:
            return super().apply(move)
        if len(move) > self.rules.most_dice:
            raise IllegalMove("that is too many dice")
        return self._roll(self.rules.faces_in(move))

    def _roll(self, roll: Move) -> list[Event]:
        player, points = self.player, self.rules.outcome(roll)
        self.scores[player] += points
        event: Event = {
            "event": "roll",
            "player": player,
            "dice": [face + 1 for face in roll],
            "result": "points" if points else "bust",
            "banked": points,
            "scores": self.scores[:],
        }
        if self.scores[player] < self.rules.goal:
            self._end_turn()
            return [event]
        return [event, self._end(player)]

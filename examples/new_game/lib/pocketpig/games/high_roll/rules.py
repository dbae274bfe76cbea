"""The rules of High Roll, with all that `rules/interfaces.py` asks of a kind."""

from __future__ import annotations

from pocketpig.rules import IllegalMove
from pocketpig.rules.chance import Choice, Outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pocketpig.rules import Event, Move

THROWING = Choice(move=(), dice=1)


class Rules:
    kind = "high-roll"
    name = "High Roll"
    players = (2, 3)
    has_head_starts = False

    def chance_outcomes(self) -> list[Outcome]:
        return [Outcome(1, weight=3), Outcome(2, weight=2), Outcome(3, weight=1)]

    def is_within_limits(self) -> bool:
        return True

    def weaker_opponents(self) -> tuple[str, ...]:
        return ("lucky", "hopeful")

    def new_game(self, first: int, head_starts: Sequence[int] = (0, 0)) -> Game:
        return Game(first, len(head_starts))

    def to_numbers(self) -> tuple[int, ...]:
        return ()

    @staticmethod
    def from_numbers(numbers: Sequence[int]) -> Rules:
        return Rules()

    def to_record(self) -> dict[str, Any]:
        return {"name": self.name}


class Game:
    events = ("throw",)
    can_snapshot = True

    def __init__(self, first: int, players: int) -> None:
        self.player, self.throws = first, [0] * players
        self.over = False
        self.winner: int | None = None

    def legal_moves(self) -> list[Choice]:
        return [THROWING]

    def apply(self, move: Move) -> list[Event]:
        if self.over or move not in ((1,), (2,), (3,)):
            raise IllegalMove("that is no throw")
        events: list[Event] = [{"event": "throw", "player": self.player, "face": move[0]}]
        self.throws[self.player] = move[0]
        self.player = (self.player + 1) % len(self.throws)
        if all(self.throws):
            best = max(self.throws)
            self.over = True
            self.winner = self.throws.index(best) if self.throws.count(best) == 1 else None
            events.append({"event": "end", "winner": self.winner})
        return events

    def move_behind(self, event: Event) -> Move:
        return (event["face"],)

    def snapshot(self) -> tuple[int, ...]:
        return (self.player,) + tuple(self.throws)

    def could_be_at(self, snapshot: Sequence[int]) -> bool:
        return len(snapshot) == 1 + len(self.throws) and snapshot[0] < len(self.throws)

    def restore(self, snapshot: Sequence[int]) -> None:
        self.player, *self.throws = snapshot

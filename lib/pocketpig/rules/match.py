"""A game of any kind, with who plays it and a count of its events."""

from __future__ import annotations

from pocketpig.rules import IllegalMove, boolean, pig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.rules import Event, Move

    AnyRules = pig.Rules | boolean.Rules

ABANDON = (18,)

KINDS = ("pig", "boolean")


def opponent_names(rules: AnyRules) -> tuple[str, ...]:
    """What a log calls each opponent, by level."""
    return ("human", "optimal") + rules.weaker_opponents()


class Match:
    def __init__(self, rules: AnyRules, level: int, first: int) -> None:
        self.rules = rules
        self.level = level
        self.first = first
        self.game = rules.new_game(first)
        self.events = 1  # The start is event 0.
        self.abandoned = False

    def start_event(self) -> Event:
        return {
            "event": "start",
            "kind": self.rules.kind,
            "rules": self.rules.to_record(),
            "opponent": opponent_names(self.rules)[self.level],
            "first": self.first,
        }

    def apply(self, move: Move) -> list[Event]:
        if move != ABANDON:
            events = self.game.apply(move)
        elif self.game.over:
            raise IllegalMove("the game is over")
        else:
            self.game.over = self.abandoned = True
            events = [{"event": "end", "winner": None, "by": "abandoned"}]
        self.events += len(events)
        return events

    def checkpoint(self) -> tuple[int, ...]:
        return (self.events,) + self.game.snapshot()

    def restore(self, checkpoint: Sequence[int]) -> None:
        self.events = checkpoint[0]
        self.game.restore(checkpoint[1:])

    def to_numbers(self) -> tuple[int, ...]:
        return (KINDS.index(self.rules.kind), self.level, self.first) + self.rules.to_numbers()

    @staticmethod
    def from_numbers(numbers: Sequence[int]) -> Match:
        read = pig.Rules.from_numbers if KINDS[numbers[0]] == "pig" else boolean.Rules.from_numbers
        return Match(read(numbers[3:]), numbers[1], numbers[2])

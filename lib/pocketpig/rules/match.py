"""A game of any kind, with who sits at it and a count of its events."""

from __future__ import annotations

from micropython import const

from pocketpig.games import registry
from pocketpig.rules import ABANDON_NUMBER, EASY, HUMAN, MEDIUM, OPTIMAL, IllegalMove, Seat, against

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.rules import Event, Move
    from pocketpig.rules.interfaces import AnyRules

ABANDON = (ABANDON_NUMBER,)
ABANDONED: Event = {"event": "end", "winner": None, "by": "abandoned"}
STAND_IN = (ABANDON_NUMBER, OPTIMAL)  # The strongest opponent has lost its table, so FAIR plays on.

KINDS = tuple([kind.name for kind in registry.KINDS])

_SEATS_FOLLOW = const(4)  # Stored in place of the opponent's level, where that says too little.


def opponent_names(rules: AnyRules, players: int = 2) -> tuple[str, ...]:
    """What a log calls each player, by level. Only a solved game for two has optimal play."""
    is_optimal = players == 2 and getattr(rules, "is_solved", False)
    return ("human", "optimal" if is_optimal else "best") + rules.weaker_opponents()


class Match:
    def __init__(self, rules: AnyRules, seats: Sequence[Seat], first: int) -> None:
        self.rules = rules
        self.seats = tuple(seats)
        self.level: int = self.seats[1].level
        self.first = first
        self.game = rules.new_game(first, [seat.head_start for seat in self.seats])
        self.events = 1  # The start is event 0.
        self.abandoned = False
        self.has_stand_in = False

    @property
    def is_even_duel(self) -> bool:
        """Two seats and no head start of a seat's own, so that `level` says it all."""
        return self.seats == against(self.level)

    def is_person(self, player: int) -> bool:
        return bool(self.seats[player].level == HUMAN)

    def level_of(self, player: int) -> int:
        level: int = self.seats[player].level
        return MEDIUM if level == OPTIMAL and self.has_stand_in else level

    def people(self) -> list[int]:
        return [player for player in range(len(self.seats)) if self.is_person(player)]

    def is_playable(self) -> bool:
        return (
            len(self.seats) in self.rules.players
            and self.first < len(self.seats)
            and all(seat.level <= EASY for seat in self.seats)
            and self.rules.is_within_limits()
        )

    def start_event(self) -> Event:
        names = opponent_names(self.rules, len(self.seats))
        event: Event = {
            "event": "start",
            "kind": self.rules.kind,
            "rules": self.rules.to_record(),
            "opponent": names[self.level] if len(self.seats) == 2 else "several",
            "first": self.first,
        }
        if not self.is_even_duel:
            event["seats"] = [names[seat.level] for seat in self.seats]
            event["head_starts"] = [seat.head_start for seat in self.seats]
        return event

    def apply(self, move: Move) -> list[Event]:
        events: list[Event]
        if move not in (ABANDON, STAND_IN):
            events = self.game.apply(move)
        elif self.game.over:
            raise IllegalMove("the game is over")
        elif move == STAND_IN:
            self.has_stand_in = True
            events = [{"event": "stand-in", "opponent": opponent_names(self.rules)[MEDIUM]}]
        else:
            self.game.over = self.abandoned = True
            events = [dict(ABANDONED)]
        self.events += len(events)
        return events

    def move_behind(self, event: Event) -> Move:
        """The move whose first event this is."""
        shared = {"end": ABANDON, "stand-in": STAND_IN}
        return shared.get(event["event"]) or self.game.move_behind(event)

    def checkpoint(self) -> tuple[int, ...]:
        """A 0 in front, which is no count of events, tells of a stand-in."""
        return (0,) * self.has_stand_in + (self.events,) + self.game.snapshot()

    def restore(self, checkpoint: Sequence[int]) -> None:
        if not checkpoint[0]:
            self.has_stand_in, checkpoint = True, checkpoint[1:]
        self.events = checkpoint[0]
        self.game.restore(checkpoint[1:])

    def to_numbers(self) -> tuple[int, ...]:
        kind = registry.by_name(self.rules.kind).number
        if self.is_even_duel:
            return (kind, self.level, self.first) + self.rules.to_numbers()
        numbers = [kind, _SEATS_FOLLOW, self.first, len(self.seats)]
        for seat in self.seats:
            numbers += [seat.level, seat.head_start]
        return tuple(numbers) + self.rules.to_numbers()

    @staticmethod
    def from_numbers(numbers: Sequence[int], start: int = 0) -> Match:
        """Reads from `start` on, since the heap may have no room for a spare copy of them."""
        kind, level, first = numbers[start : start + 3]
        start, seats = start + 3, []
        if level == _SEATS_FOLLOW:
            end = start + 1 + 2 * numbers[start]
            seats = [Seat(numbers[at], numbers[at + 1]) for at in range(start + 1, end, 2)]
            start = end
        rules = registry.by_number(kind).rules_class().from_numbers(numbers[start:])
        return Match(rules, seats or against(level), first)

from pocketpig.rules import IllegalMove
from pocketpig.rules.chance import Choice, Outcome

THROWING = Choice(move=(), dice=1)


class Rules:
    kind = "high-roll"
    name = "High Roll"
    players = (2, 3)
    has_head_starts = False

    def chance_outcomes(self):
        return [Outcome(1, weight=3), Outcome(2, weight=2), Outcome(3, weight=1)]

    def is_within_limits(self):
        return True

    def weaker_opponents(self):
        return ("lucky", "hopeful")

    def new_game(self, first, head_starts=(0, 0)):
        return Game(first, len(head_starts))

    def to_numbers(self):
        return ()

    @staticmethod
    def from_numbers(numbers):
        return Rules()

    def to_record(self):
        return {"name": self.name}


class Game:
    events = ("throw",)
    can_snapshot = True

    def __init__(self, first, players):
        self.player, self.throws = first, [0] * players
        self.over, self.winner = False, None

    def legal_moves(self):
        return [THROWING]

    def apply(self, move):
        if self.over or move not in ((1,), (2,), (3,)):
            raise IllegalMove("that is no throw")
        events = [{"event": "throw", "player": self.player, "face": move[0]}]
        self.throws[self.player] = move[0]
        self.player = (self.player + 1) % len(self.throws)
        if all(self.throws):
            best = max(self.throws)
            self.over = True
            self.winner = self.throws.index(best) if self.throws.count(best) == 1 else None
            events.append({"event": "end", "winner": self.winner})
        return events

    def move_behind(self, event):
        return (event["face"],)

    def snapshot(self):
        return (self.player,) + tuple(self.throws)

    def could_be_at(self, snapshot):
        return len(snapshot) == 1 + len(self.throws) and snapshot[0] < len(self.throws)

    def restore(self, snapshot):
        self.player, *self.throws = snapshot

"""A game of Pig in progress: its position, and what each move does to that."""

from __future__ import annotations

from pocketpig.games.pig.scoring import BUST, HINT, HOLD, WIPE, number_of
from pocketpig.rules import IllegalMove
from pocketpig.rules.chance import Choice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.games.pig.scoring import Scoring
    from pocketpig.rules import Event, Move


def opening_scores(goal: int, first: int, head_start: int, by_seat: Sequence[int]) -> list[int]:
    """The rules' head start goes to all who follow the starter, on top of each seat's own."""
    return [
        min(goal - 1, own + (0 if player == first else head_start))
        for player, own in enumerate(by_seat)
    ]


def is_decision(holds: bool, turn_total: int) -> bool:
    """Whether a coach should judge this hold or roll. The first roll of a turn is no decision."""
    return holds or turn_total > 0


class Game:
    """Players count from 0, one for each of `head_starts`, and `first` of them starts."""

    events: tuple[str, ...] = ("roll", "hold", "hint")
    can_snapshot = True

    def __init__(self, rules: Scoring, first: int, head_starts: Sequence[int] = (0, 0)) -> None:
        self.rules = rules
        self.player = self.first = first
        self.scores = opening_scores(rules.goal, first, rules.head_start, head_starts)
        self.ending = rules.ending()
        self.turn_total = 0
        self.turns = self.rolls = 0  # Turns that have ended, and rolls that scored in this one.
        self.last_roll: Move = ()  # The faces that last scored in this turn.
        self.over = False
        self.winner: int | None = None

    def position(self) -> tuple[int, int, int]:
        """(own score, the leading rival's, turn total) for the player to move."""
        rivals = self.scores[:]
        own = rivals.pop(self.player)
        return own, max(rivals), self.turn_total

    def rounds_left(self) -> int:
        """How many rounds are left, counting the one being played."""
        return self.rules.rounds - self.turns // len(self.scores)

    def mark(self) -> int:
        """The score to beat, once the best of the rivals' scores is final; and otherwise 0."""
        return self.ending.mark(self) if self.ending else 0

    def loses_by_holding(self, turn_total: int) -> bool:
        """Whether holding with so much in hand would leave no way to win or draw."""
        return bool(
            self.ending and self.ending.loses_with(self, self.scores[self.player] + turn_total)
        )

    def can_still_win(self) -> bool:
        """In a last turn, the rolls that are left may be too few to pass the best rival."""
        rules, (own, rival, in_hand) = self.rules, self.position()
        if not (rules.most_rolls and self.loses_by_holding(in_hand)):
            return True
        return own + in_hand + (rules.most_rolls - self.rolls) * max(rules.gains()) > rival

    def rolling(self) -> Choice:
        return Choice((), self.rules.dice)

    def legal_moves(self) -> list[Choice]:
        return [self.rolling(), Choice(HOLD, 0), Choice(HINT, 0)]

    def apply(self, move: Move) -> list[Event]:
        if self.over:
            raise IllegalMove("the game is over")
        if move == HINT:
            return [{"event": "hint", "player": self.player}]
        if move == HOLD:
            return self._hold()
        if len(move) != self.rules.dice:
            raise IllegalMove("these dice cannot roll that")
        return self._roll(self.rules.faces_in(move))

    def move_behind(self, event: Event) -> Move:
        if event["event"] == "roll":
            return tuple([number_of(face - 1) for face in event["dice"]])
        return HOLD if event["event"] == "hold" else HINT

    def snapshot(self) -> tuple[int, ...]:
        counts = [self.turns, self.rolls] if self.rules.rounds or self.rules.most_rolls else []
        return tuple(counts + [self.player] + self.scores + [self.turn_total]) + self.last_roll

    def could_be_at(self, snapshot: Sequence[int]) -> bool:
        rules = self.rules
        turns, rolls, player, scores, turn_total, _ = self._parts_of(snapshot)
        if player >= len(scores) or rolls >= rules.most_rolls > 0:
            return False
        if rules.rounds:
            seats = len(scores)
            return turns < rules.rounds * seats and player == (self.first + turns) % seats
        if self.ending and not self.ending.is_exact:  # Then others may have passed the goal.
            return scores[player] < rules.goal
        return max(scores + [scores[player] + turn_total]) < rules.goal

    def restore(self, snapshot: Sequence[int]) -> None:
        parts = self._parts_of(snapshot)
        self.turns, self.rolls, self.player, self.scores, self.turn_total, self.last_roll = parts

    def _parts_of(self, snapshot: Sequence[int]) -> tuple[int, int, int, list[int], int, Move]:
        uncounted = () if self.rules.rounds or self.rules.most_rolls else (0, 0)
        turns, rolls, player, *rest = uncounted + tuple(snapshot)
        turn_total, *last_roll = rest[len(self.scores) :]
        return turns, rolls, player, rest[: len(self.scores)], turn_total, tuple(last_roll)

    def _hold(self) -> list[Event]:
        player, banked = self.player, self.turn_total
        self.scores[player] += banked
        event = {"event": "hold", "player": player, "banked": banked, "scores": self.scores[:]}
        return [event] + self._end_turn()

    def _roll(self, roll: Move) -> list[Event]:
        player = self.player
        points = self.rules.outcome(roll)
        event: Event = {"event": "roll", "player": player, "dice": [face + 1 for face in roll]}
        total = self.scores[player] + self.turn_total + points
        if points <= BUST or (self.ending and self.ending.overshoots(total)):
            self.scores[player] = max(0, self.scores[player] + min(BUST, points))
            event["result"] = "wipe" if points == WIPE else "penalty" if points < BUST else "bust"
            event["turn_total"] = 0
            return [event] + self._end_turn()
        self.last_roll = roll
        event["result"] = "points"
        return self._gain(points, event)

    def _gain(self, points: int, event: Event) -> list[Event]:
        player = self.player
        self.turn_total += points
        event["turn_total"] = self.turn_total
        self.rolls += 1
        total = self.scores[player] + self.turn_total
        if self.ending.wins_at_once(self, total) if self.ending else total >= self.rules.goal:
            self.scores[player], self.turn_total = total, 0
            return [event, self._end(player)]
        if self.rolls != self.rules.most_rolls:
            return [event]
        events = [event] + self._hold()
        events[1]["by"] = "most_rolls"
        return events

    def _end(self, winner: int | None) -> Event:
        self.over, self.winner = True, winner
        self.player = winner or 0
        return {"event": "end", "winner": winner, "scores": self.scores[:]}

    def _end_turn(self) -> list[Event]:
        """Returns the game's end, if this was its last turn."""
        self.turn_total = self.rolls = 0
        self.last_roll = ()
        if self.ending and self.ending.is_over(self):
            return [self._end(self.ending.winner(self))]
        self.player, self.turns = (self.player + 1) % len(self.scores), self.turns + 1
        return []

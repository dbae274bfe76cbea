"""Pig and its family: one description of the rules, and a game played by it."""

from __future__ import annotations

from pocketpig.rules import IllegalMove

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pocketpig.rules import Event, Move

BUST = 0
WIPE = -1

# A roll is the index of each die's face, so these two lie beyond any die.
HOLD = (20,)
HINT = (19,)


class Rules:
    """`faces` gives each face's points, 0 for a bust. `double_bust` is BUST, WIPE or points."""

    kind = "pig"

    def __init__(
        self,
        name: str,
        faces: Sequence[int],
        goal: int,
        dice: int = 1,
        double_bust: int = BUST,
        doubles: int = 1,
        head_start: int = 0,
    ) -> None:
        self.name = name
        self.faces = tuple(faces)
        self.goal = goal
        self.dice = dice
        self.double_bust = double_bust
        self.doubles = doubles
        self.head_start = head_start

    def outcome(self, roll: Move) -> int:
        """The points that a roll adds, or BUST or WIPE."""
        first = self.faces[roll[0]]
        if self.dice == 1:
            return first
        second = self.faces[roll[1]]
        if first and second:
            return (first + second) * (self.doubles if first == second else 1)
        return BUST if first or second else self.double_bust

    def hold_limits(self) -> tuple[int, int]:
        """The turn totals at which the medium and the easy opponent hold: 20 and 10 in Pig."""
        return max(2, self.goal // 5), max(1, self.goal // 10)

    def weaker_opponents(self) -> tuple[str, ...]:
        return tuple(f"hold-at-{limit}" for limit in self.hold_limits())

    def new_game(self, first: int) -> Game:
        return Game(self, first)

    def strategy_key(self) -> tuple[int, ...]:
        """All that the best strategy depends on, as numbers from 0 up."""
        return (self.goal, self.dice, self.double_bust - WIPE, self.doubles) + self.faces

    def to_numbers(self) -> tuple[int, ...]:
        name = tuple(ord(letter) for letter in self.name)
        return (self.head_start, len(name)) + name + self.strategy_key()

    @staticmethod
    def from_numbers(numbers: Sequence[int]) -> Rules:
        key = 2 + numbers[1]
        name = "".join(chr(code) for code in numbers[2:key])
        goal, dice, double_bust, doubles = numbers[key : key + 4]
        return Rules(name, numbers[key + 4 :], goal, dice, double_bust + WIPE, doubles, numbers[0])

    def to_record(self) -> dict[str, Any]:
        """The rules in the words of a rules file."""
        return {
            "name": self.name,
            "faces": list(self.faces),
            "goal": self.goal,
            "dice": self.dice,
            "double_bust": {BUST: "bust", WIPE: "wipe"}.get(self.double_bust, self.double_bust),
            "doubles": self.doubles,
            "head_start": self.head_start,
        }

    @staticmethod
    def from_record(record: dict[str, Any]) -> Rules:
        fields = dict(record)
        word = fields.get("double_bust", BUST)
        fields["double_bust"] = {"bust": BUST, "wipe": WIPE}.get(word, word)
        return Rules(**fields)


class Game:
    """Players are 0 and 1, and `first` of them starts."""

    can_snapshot = True

    def __init__(self, rules: Rules, first: int) -> None:
        self.rules = rules
        self.player = first
        self.scores = [0, 0]
        self.scores[1 - first] = rules.head_start
        self.turn_total = 0
        self.last_roll: Move = ()
        self.over = False
        self.winner: int | None = None

    def position(self) -> tuple[int, int, int]:
        """(own score, other score, turn total) for the player to move."""
        return self.scores[self.player], self.scores[1 - self.player], self.turn_total

    def apply(self, move: Move) -> list[Event]:
        if self.over:
            raise IllegalMove("the game is over")
        if move == HINT:
            return [{"event": "hint", "player": self.player}]
        if move == HOLD:
            return [self._hold()]
        if len(move) != self.rules.dice or min(move) < 0 or max(move) >= len(self.rules.faces):
            raise IllegalMove("these dice cannot roll that")
        return self._roll(move)

    def snapshot(self) -> tuple[int, ...]:
        return (self.player, self.scores[0], self.scores[1], self.turn_total) + self.last_roll

    def restore(self, snapshot: Sequence[int]) -> None:
        self.player, self.scores[0], self.scores[1], self.turn_total = snapshot[:4]
        self.last_roll = tuple(snapshot[4:])

    def _hold(self) -> Event:
        player, banked = self.player, self.turn_total
        self.scores[player] += banked
        self._end_turn()
        return {"event": "hold", "player": player, "banked": banked, "scores": self.scores[:]}

    def _roll(self, roll: Move) -> list[Event]:
        player = self.player
        points = self.rules.outcome(roll)
        event: Event = {"event": "roll", "player": player, "dice": [face + 1 for face in roll]}
        if points <= BUST:
            if points == WIPE:
                self.scores[player] = 0
            self._end_turn()
            event["result"] = "wipe" if points == WIPE else "bust"
            event["turn_total"] = 0
            return [event]
        self.last_roll = roll
        self.turn_total += points
        event["result"] = "points"
        event["turn_total"] = self.turn_total
        if self.scores[player] + self.turn_total < self.rules.goal:
            return [event]
        self.scores[player] += self.turn_total
        self.turn_total = 0
        self.over, self.winner = True, player
        return [event, {"event": "end", "winner": player, "scores": self.scores[:]}]

    def _end_turn(self) -> None:
        self.player = 1 - self.player
        self.turn_total = 0
        self.last_roll = ()

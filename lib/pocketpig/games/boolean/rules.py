"""The Boolean dice game. docs/boolean-dice.md gives the rules and our rulings."""

from __future__ import annotations

from micropython import const

from pocketpig.games.boolean.cubes import DICE, NAMES, ORIENTATIONS, SIDES, count, oriented, tipped
from pocketpig.rules import HINT_NUMBER, IllegalMove
from pocketpig.rules.chance import Choice, Outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pocketpig.games.boolean.cubes import Cube
    from pocketpig.rules import Event, Move

ROLL = const(0)  # (ROLL, then ten orientations: player 0's dice first)
NUDGE = const(1)  # (NUDGE, die, side)
DONE = const(2)  # (DONE, then die and side for each of any last nudges)
HINT = (HINT_NUMBER,)

ALL_OPEN = 0b111111
NUDGES = 3
HAND = 5  # Dice for each player.
ROLLING = Choice((ROLL,), 2 * HAND)

FAIR_DEALS = 48  # 24 splits, and either player may get either half.

# A split is fair when exchanging dots and blanks turns one set's dot counts into the other's:
# one each of 0 or 6, 1 or 5, and 3c or 3s, and any two of the four dice with 2 or 4 dots.
_TWOS_AND_FOURS = ((2, 3), (2, 6), (2, 7), (3, 6), (3, 7), (6, 7))


class Rules:
    """`deal` is player 0's five dice. Two people `take_turns` to nudge first."""

    kind = "boolean"
    name = "Boolean dice"
    players = (2,)
    has_head_starts = False
    is_solved = True

    def __init__(self, deal: Sequence[int], take_turns: bool) -> None:
        self.deal = tuple(sorted(deal))
        self.take_turns = take_turns

    def is_within_limits(self) -> bool:
        return len(set(self.deal)) == HAND and max(self.deal) < len(DICE)

    def chance_outcomes(self) -> list[Outcome]:
        return [Outcome(orientation, 1) for orientation in range(ORIENTATIONS)]

    def weaker_opponents(self) -> tuple[str, ...]:
        return ("greedy", "never-nudges")

    def new_game(self, first: int, head_starts: Sequence[int] = (0, 0)) -> Game:
        return Game(self, first)

    def to_numbers(self) -> tuple[int, ...]:
        return self.deal + (int(self.take_turns),)

    @staticmethod
    def from_numbers(numbers: Sequence[int]) -> Rules:
        return Rules(numbers[:HAND], bool(numbers[HAND]))

    def to_record(self) -> dict[str, Any]:
        deal = [NAMES[die] for die in self.deal]
        return {"name": self.name, "deal": deal, "take_turns": self.take_turns}


class Game:
    """Bit n of `open[player]` is set until that player crosses out n."""

    events = ("roll", "nudge", "done", "turn", "hint")

    def __init__(self, rules: Rules, first: int) -> None:
        self.rules = rules
        self.sets = [rules.deal, tuple(die for die in range(len(DICE)) if die not in rules.deal)]
        self.open = [ALL_OPEN, ALL_OPEN]
        self.nudges = [NUDGES, NUDGES]
        self.leader = self.player = first
        self.cubes: list[list[Cube]] = []  # Empty between turns.
        self.rolled: list[list[Cube]] = []  # As they fell, before any nudge.
        self.paths: list[list[int]] = []  # Every count each player has had this turn.
        self.over = False
        self.winner: int | None = None

    @property
    def can_snapshot(self) -> bool:
        return not self.cubes

    def beyond(self, player: int) -> int:
        """The count that a player's set can never make: it has the blank die, or the all-dots."""
        return HAND if 0 in self.sets[player] else 0

    def snapshot(self) -> tuple[int, ...]:
        return tuple([self.leader, int(self.sets[0] != self.rules.deal)] + self.open + self.nudges)

    def restore(self, snapshot: Sequence[int]) -> None:
        leader, swapped, *open_and_nudges = snapshot
        self.leader = self.player = leader
        if swapped == (self.sets[0] == self.rules.deal):
            self.sets.reverse()
        self.cubes = []
        self.open, self.nudges = open_and_nudges[:2], open_and_nudges[2:]

    def could_be_at(self, snapshot: Sequence[int]) -> bool:
        highest = (1, 1, ALL_OPEN, ALL_OPEN, NUDGES, NUDGES)
        return len(snapshot) == len(highest) and all(
            number <= most for number, most in zip(snapshot, highest)
        )

    def legal_moves(self) -> list[Choice]:
        if not self.cubes:
            return [ROLLING]
        dice = range(HAND if self.nudges[self.player] else 0)
        nudges = [Choice((NUDGE, die, side), 0) for die in dice for side in range(len(SIDES))]
        return [Choice((DONE,), 0), Choice(HINT, 0)] + nudges

    def move_behind(self, event: Event) -> Move:
        if event["event"] == "roll":
            return (ROLL,) + tuple(event["orientations"])
        if event["event"] == "nudge":
            die = self.sets[self.player].index(NAMES.index(event["die"]))
            return (NUDGE, die, SIDES.index(event["side"]))
        return HINT if event["event"] == "hint" else (DONE,)

    def apply(self, move: Move) -> list[Event]:
        if self.over:
            raise IllegalMove("the game is over")
        if move[0] == ROLL:
            return [self._roll(move[1:])]
        if not self.cubes:
            raise IllegalMove("the dice have not been rolled")
        if move == HINT:
            return [{"event": "hint", "player": self.player}]
        if not ((move[0] == NUDGE and len(move) == 3) or (move[0] == DONE and len(move) % 2)):
            raise IllegalMove("that is no move in this game")
        nudges = [(move[place], move[place + 1]) for place in range(1, len(move), 2)]
        if len(nudges) > self.nudges[self.player]:
            raise IllegalMove("no nudges are left")
        if not all(0 <= die < HAND and 0 <= side < len(SIDES) for die, side in nudges):
            raise IllegalMove("there is no such die or side")
        events = [self._nudge(die, side) for die, side in nudges]
        return events + self._done() if move[0] == DONE else events

    def _roll(self, orientations: Move) -> Event:
        if self.cubes:
            raise IllegalMove("the dice are already rolled")
        if len(orientations) != 10 or min(orientations) < 0 or max(orientations) >= ORIENTATIONS:
            raise IllegalMove("a roll is ten orientations")
        dice = self.sets[0] + self.sets[1]
        cubes = [oriented(DICE[die], orientation) for die, orientation in zip(dice, orientations)]
        self.rolled = [cubes[:HAND], cubes[HAND:]]
        self.cubes = [cubes[:HAND], cubes[HAND:]]
        counts = [count(hand) for hand in self.cubes]
        self.paths = [[counts[0]], [counts[1]]]
        return {"event": "roll", "orientations": list(orientations), "counts": counts}

    def _nudge(self, die: int, side: int) -> Event:
        player = self.player
        hand = self.cubes[player]
        hand[die] = tipped(hand[die], side)
        self.nudges[player] -= 1
        self.paths[player].append(count(hand))
        return {
            "event": "nudge",
            "player": player,
            "die": NAMES[self.sets[player][die]],
            "side": SIDES[side],
            "count": self.paths[player][-1],
            "nudges_left": self.nudges[player],
        }

    def _done(self) -> list[Event]:
        player = self.player
        events = [{"event": "done", "player": player, "count": self.paths[player][-1]}]
        if player == self.leader:
            self.player = 1 - player
            return events
        return events + self._settle_turn()

    def _settle_turn(self) -> list[Event]:
        crossed: list[int | None] = []
        for player in (0, 1):
            final = self.paths[player][-1]
            crossed.append(final if self.open[player] >> final & 1 else None)
            self.open[player] &= ~(1 << final)
        self.over = 0 in self.open
        shared = [number for number in self.paths[0] if number in self.paths[1]]
        swap = shared[0] if shared and not self.over else None
        if swap is not None:
            self.sets.reverse()
        if self.rules.take_turns:
            self.leader = 1 - self.leader
        self.player = self.leader
        self.cubes = []
        events: list[Event] = [{"event": "turn", "crossed": crossed, "swap": swap}]
        return events + [self._end()] if self.over else events

    def _end(self) -> Event:
        if self.open[0] != self.open[1]:
            self.winner, by = self.open.index(0), "numbers"
        elif self.nudges[0] != self.nudges[1]:
            self.winner, by = self.nudges.index(max(self.nudges)), "nudges"
        else:
            by = "draw"
        return {"event": "end", "winner": self.winner, "by": by}


def fair_deal(number: int) -> tuple[int, ...]:
    """Player 0's dice in deal `number`, from 0 to FAIR_DEALS - 1."""
    ends = ((0, 9)[number & 1], (1, 8)[number >> 1 & 1], (4, 5)[number >> 2 & 1])
    return tuple(sorted(ends + _TWOS_AND_FOURS[number >> 3]))

"""Pig and its family: one description of the rules, and a game played by it."""

from __future__ import annotations

from micropython import const

from pocketpig.rules import ABANDON_NUMBER, HINT_NUMBER, HOLD_NUMBER, IllegalMove
from pocketpig.rules.chance import Choice, Outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Self

    from pocketpig.games.pig.endings import Ending
    from pocketpig.rules import Event, Move

BUST = const(0)
WIPE = const(-1000)  # Any other number below 0 is a penalty of so many points.

HOLD = (HOLD_NUMBER,)
HINT = (HINT_NUMBER,)

HIGHEST_GOAL = 250
HIGHEST_GOAL_WITH_WIPES = 200  # They and penalties make a game much slower to solve.
MOST_FACES = 20
MOST_PAIRED_FACES = 12  # Every stored game carries its pairs, and must fit the journal.
MOST_DICE = 2
MOST_POINTS = 999
MOST_ROLLS = 10
MOST_ROUNDS = 20
SCALE_OF_ROUNDS = 100  # Stands for their goal, in head starts and the plain opponents' limits.
MOST_WEIGHT = 9999
LONGEST_NAME = 40
LONGEST_LABEL = 10

_RESERVED_NUMBERS = HOLD_NUMBER + 1 - ABANDON_NUMBER
FINISHES = ("first", "last-turn", "even-turns", "exact")
# One stored number is the dice, plus these times the finish's place, the most rolls and the rounds.
_FINISH_UNIT, _ROLLS_UNIT, _ROUNDS_UNIT = 4, 16, 256
_STORED_WIPE = const(1001)  # Stored numbers cannot be below 0, so a penalty is added to this.
# Stored rules are: head start, name, settings, faces, and then two optional parts. Each of those
# begins with a number too large to be anything that comes before it.
_UNEVEN_DICE_FOLLOW = MOST_POINTS + 1  # The count of rows of pairs, those, and the weights.
_LABELS_FOLLOW = MOST_WEIGHT + 1  # With a 0 between one and the next.


def number_of(face: int) -> int:
    """A roll has a number for each die: the place of its face, stepping over the other moves'."""
    return face if face < ABANDON_NUMBER else face + _RESERVED_NUMBERS


def face_of(number: int) -> int:
    if ABANDON_NUMBER <= number <= HOLD_NUMBER:
        raise IllegalMove("these dice cannot roll that")
    return number if number < ABANDON_NUMBER else number - _RESERVED_NUMBERS


def opening_scores(goal: int, first: int, head_start: int, by_seat: Sequence[int]) -> list[int]:
    """The rules' head start goes to all who follow the starter, on top of each seat's own."""
    return [
        min(goal - 1, own + (0 if player == first else head_start))
        for player, own in enumerate(by_seat)
    ]


def is_decision(holds: bool, turn_total: int) -> bool:
    """Whether a coach should judge this hold or roll. The first roll of a turn is no decision."""
    return holds or turn_total > 0


def all_within(numbers: Sequence[Any], least: int, most: int) -> bool:
    return all(type(number) is int and least <= number <= most for number in numbers)


class Rules:
    """`faces` gives each face's points, or BUST, WIPE or a penalty, and so does `double_bust`.

    `pairs`, in place of `faces`, gives the points for each face of one die with each of the other.
    """

    kind = "pig"
    players = (2, 3, 4)
    has_head_starts = True
    is_solved = True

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

    def format_version(self) -> int:
        """Of their record: 2 or 3 for rules that firmware before 1.2 or 1.3 cannot play."""
        setbacks, has_an_ending = self.setbacks(), self.finish != FINISHES[0]
        if self.rounds or self.most_rolls or setbacks - {WIPE} or (setbacks and has_an_ending):
            return 3
        return 2 if has_an_ending or (setbacks and self.double_bust >= BUST) else 1

    def gains(self) -> set[int]:
        """Each outcome that a roll can have."""
        others = [(face,) for face in range(self.sides)] if self.dice == 2 else [()]
        return {self.outcome((face,) + other) for face in range(self.sides) for other in others}

    def ending(self) -> Ending | None:
        if self.finish == FINISHES[0] and not self.rounds:
            return None
        from pocketpig.games.pig.endings import Ending

        return Ending(self)

    def why_not_from(self, head_starts: Sequence[int]) -> str:
        """Why seats with these head starts might never finish, if they might not."""
        ending = self.ending()
        if ending is None:
            return ""
        starts = [
            opening_scores(self.goal, first, self.head_start, head_starts) for first in (0, 1)
        ]
        return ending.why_not_from(starts[0] + starts[1])

    def is_within_limits(self) -> bool:
        points, setbacks = sum(self.pairs, self.faces), self.setbacks()
        has_a_limit = self.rounds or self.most_rolls
        return (
            isinstance(self.name, str)
            and len(self.name) <= LONGEST_NAME
            and 2 <= self.sides <= (MOST_PAIRED_FACES if self.pairs else MOST_FACES)
            and all_within(points, WIPE if self.pairs or self.dice == 1 else BUST, MOST_POINTS)
            and min(points) <= BUST < max(points)
            and all_within((self.goal,), 1, HIGHEST_GOAL)
            and not (setbacks and (self.rounds or self.goal > HIGHEST_GOAL_WITH_WIPES))
            and self.finish in FINISHES[: 1 if has_a_limit else None]
            and all_within((self.most_rolls,), 0, MOST_ROLLS)
            and all_within((self.rounds,), 0, MOST_ROUNDS)
            and all_within((self.dice,), 1, MOST_DICE)
            and all_within((self.double_bust,), WIPE, MOST_POINTS)
            and all_within((self.doubles,), 1, MOST_POINTS)
            and all_within((self.head_start,), 0, self.goal - 1)
            and all_within(self.weights, 1, MOST_WEIGHT)
            and all(isinstance(text, str) and len(text) <= LONGEST_LABEL for text in self.labels)
            and all(len(each) in (0, self.sides) for each in (self.weights, self.labels))
            and all(len(row) == self.sides and self.dice == 2 for row in self.pairs)
        )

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

    def hold_limits(self) -> tuple[int, int]:
        """The turn totals at which the medium and the easy opponent hold: 20 and 10 in Pig."""
        return max(2, self.goal // 5), max(1, self.goal // 10)

    def weaker_opponents(self) -> tuple[str, ...]:
        return tuple(f"hold-at-{limit}" for limit in self.hold_limits())

    def new_game(self, first: int, head_starts: Sequence[int] = (0, 0)) -> Game:
        return Game(self, first, head_starts)

    def strategy_key(self) -> tuple[int, ...]:
        """All that the best strategy depends on, as numbers from 0 up."""
        return self._scoring_numbers()

    def to_numbers(self) -> tuple[int, ...]:
        numbers = (self.head_start, len(self.name)) + _codes(self.name) + self._scoring_numbers()
        if self.labels:
            numbers += (_LABELS_FOLLOW,) + _codes("\0".join(self.labels))
        return numbers

    def _scoring_numbers(self) -> tuple[int, ...]:
        kind = self.dice + _FINISH_UNIT * FINISHES.index(self.finish)
        kind += _ROLLS_UNIT * self.most_rolls + _ROUNDS_UNIT * self.rounds
        twice = self.double_bust
        numbers = [self.goal, kind, 0 if twice == WIPE else _stored(twice) + 1, self.doubles]
        numbers += map(_stored, self.faces)
        if self.weights or self.pairs:
            numbers += [_UNEVEN_DICE_FOLLOW, len(self.pairs)]
            numbers += [_stored(points) for points in sum(self.pairs, ())] + list(self.weights)
        return tuple(numbers)

    @staticmethod
    def from_numbers(numbers: Sequence[int]) -> Rules:
        head_start, name_length, *rest = numbers
        goal, kind, double_bust, doubles, *die = rest[name_length:]
        die, labels = _split(die, _LABELS_FOLLOW)
        faces, uneven = _split(die, _UNEVEN_DICE_FOLLOW)
        pairs, weights = _pairs_and_weights(uneven)
        return Rules(
            name=_text(rest[:name_length]),
            faces=[_unstored(number) for number in faces],
            goal=goal,
            dice=kind % _FINISH_UNIT,
            double_bust=_unstored(double_bust - 1) if double_bust else WIPE,
            doubles=doubles,
            head_start=head_start,
            weights=weights,
            labels=_text(labels).split("\0") if labels else (),
            pairs=pairs,
            finish=FINISHES[kind % _ROLLS_UNIT // _FINISH_UNIT],
            most_rolls=kind % _ROUNDS_UNIT // _ROLLS_UNIT,
            rounds=kind // _ROUNDS_UNIT,
        )

    def to_record(self) -> dict[str, Any]:
        """The rules in the words of a rules file."""
        record = {
            "name": self.name,
            "faces": _replaced(self.faces, WIPE, "wipe"),
            "rounds" if self.rounds else "goal": self.rounds or self.goal,
            "dice": self.dice,
            "double_bust": {BUST: "bust", WIPE: "wipe"}.get(self.double_bust, self.double_bust),
            "doubles": self.doubles,
            "head_start": self.head_start,
            "weights": list(self.weights),
            "labels": list(self.labels),
            "pairs": [_replaced(row, WIPE, "wipe") for row in self.pairs],
        }
        if self.finish != FINISHES[0]:
            record["finish"] = self.finish
        if self.most_rolls:
            record["most_rolls"] = self.most_rolls
        return {key: value for key, value in record.items() if value != []}

    @staticmethod
    def from_record(record: dict[str, Any]) -> Rules:
        fields = dict(record)
        word = fields.get("double_bust", BUST)
        fields["double_bust"] = {"bust": BUST, "wipe": WIPE}.get(word, word)
        fields["faces"] = _replaced(fields.get("faces", ()), "wipe", WIPE)
        fields["pairs"] = [_replaced(row, "wipe", WIPE) for row in fields.get("pairs", ())]
        return Rules(**fields)


class Variant(Rules):
    """Pig with one die, no setbacks, and one number of its own, which is stored first."""

    key: str  # That number's, in a record.
    number: int

    @classmethod
    def of(cls, plain: Rules, number: int) -> Self:
        rules = cls(plain.name, plain.faces, plain.goal, head_start=plain.head_start)
        rules.weights, rules.labels, rules.number = plain.weights, plain.labels, number
        return rules

    def is_within_limits(self) -> bool:
        return super().is_within_limits() and not self.setbacks()

    def strategy_key(self) -> tuple[int, ...]:
        return (self.number,) + super().strategy_key()

    def to_numbers(self) -> tuple[int, ...]:
        return (self.number,) + super().to_numbers()

    @classmethod
    def from_numbers(cls, numbers: Sequence[int]) -> Self:
        return cls.of(Rules.from_numbers(numbers[1:]), numbers[0])

    def to_record(self) -> dict[str, Any]:
        record = super().to_record()
        record[self.key] = self.number
        return record

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        fields = dict(record)
        number = fields.pop(cls.key)
        return cls.of(Rules.from_record(fields), number)


def _replaced(values: Sequence[Any], old: object, new: object) -> list[Any]:
    return [new if value == old else value for value in values]


def _stored(points: int) -> int:
    return points if points >= BUST else _STORED_WIPE - (0 if points == WIPE else points)


def _unstored(number: int) -> int:
    return number if number < _STORED_WIPE else _STORED_WIPE - number or WIPE


def _codes(text: str) -> tuple[int, ...]:
    return tuple([ord(letter) for letter in text])


def _text(codes: Sequence[int]) -> str:
    return "".join([chr(code) for code in codes])


def _split(numbers: list[int], mark: int) -> tuple[list[int], list[int]]:
    place = numbers.index(mark) if mark in numbers else len(numbers)
    return numbers[:place], numbers[place + 1 :]


def _pairs_and_weights(numbers: list[int]) -> tuple[list[list[int]], list[int]]:
    """The count of rows comes first, then the rows, and then the weights."""
    sides = min(numbers.pop(0), MOST_FACES) if numbers else 0
    cells = [_unstored(number) for number in numbers]
    pairs = [cells[row * sides : (row + 1) * sides] for row in range(sides)]
    return pairs, numbers[sides * sides :]


class Game:
    """Players count from 0, one for each of `head_starts`, and `first` of them starts."""

    events: tuple[str, ...] = ("roll", "hold", "hint")
    can_snapshot = True

    def __init__(self, rules: Rules, first: int, head_starts: Sequence[int] = (0, 0)) -> None:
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
        """With this one."""
        return self.rules.rounds - self.turns // len(self.scores)

    def mark(self) -> int:
        """The score to beat, in a last turn; and otherwise 0."""
        return self.ending.mark(self) if self.ending else 0

    def loses_by_holding(self, turn_total: int) -> bool:
        """Past a goal, a tie goes to whoever got there first. After rounds it is a draw."""
        mark, total = self.mark(), self.scores[self.player] + turn_total
        return total < mark or (total == mark > 0 and not self.rules.rounds)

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

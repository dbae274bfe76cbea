"""The rules of Pig and its family, with all that `rules/interfaces.py` asks of a kind."""

from __future__ import annotations

from pocketpig.games.pig import as_numbers, as_record
from pocketpig.games.pig.game import Game, opening_scores
from pocketpig.games.pig.limits import Limit, is_kept, limits_of
from pocketpig.games.pig.scoring import Scoring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any, Self


class Rules(Scoring):
    kind = "pig"
    players = (2, 3, 4)
    has_head_starts = True
    is_solved = True

    def new_game(self, first: int, head_starts: Sequence[int] = (0, 0)) -> Game:
        return Game(self, first, head_starts)

    def limits(self) -> Iterator[Limit]:
        return limits_of(self)

    def is_within_limits(self) -> bool:
        has_texts = all(isinstance(text, str) for text in (self.name,) + self.labels)
        try:
            return has_texts and all(is_kept(limit) for limit in self.limits())
        except ValueError:  # There is no such finish.
            return False

    def why_not_from(self, head_starts: Sequence[int]) -> str:
        """Why seats with these head starts might never finish, whoever starts; or nothing."""
        if ending := self.ending():
            for first in range(len(head_starts)):
                for score in opening_scores(self.goal, first, self.head_start, head_starts):
                    if ending.overshoots(score):
                        return f"no rolls lead from {score} to exactly {self.goal}"
        return ""

    def hold_limits(self) -> tuple[int, int]:
        """The turn totals at which the medium and the easy opponent hold: 20 and 10 in Pig."""
        return max(2, self.goal // 5), max(1, self.goal // 10)

    def weaker_opponents(self) -> tuple[str, ...]:
        return tuple(f"hold-at-{limit}" for limit in self.hold_limits())

    def strategy_key(self) -> tuple[int, ...]:
        return as_numbers.scoring_numbers(self)

    def to_numbers(self) -> tuple[int, ...]:
        return as_numbers.all_numbers(self)

    @staticmethod
    def from_numbers(numbers: Sequence[int]) -> Rules:
        return Rules(**as_numbers.fields_in(numbers))

    def format_version(self) -> int:
        return as_record.record_version(self)

    def to_record(self) -> dict[str, Any]:
        return as_record.record_of(self)

    @staticmethod
    def from_record(record: dict[str, Any]) -> Rules:
        return Rules(**as_record.fields_of(record))


class Variant(Rules):
    """Pig with one die, no setbacks, and one number of its own, which is stored first."""

    key: str  # What a rules file calls that number.
    number: int

    @classmethod
    def of(cls, plain: Rules, number: int) -> Self:
        rules = cls(plain.name, plain.faces, plain.goal, head_start=plain.head_start)
        rules.weights, rules.labels, rules.number = plain.weights, plain.labels, number
        return rules

    def limits_with(self, highest_goal: int = 0, cause: str = "") -> Iterator[Limit]:
        """Pig's, for a subclass to give after its own."""
        yield from limits_of(self, highest_goal, cause)
        yield Limit("setbacks", [len(self.setbacks())], 0, 0, self.key)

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

"""What the rules and the game of every kind must offer. Only a type checker reads this."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Protocol

    from pocketpig.rules import Event, Move
    from pocketpig.rules.chance import Choice, Outcome

    class AnyRules(Protocol):
        """A kind's `Rules` class, which also has a static `from_numbers`.

        If its strongest opponent is exactly optimal, it sets `is_solved = True`.
        """

        kind: str
        name: str
        has_head_starts: bool  # Whether a seat can be given points to begin with.

        @property
        def players(self) -> Sequence[int]:
            """Each number of seats that can play."""

        def chance_outcomes(self) -> Sequence[Outcome]:
            """How one die can fall. The mode, the solver and the fairness test all go by this."""

        def is_within_limits(self) -> bool: ...
        def weaker_opponents(self) -> tuple[str, ...]: ...
        def new_game(self, first: int, head_starts: Sequence[int] = ...) -> "AnyGame": ...
        def to_numbers(self) -> tuple[int, ...]: ...
        def to_record(self) -> dict[str, Any]: ...

    class AnyGame(Protocol):
        player: int
        over: bool
        winner: int | None

        @property
        def events(self) -> Sequence[str]:
            """The name of every event that `apply` can give, but for "end"."""

        @property
        def can_snapshot(self) -> bool: ...
        def legal_moves(self) -> list[Choice]: ...
        def apply(self, move: Move) -> list[Event]: ...

        def move_behind(self, event: Event) -> Move:
            """The move whose first event this is."""

        def snapshot(self) -> tuple[int, ...]: ...
        def could_be_at(self, snapshot: Sequence[int]) -> bool: ...
        def restore(self, snapshot: Sequence[int]) -> None: ...

    class RaceRules(AnyRules, Protocol):
        """What `games/race/play.py` needs."""

        goal: int

    class RaceGame(AnyGame, Protocol):
        scores: list[int]

    class SolvedRaceRules(RaceRules, Protocol):
        """Those of a race with a table, which lies beside a record of them on the drive."""

        def strategy_key(self) -> tuple[int, ...]:
            """All that the table depends on. A resumed game finds its table by this."""

        @staticmethod
        def from_record(record: dict[str, Any]) -> "SolvedRaceRules": ...

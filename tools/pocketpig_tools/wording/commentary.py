"""What putting one game into words needs, whatever its kind.

The browser runs each kind's commentary on MicroPython, so it may import only the firmware and
modules as plain as this one. `host_tests/tools/web/test_wording.py` holds it to that.
"""

from __future__ import annotations

from collections import namedtuple

from pocketpig_tools.records.naming import PERSON, seats_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from pocketpig_tools.records.wire import Record

# What each input does in one scene.
Help = namedtuple(
    "Help",
    ("title", "shake", "roll", "hold", "nudge", "long_hold", "long_nudge"),
    defaults=("", "", "", "", "", ""),
)


class Commentary:
    scenes: Mapping[str, Help] = {}
    """The scenes that the kind's mode adds."""
    entries: Mapping[str, str] = {}
    """What each of the kind's entries in the menu is, by its label."""

    def __init__(self, start: Record) -> None:
        self.rules: Record = start["rules"]
        self.first: int = start["first"]
        self.seats = seats_of(start)
        self.players = player_names(self.seats)

    @classmethod
    def in_one_line(cls, rules: Record) -> str:
        """For a house game's entry in the menu."""
        raise NotImplementedError

    def lesson(self) -> list[str]:
        """How to play by these rules, in three to six short paragraphs that leave nothing out."""
        raise NotImplementedError

    def goal(self) -> str:
        """What wins, in a few words."""
        return self.lesson()[-1]

    def opening(self) -> str:
        raise NotImplementedError

    def tell(self, event: Record) -> str | None:
        """Any event but the start, the end and a gap. None for one that needs no words."""
        raise NotImplementedError

    def skip_to(self, position: list[int]) -> None:
        """After a gap. It is a snapshot of the firmware's game."""

    def standing(self) -> list[str]:
        """A line for each player."""
        raise NotImplementedError

    def scores(self) -> list[str]:
        """The part of each of those lines that matters most, which a page shows large."""
        return [""] * len(self.seats)

    def pending_move(self) -> str:
        """The move that has been made, while it can still be taken back."""
        return ""

    def ending(self, end: Record) -> str:
        """The end of a game that was played out."""
        return "A draw." if end["winner"] is None else f"{self.does(end['winner'], 'win')}!"

    def against(self) -> str:
        if len(self.seats) > 2:
            return f"for {len(self.seats)} players"
        opponent = self.seats[1]
        labels = dict(zip(self.weaker_opponents(), ("FAIR", "EASY")), optimal="BEST", best="BEST")
        label = labels.get(opponent) or f"the {opponent} player"
        return "between two people" if opponent == PERSON else f"against {label}"

    def weaker_opponents(self) -> tuple[str, ...]:
        """What a log calls FAIR and EASY."""
        return ()

    def does(self, player: int, verb: str) -> str:
        name = self.players[player]
        return f"{name} {verb}" + ("" if name == "You" else "es" if verb.endswith("s") else "s")


def player_names(seats: list[str]) -> tuple[str, ...]:
    def name(number: int, seat: str) -> str:
        if seat == PERSON:
            return "You" if seats.count(PERSON) == 1 else f"Player {number}"
        return "The gadget" if len(seats) == 2 else f"Gadget {number}"

    return tuple(name(number, seat) for number, seat in enumerate(seats, 1))


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def with_a_capital(words: str) -> str:
    return words[:1].upper() + words[1:]

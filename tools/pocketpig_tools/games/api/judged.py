"""What a kind of game hands the review: its judged decisions, and a picture of them.

MicroPython can run this.
"""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Judged(Protocol):
        """One decision of a person's. Each kind has its own type."""

        @property
        def player(self) -> int: ...

        @property
        def step(self) -> int:
            """The verdict's `step` when it was made."""

        @property
        def cost(self) -> float:
            """The chance of winning that it gave up, and exactly 0 if it was no mistake."""

        def where(self) -> str:
            """The position, such as "at 41 to 49 with 27 in hand"."""

        def options(self) -> list[Option]:
            """Each move that could have been made, in an order that does not show the best."""

        def in_words(self) -> str:
            """Addressed to the person. `mistake_in_words` gives every kind's mistakes one form."""

        def habit(self) -> str:
            """What sort of mistake it is, such as "holding too early when behind"."""


Option = namedtuple("Option", ("doing", "chance", "cost", "was_played"))
"""`doing` is such as "rolling". `chance` is of winning after it, and `cost` is 0 for the best."""

Picture = namedtuple("Picture", ("caption", "panels", "legend"))
"""Each panel is an SVG element, and so is each symbol in the legend, which is paired with its
meaning. That markup goes on the page as it is, so it must hold no text of a user's."""

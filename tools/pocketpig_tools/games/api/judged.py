"""What a kind of game hands the review: its judged decisions, and a picture of them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Judged(Protocol):
    """One decision of a person's. Each kind has its own type, with what it needs to describe it."""

    @property
    def player(self) -> int: ...

    @property
    def cost(self) -> float:
        """The chance of winning that it gave up, and exactly 0 if it was no mistake."""

    def in_words(self) -> str:
        """Addressed to the person. `mistake_in_words` gives every kind's mistakes one form."""

    def habit(self) -> str:
        """What sort of mistake it is, such as "holding too early when behind"."""


class Picture(NamedTuple):
    """The markup goes on the page as it is, so it must hold no text of a user's."""

    caption: str
    panels: Sequence[str]
    """An SVG element for each."""
    legend: Sequence[tuple[str, str]]
    """Each symbol as an SVG element, and its meaning."""

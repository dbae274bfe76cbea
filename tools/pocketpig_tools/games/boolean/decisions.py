"""What a person did with their nudges in one turn, as the review tells it."""

from __future__ import annotations

from collections import namedtuple

from pocketpig_tools.games.api.mistakes import mistake_in_words
from pocketpig_tools.wording.commentary import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.games.boolean.plans import Plan


class Nudging(
    namedtuple(
        "Nudging", ("player", "turn", "rolled", "against", "chosen", "best", "is_wasteful", "cost")
    )
):
    """`rolled` is the count before any nudge, and `against` the other's, as far as it was in view.

    It `is_wasteful` if fewer nudges would have done all that `chosen` did.
    """

    __slots__ = ()

    def in_words(self) -> str:
        where = f"in turn {self.turn}, with {counted(self.rolled, 'dot')} against {self.against}"
        if not self.cost:
            return f"{where}, {told(self.chosen, self.rolled, 'keeping', 'spending')} was right"
        did = told(self.chosen, self.rolled, "kept", "spent")
        return mistake_in_words(
            where, did, told(self.best, self.rolled, "keeping", "spending"), self.cost
        )

    def habit(self) -> str:
        if self.is_wasteful:
            return "wasting nudges"
        if self.chosen.cost > self.best.cost:
            return "spending nudges too freely"
        if self.chosen.cost < self.best.cost:
            return "saving nudges when it is time to spend them"
        return "nudging to the wrong count"


def told(plan: Plan, rolled: int, keep: str, spend: str) -> str:
    if not plan.cost:
        return f"{keep} the roll"
    on_the_way = range(min(rolled, plan.final), max(rolled, plan.final) + 1)
    detours = [str(count) for count in (plan.lowest, plan.highest) if count not in on_the_way]
    by_way_of = f" by way of {' and '.join(detours)}" if detours else ""
    return f"{spend} {counted(plan.cost, 'nudge')} to end on {plan.final}{by_way_of}"

"""What a person did with their nudges in one turn, as the review tells it."""

from __future__ import annotations

from pocketpig.games.boolean.table import WIN
from pocketpig_tools.games.api.judged import Option
from pocketpig_tools.games.api.mistakes import mistake_in_words
from pocketpig_tools.wording.commentary import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.games.boolean.plans import Plan


ROUNDING = 1
"""In the table's steps. Each of two values that are compared may be out by a half."""


class Nudging:
    def __init__(
        self,
        player: int,
        step: int,
        counts: tuple[int, int],
        worth: dict[Plan, float],
        chosen: Plan,
    ) -> None:
        """`counts` are their own before any nudge, and the other's as far as it was in view.

        `worth` has each of their plans, with its value in the table's steps.
        """
        self.player, self.step, self.chosen, self.best = player, step, chosen, chosen
        self._rolled, self._against = counts
        self._worth = worth
        self.cost = self._cost_of(chosen)

    def where(self) -> str:
        dots = counted(self._rolled, "dot")
        return f"in turn {self.step + 1}, with {dots} against {self._against}"

    def options(self) -> list[Option]:
        """The best plan for each count, and the one that was chosen."""
        worth = self._worth
        ranked = sorted([(value, -plan.cost, plan) for plan, value in worth.items()])
        plans = set({plan.final: plan for _, _, plan in ranked}.values()) | {self.chosen, self.best}
        return [
            Option(self._doing(plan), worth[plan] / WIN, self._cost_of(plan), plan == self.chosen)
            for plan in sorted(plans)
        ]

    def in_words(self) -> str:
        if not self.cost:
            return f"{self.where()}, {self._doing(self.chosen)} was right"
        did = _told(self.chosen, self._rolled, "kept", "spent")
        return mistake_in_words(self.where(), did, self._doing(self.best), self.cost)

    def habit(self) -> str:
        chosen = self.chosen
        if any(plan.cost < chosen.cost and plan[1:] == chosen[1:] for plan in self._worth):
            return "wasting nudges"
        if self.chosen.cost > self.best.cost:
            return "spending nudges too freely"
        if self.chosen.cost < self.best.cost:
            return "saving nudges when it is time to spend them"
        return "nudging to the wrong count"

    def _doing(self, plan: Plan) -> str:
        return _told(plan, self._rolled, "keeping", "spending")

    def _cost_of(self, plan: Plan) -> float:
        shortfall = max(self._worth.values()) - self._worth[plan]
        return shortfall / WIN if shortfall > ROUNDING else 0.0


def _told(plan: Plan, rolled: int, keep: str, spend: str) -> str:
    if not plan.cost:
        return f"{keep} the roll"
    on_the_way = range(min(rolled, plan.final), max(rolled, plan.final) + 1)
    detours = [str(count) for count in (plan.lowest, plan.highest) if count not in on_the_way]
    by_way_of = f" by way of {' and '.join(detours)}" if detours else ""
    return f"{spend} {counted(plan.cost, 'nudge')} to end on {plan.final}{by_way_of}"

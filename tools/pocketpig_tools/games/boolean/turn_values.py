"""What each plan for a turn is worth, by the firmware's own plans, table and matrix solver.

Against the gadget, nudges are hidden, so a plan is worth what it makes against the gadget's optimal
mix. Two people nudge in view, so the first must expect the best reply, and the second replies to
what was done.
"""

from __future__ import annotations

from pocketpig.games.boolean.matrix_game import row_weights
from pocketpig.games.boolean.plans import Plan, plans
from pocketpig.games.boolean.player import payoffs
from pocketpig.games.boolean.table import WIN
from pocketpig_tools.games.boolean.decisions import Nudging
from pocketpig_tools.wording.commentary import with_a_capital

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from typing import TypeVar

    from pocketpig.games.boolean.rules import Game
    from pocketpig.games.boolean.table import BooleanTable

    Result = TypeVar("Result")


class Turn:
    """Made while the dice lie rolled, since ending the turn changes the game."""

    def __init__(self, game: Game, table: BooleanTable, step: int, in_view: bool) -> None:
        self._table, self._step, self._in_view = table, step, in_view
        self._leader, self._rolled = game.leader, game.rolled
        self._open = tuple(game.open)
        self._nudges = [left + len(path) - 1 for left, path in zip(game.nudges, game.paths)]
        self._has_blank = [0 in dice for dice in game.sets]

    def judge(self, player: int, paths: list[list[int]]) -> Nudging | None:
        """`paths` are the counts that each has passed through. None if there was no choice."""
        if not self._nudges[player]:
            return None
        has_seen = self._in_view and player != self._leader
        counts = paths[player][0], paths[1 - player][-1 if has_seen else 0]
        mine, payoff, worth = self._worth(player, paths)
        chosen = _plan_behind(paths[player])
        made = Nudging(player, self._step, counts, dict(zip(mine, worth)), chosen)
        if made.cost:
            # Of hidden plans that are worth the same, name the one to follow most often.
            merits: Sequence[float] = worth if self._in_view else _finished(row_weights(payoff))
            made.best = mine[merits.index(max(merits))]
        return made

    def why(self, player: int, paths: list[list[int]]) -> list[str]:
        """The best plan for each count, with what it is worth, the best first."""
        mine, _, worth = self._worth(player, paths)
        staying = Nudging(player, 0, (paths[player][0], 0), dict(zip(mine, worth)), mine[0])
        ranked = sorted(staying.options(), key=lambda option: (-option.chance, option.doing))
        # Each must fit one line of a small phone.
        moves = [with_a_capital(option.doing.replace("spending ", "")) for option in ranked]
        lines = [f"{move}: {option.chance:.0%}" for move, option in zip(moves, ranked)]
        is_close = len(ranked) > 1 and not ranked[1].cost
        return ["Your chance of winning:"] + lines + ["That is too close to matter."] * is_close

    def _worth(
        self, player: int, paths: list[list[int]]
    ) -> tuple[list[Plan], list[list[int]], Sequence[float]]:
        """The player's plans, what each pays against each of the other's, and what it is worth."""
        other, chosen, mine = 1 - player, _plan_behind(paths[player]), self._plans(player)
        mine += [] if chosen in mine else [chosen]
        has_seen = self._in_view and player != self._leader
        theirs = [_plan_behind(paths[other])] if has_seen else self._plans(other)
        open_numbers = self._open[other], self._open[player]
        nudges = self._nudges[other], self._nudges[player]
        payoff = _finished(
            payoffs(self._table, mine, theirs, open_numbers, nudges, self._has_blank[player])
        )
        return (
            mine,
            payoff,
            [min(row) for row in payoff] if self._in_view else _against_optimal_mix(payoff),
        )

    def _plans(self, player: int) -> list[Plan]:
        return sorted(plans(self._rolled[player], self._nudges[player]))


def _plan_behind(path: list[int]) -> Plan:
    return Plan(len(path) - 1, path[-1], min(path), max(path))


def _against_optimal_mix(payoff: list[list[int]]) -> list[float]:
    """Every plan that an optimal mix would use comes out at the value of the game."""
    their_payoff = [[WIN - value for value in column] for column in zip(*payoff)]
    mix = _finished(row_weights(their_payoff))
    used = [(column, weight) for column, weight in enumerate(mix) if weight]
    return [sum(row[column] * weight for column, weight in used) / sum(mix) for row in payoff]


def _finished(thinking: Generator[None, None, Result]) -> Result:
    """The firmware thinks a little at a time, and here nothing else is waiting."""
    try:
        while True:
            next(thinking)
    except StopIteration as done:
        result: Result = done.value
        return result

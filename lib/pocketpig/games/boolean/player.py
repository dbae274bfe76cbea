"""The built-in Boolean dice players. They see the dice as they fell, and none of your nudges."""

from __future__ import annotations

from pocketpig.games.boolean.matrix_game import row_weights
from pocketpig.games.boolean.plans import greedy, plans
from pocketpig.rules import EASY, MEDIUM
from pocketpig.rules.chance import weighted_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence

    from pocketpig.games.boolean.plans import Plan
    from pocketpig.games.boolean.rules import Game
    from pocketpig.games.boolean.table import BooleanTable


def choose_nudges(
    game: Game, level: int, table: BooleanTable | None, random_below: Callable[[int], int]
) -> Generator[None, None, tuple[int, ...]]:
    """Player 1's nudges for this turn. Yields every few milliseconds, so the loop can go on."""
    if level == EASY:
        return ()
    moves = plans(game.rolled[1], game.nudges[1])
    mine = sorted(moves)
    if level == MEDIUM:
        return moves[greedy(mine, game.open[1])]
    if table is None:
        raise ValueError("the optimal player needs its table")
    yield
    nudges = (game.nudges[0] + len(game.paths[0]) - 1, game.nudges[1])
    theirs = sorted(plans(game.rolled[0], nudges[0]))
    weights = yield from optimal_weights(table, mine, theirs, game.open, nudges, 0 in game.sets[1])
    return moves[mine[weighted_place(weights, random_below)]]


def optimal_weights(
    table: BooleanTable,
    mine: list[Plan],
    theirs: list[Plan],
    open_numbers: Sequence[int],
    nudges: Sequence[int],
    have_blank: bool,
) -> Generator[None, None, list[int]]:
    """How often player 1 should follow each of its plans."""
    payoff = yield from payoffs(table, mine, theirs, open_numbers, nudges, have_blank)
    yield
    return (yield from row_weights(payoff))


def payoffs(
    table: BooleanTable,
    mine: list[Plan],
    theirs: list[Plan],
    open_numbers: Sequence[int],
    nudges: Sequence[int],
    have_blank: bool,
) -> Generator[None, None, list[list[int]]]:
    """My chance after each pair of plans. `open_numbers` and `nudges` are theirs, then mine."""
    payoff = []
    for my_cost, my_final, my_low, my_high in mine:
        yield
        my_open = open_numbers[1] & ~(1 << my_final)
        row = []
        for cost, final, low, high in theirs:
            swap = low <= my_high and my_low <= high
            their_open = open_numbers[0] & ~(1 << final)
            row.append(
                table.value(
                    my_open, nudges[1] - my_cost, their_open, nudges[0] - cost, have_blank != swap
                )
            )
        payoff.append(row)
    return payoff

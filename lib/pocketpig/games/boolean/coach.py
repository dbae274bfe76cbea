"""A hint in Boolean dice: the best plan for the player whose turn it is to nudge."""

from __future__ import annotations

from pocketpig.games.boolean.matrix_game import row_weights
from pocketpig.games.boolean.plans import Plan, greedy, plans
from pocketpig.games.boolean.player import payoffs
from pocketpig.games.boolean.rules import HINT
from pocketpig.games.boolean.table import WIN
from pocketpig.pictures.canvas import GREEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from pocketpig.games.boolean.rules import Game
    from pocketpig.games.boolean.table import BooleanTable
    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget
    from pocketpig.rules.match import Match

_SHOWN_MS = 1500


def hint(
    gadget: Gadget, match: Match, game: Game, table: BooleanTable
) -> Flow[tuple[tuple[int, ...], str | None]]:
    gadget.recorder.play(match, HINT)
    plan, nudges, percent = yield from gadget.think(best_plan(game, table))
    if not nudges:
        text, words = "HOLD", "end the turn"
    else:
        comes_back = plan.final == game.paths[game.player][-1]
        text = "SWAP" if comes_back else f"TO {plan.final}"
        aim = "and back, for a swap" if comes_back else f"and make your count {plan.final}"
        words = f"nudge the marked die {aim}"
    mixed = f" (best {percent}% of the time)" if percent < 100 else ""
    gadget.shown.caption = f"The best move: {words}{mixed}"
    gadget.link.aside(gadget.shown.caption)
    return nudges, (yield from gadget.say(text, GREEN, _SHOWN_MS))


def best_plan(
    game: Game, table: BooleanTable
) -> Generator[None, None, tuple[Plan, tuple[int, ...], int]]:
    """The plan from here on, its nudges, and how often to follow it, where it is best to mix."""
    me, them = game.player, 1 - game.player
    moves = {
        _after(game.paths[me], plan): nudges
        for plan, nudges in plans(game.cubes[me], game.nudges[me]).items()
    }
    mine = sorted(moves)
    yield
    if me == game.leader:
        theirs = sorted(plans(game.cubes[them], game.nudges[them]))
    else:  # The other person has had their turn, in full view.
        path = game.paths[them]
        theirs = [Plan(0, path[-1], min(path), max(path))]
    open_numbers, nudges = (game.open[them], game.open[me]), (game.nudges[them], game.nudges[me])
    payoff = yield from payoffs(table, mine, theirs, open_numbers, nudges, 0 in game.sets[me])
    floors = [min(row) for row in payoff]
    if max(floors) == WIN:  # The table cannot tell nearly won from won, so get on with it.
        winning = [plan for plan, floor in zip(mine, floors) if floor == WIN]
        best, percent = mine.index(greedy(winning, game.open[me])), 100
    elif game.rules.take_turns:  # Nothing is hidden between two people, so mixing gains nothing.
        best, percent = floors.index(max(floors)), 100
    else:
        weights = yield from row_weights(payoff)
        best = weights.index(max(weights))
        percent = 100 * weights[best] // sum(weights)
    return mine[best], moves[mine[best]], percent


def _after(path: list[int], plan: Plan) -> Plan:
    """The counts already passed through can still cause a swap."""
    return Plan(plan.cost, plan.final, min(path + [plan.lowest]), max(path + [plan.highest]))

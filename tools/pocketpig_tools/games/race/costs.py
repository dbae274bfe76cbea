"""Where a strategy loses most against the best player: each mistake, times how often it is met."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np

from pocketpig.games.hog.play import dice_in_words
from pocketpig_tools.games.api.mistakes import percentage_points
from pocketpig_tools.games.race.advice import TIE
from pocketpig_tools.games.race.arrays import Flags, Floats, Integers, shares, turn_arrays
from pocketpig_tools.games.race.chain import Turns, states_of
from pocketpig_tools.games.race.description import Race
from pocketpig_tools.games.race.graph import HOLD, ROLL
from pocketpig_tools.games.race.judge import habit_of
from pocketpig_tools.games.race.strategies import Strategies, Strategy

POSITIONS_NAMED = 5
HABITS_NAMED = 3
MOST_TURNS = 600


def costs_in_words(strategies: Strategies, strategy: Strategy) -> Iterator[str]:
    """In a game with no nudges and no rounds."""
    race, solution = strategy.race, strategies.solution
    begun = turns_begun(race, strategy, strategies.optimal)
    played = strategy.policy_of(race.first_side)
    played = np.broadcast_to(played, (*played.shape[:2], race.standings))
    # These are by [hand, own score, the rival's].
    costs, better = np.zeros(played.shape, np.float32), np.zeros(played.shape, np.int8)
    for side, times in zip(race.sides, begun, strict=True):
        turn = turn_arrays(race, side)
        for own in turn.blocks(race.standings):
            by_move, best = solution.by_move(side, own), solution.policy_of(side)[:, own]
            policy = turn.within_the_rules(played[:, own], own)
            [at_best] = np.take_along_axis(by_move, best[None], axis=0)
            lost = at_best - (by_move * shares(policy, len(by_move))).sum(axis=0)
            is_a_mistake = lost > TIE
            costs[:, own] += times[own] * turn.forwards(policy, own)[1] * lost * is_a_mistake
            np.copyto(better[:, own], best, where=is_a_mistake)
    [costly] = costs.ravel().nonzero()
    for place in costly[costs.ravel()[costly].argsort()[: -POSITIONS_NAMED - 1 : -1]]:
        at = hand, me, other = tuple(map(int, np.unravel_index(place, costs.shape)))
        if race.most_dice:
            mistake = f"it throws {dice_in_words(played[at] + 1)}; "
            mistake += f"throwing {dice_in_words(better[at] + 1)}"
        else:
            mistake = f"with {turn.points[hand, 0]} in hand it "
            mistake += "rolls; holding" if better[at] else "holds; rolling"
        yield f"at {me} to {other} {mistake} is better ({percentage_points(float(costs[at]))})"
    if not race.most_dice:
        yield from _habits(costs, better == 0)


def turns_begun(race: Race, one: Strategy, other: Strategy, negligible: float = 1e-7) -> Floats:
    """How often `one` begins a turn, by [side, own standing, the rival's]. Either may start."""
    if race.rules.rounds:
        both: Floats = _in_rounds(race, one, other, False) + _in_rounds(race, other, one, True)
        return both / 2
    player, rival = one.turns, other.turns
    states = states_of(race)
    begun, now = np.zeros(states.count), np.zeros((2, states.count))
    now[:, states.numbers[race.sides.index(race.first_side), 0, race.rules.head_start]] = 0.5
    for _ in range(MOST_TURNS):
        begun += now[0]
        now = np.array(
            [_after(rival, now[1], states.mirror), _after(player, now[0], states.mirror)]
        )
        if now.sum() < negligible:
            break
    by_standings: Floats = begun[states.numbers]
    return by_standings


def _in_rounds(race: Race, starter: Strategy, other: Strategy, goes_last: bool) -> Floats:
    """The chance of each standing at the turns of whoever `goes_last`, or does not."""
    begun = np.zeros((len(race.sides), race.standings, 1))
    now: Floats = np.zeros(race.standings)
    now[race.standings_of(0, race.rules.head_start)[0]] = 1
    for place, side in enumerate(race.sides):
        begun[place, :, 0] = now * (side.goes_last == goes_last)
        before, after, chances = (other if side.goes_last else starter).in_a_round(side)
        now = np.bincount(after, now[before] * chances, race.standings)[race.standings - 1 :: -1]
    return begun


def _after(turns: Turns, chances: Floats, mirror: Integers) -> Floats:
    """From the chance of each state before a turn, that of each state after it."""
    steps = np.bincount(turns.targets, turns.chances * chances.take(turns.starts), len(chances))
    return steps + (chances * turns.bust)[mirror]


def _habits(costs: np.ndarray, holds: Flags) -> Iterator[str]:
    """`holds` says which way each mistake goes."""
    me, other = np.indices(costs.shape[1:])
    totals: defaultdict[str, float] = defaultdict(float)
    for lead, move in product((-1, 0, 1), (ROLL, HOLD)):
        cost = costs.sum(
            where=(np.sign(me - other) == lead) & (holds == (move == HOLD)), dtype=float
        )
        totals[habit_of(move, None, lead)] += cost
    for habit, cost in sorted(totals.items(), key=lambda pair: -pair[1])[:HABITS_NAMED]:
        if cost > 0:
            yield f"in all, {habit}: {percentage_points(cost)}"

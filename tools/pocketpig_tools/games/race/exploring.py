"""Turns a rule that says when to hold into policies, by following it through a turn's graph.

The rule is asked only about situations that its own answers lead to, and in which it has a choice.
So it is never asked before the first roll, where a win is in hand, or where holding loses at once.

A rule may go by how many rolls it has made, which a hand does not say. Its policy then mixes the
two moves: it holds with the rule's mean chance of holding there, over all the ways of coming to
that hand. Its turns end exactly as often in each way as the rule's own do.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pocketpig_tools.games.race.arrays import (
    Flags,
    Floats,
    Policy,
    Progress,
    TurnArrays,
    turn_arrays,
)
from pocketpig_tools.games.race.description import Race, Rounds, Side
from pocketpig_tools.games.race.graph import Hand

UNLIKELY = 1e-16
"""A count of rolls that is less likely than this is not followed any further."""
SITUATIONS_AT_ONCE = 10_000


class Situations(NamedTuple):
    """What a rule is told. The scores are arrays, with a place for each situation."""

    me: NDArray[np.int16]
    opponent: NDArray[np.int16]
    turn_total: int
    rolls: int
    rounds_left: int


Rule = Callable[[Situations], NDArray[Any]]
"""It gives the chance of holding in each situation; or in Hog, the number of dice."""


Policies = dict[tuple[int, int], Policy]
"""By the nudges that a turn begins with, and the round."""


class NeverHolds(Exception):
    """Its arguments are the two scores and the turn total, which is far past the goal."""


def policies_by_asking(
    race: Race,
    rule: Rule,
    counts_rolls: bool,
    is_plain: bool = False,
    progress: Progress = lambda _: None,
) -> Policies:
    """A rule that `is_plain` goes by neither the rival nor the round."""
    rivals = 1 if is_plain else race.rival_standings
    size = max(1, SITUATIONS_AT_ONCE // rivals)
    # Whoever goes first in a round meets every situation that the other can.
    sides = [side for side in race.sides if not (side.rivals_nudges or side.goes_last)]
    policies: Policies = {}
    for done, side in enumerate(sides):
        if is_plain and race.typical(side) != side:
            policy = policies[side.nudges, 0]
        else:
            parts = []
            for start in range(0, race.standings, size):
                progress((done + start / race.standings) / len(sides))
                explorer = _Explorer(race, side, slice(start, start + size), rivals)
                parts.append(explorer.policy(rule, counts_rolls))
            policy = np.concatenate(parts, axis=1)
        # Equal policies are kept once, which saves both memory and time.
        alike = (other for other in policies.values() if np.array_equal(other, policy))
        policies[side.nudges, side.round] = next(alike, policy)
    return policies


def plain_nudges(race: Race, turn: TurnArrays) -> Flags:
    """A plain player spends a nudge on any bust that would cost points, or where it wins."""
    nudges: Flags = (turn.points > 0) | (np.arange(race.standings) + turn.offers >= race.standings)
    return nudges


class _Explorer:
    """For some own standings. Its arrays are by [own standing, the rival's]."""

    def __init__(self, race: Race, side: Side, own: slice, rivals: int) -> None:
        self._race, self._side, self._own = race, side, own
        self._graph, self._arrays = race.turn(side.nudges), turn_arrays(race, side)
        standings = np.arange(race.standings, dtype=np.int16)[own]
        self._me, self._opponent = np.meshgrid(
            standings, np.arange(rivals, dtype=np.int16), indexing="ij"
        )
        if isinstance(race, Rounds):
            lead = race.lead_at(self._me)
            self._me, self._opponent = lead.clip(0), (-lead).clip(0)

    def policy(self, rule: Rule, counts_rolls: bool) -> Policy:
        if self._race.most_dice:
            dice = rule(self._situations(np.ones(self._me.shape, bool), 0, 0))
            return (dice - 1).astype(np.int8).reshape(1, *self._me.shape)
        graph, first_hand = self._graph, len(self._graph.ends)
        nudges = plain_nudges(self._race, self._arrays)[:, self._own, None]
        policy = np.ones((len(graph.hands), *self._me.shape))
        # For each row that is still to come, the chance of getting there by each count of rolls.
        arriving: defaultdict[int, dict[int, Floats]] = defaultdict(dict)
        arriving[len(graph.rows) - 1][0] = np.ones(self._me.shape)
        for place in reversed(range(len(graph.hands))):
            hand, row = graph.hands[place], first_hand + place
            came = took_the_last_move = np.zeros(self._me.shape)
            for rolls, chance in arriving.pop(row, {}).items():
                chance = chance * (chance > UNLIKELY) if counts_rolls else chance
                answer = (
                    nudges[place] if hand.offer else self._holds(rule, place, rolls, chance > 0)
                )
                came, took_the_last_move = came + chance, took_the_last_move + chance * answer
                for share, outcomes in zip(
                    (1.0 - answer, answer), graph.outcomes[row], strict=True
                ):
                    if (going := chance * share).any():
                        for to, its_chance in outcomes:
                            if to >= first_hand:
                                scores = graph.hands[to - first_hand].points > hand.points
                                count = rolls + (scores and counts_rolls)
                                arriving[to][count] = (
                                    arriving[to].get(count, 0) + going * its_chance
                                )
            np.divide(took_the_last_move, came, out=policy[place], where=came > 0)
        is_whole = (policy == policy.round()).all()
        return policy.astype(np.int8) if is_whole else policy

    def _holds(self, rule: Rule, place: int, rolls: int, comes_here: Flags) -> Floats:
        """The chance of holding, where there is a choice and where there is none."""
        hand: Hand = self._graph.hands[place]
        stops = self._arrays.stops[place, self._own, None]
        must_roll = self._arrays.must_roll[place, self._own, None]
        holds = np.broadcast_to(stops, comes_here.shape).astype(float)
        if (chooses := comes_here & ~(stops | must_roll)).any():
            holds[chooses] = rule(self._situations(chooses, hand.points, rolls))
        if self._race.last_turn:
            self._check_that_it_would_hold(rule, hand, rolls, comes_here & stops)
        return holds

    def _check_that_it_would_hold(self, rule: Rule, hand: Hand, rolls: int, stopped: Flags) -> None:
        """Far past the goal the graph holds for the player, which the game would not."""
        if stopped.any():
            situations = self._situations(stopped, hand.points, rolls)
            if (rolls_on := rule(situations) < 1).any():
                first = rolls_on.argmax()
                raise NeverHolds(situations.me[first], situations.opponent[first], hand.points)

    def _situations(self, where: Flags, turn_total: int, rolls: int) -> Situations:
        rounds_left = self._race.rules.rounds - self._side.round
        return Situations(self._me[where], self._opponent[where], turn_total, rolls, rounds_left)

"""Passes through a turn's graph in NumPy, for many standings at once.

`backwards` is dynamic programming: it finds what each move is worth if the best moves follow.
`forwards` finds how likely a given player is to reach each hand and end. Both go a layer at a time,
where a layer is the hands that cannot lead to each other.

A *policy* has the place of the move to play, by [hand, own standing, the rival's]. Its last axis
has one place if it ignores the rival. A number between two places mixes those two moves.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pocketpig_tools.games.race.description import Race, Side
from pocketpig_tools.games.race.graph import HOLD, Turn

# NumPy's annotations lose track of what an array holds, so these names only tell the reader.
Floats = NDArray[Any]
Integers = NDArray[Any]
Flags = NDArray[Any]
Policy = NDArray[Any]
Progress = Callable[[float], None]

NUMBERS_AT_ONCE = 500_000
"""In one pass. With more, they no longer fit in the processor's cache."""


def edges_after_a_turn(race: Race, edges: Floats) -> Floats:
    """For the player whose turn has ended, by [the side to move, own standing, the rival's].

    `edges` are the mover's, by [side, own standing, the rival's]. Here own standings go on past
    those, to the ones that decide the game.
    """
    standings = range(race.rival_standings)
    final = [[race.final_edges(side, standing) for standing in standings] for side in race.sides]
    return np.ascontiguousarray(-np.concatenate([edges, final], axis=2).transpose(0, 2, 1))


class _Layer(NamedTuple):
    rows: slice
    leads_to: Integers
    """The rows that their moves can lead to."""
    chances: Floats
    """By [move and row, place in `leads_to`]."""


class TurnArrays:
    """Use `turn_arrays` to get one."""

    def __init__(self, race: Race, side: Side) -> None:
        self._race, turn, standings = race, race.turn(side.nudges), np.arange(race.standings)
        self._layers = _layers_of(turn)
        self._end_count, self._row_count = len(turn.ends), len(turn.rows)
        self._end_if_held = np.array([turn.rows[hand.points, hand.nudges] for hand in turn.hands])
        opening_moves = turn.moves[self._row_count - 1]
        self._move_count = len(opening_moves)
        self._opening_count = self._move_count - (HOLD in opening_moves)  # Nobody passes.

        # Each of these four is by [hand, 1], and the next three by [hand, own standing].
        self.points, self.nudges, self.offers, self.rolls = np.array(turn.hands).T[:, :, None]
        totals = (self.points + standings).astype(np.int16)
        self.stops: Flags = _each(partial(race.stops, side), totals) & (self.points > 0)
        self.must_roll: Flags = _each(partial(race.must_roll, side), totals)
        self._holds_when_won: Flags = _each(race.holds_when_won, totals)
        self.must_roll[-1] |= self._opening_count == 1
        # Past an exact goal a setback could be better than the bust, but it cannot be rolled for.
        self._stopping_can_cost = race.has_setbacks and race.overshoots(race.standings + 1)

        gains, self.nudges_left = np.array(turn.ends).T
        self.standings_after = _standings_after(race, side, gains)
        """By [end, own standing]."""
        self.changes_nothing: Flags = (self.standings_after == standings) & (
            self.nudges_left[:, None] == side.nudges
        )
        """Whether the end is a bust, or as good as one, by [end, own standing]."""

    def blocks(self, rivals: int) -> Iterator[slice]:
        """All own standings, as many at a time as suits a pass with so many of the rival's."""
        size = max(1, NUMBERS_AT_ONCE // (self._row_count * rivals), 64 // rivals)
        standings = self._race.standings
        return (slice(start, min(start + size, standings)) for start in range(0, standings, size))

    def replies(self, side: Side) -> Integers:
        """For each end, the place of the side that follows it."""
        race = self._race
        places = [race.sides.index(race.reply(side, left)) for left in range(side.nudges + 1)]
        by_end: Integers = np.array(places)[self.nudges_left]
        return by_end

    def at_the_ends(self, after: Floats, side: Side, own: slice) -> Floats:
        """The mover's edge by [end, own standing, the rival's], from `edges_after_a_turn`."""
        return after[self.replies(side)[:, None], self.standings_after[:, own]]

    def backwards(self, at_the_ends: Floats, own: slice) -> Floats:
        """The edge by [move, hand, own standing, ...], where the last axis is `at_the_ends`'."""
        by_move = np.empty((self._move_count, len(self.points), *at_the_ends.shape[1:]))
        stopped = self._go_backwards(at_the_ends, own, by_move)[0]
        by_move[:, :stopped] = at_the_ends[self._end_if_held[:stopped]]
        return by_move

    def opening_edges(self, at_the_ends: Floats, own: slice) -> Floats:
        """As `backwards`, but only for the best opening move, and so quicker."""
        return self._go_backwards(at_the_ends, own, None)[1]

    def best_policy(self, by_move: Floats, own: slice, tie: float) -> Policy:
        """A later move must be better by over `tie`, unless it only makes sure of a win."""
        last = len(by_move) - 1
        policy, later = np.full(by_move.shape[1:], last, np.int8), by_move[last]
        margin: Floats | float = tie
        if self._holds_when_won[:, own].any():
            margin = np.where(self._holds_when_won[:, own, None] & (later > 0), -tie, tie)
        for move in reversed(range(last)):
            np.copyto(policy, move, where=by_move[move] >= later - margin)
            later = np.maximum(later, by_move[move]) if move else later
        return self.within_the_rules(policy, own)

    def within_the_rules(self, policy: Policy, own: slice | Integers) -> Policy:
        """The policy for these standings, but for where the player has no choice."""
        rolls, stops = self.must_roll[:, own, None], self.stops[:, own, None]
        return np.where(stops, np.int8(self._move_count - 1), policy * ~rolls)

    def forwards(self, policy: Policy, own: slice | Integers) -> tuple[Floats, Floats]:
        """The chance of coming to each end, and to each hand, by [row, own standing, the rival's].

        The policy is only for these standings.
        """
        policy = self.within_the_rules(policy, own)
        shape = policy.shape[1:]
        policy = policy.reshape(len(policy), -1)
        comes_to = np.zeros((self._row_count, policy.shape[1]))
        comes_to[-1] = 1
        for rows, leads_to, chances in reversed(self._layers):
            if (here := comes_to[rows]).any():
                played = here * shares(policy[self._hands_in(rows)], self._move_count)
                comes_to[leads_to] += chances.T @ played.reshape(len(chances), -1)
        ends, hands = np.split(comes_to.reshape(-1, *shape), [self._end_count])
        return ends, hands

    def _go_backwards(
        self, at_the_ends: Floats, own: slice, by_move: Floats | None
    ) -> tuple[int, Floats]:
        """Returns how many hands were left out, since they all stop, and the opening edges."""
        ends, shape = self._end_count, at_the_ends.shape[1:]
        stopped = int(self.stops[:, own].all(axis=1).argmin())
        best = np.empty((self._row_count, *shape))
        best[:ends], best[ends : ends + stopped] = (
            at_the_ends,
            at_the_ends[self._end_if_held[:stopped]],
        )
        flat = best.reshape(self._row_count, -1)
        for rows, leads_to, chances in self._layers:
            if rows.stop > ends + stopped:
                edges = (chances @ flat.take(leads_to, 0)).reshape(self._move_count, -1, *shape)
                if self._stopping_can_cost:
                    np.copyto(edges[0], edges[1], where=self.stops[self._hands_in(rows), own, None])
                here = np.maximum(edges[0], edges[1], out=best[rows])
                for move in range(2, self._move_count):
                    np.maximum(here, edges[move], out=here)
                if by_move is not None:
                    by_move[:, self._hands_in(rows)] = edges
        return stopped, edges[: self._opening_count, 0].max(axis=0)

    def _hands_in(self, rows: slice) -> slice:
        return slice(rows.start - self._end_count, rows.stop - self._end_count)


def turn_arrays(race: Race, side: Side) -> TurnArrays:
    return _shared_arrays(race, race.typical(side))


_shared_arrays = lru_cache(maxsize=8)(TurnArrays)


def shares(policy: Policy, moves: int) -> NDArray[Any]:
    """How often each move is played, on a new first axis."""
    if moves == 2:
        return np.array([1 - policy, policy])
    return np.array([1 - np.minimum(abs(policy - move), 1) for move in range(moves)])


def _each(function: Callable[[int], Any], totals: Integers) -> NDArray[Any]:
    """It is called once for each total, and not for each place in the array."""
    found: NDArray[Any] = np.array([function(total) for total in range(totals.max() + 1)])[totals]
    return found


def _standings_after(race: Race, side: Side, gains: Integers) -> Integers:
    standings, gains = np.arange(race.standings, dtype=np.int16), gains.astype(np.int16)[:, None]
    totals = (gains + standings).clip(0)
    banked = _each(lambda total: np.int16(race.standing_after(side, total, 0)), totals)
    return np.where(_each(race.overshoots, totals) & (gains > 0), standings, banked)


@lru_cache(maxsize=4)
def _layers_of(turn: Turn) -> list[_Layer]:
    layers = []
    for _, group in groupby(enumerate(turn.depths, len(turn.ends)), key=lambda pair: pair[1]):
        rows = [row for row, _ in group]
        by_move = zip(*(turn.outcomes[row] for row in rows), strict=True)
        moves = [outcomes for of_each_row in by_move for outcomes in of_each_row]
        leads_to = sorted({to for outcomes in moves for to, _ in outcomes})
        places = {to: place for place, to in enumerate(leads_to)}
        chances = np.zeros((len(moves), len(leads_to)))
        for move, outcomes in enumerate(moves):
            for to, chance in outcomes:
                chances[move, places[to]] = chance
        layers.append(_Layer(slice(rows[0], rows[-1] + 1), np.array(leads_to), chances))
    return layers

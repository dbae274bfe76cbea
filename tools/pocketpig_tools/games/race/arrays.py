"""The graph of a turn in NumPy, to go through it for many pairs of scores at once.

Each pair is a column. A policy has the place of the move to play, for each [hand, column]. One
between two places mixes those moves.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import groupby
from math import prod
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from pocketpig_tools.games.race.description import HOLD, Race, Side, Turn

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Policy = NDArray[Any]


def score_sums(goal: int) -> Iterator[tuple[Integers, Integers]]:
    """The pairs of scores with each sum. Holding raises the sum, so the highest comes first."""
    for total in range(2 * goal - 2, -1, -1):
        me = np.arange(max(0, total - goal + 1), min(total, goal - 1) + 1)
        yield me, total - me


def rows_of(array: Floats, scores: Integers) -> Floats:
    """`array[scores]` for a run of scores, up or down. It is a view: a copy would take too long."""
    first, last = scores[0], scores[-1]
    return array[first : last + 1] if first <= last else array[last : first + 1][::-1]


def final_edges(race: Race) -> Floats:
    """By [side, the mover's score, how far past the goal the other's is]."""
    scores = range(race.others)
    return np.array([[race.final_edges(side, score) for score in scores] for side in race.sides])


class Ends(NamedTuple):
    """Each end that a policy can come to, which is few of them."""

    rows: Integers
    columns: Integers
    chances: Floats

    @classmethod
    def of(cls, chances: Floats) -> "Ends":
        rows, columns = chances.nonzero()
        return cls(rows.astype(np.int16), columns.astype(np.int16), chances[rows, columns])


class _Layer(NamedTuple):
    """Hands of one depth."""

    rows: slice
    leads_to: Integers
    chances: Floats
    """By [each move of each of these hands, each of the rows that they lead to]."""


class TurnArrays:
    def __init__(self, race: Race, side: Side) -> None:
        turn, scores = race.turn(side.mine), np.arange(race.goal)
        self._layers, self._furthest = list(_layers(turn)), race.furthest
        self._end_count, self._row_count = len(turn.ends), len(turn.rows)
        self._if_held = np.array([turn.rows[hand[:2]] for hand in turn.hands])
        self._move_count = len(turn.moves[self._row_count - 1])
        self.first_moves = self._move_count - (HOLD in turn.moves[self._row_count - 1])
        """How many a turn can open with. The best player does not pass."""

        self.points, self.nudges, self.offers, self.rolls = np.array(turn.hands).T[:, :, None]
        self.totals: Integers = (self.points + scores).astype(np.int32)
        self.stops = _each(partial(race.stops, side), self.totals) & (self.points + self.offers > 0)
        self._must_roll = _each(partial(race.must_roll, side), self.totals)
        """These are by [hand, own score], and the rest by [end, own score]."""

        self.gains, self._nudges_left = np.array(turn.ends).T[:, :, None]
        totals = (self.gains + scores).clip(0)
        is_lost = _each(race.overshoots, totals) & (self.gains > 0)
        self.scores: Integers = np.where(is_lost, scores, _each(partial(race.banked, side), totals))
        # Only a setback can be better than the bust that a lost total must take.
        self._is_forced = race.has_setbacks and is_lost.any()
        self.replies = [race.sides.index(race.reply(side, n)) for n in range(side.mine + 1)]
        """The place of the side that follows, for each number of nudges left."""
        self._replies = np.array(self.replies)[self._nudges_left]
        leads_back = self._replies == race.sides.index(race.mirror(side))
        self.changes_nothing = leads_back & (self.scores == scores)
        self.busts = self.changes_nothing & (self.gains >= 0)

    def at_the_ends(self, edges: Floats, me: Integers, other: Integers | int) -> Floats:
        """The mover's edge by [end, column]. `edges` go on past the goal."""
        _, goal, width = edges.shape
        replies: Floats = edges.take((self._replies * goal + other) * width + self.scores[:, me])
        return -replies

    def backwards(self, at_the_ends: NDArray[Any], me: Integers, lowest: int = 0) -> list[Any]:
        """For each layer, what each move is worth by [move, hand, column], if the best follow.

        It leaves out layers with so much in hand that even the `lowest` score would be held.
        """
        held = int((self.points.ravel() + lowest < self._furthest).argmax())
        best = np.empty((self._row_count, at_the_ends.shape[1]), at_the_ends.dtype)
        best[: self._end_count] = at_the_ends
        best[self._end_count : self._end_count + held] = at_the_ends[self._if_held[:held]]
        # Real weights times pairs of reals is much quicker than a product of complex numbers.
        reals, shape, found = best.view(float), (self._move_count, -1, best.shape[1]), []
        for rows, leads_to, chances in self._layers:
            if rows.stop > self._end_count + held:
                by_move = chances.dot(reals.take(leads_to, 0)).view(best.dtype).reshape(shape)
                if self._is_forced:
                    hands = slice(rows.start - self._end_count, rows.stop - self._end_count)
                    np.copyto(by_move[0], by_move[1], where=self.stops[hands, me])
                here = np.maximum(by_move[0], by_move[1], out=best[rows])
                for move in range(2, self._move_count):
                    np.maximum(here, by_move[move], out=here)
                found.append(by_move)
        return found

    def by_move(self, edges: Floats, me: Integers, other: Integers | int) -> Floats:
        """The edge by [move, hand, column]."""
        return np.concatenate(self.backwards(self.at_the_ends(edges, me, other), me), axis=1)

    def best_policy(self, by_move: Floats, ties: Floats | float) -> Policy:
        policy, later = np.full(by_move.shape[1:], len(by_move) - 1, np.int8), by_move[-1]
        for move in reversed(range(len(by_move) - 1)):
            policy[by_move[move] >= later - ties] = move
            later = np.maximum(later, by_move[move])
        policy[-1] = policy[-1].clip(max=self.first_moves - 1)
        return policy

    def forwards(self, policy: Policy, me: Integers) -> tuple[Floats, Floats]:
        """The chance of coming to each [end, column], and to each [hand, column]."""
        comes_to, plays = self._opening(policy, me)
        for rows, leads_to, chances in reversed(self._layers):
            if np.count_nonzero(here := comes_to[rows]):
                played = (here * plays[:, rows]).reshape(len(chances), -1)
                comes_to[leads_to] += chances.T.dot(played)
        return comes_to[: self._end_count], comes_to[self._end_count :]

    def ends(self, policy: Policy, me: Integers) -> Ends:
        return Ends.of(self.forwards(policy, me)[0])

    def ends_within(self, rolls: int, policy: Policy, me: Integers) -> Ends:
        """For one who also holds after so many rolls, nudged or not."""
        is_at, plays = self._opening(policy, me)
        waits = np.concatenate([np.zeros((self._end_count, 1), bool), self.offers > 0])
        steps = [plays * ~waits, plays * waits] if waits.any() else [plays]
        for step in steps * rolls:
            if not is_at[self._end_count :].any():
                break
            for rows, leads_to, chances in self._layers:  # In this order, nothing moves twice.
                if np.count_nonzero(is_at[rows]):
                    played = is_at[rows] * step[:, rows]
                    is_at[rows] -= played.sum(axis=0)
                    is_at[leads_to] += chances.T.dot(played.reshape(len(chances), -1))
        np.add.at(is_at, self._if_held, is_at[self._end_count :])
        return Ends.of(is_at[: self._end_count])

    def _opening(self, policy: Policy, me: Integers) -> tuple[Floats, NDArray[Any]]:
        """Where a turn starts by [row, column], and what is played by [move, row, column]."""
        is_at = np.zeros((self._row_count, len(me)))
        is_at[-1] = 1
        last = np.int8(self._move_count - 1)
        policy = np.where(self.stops[:, me], last, policy * ~self._must_roll[:, me])
        plays = np.zeros((self._move_count, *is_at.shape), policy.dtype)
        plays[:, self._end_count :] = shares(policy, self._move_count)
        return is_at, plays

    def as_scores(self, ends: Ends) -> Ends:
        """For a column of each own score."""
        return ends._replace(rows=self.scores[ends.rows, ends.columns])

    def by_score(self, ends: Ends, me: Integers, apart: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        """Chances by [nudges left, column, the score after], and by column those kept `apart`."""
        at = ends.rows, me[ends.columns]
        scores, kept_apart = self.scores[at], ends.chances * apart[at]
        shape = len(self.replies), len(me), scores.max() + 1
        places = (self._nudges_left[ends.rows, 0] * len(me) + ends.columns) * shape[2] + scores
        banks = np.bincount(places, ends.chances - kept_apart, prod(shape)).reshape(shape)
        return cast(
            "tuple[Floats, Floats]", (banks, np.bincount(ends.columns, kept_apart, len(me)))
        )


turn_arrays = lru_cache(maxsize=16)(TurnArrays)


def shares(policy: Policy, moves: int) -> NDArray[Any]:
    """How often each move is played, by [move, hand, column]."""
    return np.array([1 - np.minimum(abs(policy - move), 1) for move in range(moves)])


def _each(function: Callable[[int], int], totals: Integers) -> NDArray[Any]:
    answers = np.array([function(total) for total in range(totals.max() + 1)])
    found: NDArray[Any] = answers.astype(bool if answers.dtype == bool else np.int32)[totals]
    return found


def _layers(turn: Turn) -> Iterator[_Layer]:
    for _, group in groupby(enumerate(turn.depths, len(turn.ends)), key=lambda pair: pair[1]):
        rows = [row for row, _ in group]
        moves = [
            its for each in zip(*(turn.outcomes[row] for row in rows), strict=True) for its in each
        ]
        leads_to = sorted({to for outcomes in moves for to, _ in outcomes})
        columns = {to: column for column, to in enumerate(leads_to)}
        chances = np.zeros((len(moves), len(leads_to)))
        for place, outcomes in enumerate(moves):
            for to, chance in outcomes:
                chances[place, columns[to]] = chance
        yield _Layer(slice(rows[0], rows[-1] + 1), np.array(leads_to), chances)

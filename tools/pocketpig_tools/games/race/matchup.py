"""Exact chances when two fixed strategies meet.

One pass down the sums of the scores finds the games in which nobody loses points. A wipe or a
penalty leads back to a sum that the pass has yet to reach, so each further pass finds the games
with one of those more.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pocketpig_tools.games.race.arrays import (
    Floats,
    Integers,
    final_edges,
    rows_of,
    score_sums,
    turn_arrays,
)
from pocketpig_tools.games.race.description import Race, Side
from pocketpig_tools.games.race.solver import Progress
from pocketpig_tools.games.race.strategies import Strategy

SETTLED = 5e-11
MOST_PASSES = 3000
DOUBT = 30
"""While estimates still move, a rule is in the running within this many times its last move."""
TINY = np.finfo(float).tiny
MOST_BYTES = 100_000_000
"""For the chances of the variants that are tried together."""
MOST_WITH_WIPES = 25
"""Passes are many, so it pays to find a good rule early and to drop the others by it."""

Rule = Callable[[Sequence[int]], Strategy]
"""Such as "hold at N". It gives a strategy with a variant for each number."""


class Chances(NamedTuple):
    going_first: float
    going_second: float

    @property
    def tossed_for(self) -> float:
        return (self.going_first + self.going_second) / 2


class _Turn(NamedTuple):
    wins: Floats
    """Each player's chance of winning by way of any end but a bust."""
    bust: Floats
    escape: Floats


class _Best(NamedTuple):
    number: int
    chances: Floats
    """By [who wins, who starts]."""
    log_odds: float


def chances_of(race: Race, one: Strategy, other: Strategy) -> Chances:
    """Those of `one`. Raises ArithmeticError if these two would all but never finish."""
    if race.rules.rounds:
        return Chances(_in_rounds(race, one, other), 1 - _in_rounds(race, other, one))
    won, lost = _best_variant(
        _Table(race, winners=2, variants=1), lambda _: one, [0], other
    ).chances
    if not np.allclose(won + lost, 1, rtol=0, atol=1e-7):
        raise ArithmeticError("a game between them would all but never end")
    return Chances(*won.tolist())


def best_of(
    race: Race, rule: Rule, numbers: Sequence[int], other: Strategy, progress: Progress
) -> tuple[int, Chances]:
    """Which of a rule's numbers does best when the starter is tossed for, and how well."""
    if race.rules.rounds:
        tried = {number: chances_of(race, rule([number]), other) for number in numbers}
        return max(tried.items(), key=lambda pair: round(pair[1].tossed_for, 9))
    # Without wipes one pass is exact, so there is no need to count the games that are lost.
    winners, most = (2, MOST_WITH_WIPES) if race.has_setbacks else (1, len(numbers))
    most = max(1, min(most, MOST_BYTES // _Table(race, winners, 1).chances.nbytes))
    batches = np.array_split(np.array(numbers), -(-len(numbers) // most))
    best = _Best(numbers[0], np.zeros((2, 2)), -np.inf)
    for done, batch in enumerate(batches, 1):
        found = _best_variant(
            _Table(race, winners, len(batch)), rule, batch.tolist(), other, best.log_odds
        )
        best = max(best, found, key=lambda its: round(its.log_odds, 9))
        progress(done / len(batches))
    return best.number, Chances(*best.chances[0].tolist())


def _in_rounds(race: Race, *players: Strategy) -> float:
    """The chance of the first, who starts. A draw is worth a half."""
    edges: NDArray[Any] = np.zeros(race.goal)
    finals = race.final_edges(race.first_side, 0)
    for side in reversed(race.sides):
        scores, leads, chances = players[side.seat % 2].in_a_round(side)
        edges = -np.bincount(leads, chances * np.append(edges, finals)[scores], race.goal)[::-1]
    return 0.5 + float(edges[race.level + race.rules.head_start])


def _best_variant(
    table: "_Table", rule: Rule, numbers: list[int], other: Strategy, to_beat: float = -np.inf
) -> _Best:
    one, tally, some_go_on = rule(numbers), _Tally(table.at_the_start()), table.race.has_setbacks
    for _ in range(MOST_PASSES):
        table.fill(one, other)
        tally.add(table.at_the_start(), some_go_on)
        running = tally.in_the_running(to_beat)
        if not some_go_on or (tally.moved[running] < SETTLED).all():
            at = int(tally.log_odds.round(9).argmax())
            return _Best(numbers[at], tally.estimate[..., at].clip(0, 1), float(tally.log_odds[at]))
        if not running.all():
            tally.keep(running)
            table.keep(running)
            numbers = np.compress(running, numbers).tolist()
            one = rule(numbers)
    raise ArithmeticError("the win rates did not settle")


class _Table:
    """Each player's chance of winning from the start of each turn, for some variants of the first.

    It is by [who is to move, side, the mover's score, variant, who wins, the other's score].
    """

    def __init__(self, race: Race, winners: int, variants: int) -> None:
        """At first it knows only what follows when the other's score has reached the goal."""
        self.race, marks = race, race.furthest - race.goal + max(race.roll)[0]
        edges = final_edges(race)[:, :, None, :marks]
        shape = 2, len(race.sides), race.goal, variants, winners, race.goal + edges.shape[-1]
        self.chances = np.zeros(shape)
        for mover, winner in np.ndindex(2, winners):
            its_edges = edges if winner == mover else -edges
            self.chances[mover, ..., winner, race.goal :] = 0.5 + its_edges

    def fill(self, one: Strategy, other: Strategy) -> None:
        """One pass. Each entry is written over the last pass's, once no wipe needs that."""
        race, (ones_turn, others_turn) = self.race, self.chances
        sides = [(side, race.mirror(side)) for side in race.sides]
        for own, others in score_sums(race.goal):
            for side, mirror in sides:
                mine = self._turn(one, side, own, others, others_turn)
                theirs = self._turn(other, mirror, others, own, ones_turn)
                # Both may bust, again and again, and be back where they were.
                escape = np.maximum(mine.escape + mine.bust * theirs.escape, TINY)
                on_my_turn = (mine.wins + mine.bust * theirs.wins) / escape
                on_theirs = theirs.wins + theirs.bust * on_my_turn
                ones_turn[race.sides.index(side), own, ..., others] = on_my_turn
                others_turn[race.sides.index(mirror), others, ..., own] = on_theirs
        self.chances[..., race.goal :] = 0  # From now on, only games that go through a wipe count.

    def at_the_start(self) -> Floats:
        """By [who wins, who starts, variant]."""
        side, head_start = self.race.sides.index(self.race.first_side), self.race.rules.head_start
        return self.chances[:, side, 0, ..., head_start].transpose(2, 0, 1)

    def keep(self, variants: NDArray[np.bool_]) -> None:
        self.chances = self.chances.compress(variants, axis=3)

    def _turn(
        self, strategy: Strategy, side: Side, own: Integers, others: Integers, replies: Floats
    ) -> _Turn:
        turns, wins = strategy(side, own, others), np.zeros(())
        lowest = 0 if self.race.has_setbacks else min(own[0], own[-1])
        for banks, reply in zip(turns.banks, turn_arrays(self.race, side).replies, strict=True):
            after = rows_of(replies[reply], others)[..., lowest : banks.shape[-1]]
            # A row times a column sums over the score banked, and is quicker than `einsum`.
            wins = wins + (after[..., None, :] @ banks[..., None, lowest:, None])[..., 0, 0]
        return _Turn(wins, turns.bust[..., None], turns.escape[..., None])


class _Tally:
    """The chances found so far, by [who wins, who starts, variant]."""

    def __init__(self, like: Floats) -> None:
        self._ended, self.estimate = np.zeros(like.shape), np.zeros(like.shape)
        self.log_odds: Floats = np.full(like.shape[-1], np.inf)
        self.moved: Floats = self.log_odds

    def add(self, ended: Floats, some_go_on: bool) -> None:
        """Games that go on are shared out as this pass's were, which settles however long."""
        self._ended += ended
        share = ended / np.maximum(ended.sum(axis=0), TINY)
        going_on = (1 - self._ended.sum(axis=0)).clip(0) if some_go_on else 0
        estimate = self._ended + going_on * share
        # As a chance, an estimate that grows tenfold each pass from 1e-30 would look settled.
        won, *lost = np.log(np.maximum(estimate.sum(axis=1), TINY))
        log_odds = won - sum(lost)
        self.moved = abs(log_odds - self.log_odds) + abs(estimate - self.estimate).max(axis=(0, 1))
        self.estimate, self.log_odds = estimate, log_odds

    def in_the_running(self, to_beat: float) -> NDArray[np.bool_]:
        doubt = DOUBT * self.moved
        return np.greater_equal(self.log_odds + doubt, max(to_beat, (self.log_odds - doubt).max()))

    def keep(self, variants: NDArray[np.bool_]) -> None:
        self._ended, self.estimate = self._ended[..., variants], self.estimate[..., variants]
        self.log_odds = self.log_odds[variants]

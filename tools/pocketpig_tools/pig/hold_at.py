"""Exactly how each plain "hold at N" rule fares against the optimal player."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pocketpig_tools.pig.odds import Floats, Odds
from pocketpig_tools.pig.solution import Solution

SETTLED = 1e-11
MOST_ROUNDS = 3000
DOUBT = 30
"""While estimates still move, a rule is in the running within this many times its last move."""


@dataclass(frozen=True)
class HoldAt:
    limit: int
    going_first: float
    going_second: float

    @property
    def overall(self) -> float:
        return (self.going_first + self.going_second) / 2


@dataclass(frozen=True)
class _Turns:
    """How a turn ends, for a grid of situations. `banks` has the new score as a last axis."""

    banks: Floats
    bust: Floats
    wipe: Floats
    win: Floats

    @cached_property
    def escape(self) -> Floats:
        """1 - bust, summed up instead: the difference is all rounding when busts are near sure."""
        total: Floats = self.banks.sum(axis=-1) + self.wipe + self.win
        return total

    def only(self, kept: NDArray[np.bool_]) -> "_Turns":
        return _Turns(self.banks[kept], self.bust[kept], self.wipe[kept], self.win[kept])


def best_hold_at(
    solution: Solution,
    progress: Callable[[float], None] = lambda _: None,
    among: Sequence[int] | None = None,
) -> HoldAt:
    """The best rule when the starter is tossed for.

    Round n finds the games that end after exactly n wipes. Those still going are shared out in the
    proportion of the latest round, which settles even where a game takes a million turns.
    """
    goal, head_start = solution.rules.goal, solution.rules.head_start
    scores = np.arange(goal)
    limits = np.array(among or scores + 1)
    holds = scores[None, None, :] - scores[None, :, None] >= limits[:, None, None]
    plain = _turns(solution.odds, holds, scores[None, :])
    optimal = _turns(solution.odds, solution.holds, scores[:, None])

    ended = np.zeros((2, len(limits), 2))  # [won or lost, rule, first or second]
    estimate = np.zeros((len(limits), 2))
    wiped = None
    for _ in range(MOST_ROUNDS):
        to_move, waiting = _round(plain, optimal, wiped)
        latest = np.stack([to_move[:, :, 0, head_start], waiting[:, :, 0, head_start]], axis=-1)
        ended += latest
        share = latest[0] / np.maximum(latest.sum(axis=0), np.finfo(float).tiny)
        previous, estimate = estimate, ended[0] + (1 - ended.sum(axis=0)) * share
        moved = np.abs(estimate - previous).max(axis=1)
        if not solution.odds.wipe or moved.max() < SETTLED:
            progress(1.0)
            best = int(estimate.mean(axis=1).round(10).argmax())
            return HoldAt(int(limits[best]), *estimate[best].clip(0, 1).tolist())
        progress(float(np.log(moved.max()) / np.log(SETTLED)))
        overall = estimate.mean(axis=1)
        kept = overall + DOUBT * moved >= (overall - DOUBT * moved).max()
        limits, plain, estimate = limits[kept], plain.only(kept), estimate[kept]
        ended, wiped = ended[:, kept], (waiting[..., 0][:, kept], to_move[..., 0][:, kept])
    raise ArithmeticError("the win rates did not settle")


def _turns(odds: Odds, holds: NDArray[np.bool_], start: NDArray[np.int64]) -> _Turns:
    goal = holds.shape[-1]
    reached = np.zeros((goal + len(odds.gains), *holds.shape[:2]))
    rolls = np.zeros(holds.shape[:2])
    for score in range(goal):
        rolling = np.where(holds[:, :, score], 0.0, reached[score] + (start == score))
        reached[score] *= holds[:, :, score]
        rolls += rolling
        for gain in np.flatnonzero(odds.gains):
            reached[score + 1 + gain] += odds.gains[gain] * rolling
    banks = np.ascontiguousarray(np.moveaxis(reached[:goal], 0, -1))
    return _Turns(banks, odds.bust * rolls, odds.wipe * rolls, reached[goal:].sum(axis=0))


def _round(
    plain: _Turns, optimal: _Turns, wiped: tuple[Floats, Floats] | None
) -> tuple[Floats, Floats]:
    """The plain player's chances when it is to move, [.., its score, the other's], and when the
    optimal player is, [.., the other's score, its own]. The first axes are won or lost, and rule.
    """
    rules, goal = plain.bust.shape
    to_move, waiting = np.zeros((2, 2, rules, goal, goal))
    for total in range(2 * goal - 2, -1, -1):
        low, high = max(0, total - goal + 1), min(total, goal - 1) + 1
        own = np.arange(low, high)
        other = total - own
        above = slice(low + 1, goal)
        mine = np.einsum(
            "nkt,cnkt->cnk",
            plain.banks[:, low:high, above],
            waiting[:, :, low:high, above][:, :, ::-1],
        )
        theirs = np.einsum(
            "kt,cnkt->cnk", optimal.banks[other, own, above], to_move[:, :, low:high, above]
        )
        if wiped is None:
            mine[0] += plain.win[:, own]
            theirs[1] += optimal.win[other, own]
        else:
            mine += plain.wipe[:, own] * wiped[0][:, :, other]
            theirs += optimal.wipe[other, own] * wiped[1][:, :, own]
        my_bust, their_bust = plain.bust[:, own], optimal.bust[other, own]
        escape = plain.escape[:, own] + my_bust * optimal.escape[other, own]
        mine = (mine + my_bust * theirs) / escape
        to_move[:, :, own, other] = mine
        waiting[:, :, other, own] = theirs + their_bust * mine
    return to_move, waiting

"""A solved game: the value of every move, kept in the user's cache folder by its rules."""

import contextlib
import hashlib
import io
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pocketpig.rules.pig import Rules
from pocketpig_tools.files import cache_folder, replace_file
from pocketpig_tools.pig.odds import Floats, Odds
from pocketpig_tools.pig.solver import solve_openings
from pocketpig_tools.terminal import progress_bar

TIE = 1e-13
"""Moves closer than this are a tie, and a tie is rolled."""

CACHE_VERSION = 1


class Solution:
    """Arrays are indexed [me, other, reached], where `reached` is me plus the turn total."""

    def __init__(self, rules: Rules, opening: Floats) -> None:
        self.rules = rules
        self.opening = opening
        self.odds = Odds.of(rules)

    @property
    def first_player_wins(self) -> float:
        return float(self.opening[0, self.rules.head_start])

    @cached_property
    def rolling(self) -> Floats:
        """The chance of winning by rolling now and playing perfectly after."""
        goal, odds = self.rules.goal, self.odds
        failure = odds.bust * (1 - self.opening.T) + odds.wipe * (1 - self.opening[:, 0])
        rolling = np.zeros((goal, goal, goal))
        for me in range(goal):
            best = np.ones((goal + len(odds.gains), goal))
            for reached in range(goal - 1, me - 1, -1):
                roll = odds.gains @ best[reached + 1 : reached + 1 + len(odds.gains)] + failure[me]
                rolling[me, :, reached] = roll
                np.maximum(roll, 1 - self.opening[:, reached], out=best[reached])
        return rolling

    @cached_property
    def holds(self) -> NDArray[np.bool_]:
        """Where the optimal player holds. It always rolls at least once."""
        scores = np.arange(self.rules.goal)
        has_points = scores[None, None, :] > scores[:, None, None]
        return has_points & (self.rolling < 1 - self.opening - TIE)

    def chances(self, me: int, other: int, turn_total: int) -> tuple[float, float]:
        """The chance of winning by rolling, and by holding (a pass, with nothing in hand)."""
        reached = me + turn_total
        return self.rolling.item(me, other, reached), 1 - self.opening.item(other, reached)

    def best_pass(self) -> tuple[int, int, float] | None:
        """The scores at which passing gains most over rolling, and the gain, if it ever does."""
        gain = 1 - self.opening.T - self.opening
        me, other = np.unravel_index(gain.argmax(), gain.shape)
        return (int(me), int(other), float(gain.max())) if gain.max() > 10 * TIE else None


def solve(rules: Rules) -> Solution:
    """The solution from the cache, or else worked out behind a progress bar and cached."""
    key = hashlib.sha256(repr((CACHE_VERSION, rules.strategy_key())).encode()).hexdigest()
    path = cache_folder() / "solutions" / f"{key[:24]}.bin"
    with contextlib.suppress(OSError):
        stored = path.read_bytes()
        digest, body = stored[:32], stored[32:]
        if hashlib.sha256(body).digest() == digest:
            return Solution(rules, np.load(io.BytesIO(body)))
    with progress_bar(f"Solving {rules.name}") as progress:
        opening = solve_openings(rules, progress)
    array = io.BytesIO()
    np.save(array, opening)
    # A cache that cannot be written costs only time.
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, hashlib.sha256(array.getvalue()).digest() + array.getvalue())
    return Solution(rules, opening)

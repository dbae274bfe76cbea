"""A race to a goal between two fixed policies, as an absorbing Markov chain.

Each state is the start of a turn. Its edge is the mean of the edges of the states that the turn
can lead to, so all the edges are the solution of one sparse linear system.

States are sorted into *levels* by the sum of the scores, highest first. Banking leads to an earlier
level, and a bust only to the state's mirror image in its own level. So one Gauss-Seidel sweep
through the levels is exact, unless a wipe or a penalty can lead to a later one. Then the sweep
becomes the preconditioner for GMRES, helped by a coarse copy of the chain for the slow games in
which a sweep achieves little.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pocketpig_tools.games.race.arrays import (
    Floats,
    Integers,
    Policy,
    edges_after_a_turn,
    turn_arrays,
)
from pocketpig_tools.games.race.description import Race, Side
from pocketpig_tools.games.race.gmres import gmres

RESIDUAL = 2e-15
"""How far any edge may be from the mean of those that follow it: a few roundings."""
NEGLIGIBLE = 1e-18
"""A way to end a turn that is less likely than this changes no digit."""
SCORES_A_COARSE_STATE = 8
TINY = np.finfo(float).tiny


class States:
    """Numbers one player's states, level by level."""

    def __init__(self, race: Race) -> None:
        side, own, rival = np.indices((len(race.sides), race.standings, race.standings))
        nudges = np.array([each.nudges + each.rivals_nudges for each in race.sides])[side]
        # Spending a nudge leads to an earlier level too.
        level = (2 * race.standings - 2 - own - rival + nudges).ravel()
        order = level.argsort(kind="stable")
        self.count = len(order)
        self.numbers = order.argsort().reshape(side.shape)
        """By [side, own score, the rival's]."""
        self.own, self.rival = own.ravel()[order], rival.ravel()[order]
        self.level = level[order].astype(np.int16)
        self.starts = self.level.searchsorted(np.arange(level.max() + 2))
        """The first state of each level, and then the count."""
        after_a_bust = [race.sides.index(race.reply(each, each.nudges)) for each in race.sides]
        self.mirror = self.numbers[after_a_bust].transpose(0, 2, 1).ravel()[order]
        """The rival's state after a bust."""
        self.mirror_in_its_level = self.mirror - self.starts[self.level]
        self.after_deciding = edges_after_a_turn(race, np.zeros(side.shape))


states_of = lru_cache(maxsize=2)(States)


class Turns:
    """How one policy's turns end: one player's half of the chain."""

    def __init__(self, race: Race, policy_of: Callable[[Side], Policy]) -> None:
        states = states_of(race)
        self.deciding = np.zeros(states.count)
        """For each state, its share of the mover's edge from the turns that decide the game."""
        self.bust = np.zeros(states.count)
        self.escape = np.zeros(states.count)
        """1 - bust, but added up: the difference is all rounding if a bust is near sure."""
        # The steps are many even for a policy that ignores the rival, so that too goes in blocks.
        steps = [
            self._steps(race, side, policy_of(side), own)
            for side in race.sides
            for own in turn_arrays(race, side).blocks(
                max(policy_of(side).shape[2], race.standings // 8)
            )
        ]
        # Every other step from one state to another, level by level. There can be millions, so
        # the three arrays are put in order one at a time, and each one's parts are then let go.
        parts = [*zip(*steps, strict=True)]
        del steps
        order = states.level[np.concatenate(parts[0])].argsort(kind="stable")
        self.chances, self.targets, self.starts = (
            np.concatenate(parts.pop())[order] for _ in range(3)
        )
        cuts = states.level[self.starts].searchsorted(np.arange(len(states.starts)))
        self.by_level = [
            (self.starts[at:end] - first, self.targets[at:end], self.chances[at:end])
            for (at, end), first in zip(pairwise(cuts), states.starts.tolist(), strict=False)
        ]

    def mean_of(self, rivals: Floats, mirror: Integers) -> Floats:
        """For each state, the mean of these values over the rival's states that follow it."""
        steps = np.bincount(self.starts, self.chances * rivals.take(self.targets), len(rivals))
        return steps + self.bust * rivals[mirror]

    def _steps(
        self, race: Race, side: Side, policy: Policy, own: slice
    ) -> tuple[Integers, Integers, Floats]:
        """Notes the busts and deciding turns from these scores, and returns the other steps."""
        states, turn = states_of(race), turn_arrays(race, side)
        ends = turn.forwards(policy[:, own], own)[0]
        end, score, rival = np.nonzero(ends > NEGLIGIBLE)
        chance, score = ends[end, score, rival], score + own.start
        reply, after = turn.replies(side)[end], turn.standings_after[end, score]
        is_bust, decides = turn.changes_nothing[end, score], after >= race.standings
        goes_on = ~(is_bust | decides)
        # From here on there is a second axis, for a policy that is the same against every rival.
        rival = np.arange(race.standings)[None] if ends.shape[2] == 1 else rival[:, None]
        start = states.numbers[race.sides.index(side), score[:, None], rival]
        rival, chance = (
            np.broadcast_to(rival, start.shape),
            np.broadcast_to(chance[:, None], start.shape),
        )
        reply, after = reply[:, None], after[:, None]

        edge = states.after_deciding[reply[decides], after[decides], rival[decides]]
        np.add.at(self.deciding, start[decides].ravel(), (chance[decides] * edge).ravel())
        np.add.at(self.bust, start[is_bust].ravel(), chance[is_bust].ravel())
        np.add.at(self.escape, start[~is_bust].ravel(), chance[~is_bust].ravel())
        target = states.numbers[reply[goes_on], rival[goes_on], after[goes_on]]
        smallest = np.min_scalar_type(states.count)
        starts, targets = (each.ravel().astype(smallest) for each in (start[goes_on], target))
        return starts, targets, chance[goes_on].ravel()


class _Coarse(NamedTuple):
    group: Integers
    """Which coarse state each state is in, by [whose turn, state]."""
    inverse: Floats


class Chain:
    """Values are the first player's throughout, by [whose turn it is, state]."""

    def __init__(self, race: Race, first: Turns, second: Turns) -> None:
        self._race, self._states, self._players = race, states_of(race), (first, second)
        escape = first.escape + first.bust * second.escape[self._states.mirror]
        self._escape = np.maximum(escape, TINY)  # From both busting again and again.

    def edges(self, reduction: float, guess: Floats | None = None) -> Floats:
        """With setbacks they are not exact, but leave this share of the guess's residual.

        Raises ArithmeticError if they do not settle.
        """
        first, second = self._players
        return self._solve(np.array([first.deciding, -second.deciding]), guess, reduction)

    def mean_turns(self) -> Floats:
        """Roughly how many are left in the game."""
        return self._solve(np.ones((2, self._states.count)), None, 1e-3)

    def _solve(self, rewards: Floats, guess: Floats | None, reduction: float) -> Floats:
        """The values that are each state's reward plus the mean of those that follow it."""
        if not self._race.has_setbacks:
            return self._sweep(rewards, np.zeros_like(rewards))
        guess = np.zeros_like(rewards) if guess is None else guess
        residual = rewards - self._rewards_of(guess)
        tolerance = max(RESIDUAL, reduction * abs(residual).max())
        return guess + gmres(self._rewards_of, self._roughly_solve, residual, tolerance)

    def _rewards_of(self, values: Floats) -> Floats:
        """The rewards that would give these values."""
        (first, second), mirror = self._players, self._states.mirror
        return values - [first.mean_of(values[1], mirror), second.mean_of(values[0], mirror)]

    def _roughly_solve(self, rewards: Floats) -> Floats:
        group, inverse = self._coarse
        coarse_values = inverse @ np.bincount(group.ravel(), rewards.ravel(), len(inverse))
        return self._sweep(rewards, coarse_values[group])

    def _sweep(self, rewards: Floats, values: Floats) -> Floats:
        """Improves the `values` where they are."""
        (first, second), (on_firsts_turn, on_seconds_turn) = self._players, values
        levels = zip(
            pairwise(self._states.starts.tolist()), first.by_level, second.by_level, strict=True
        )
        for (start, stop), first_steps, second_steps in levels:
            here = slice(start, stop)
            mirror = self._states.mirror_in_its_level[here]
            firsts = rewards[0, here] + _mean(first_steps, on_seconds_turn, stop - start)
            seconds = rewards[1, here] + _mean(second_steps, on_firsts_turn, stop - start)
            firsts = (firsts + first.bust[here] * seconds[mirror]) / self._escape[here]
            on_firsts_turn[here] = firsts
            on_seconds_turn[here] = seconds + second.bust[here] * firsts[mirror]
        return values

    @cached_property
    def _coarse(self) -> _Coarse:
        """Lumps together the states with nearly the same scores, whoever is to move."""
        states, width = self._states, -(-self._race.standings // SCORES_A_COARSE_STATE)
        own, rival = states.own // SCORES_A_COARSE_STATE, states.rival // SCORES_A_COARSE_STATE
        group, size = np.array([own * width + rival, rival * width + own]), width * width
        matrix = np.zeros(size * size)
        for mover, turns in enumerate(self._players):
            steps = group[mover, turns.starts] * size + group[1 - mover, turns.targets]
            matrix -= np.bincount(steps, turns.chances, size * size)
            matrix[:: size + 1] += np.bincount(group[mover], turns.escape, size)
        # Without this, a lump that nobody ever leaves would make the matrix singular.
        matrix[:: size + 1] += 1e-9
        return _Coarse(group, np.linalg.inv(matrix.reshape(size, size)))


def _mean(steps: tuple[Integers, Integers, Floats], values: Floats, count: int) -> Floats:
    starts, targets, chances = steps
    return np.bincount(starts, chances * values.take(targets), count)

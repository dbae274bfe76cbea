"""The exact edge at the start of each turn of a race. docs/opponents.md explains the method."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from pocketpig.games.pig.rules import BUST
from pocketpig_tools.games.race.advice import LEAST_EDGE, SMALL_EDGE
from pocketpig_tools.games.race.arrays import (
    Floats,
    Integers,
    TurnArrays,
    final_edges,
    rows_of,
    score_sums,
    turn_arrays,
)
from pocketpig_tools.games.race.description import WIN, Race

Progress = Callable[[float], None]
Stage = list[int]
"""A side and its mirror, or one that is its own. With their pairs of scores laid end to end, a bust
leads from each state to the one as far from the other end."""

SETTLED = 4e-15
WIPES_SETTLED = 2e-14
NEWTON_STEPS = 12
MOST_SWEEPS = 60
MOST_SWEEPS_WITH_PENALTIES = 200
SWEEPS_MIXED = 30
PENALTIES_SETTLED = 1e-13
GOOD_STEP = 10_000
"""Slopes cost as much as a sweep, so they are kept while they cut the error by this factor."""


def solve_edges(race: Race, progress: Progress) -> Floats:
    """By [side, the mover's score, the other's]. Raises ArithmeticError if floats cannot do it."""
    solver = _Solver(race)
    if race.rules.rounds:
        solver.go_back_through_the_rounds(progress)
    elif solver.has_penalties:
        solver.mix_sweeps_until_settled(progress)
    elif race.has_setbacks:
        solver.sweep_until_settled(progress)
    else:
        solver.sweep(is_first=True, progress=progress)
    return solver.edges[..., : race.goal]


class _Solver:
    def __init__(self, race: Race) -> None:
        self._race = race
        self.has_penalties = any(-race.goal < points < BUST for points, _ in race.roll)
        unknown = np.zeros((len(race.sides), race.others, race.goal))
        self.edges = np.concatenate([unknown, final_edges(race)], axis=2)
        mirrors = [race.sides.index(race.mirror(side)) for side in race.sides]
        self._stages = [sorted({at, to}) for at, to in enumerate(mirrors) if to <= at]
        self._bust = sum(chance for (points, _), chance in race.roll.items() if points == BUST)
        self._wipe = sum(chance for (points, _), chance in race.roll.items() if points < BUST)

    @cached_property
    def _turns(self) -> list[TurnArrays]:
        return [turn_arrays(self._race, side) for side in self._race.sides]

    def go_back_through_the_rounds(self, progress: Progress) -> None:
        """No turn leads to an earlier one, so there is nothing to settle."""
        race, leads = self._race, np.arange(self._race.goal)
        for side in reversed(race.sides):
            by_move = turn_arrays(race, side).by_move(self.edges, leads, 0)
            self.edges[side.seat, 0, : race.goal] = by_move[0, -1, ::-1]
            progress(1 - side.seat / race.seats)

    def sweep(self, *, is_first: bool, progress: Progress = lambda _: None) -> None:
        """Down the sums of the scores. A turn that lowers the sum finds the last sweep's edge."""
        goal, edges = self._race.goal, self.edges
        for me, other in score_sums(goal):
            more, others_more = np.minimum(me + 1, goal - 1), np.minimum(other + 1, goal - 1)
            guesses = edges[:, me, other]
            if is_first:  # Carry on the slopes of the sums above.
                guesses = edges[:, more, other] + edges[:, me, others_more]
                guesses = (guesses - edges[:, more, others_more]).clip(-WIN, WIN)
            for stage in self._stages:
                solved = self._solve_sum(stage, me, other, guesses[stage].ravel())
                edges[np.array(stage)[:, None], me, other] = solved.reshape(len(stage), -1)
            progress(1 - (me[0] + other[0]) / (2 * goal))

    def _solve_sum(self, stage: Stage, me: Integers, other: Integers, guess: Floats) -> Floats:
        """A turn's edge and its chance of a bust travel as one complex number.

        NumPy orders those by their real part, so the better move takes its chance of a bust along.
        """
        turns, wiped = [], []
        for turn in (self._turns[side] for side in stage):
            at_the_ends = turn.at_the_ends(self.edges, me, other)
            turns.append((turn, at_the_ends.astype(complex), turn.busts[:, me]))
            wiped.append(self._wipe * abs(at_the_ends[turn.gains[:, 0] < 0]).sum(axis=0))

        def openings(guess: Floats) -> tuple[Floats, Floats]:
            found, after_busts = [], (1j - guess[::-1]).reshape(len(turns), -1)
            for (turn, at_the_ends, busts), after_a_bust in zip(turns, after_busts, strict=True):
                np.copyto(at_the_ends, after_a_bust, where=busts)
                found.append(
                    turn.backwards(at_the_ends, me, me[0])[-1][: turn.first_moves, 0].max(0)
                )
            best = np.concatenate(found)
            return best.real, best.imag

        return self._settle(openings, guess, np.concatenate(wiped))

    def _settle(
        self, openings: Callable[[Floats], tuple[Floats, Floats]], guess: Floats, wiped: Floats
    ) -> Floats:
        """Newton's method. By a guess, `openings` gives each turn's edge and chance of a bust."""
        for _ in range(NEWTON_STEPS):
            edges, slopes = openings(guess)
            errors = edges - guess
            if (abs(errors) < SETTLED * self._scale(abs(edges) + abs(edges[::-1]) + wiped)).all():
                return edges
            determinant = np.maximum(1 - slopes * slopes[::-1], min(1e-3, 1 - self._bust))
            guess = (guess + (errors - slopes * errors[::-1]) / determinant).clip(-WIN, WIN)
            if self.has_penalties:  # Then there are many sweeps, and each need only come closer.
                return guess
        # Newton can circle between two policies. Halving cannot: two turns lead to the same state.
        guess, step = np.zeros_like(guess), WIN / 2
        while np.any(step > SETTLED / 8 * self._scale(guess)):
            guess += step * np.sign(openings(openings(guess)[0])[0] - guess)
            step /= 2
        return guess

    def _scale(self, sizes: Floats) -> Floats | float:
        """What to multiply a tolerance by, among edges of these sizes."""
        if not self._race.has_setbacks:
            return 1.0
        scale: Floats = abs(sizes).clip(LEAST_EDGE, SMALL_EDGE) / SMALL_EDGE
        return scale

    def mix_sweeps_until_settled(self, progress: Progress) -> None:
        """A penalty can lead anywhere. Anderson's method mixes sweeps to cancel their errors."""
        results, errors = [], []
        for sweep in range(MOST_SWEEPS_WITH_PENALTIES):
            before = self.edges.flatten()
            self.sweep(is_first=not sweep)
            results.append(self.edges.flatten())
            errors.append(results[-1] - before)
            if (error := abs(errors[-1]).max()) < PENALTIES_SETTLED:
                return
            progress(np.log(error) / np.log(PENALTIES_SETTLED))
            del results[:-SWEEPS_MIXED], errors[:-SWEEPS_MIXED]
            changes = np.diff(errors, axis=0)
            sizes = np.linalg.norm(changes, axis=1)
            weights = np.linalg.lstsq(changes.T / sizes, errors[-1], rcond=None)[0] / sizes
            self.edges.flat[:] = (results[-1] - weights @ np.diff(results, axis=0)).clip(-WIN, WIN)
        raise ArithmeticError("penalties are so heavy that a game would all but never end")

    def sweep_until_settled(self, progress: Progress) -> None:
        """A wipe leads back to an edge against 0: guess those, sweep, and improve the guess."""
        turn, against_0 = self._turns[0], self.edges[..., 0]
        fallen_to, last_error = np.unique(turn.scores[turn.gains[:, 0] < 0]), 0.0
        for sweep in range(MOST_SWEEPS):
            guess = self.edges[..., fallen_to]
            self.sweep(is_first=not sweep)
            errors = self.edges[..., fallen_to] - guess
            error = float(abs(errors / self._scale(self.edges[..., fallen_to])).max())
            if error < WIPES_SETTLED:
                break
            progress(max(sweep / (sweep + 4), np.log(error) / np.log(WIPES_SETTLED)))
            against_0[:] = guess[..., 0]
            if error * GOOD_STEP > last_error:
                # Transposed, it needs no exchange of rows, which would mix large edges with tiny.
                newton = np.linalg.inv(np.eye(against_0.size) - self._wipe_slopes().T)
            last_error = error
            step = (errors[..., 0].ravel() @ newton).reshape(against_0.shape)
            against_0[:] = (against_0 + step).clip(-WIN, WIN)
        else:
            raise ArithmeticError("the value of a wipe did not settle")
        if abs(against_0[0, 0]) < LEAST_EDGE:
            raise ArithmeticError("wipes are so frequent that a game would all but never end")
        progress(1.0)

    def _wipe_slopes(self) -> Floats:
        """How each edge against 0 moves with each guess at one, while nobody changes strategy."""
        sides, goal = self.edges.shape[:2]
        slopes = np.zeros((sides, goal, goal, sides * goal))
        slopes[:, :, 0] = np.eye(sides * goal).reshape(sides, goal, -1)
        for me, other in score_sums(goal):
            for stage in self._stages:
                parts = [self._slopes_of(side, me, other, slopes) for side in stage]
                own, bust = map(np.concatenate, zip(*parts, strict=True))
                solved = (own - bust * own[::-1]) / (1 - bust * bust[::-1])
                slopes[np.array(stage)[:, None], me, other] = np.split(solved, len(stage))
        return slopes[:, :, 0].reshape(sides * goal, -1)

    def _slopes_of(
        self, side: int, me: Integers, other: Integers, slopes: Floats
    ) -> tuple[Floats, Floats]:
        """Through all the ends of the best turns but a bust, and the chance of that."""
        turn = self._turns[side]
        ends = turn.ends(turn.best_policy(turn.by_move(self.edges, me, other), 0), me)
        [banks], bust = turn.by_score(ends, me, apart=turn.busts)
        banks = banks[:, None, : self._race.goal]
        after = rows_of(slopes[turn.replies[0]], other)[:, : banks.shape[-1]]
        return -(banks @ after)[:, 0], bust[:, None]

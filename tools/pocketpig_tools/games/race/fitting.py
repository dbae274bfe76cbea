"""Finds the rule of thumb that does best against the best player, by climbing one number at a time.

An exact trial takes a whole Markov chain, so most of the climb goes by an estimate: what the rule
gives up in one turn, summed over a sample of the turns that a game has. Where exact trials are
quick, they finish the climb. The chance that is given is always exact.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pocketpig_tools.games.race.arrays import Floats, Progress, edges_after_a_turn, turn_arrays
from pocketpig_tools.games.race.costs import turns_begun
from pocketpig_tools.games.race.description import Race, Side
from pocketpig_tools.games.race.matchup import chances_of, steps_in_a_trial
from pocketpig_tools.games.race.solution import CACHE_VERSION
from pocketpig_tools.games.race.strategies import Strategies
from pocketpig_tools.games.race.thumb import Thumb
from pocketpig_tools.system.files import cached

WORTH_A_PART = 0.001
"""The chance of winning that each part of a rule must gain."""
MOST_SAMPLED, MOST_HANDS_IN_A_SAMPLE = 1200, 200_000
QUICK_TRIAL_STEPS = 500_000
PACES = (2, 4, 8, 16, 32, 64)
LONGEST_LEAD = 99
"""The graph follows a last turn for 100 points past the goal."""
BIG_ROLL = 3
"""So many times the next best roll."""
FIT_VERSION = 1

Score = Callable[[Thumb], float]


class Fit(NamedTuple):
    thumb: Thumb
    chance: float
    """Against the best player, with the starter tossed for."""


def fitted(strategies: Strategies, plain: Callable[[], int], progress: Progress) -> list[Fit]:
    """The rule to tell, and then the strongest that was found, which may have more parts.

    `plain` finds the best "hold at N".
    """
    rules = strategies.race.rules
    key = (CACHE_VERSION, FIT_VERSION, rules.kind, rules.strategy_key(), rules.head_start)
    found = cached("thumb", key, lambda: json.dumps(_fit(strategies, plain, progress)).encode())
    return [Fit(Thumb(*numbers), chance) for numbers, chance in json.loads(found)]


def _fit(strategies: Strategies, plain: Callable[[], int], progress: Progress) -> list[Fit]:
    race, best_player = strategies.race, strategies.optimal
    estimate = cache(_Sample(strategies).estimate)
    exact = cache(
        lambda thumb: chances_of(race, strategies.by_thumb(thumb), best_player).tossed_for
    )
    progress(0.2)
    grids = _grids(race)
    starts = [Thumb(grids["number"][0]), *_ideas(race)]
    climbed = [_from_a_grid(start, grids, estimate) for start in starts]
    progress(0.5)
    candidates = [simpler for thumb in climbed for simpler in _simpler(thumb, grids, estimate)]
    candidates.sort(key=_less_its_parts(estimate), reverse=True)
    finalists = candidates[:1]
    progress(0.6)
    if steps_in_a_trial(race, best_player) <= QUICK_TRIAL_STEPS:
        close = _less_its_parts(estimate)(candidates[0]) - WORTH_A_PART
        finalists = [thumb for thumb in candidates if _less_its_parts(estimate)(thumb) > close]
        best = _climb(max(finalists, key=_less_its_parts(exact)), grids, exact)
        finalists = [best, *finalists]
        if best.number and not best.pace:  # A pace that gains little has many small peaks.
            paced = (best._replace(number=best.number - 1, pace=pace) for pace in PACES)
            finalists.append(_climb(max(paced, key=exact), grids, exact))
    progress(0.8)
    if race.overshoots(race.standings + 1):  # An exact goal favours numbers that no climb finds.
        finalists.append(Thumb(plain()))
    to_tell, strongest = max(finalists, key=_less_its_parts(exact)), max(finalists, key=exact)
    progress(1.0)
    return [Fit(thumb, exact(thumb)) for thumb in (to_tell, strongest)]


def _less_its_parts(score: Score) -> Score:
    """A number to hold at is a part too, since an idea without one is easier to grasp."""
    return lambda it: score(it) - WORTH_A_PART * ((it.number > 1) + sum(map(bool, it[1:4])))


def _grids(race: Race) -> dict[str, list[int]]:
    """For each part that a rule can have here, values to try first. The last is its highest."""

    def spread(highest: int, count: int = 10) -> list[int]:
        return sorted({max(1, round(highest * step / count)) for step in range(1, count + 1)})

    gain = sum(points * chance for (points, _), chance in race.roll.items() if points > 0)
    bust = sum(chance for (points, _), chance in race.roll.items() if points <= 0)
    highest = min(race.most_in_hand, round(2.5 * gain / bust) + 1)  # Well past where a roll pays.
    grids = {"number": spread(race.most_dice or highest), "pace": [*PACES]}
    if race.most_dice:
        grids["end"] = spread(max(race.rules.gains()))
    elif not race.rules.rounds:
        grids["end"] = spread(race.standings - 1)
    if race.nudges or race.rules.rounds:
        grids["twist"] = spread(highest)
    elif race.last_turn:
        grids["twist"] = spread(min(highest, LONGEST_LEAD))
    return grids


def _ideas(race: Race) -> Iterator[Thumb]:
    """Rules that need no number to hold at."""
    if not race.most_dice:
        yield Thumb(0)
    if not (race.most_dice or race.nudges):
        steps = pairwise(sorted(race.rules.gains()))
        yield from (Thumb(0, big_roll=big) for less, big in steps if big >= BIG_ROLL * less)


def _parts_open_to(thumb: Thumb, grids: dict[str, list[int]]) -> list[str]:
    if thumb.number:
        return [*grids]
    return [part for part in grids if part == "twist" or (part == "end" and thumb.big_roll)]


def _from_a_grid(thumb: Thumb, grids: dict[str, list[int]], score: Score) -> Thumb:
    """Twice round, since the best value of each part depends on the others."""
    for part in 2 * _parts_open_to(thumb, grids):
        thumb = _best_with(thumb, part, grids[part][::-1], score)
    return _climb(thumb, grids, score)


def _simpler(thumb: Thumb, grids: dict[str, list[int]], score: Score) -> Iterator[Thumb]:
    """The rule, and then each that is left as its least useful part is taken away."""
    yield thumb
    if parts := [part for part in ("pace", "end", "twist") if getattr(thumb, part)]:
        fewer = max((thumb._replace(**{part: 0}) for part in parts), key=score)
        yield from _simpler(_climb(fewer, grids, score), grids, score)


def _climb(thumb: Thumb, grids: dict[str, list[int]], score: Score) -> Thumb:
    """Until no part gains by a step of 1. A step that gains is tried again twice as long."""
    before = None
    while thumb != before:
        before = thumb
        for part in [part for part in grids if getattr(thumb, part)]:
            stride, last = 1, None
            while thumb != last:
                last, value = thumb, getattr(thumb, part)
                near = [it for it in (value - stride, value + stride) if 0 < it <= grids[part][-1]]
                thumb, stride = _best_with(thumb, part, near, score), 2 * stride
    return thumb


def _best_with(thumb: Thumb, part: str, values: Sequence[int], score: Score) -> Thumb:
    """In a tie it stays as it is."""
    tried = [thumb, *(thumb._replace(**{part: value}) for value in values)]
    return max(tried, key=lambda it: round(score(it), 10))


class _Sample:
    """Starts of turns, each drawn as often as two best players come to it."""

    def __init__(self, strategies: Strategies) -> None:
        self._race = race = strategies.race
        begun = turns_begun(race, strategies.optimal, strategies.optimal, negligible=1e-2)
        count = min(MOST_SAMPLED, MOST_HANDS_IN_A_SAMPLE // len(race.turn(race.nudges).hands) + 100)
        # Systematic sampling: evenly spaced along the running total, so with no chance in it.
        totals = begun.cumsum()
        drawn = totals.searchsorted((np.arange(count) + 0.5) * totals[-1] / count)
        places, times = np.unique(drawn, return_counts=True)
        sides, own, rival = np.unravel_index(places, begun.shape)
        after = edges_after_a_turn(race, strategies.solution.edges)
        self._groups: dict[Side, tuple[Floats, Floats, Floats]] = {}
        for typical in dict.fromkeys(map(race.typical, race.sides)):
            [chosen] = np.array([race.typical(race.sides[at]) == typical for at in sides]).nonzero()
            turn = turn_arrays(race, typical)
            if len(chosen):
                replies = np.array([turn.replies(race.sides[at]) for at in sides[chosen]]).T
                edges = after[replies, turn.standings_after[:, own[chosen]], rival[chosen]]
                weighted = edges * times[chosen] * totals[-1] / count
                self._groups[typical] = own[chosen], rival[chosen], weighted

    def estimate(self, thumb: Thumb) -> float:
        """Its chance against the best player, plus a constant."""
        total = 0.0
        for side, (own, rival, weighted_edges) in self._groups.items():
            policy = thumb.policy(self._race, side, own[:, None], rival[:, None])
            ends = turn_arrays(self._race, side).forwards(policy, own)[0]
            total += float((ends[..., 0] * weighted_edges).sum())
        return total

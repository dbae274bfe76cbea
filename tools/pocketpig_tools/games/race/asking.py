"""The process that asks a user's strategy file what it would do, and checks that it means it.

Its chances are exact only if each answer depends on the parameters alone. So questions are asked
again in another order, of the file loaded afresh.
"""

import faulthandler
import os
import pickle
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.race.arrays import Floats, Progress
from pocketpig_tools.games.race.description import Race, race_of
from pocketpig_tools.games.race.exploring import (
    NeverHolds,
    Policies,
    Situations,
    policies_by_asking,
)
from pocketpig_tools.games.race.strategy_file import OwnFunction, Questions, loaded

MOST_QUESTIONS = 30_000_000
MOST_ASKED_AGAIN = 2_000_000
RELOADS, ASKED_AFTER_A_RELOAD = 20, 2000
"""For a file that uses `random`. What it draws as it loads may well come up twice running."""
SECONDS_A_QUESTION = 1e-5
MOST_ADDED_TO_BOTH_SCORES = 200


class Watchdog:
    """Keeps an alarm set for when the file will have outlasted its time."""

    def __init__(self, patience: float, set_alarm: Callable[[float], None]) -> None:
        self._seconds_left, self._set_alarm, self._next_winding = patience, set_alarm, 0.0

    def answers(self, function: OwnFunction, questions: Questions) -> Floats:
        allowance, start = SECONDS_A_QUESTION * questions.shape[1], time.monotonic()
        self._seconds_left += allowance
        # Setting the timer starts a thread, which takes longer than most batches of questions do.
        if start > self._next_winding or allowance > 0.1:
            self.wind()
        answers = function.answers(questions)
        self._seconds_left -= time.monotonic() - start
        return answers

    def wind(self) -> None:
        self._next_winding = time.monotonic() + 0.1
        self._set_alarm(max(0.001, self._seconds_left))


class Sample:
    """Questions with their answers: all of them, or an even spread if there are too many."""

    def __init__(self) -> None:
        self.count, self._stride = 0, 1
        self._parts: list[tuple[Questions, Floats]] = []

    def add(self, questions: Questions, answers: Floats) -> None:
        kept = slice(-self.count % self._stride, None, self._stride)
        self._parts.append((questions[:, kept].copy(), answers[kept].copy()))
        self.count += len(answers)
        if self.count > MOST_ASKED_AGAIN * self._stride:
            questions, answers = self.whole()
            self._parts, self._stride = [(questions[:, ::2], answers[::2])], 2 * self._stride

    def whole(self) -> tuple[Questions, Floats]:
        questions, answers = zip(*self._parts, strict=True)
        return np.concatenate(questions, axis=1), np.concatenate(answers)


class Interview:
    def __init__(self, path: Path, race: Race, watchdog: Watchdog) -> None:
        self._path, self._race, self._watchdog = path, race, watchdog
        self._sample, self._dice = Sample(), np.random.default_rng(0)

    def policies(self, progress: Progress) -> Policies:
        undrawn = random.getstate()
        self._watchdog.wind()
        with loaded(self._path, self._race) as function:
            policies = self._explore(function, progress)
        if self._sample.count:  # In some tiny games there is never a choice.
            self._check_that_it_answers(function)
            self._check_answers_again(function, draws=random.getstate() != undrawn)
            if self._race.rules.rounds:
                self._check_that_only_the_lead_counts(function)
        return policies

    def _explore(self, function: OwnFunction, progress: Progress) -> Policies:
        def rule(situations: Situations) -> Floats:
            questions = np.empty((len(situations), len(situations.me)), np.int16)
            questions[0], questions[1] = situations.me, situations.opponent
            questions[2:].T[:] = situations.turn_total, situations.rolls, situations.rounds_left
            answers = self._watchdog.answers(function, questions)
            self._sample.add(questions, answers)
            if self._sample.count > MOST_QUESTIONS:
                raise Refusal(
                    f"{self._path} comes to over {MOST_QUESTIONS:,} situations in this game, which "
                    "is too many to ask about; hold sooner, do without `rolls`, or lower the goal"
                )
            return answers

        race = self._race
        try:
            return policies_by_asking(race, rule, "rolls" in function.parameters, progress=progress)
        except NeverHolds as fault:
            self._check_that_it_answers(function)
            me, opponent, in_hand = fault.args
            raise Refusal(
                f"{self._path}: at {me} to {opponent} it still rolls with {in_hand} in hand; with "
                f"{race.rules.finish} it must hold to win, by {race.most_in_hand} points in all"
            ) from None

    def _check_that_it_answers(self, function: OwnFunction) -> None:
        if not function.has_answered:
            raise function.refusal("holds never returns an answer; to hold, it must `return True`")

    def _check_answers_again(self, function: OwnFunction, draws: bool) -> None:
        questions, first_answers = self._sample.whole()
        shuffled = self._dice.permutation(len(first_answers))
        for order in [shuffled] + [shuffled[:ASKED_AFTER_A_RELOAD]] * RELOADS * draws:
            answers = self._asked_afresh(questions[:, order])
            if len(changed := order[answers != first_answers[order]]):
                # One that only remembers gives the same answers to the same run of questions.
                is_chance = draws or (self._asked_afresh(questions[:, order]) != answers).any()
                mend = "return a chance, such as 0.5" if is_chance else "ask for `rolls`"
                raise Refusal(
                    f"{self._path} {'uses chance' if is_chance else 'remembers earlier calls'}: "
                    f"{function.as_a_call(questions[:, changed.min()])} gave another answer when "
                    "asked again; exact chances need answers that depend only on the parameters"
                    + ("" if self._race.most_dice else f", so {mend} instead")
                )

    def _check_that_only_the_lead_counts(self, function: OwnFunction) -> None:
        questions, first_answers = self._sample.whole()
        scores = questions[:2]
        scores += self._dice.integers(1, MOST_ADDED_TO_BOTH_SCORES, len(first_answers), np.int16)
        if len(changed := np.flatnonzero(self._asked_afresh(questions) != first_answers)):
            raise Refusal(
                f"{self._path}: in a game of rounds only the lead counts, but "
                f"{function.as_a_call(questions[:, changed[0]])} differs from the same lead at "
                "other scores; use me - opponent, and rounds_left"
            )

    def _asked_afresh(self, questions: Questions) -> Floats:
        self._watchdog.wind()
        with loaded(self._path, self._race) as function:
            return self._watchdog.answers(function, np.ascontiguousarray(questions))


def _main() -> None:
    """See `own_strategy.py` for the other end."""
    path, rules, patience, result, stack = pickle.load(sys.stdin.buffer)
    to_the_parent = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Whatever the file prints is dropped.

    def progress(share: float) -> None:
        os.write(to_the_parent, f"{share}\n".encode())

    found: Policies | Exception
    with stack.open("w") as stack_file:
        # The alarm ends the process, after writing where it was.
        set_alarm = partial(faulthandler.dump_traceback_later, file=stack_file, exit=True)
        try:
            interview = Interview(path, race_of(rules), Watchdog(patience, set_alarm))
            found = interview.policies(progress)
        except (Refusal, OSError) as fault:
            found = fault
        faulthandler.cancel_dump_traceback_later()
    with result.open("wb") as file:
        pickle.dump(found, file)
    os._exit(0)  # A thread that the file started must not keep it going.


if __name__ == "__main__":
    _main()

"""The process that asks a user's strategy file. Its faults are told in the file's own terms."""

import faulthandler
import inspect
import os
import pickle
import pkgutil
import random
import sys
import time
import traceback
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from pathlib import Path
from types import FrameType, ModuleType
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.race.arrays import Floats
from pocketpig_tools.games.race.description import Race, race_of
from pocketpig_tools.games.race.own_strategy import Answers
from pocketpig_tools.system.files import read_text

Positions = NDArray[np.int16]
"""A row for each of PARAMETERS, and a column for each position."""
Ask = Callable[[Positions], Floats]

PARAMETERS = ("me", "opponent", "turn_total", "rolls", "rounds_left")
RELOADS, ASKED_AFTER_A_RELOAD = 20, 2000
"""For a file that draws at random. What it draws as it loads may well come up twice running."""
SECONDS_A_QUESTION = 1e-5
MOST_SHIFT = 200


class OwnFunction:
    def __init__(self, path: Path, race: Race, patience: float, stack: IO[str]) -> None:
        """If the file outlasts its time, `stack` gets where it was, and the process ends."""
        self._path, self._race, self._stack = path, race, stack
        self._name, self._usual = ("dice", 2) if race.most_dice else ("holds", 3)
        self._taken = [*range(self._usual)]
        self._deadline = time.monotonic() + patience

    def answers(self) -> Answers:
        """Figures are exact only if an answer depends on nothing else, so each is asked twice."""
        undrawn, asked = random.getstate(), []

        def remember(positions: Positions) -> Floats:
            asked.append((positions, ask(positions)))
            return asked[-1][1]

        with self._loaded() as ask:
            answers = self._explored(remember)
        positions, first = (np.concatenate(each, axis=-1) for each in zip(*asked, strict=True))
        self._check_again(positions, first, draws=random.getstate() != undrawn)
        is_whole = not (first % 1).any()
        return {hand: its.astype(np.int8) if is_whole else its for hand, its in answers.items()}

    def _explored(self, ask: Ask) -> Answers:
        """It is asked only about hands that its own answers lead to."""
        race, rules, answers = self._race, self._race.rules, {}
        other, me = np.indices((rules.rounds or race.others, race.goal), np.int16)
        scores = (me, other)
        if rules.rounds:  # Here `other` counts the rounds, and `me` is the lead.
            scores = (me - race.level).clip(0), (race.level - me).clip(0)
        totals = range(race.goal + race.most_in_hand + max(race.roll)[0] + 1)
        is_over = np.array([race.stops(race.first_side, total) for total in totals])
        counts_rolls = PARAMETERS.index("rolls") in self._taken
        reached = {(0, 0): np.ones(me.shape, bool)}
        while reached:
            in_hand, rolls = hand = min(reached)
            where = reached.pop(hand)
            if in_hand and not race.last_turn:
                where &= ~is_over[me + in_hand] & (in_hand < race.most_in_hand)
            rows = np.broadcast_arrays(*scores, in_hand, rolls, rules.rounds - other)
            answers[hand] = holds = np.ones(me.shape)
            holds[where] = ask(np.array([row[where] for row in rows], np.int16))
            goes_on = where & ((holds < 1) | ((rows[-1] == 1) & (me + in_hand < race.level)))
            if race.last_turn and (faults := np.argwhere(goes_on & is_over[me + in_hand])).size:
                raise Refusal(
                    f"{self._path}: at {faults[0, 1]} to {faults[0, 0]} it still rolls with "
                    f"{in_hand} in hand; with {rules.finish} it must hold to win, by "
                    f"{race.furthest} points in all"
                )
            for gain in {gain for gain, _ in race.roll if gain > 0 and goes_on.any()}:
                following = in_hand + gain, (rolls + 1) * counts_rolls
                if not (race.most_dice or following[1] == rules.most_rolls > 0):
                    reached[following] = reached.get(following, False) | goes_on
        return answers

    def _check_again(self, positions: Positions, first: Floats, draws: bool) -> None:
        dice = np.random.default_rng(0)
        shuffled = dice.permutation(len(first))
        for order in [shuffled] + [shuffled[:ASKED_AFTER_A_RELOAD]] * RELOADS * draws:
            if len(changed := order[self._asked(positions[:, order]) != first[order]]):
                is_chance = draws or (self._asked(positions) != first).any()
                mend = "return a chance, such as 0.5" if is_chance else "ask for `rolls`"
                raise Refusal(
                    f"{self._path} {'uses chance' if is_chance else 'remembers earlier calls'}: "
                    f"{self._call(positions[:, changed.min()])} gave another answer when asked "
                    "again; exact chances need answers that depend only on the parameters"
                    + ("" if self._race.most_dice else f", so {mend} instead")
                )
        if self._race.rules.rounds:
            positions[:2] += dice.integers(1, MOST_SHIFT, len(first), np.int16)
            if len(changed := np.flatnonzero(self._asked(positions) != first)):
                raise Refusal(
                    f"{self._path}: in a game of rounds only the lead counts, but "
                    f"{self._call(positions[:, changed[0]])} differs from the same lead at other "
                    "scores; use me - opponent, and rounds_left"
                )

    def _asked(self, positions: Positions) -> Floats:
        with self._loaded() as ask:
            return ask(positions)

    @contextmanager
    def _loaded(self) -> Iterator[Ask]:
        """The file, afresh."""
        source, function, position = read_text(self._path), None, np.zeros(5, np.int16)

        def ask(positions: Positions) -> Floats:
            nonlocal position
            self._allow(SECONDS_A_QUESTION * positions.shape[1])
            found: list[float] = []
            try:
                for values in zip(*(positions[row].data for row in rows), strict=True):
                    answer = call(*values)
                    if type(answer) is not bool or self._race.most_dice:
                        self._check(answer, call, values, positions[:, len(found)])
                    found.append(answer or 0)
            except BaseException:
                position = positions[:, len(found)]
                raise
            return np.array(found, float)

        try:
            self._allow(0)
            with _as_a_script(self._path) as names:
                exec(compile(source, str(self._path), "exec"), names)
                function = names.get(self._name)
                call, rows = self._bound(function)
                yield ask
        except Refusal:
            raise
        except (Exception, SystemExit) as error:
            if isinstance(error, SyntaxError) and error.filename == str(self._path):
                raise self._refusal(error.lineno, error.msg) from None
            frames = traceback.extract_tb(error.__traceback__)
            lines = [function.__code__.co_firstlineno if inspect.isfunction(function) else None]
            lines += [frame.lineno for frame in frames if frame.filename == str(self._path)]
            where = f"in {self._call(position)}, " if function else ""
            raise self._refusal(
                lines[-1], f"{where}{type(error).__name__}: {error!s:.200}"
            ) from None

    def _allow(self, seconds: float) -> None:
        self._deadline += seconds
        left = max(0.001, self._deadline - time.monotonic())
        faulthandler.dump_traceback_later(left, file=self._stack, exit=True)

    def _bound(self, function: Any) -> tuple[Callable[..., Any], list[int]]:
        """A call that takes all by place, and which of PARAMETERS it takes in each place."""
        usual = PARAMETERS[: self._usual]
        if not callable(function):
            raise Refusal(f"{self._path} must define {self._name}({', '.join(usual)})")
        theirs = inspect.signature(function).parameters.values()
        needed = {each.name for each in theirs if each.default is each.empty}
        ours = usual + tuple(name for name in PARAMETERS[3:] if name in needed and self._usual > 2)
        if "rounds_left" in ours and not self._race.rules.rounds:
            raise Refusal(f"{self._path} asks for rounds_left, but this game has no rounds")
        self._taken = [PARAMETERS.index(name) for name in ours]
        call, places = _bound(function, ours)
        return call, [self._taken[place] for place in places]

    def _check(
        self, answer: Any, call: Callable[..., Any], values: tuple[int, ...], position: Positions
    ) -> None:
        """Falling off the end of `holds` is a roll."""
        if most := self._race.most_dice:
            wanted = f"a whole number from 1 to {most}"
            is_whole = type(answer) is int or isinstance(answer, np.integer)
            if is_whole and 1 <= answer <= most:
                return
        else:
            wanted = "True, False or a chance from 0 to 1"
            if answer is None or (isinstance(answer, Real | np.bool_) and 0 <= float(answer) <= 1):
                return
        cause = f"in {self._call(position)}, it returned {answer!r:.40}, not {wanted}"
        raise self._refusal(self._line_returning(call, values), cause)

    def _line_returning(self, call: Callable[..., Any], values: tuple[int, ...]) -> int | None:
        lines: list[int | None] = [None]

        def watch(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and frame.f_code.co_filename == str(self._path):
                lines.append(frame.f_lineno)

        sys.setprofile(watch)
        try:
            call(*values)
        finally:
            sys.setprofile(None)
        return lines[-1]

    def _call(self, position: Positions) -> str:
        arguments = (f"{PARAMETERS[row]}={position[row]}" for row in self._taken)
        return f"{self._name}({', '.join(arguments)})"

    def _refusal(self, line: int | None, cause: str) -> Refusal:
        return Refusal(f"{self._path}{f', line {line}' if line else ''}: {cause}")


@contextmanager
def _as_a_script(path: Path) -> Iterator[dict[str, Any]]:
    """Gives the file's globals. The modules beside it come first, and are forgotten afterwards."""
    folder, module = path.resolve().parent, ModuleType(path.stem)
    own = {each.name for each in pkgutil.iter_modules([folder])} - {"__main__"} | {path.stem}
    own |= {each.name for each in folder.iterdir()} - sys.modules.keys()  # With no __init__.py.

    def taken_out() -> dict[str, ModuleType]:
        names = [name for name in sys.modules if {name, name.partition(".")[0]} & own]
        return {name: sys.modules.pop(name) for name in names}

    hidden, before = taken_out(), (sys.path, sys.argv)
    sys.path, sys.argv = [str(folder), *sys.path], [str(path)]
    sys.modules[path.stem], module.__file__ = module, str(path)  # Dataclasses look it up there.
    try:
        yield vars(module)
    finally:
        taken_out()
        sys.modules.update(hidden)
        sys.path, sys.argv = before


def _bound(
    function: Callable[..., Any], ours: tuple[str, ...]
) -> tuple[Callable[..., Any], list[int]]:
    """A call that takes all by place, and which of `ours` it takes in each place."""
    signature = inspect.signature(function)
    theirs = [*signature.parameters]
    named = {name: row for row, name in enumerate(ours) if name in theirs}
    is_moved = any(theirs.index(name) != row for name, row in named.items())
    others = [
        each
        for each in signature.parameters.values()
        if each.name not in named and each.kind != each.VAR_KEYWORD
        if each.default is each.empty or not is_moved  # As in holds(turn_total, limit=20).
    ]
    spare = [row for row, name in enumerate(ours) if name not in named and (others or not named)]
    bound = inspect.Signature(others).bind(*spare)
    bound = inspect.BoundArguments(signature, OrderedDict(bound.arguments | named))
    places, keywords = len(bound.args), bound.kwargs

    def with_keywords(*values: int) -> Any:
        return function(*values[:places], **dict(zip(keywords, values[places:], strict=True)))

    return with_keywords if keywords else function, [*bound.args, *keywords.values()]


def _main() -> None:
    path, rules, patience, result, stack = pickle.load(sys.stdin.buffer)
    found: Answers | Exception
    with stack.open("w") as stack_file:
        try:
            found = OwnFunction(path, race_of(rules), patience, stack_file).answers()
        except (Refusal, OSError) as fault:
            found = fault
        faulthandler.cancel_dump_traceback_later()
    result.write_bytes(pickle.dumps(found))
    os._exit(0)  # A thread that the file started must not keep it going.


if __name__ == "__main__":
    _main()

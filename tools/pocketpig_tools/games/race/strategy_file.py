"""Loads a user's strategy file and calls its function. Faults are told in the file's own terms."""

import inspect
import sys
import traceback
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.race.arrays import Floats
from pocketpig_tools.games.race.description import Race
from pocketpig_tools.games.race.exploring import Situations
from pocketpig_tools.system.files import read_text

PARAMETERS = Situations._fields
Questions = NDArray[np.int16]
"""A row for each of PARAMETERS, and a column for each question."""
MODULE_NAME = "strategy_file"


class OwnFunction:
    """The file's `holds`, or in Hog its `dice`."""

    def __init__(self, path: Path, race: Race, names: dict[str, Any]) -> None:
        self._path, self._most_dice = path, race.most_dice
        self._name = "dice" if race.most_dice else "holds"
        self._function: Any = names.get(self._name)
        self.has_answered = False
        """Whether it has ever returned more than None."""

        usual, on_request = (
            (PARAMETERS[:2], ()) if race.most_dice else (PARAMETERS[:3], PARAMETERS[3:])
        )
        wanted = f"{self._name}({', '.join(usual)})"
        if not callable(self._function):
            raise Refusal(f"{path} must define {wanted}")
        theirs = inspect.signature(self._function).parameters
        needed = {name for name, each in theirs.items() if each.default is each.empty}
        self.parameters = usual + tuple(name for name in on_request if name in needed)
        if "rounds_left" in self.parameters and not race.rules.rounds:
            raise Refusal(f"{path} asks for rounds_left, but this game has no rounds")
        try:
            self._call, given = _by_place(self._function, self.parameters)
        except TypeError:
            more = f", and may add {' or '.join(on_request)}" if on_request else ""
            raise self.refusal(
                f"{self._name}({', '.join(theirs)}) has the wrong parameters; write {wanted}{more}"
            ) from None
        self._rows = [PARAMETERS.index(name) for name in given]

    def answers(self, questions: Questions) -> Floats:
        call, is_hog = self._call, bool(self._most_dice)
        found: list[float] = []
        nones = 0
        try:
            for values in zip(*(questions[row].data for row in self._rows), strict=True):
                answer = call(*values)
                if type(answer) is not bool or is_hog:
                    if answer is None and not is_hog:  # Falling off the end of `holds` is a roll.
                        answer, nones = False, nones + 1
                    elif wanted := self._wanted_in_place_of(answer):
                        cause = f"it returned {answer!r:.40}, not {wanted}"
                        where = self.as_a_call(questions[:, len(found)])
                        raise self.refusal(f"in {where}, {cause}", self._line_returning(values))
                found.append(answer)
        except Refusal:
            raise
        except (Exception, SystemExit) as error:
            cause = f"in {self.as_a_call(questions[:, len(found)])}, {_in_words(error)}"
            raise self.refusal(cause, _line_raising(self._path, error)) from None
        self.has_answered |= nones < len(found)
        return np.array(found, float)

    def as_a_call(self, question: Questions) -> str:
        arguments = (f"{name}={question[PARAMETERS.index(name)]}" for name in self.parameters)
        return f"{self._name}({', '.join(arguments)})"

    def refusal(self, cause: str, line: int | None = None) -> Refusal:
        """With no line, it names the one that the function starts on."""
        if not line and inspect.isfunction(self._function):
            line = self._function.__code__.co_firstlineno
        return _refusal(self._path, line, cause)

    def _wanted_in_place_of(self, answer: Any) -> str:
        """Empty if it will do."""
        if self._most_dice:
            is_whole = type(answer) is int or isinstance(answer, np.integer)
            is_allowed = is_whole and 1 <= answer <= self._most_dice
            return "" if is_allowed else f"a whole number from 1 to {self._most_dice}"
        is_number = type(answer) is float or isinstance(answer, Real | np.bool_)
        return "" if is_number and 0 <= answer <= 1 else "True, False or a chance from 0 to 1"

    def _line_returning(self, values: tuple[int, ...]) -> int | None:
        lines: list[int | None] = [None]

        def watch(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and frame.f_code.co_filename == str(self._path):
                lines.append(frame.f_lineno)

        sys.setprofile(watch)
        try:
            self._call(*values)
        finally:
            sys.setprofile(None)
        return lines[-1]


@contextmanager
def loaded(path: Path, race: Race) -> Iterator[OwnFunction]:
    """Runs the file afresh, and the files beside it that it imports."""
    source, folder, module = read_text(path), path.resolve().parent, ModuleType(MODULE_NAME)
    before = sys.path, sys.argv, set(sys.modules)
    # The folder comes last, so that one pupil's math.py is not what another's `import math` gets.
    sys.path, sys.argv = [*sys.path, str(folder)], [str(path)]
    sys.modules[MODULE_NAME], module.__file__ = module, str(path)  # Dataclasses look it up there.
    try:
        try:
            exec(compile(source, str(path), "exec"), vars(module))
        except (Exception, SystemExit) as error:
            if isinstance(error, SyntaxError) and error.filename == str(path):
                raise _refusal(path, error.lineno, error.msg) from None
            raise _refusal(path, _line_raising(path, error), _in_words(error)) from None
        yield OwnFunction(path, race, vars(module))
    finally:
        sys.path, sys.argv, known = before
        for name in sys.modules.keys() - known:
            if _was_found_in(folder, name):
                del sys.modules[name]


def _was_found_in(folder: Path, module_name: str) -> bool:
    file = getattr(sys.modules[module_name], "__file__", None)
    top = module_name.partition(".")[0]
    return not file or any(map(Path(file).is_relative_to, (folder / top, folder / f"{top}.py")))


def _by_place(
    function: Callable[..., Any], ours: tuple[str, ...]
) -> tuple[Callable[..., Any], list[str]]:
    """A call that takes every value by place, and which of `ours` it takes in each place.

    Parameters with our names get those values. The others get the rest in order, if they must.
    Raises TypeError if there are too many or too few of those.
    """
    signature = inspect.signature(function)
    theirs = [*signature.parameters]
    named = {name: name for name in ours if name in theirs}
    is_reordered = any(theirs.index(name) != ours.index(name) for name in named)
    others = [
        each
        for each in signature.parameters.values()
        if each.name not in named and each.kind != each.VAR_KEYWORD
        if each.default is each.empty or not is_reordered  # As in holds(turn_total, limit=20).
    ]
    rest = [name for name in ours if name not in named and (others or not named)]
    unnamed = inspect.Signature(others).bind(*rest).arguments
    bound = inspect.BoundArguments(signature, OrderedDict(unnamed | named))
    places, keywords = len(bound.args), bound.kwargs

    def with_keywords(*values: int) -> Any:
        return function(*values[:places], **dict(zip(keywords, values[places:], strict=True)))

    return with_keywords if keywords else function, [*bound.args, *keywords.values()]


def _line_raising(path: Path, error: BaseException) -> int | None:
    frames = reversed(traceback.extract_tb(error.__traceback__))
    return next((frame.lineno for frame in frames if frame.filename == str(path)), None)


def _in_words(error: BaseException) -> str:
    return f"{type(error).__name__}: {error!s:.200}"


def _refusal(path: Path, line: int | None, cause: str) -> Refusal:
    return Refusal(f"{path}{f', line {line}' if line else ''}: {cause}")

"""Scripts for `pocketpig play --script`: read whole, then played at full speed."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import zip_longest
from pathlib import Path

from pocketpig.games.boolean.turn import DIE_SCENE
from pocketpig.games.registry import KINDS
from pocketpig.menu.entries import OTHER_MODES
from pocketpig.modes import scenes
from pocketpig.modes.gadget import WARNING_MS
from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.bundle import slug
from pocketpig_tools.movement import motion
from pocketpig_tools.simulator.simulator import BUTTONS, Simulator
from pocketpig_tools.system.files import read_text
from pocketpig_tools.system.terminal import say

Step = Callable[[Simulator], Iterator[float]]
"""Acts on the gadget, yielding each stretch of seconds that it wants to pass."""

POWER_ON_SECONDS = 2.0
SHORT_PRESS_SECONDS = 0.1
LONG_PRESS_SECONDS = 0.8
SETTLE_SECONDS = 0.6
LONGEST_WAIT_SECONDS = 86_400
LONGEST_LIST = 100
FORMS = "shake, press BUTTON, long BUTTON, choose NAME, take back, wait SECONDS and motion FILE.csv"


def read_script(path: Path) -> list[Step]:
    steps = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        line = re.split(r"\s#", line)[0].strip().strip("\x1a")
        if line and not line.startswith("#"):
            try:
                steps.append(_step(line, path.parent))
            except Refusal as problem:
                raise Refusal(f"{path}, line {number}: {problem}") from None
            except OSError as error:
                raise Refusal(
                    f"{path}, line {number}: {error.filename}: {error.strerror}"
                ) from None
    return steps


def play_script(simulator: Simulator, steps: list[Step], exchange: Callable[[], None]) -> None:
    """`exchange` serves the serial port, and is called every tenth of a second of play."""

    onlooker = simulator.onlooker

    def run(seconds: float) -> None:
        simulator.run(seconds)
        onlooker.look()
        exchange()

    steps = [wait(POWER_ON_SECONDS), *steps, wait(SETTLE_SECONDS)]
    for step, following in zip_longest(steps, steps[1:]):
        while onlooker.scene == scenes.HANDOVER:  # A script never taps on by mistake.
            run(0.1)
        for seconds in step(simulator):
            for left_ms in range(round(1000 * seconds), 0, -100):
                run(min(left_ms, 100) / 1000)
                # The script's clock stops, so that its next press cannot take anything back.
                while onlooker.scene == scenes.UNDO and take_back not in (step, following):
                    run(0.02)
                if onlooker.scene == scenes.WARNING and take_back not in (
                    step,
                    following,
                ):
                    for _ in range(WARNING_MS // 100 + 1):
                        run(0.1)
    while onlooker.scene in (scenes.SLIP, scenes.UNDO):
        run(0.1)


def take_back(simulator: Simulator) -> Iterator[float]:
    """The only press that a script makes while a warning or a slip is on show."""
    simulator.set_button("nudge", True)
    yield SHORT_PRESS_SECONDS
    simulator.set_button("nudge", False)
    yield SETTLE_SECONDS


def choose(name: str) -> Step:
    """Goes through the menu or list on show with Roll, and presses Hold at this entry."""

    def step(simulator: Simulator) -> Iterator[float]:
        onlooker, offered = simulator.onlooker, []
        for _ in range(LONGEST_LIST):
            if onlooker.scene not in (scenes.MENU, scenes.LIST):
                yield SETTLE_SECONDS
                continue
            if onlooker.caption in offered:
                break
            offered.append(onlooker.caption)
            is_found = _is_called(onlooker.caption, name)
            yield from press("hold" if is_found else "roll", SHORT_PRESS_SECONDS)(simulator)
            if is_found:
                return
        there_are = f"the entries are {', '.join(offered)}" if offered else "no menu is on show"
        raise Refusal(f"cannot choose {name[:50]!r}: {there_are}")

    return step


def _is_called(label: str, name: str) -> bool:
    """By its label, or by the name that --game takes."""
    names = {game.name: game.label for kind in KINDS for game in kind.games}
    names |= {mode.name: mode.label for mode in OTHER_MODES}
    return slug(label) in (slug(name), slug(names.get(slug(name), name)))


def wait(seconds: float) -> Step:
    return lambda _: iter([seconds])


def press(button: str, seconds: float, settle: float = SETTLE_SECONDS) -> Step:
    def step(simulator: Simulator) -> Iterator[float]:
        would_take_back = button == "nudge" and simulator.onlooker.scene == scenes.SLIP
        simulator.set_button(button, not would_take_back)
        yield seconds
        simulator.set_button(button, False)
        yield settle

    return step


def _roll(simulator: Simulator) -> Iterator[float]:
    """A script cannot see which nudges are offered, so it counts a die's sides instead."""
    if simulator.onlooker.scene == DIE_SCENE:
        return press("hold", LONG_PRESS_SECONDS, settle=0.1)(simulator)
    return press("roll", SHORT_PRESS_SECONDS)(simulator)


def move(movement: motion.Motion, seconds: float) -> Step:
    def step(simulator: Simulator) -> Iterator[float]:
        simulator.start_moving(movement)
        yield seconds + SETTLE_SECONDS

    return step


def _step(line: str, folder: Path) -> Step:
    match line.lower().split():
        case ["shake"]:
            return move(motion.shake(), motion.SHAKE_SECONDS)
        case ["press", "roll"]:
            return _roll
        case ["press" | "long" as kind, button]:
            if button not in BUTTONS:
                raise Refusal(f"there is no button {button[:30]!r}; they are {', '.join(BUTTONS)}")
            return press(button, LONG_PRESS_SECONDS if kind == "long" else SHORT_PRESS_SECONDS)
        case ["take", "back"]:
            return take_back
        case ["choose", _, *_]:
            return choose(line.split(maxsplit=1)[1].strip("\"'"))
        case ["wait", seconds]:
            return wait(_seconds(seconds))
        case ["motion", _, *_]:
            return _recorded(line.split(maxsplit=1)[1].strip("\"'"), folder)
    raise Refusal(f"cannot read {line[:50]!r}; the lines are {FORMS}")


def _recorded(name: str, folder: Path) -> Step:
    if "\0" in name:
        raise Refusal(f"{name}: a name cannot hold a NUL character")
    recording = motion.read_recording(folder / name if (folder / name).exists() else Path(name))
    if recording.assumptions:
        say(f"{name}: {recording.assumptions}.")
    return move(recording, recording.seconds)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= LONGEST_WAIT_SECONDS:
        raise Refusal(f"wait needs seconds from 0 to {LONGEST_WAIT_SECONDS}, not {text[:30]!r}")
    return seconds

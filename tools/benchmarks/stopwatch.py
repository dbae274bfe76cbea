"""A driver for the emulated chip that times what it does, on the chip's clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from benchmarks.call_stack import CallStack
from pocketpig.modes.gadget import WARNING_MS
from pocketpig.pictures.overlays import CUE_ROW, PIG_FACE
from pocketpig_tools.emulator.rig import Rig
from pocketpig_tools.firmware.frames import as_text
from pocketpig_tools.records.wire import command
from pocketpig_tools.simulator.driver import Driver
from pocketpig_tools.simulator.simulator import BUTTONS

LOADING = "\n".join(f"{row:.^16}" for row in [*PIG_FACE.decode().split(), ""])
CYCLES_A_MS = 125_000
LONGEST_FRAME_SECONDS = 0.015
"""From a picture being drawn to its being on the LEDs."""


class Stopwatch(Driver):
    def __init__(self, rig: Rig) -> None:
        super().__init__(rig)
        self.rig = rig
        self.passes_ms: list[float] = []
        self.cues_ms: list[float] = []
        self.openings: dict[str, float] = {}
        rig.run_until(lambda: rig.frames, 5)
        self.call_stack = CallStack(rig)

    def press(self, *buttons: str, seconds: float = 0.06) -> None:
        for button in buttons:
            self.ask("status")  # It collects garbage, so that no collection falls in the press.
            self.run(0.0037 * (len(self.cues_ms) % 6))  # At every phase of the loop.
            self.cues_ms.append(self._timed_press(button, seconds))

    def press_during_collections(self, button: str) -> list[float]:
        """The times to the cue, with a collection that starts at every moment of the wait."""
        times = []
        for delay_ms in range(0, 40, 2):
            self.rig.send(command("status"))
            self.run(delay_ms / 1000 + 0.0001)
            times.append(self._timed_press(button, 0.08))
        return times

    def _timed_press(self, button: str, seconds: float) -> float:
        down = self.rig.now
        super().press(button, seconds=seconds)
        return 1000 * (self.cue_after(down, button) - down)

    def cue_after(self, when: float, button: str) -> float:
        cue = ("." * 6 * BUTTONS.index(button) + "WWWW").ljust(16, ".")
        later = ((at, as_text(frame)) for at, frame in self.rig.frames if at > when)
        return next(at for at, text in later if text.split()[CUE_ROW] == cue)

    def time_opening(self, name: str) -> None:
        """Choose the entry on show, and time it to the first frame after the loading picture.

        The time runs from letting go of Hold, or from the end of a warning if there is one.
        """
        self.rig.set_button("hold", True)
        self.run(0.06)
        self.rig.set_button("hold", False)
        start = self.rig.now
        self.until(lambda: self._splashes_since(start), 5)
        if self._splashes_since(start)[0] - start > WARNING_MS / 1000:
            start = self._splashes_since(start)[0] - LONGEST_FRAME_SECONDS
        self.until(lambda: as_text(self.rig.frame) != LOADING, 5)
        self.openings[name] = max(
            self.openings.get(name, 0), self.frame_after_splash(start) - start
        )
        self.run(0.1)

    def _splashes_since(self, since: float) -> list[float]:
        return [at for at, frame in self.rig.frames if at > since and as_text(frame) == LOADING]

    def frame_after_splash(self, since: float) -> float:
        later = [(at, frame) for at, frame in self.rig.frames if at > since]
        texts = [(at, as_text(frame)) for at, frame in later]
        return next(at for (_, was), (at, now) in pairwise(texts) if was == LOADING != now)

    @contextmanager
    def playing(self) -> Iterator[None]:
        """A pass is all the time the core runs between two feeds of the watchdog."""
        first = len(self.rig.passes)
        yield
        marks = pairwise(self.rig.passes[first:])
        self.passes_ms += [(after - before) / CYCLES_A_MS for (_, before), (_, after) in marks]

    def heap_in_use(self) -> float:
        return float(self.ask("status")["heap"])

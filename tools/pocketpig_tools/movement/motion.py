"""Movement as a function of time: generated, or read from a recording."""

import bisect
import math
from collections.abc import Callable, Sequence
from pathlib import Path

from pocketpig.input import SHAKEN
from pocketpig.input.shakes import FIRM, GENTLE, NORMAL, SAMPLE_MS, ShakeDetector
from pocketpig_tools.movement import reading
from pocketpig_tools.movement.units import G, Sample

SHAKE_SECONDS = 0.9

Motion = Callable[[float], Sample]
"""Acceleration in m/s², gravity included, at a time in seconds."""


def at_rest(_seconds: float) -> Sample:
    return 0.0, 0.0, G


def shake(length: float = SHAKE_SECONDS, peak_g: float = 2.5, hertz: float = 5.0) -> Motion:
    def motion(seconds: float) -> Sample:
        if not 0 <= seconds < length:
            return at_rest(seconds)
        swing = peak_g * G * math.sin(2 * math.pi * hertz * seconds)
        return 0.8 * swing, 0.5 * swing, G + 0.3 * swing

    return motion


def starting_at(start: float, motion: Motion) -> Motion:
    return lambda seconds: motion(seconds - start)


class Recording:
    """A motion that holds each sample until the next, and lies still after the last."""

    def __init__(
        self, rows: Sequence[tuple[float, Sample]], assumptions: Sequence[str] = ()
    ) -> None:
        self.assumptions = "; ".join(assumptions)
        """What the user should be told about how the file was read."""
        self._times = [(ms - rows[0][0]) / 1000 for ms, _ in rows]
        self._samples = [sample for _, sample in rows]
        self.seconds = self._times[-1]

    def __call__(self, seconds: float) -> Sample:
        return self._samples[max(0, bisect.bisect_right(self._times, seconds + 1e-9) - 1)]


def roll_times(
    motion: Motion, seconds: float, sensitivity: tuple[float, int] = NORMAL
) -> list[float]:
    """When the firmware's detector rolls, sampled as its loop would, with a second to settle."""
    detector = ShakeDetector(sensitivity)
    times = (ms / 1000 for ms in range(0, round(1000 * seconds) + 1000, SAMPLE_MS))
    return [time for time in times if detector.update(SAMPLE_MS, motion(time)) == SHAKEN]


def read_recording(path: Path) -> Recording:
    read = reading.Reading(path, _roll_counts)
    return Recording(read.rows, read.assumptions)


def _roll_counts(rows: reading.Rows) -> tuple[int, ...]:
    recording = Recording(rows)
    rolls = (roll_times(recording, recording.seconds, each) for each in (GENTLE, NORMAL, FIRM))
    return tuple(map(len, rolls))

"""Units, and which of them a column of numbers can be in."""

import math
import re
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

G = 9.80665
Sample = tuple[float, float, float]


@dataclass(frozen=True)
class Unit:
    name: str
    size: float
    """In milliseconds, or in m/s²."""
    spellings: str


SECONDS = Unit("seconds", 1e3, r"s|secs?|seconds?")
MILLISECONDS = Unit("milliseconds", 1, r"ms|msecs?|millis(econds?)?")
MICROSECONDS = Unit("microseconds", 1e-3, r"[uμ]s|usecs?|micros(econds?)?")
NANOSECONDS = Unit("nanoseconds", 1e-6, r"ns|nsecs?|nanos(econds?)?")
MINUTES = Unit("minutes", 60e3, r"mins?|minutes?")
HOURS = Unit("hours", 3600e3, r"hours?")
TIME_UNITS = (SECONDS, MILLISECONDS, MICROSECONDS, NANOSECONDS, MINUTES, HOURS)

METRES = Unit("m/s²", 1, r"m/s(ec)?(\^?2|/s|â2)|m[ ·.]?s\^?[-−]?2|mps2")
GEES = Unit("g", G, r"g|gs|g-force")
MILLI_GEES = Unit("milli-g", G / 1000, r"mg|milli-?g")
ACCELERATION_UNITS = (METRES, GEES, MILLI_GEES)

USUAL_STEP_MS = (1.0, 100.0)
"""Between samples. The range is under a thousandfold, so at most one unit of time fits it."""
STRONGEST = 16.5 * G
"""On one axis: the widest range of a phone's sensor."""
WINDOW_MS = 2000
"""Longer than a jump, so that its free fall and its landing cancel out."""


def unit_called(text: str) -> Unit | None:
    units = (*TIME_UNITS, *ACCELERATION_UNITS)
    return next((unit for unit in units if re.fullmatch(unit.spellings, text.strip())), None)


def typical_step(times: Sequence[float]) -> float:
    """Taken over ten samples, because phones deliver them in bursts."""
    span = min(10, len(times) - 1)
    return statistics.median(b - a for a, b in zip(times, times[span:], strict=False)) / span


def resolution(times: Sequence[float]) -> float:
    return statistics.median([b - a for a, b in pairwise(times) if b > a] or [0])


def time_unit_of(step: float) -> Unit | None:
    shortest, longest = USUAL_STEP_MS
    if 0 < step * SECONDS.size <= shortest:
        return SECONDS  # No larger unit could be meant.
    return next((unit for unit in TIME_UNITS[:4] if shortest < step * unit.size <= longest), None)


@dataclass(frozen=True)
class Levels:
    """The sizes of a recording's samples, in its own unit."""

    steady: float
    """The pull that lasts through the recording, or 0 if there is none to speak of."""
    peak: float

    def gravity_unit(self) -> Unit | None:
        """The unit in which the steady reading is gravity."""
        fits = (unit for unit in ACCELERATION_UNITS if 0.75 < self.steady * unit.size / G < 1.35)
        return next((unit for unit in fits if unit is not GEES or self.allows(unit)), None)

    def allows(self, unit: Unit) -> bool:
        return self.peak * unit.size <= STRONGEST


def measure(ms: Sequence[float], samples: Sequence[Sample]) -> Levels:
    """A person's pushes average out within seconds, and gravity does not."""
    length = max(1, round(WINDOW_MS * len(ms) / max(ms[-1], WINDOW_MS)))
    starts = range(0, len(samples) - length + 1, max(1, length // 4))
    windows = (zip(*samples[start : start + length], strict=True) for start in starts)
    steady = statistics.median(math.hypot(*map(statistics.fmean, axes)) for axes in windows)
    usual = statistics.median(math.hypot(*sample) for sample in samples)
    peak = max(abs(part) for sample in samples for part in sample)
    # A hand cannot drown gravity, so anything so much weaker is only what did not quite cancel.
    return Levels(steady if steady > max(usual / 4, peak / 20) else 0.0, peak)

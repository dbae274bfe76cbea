"""Movement as a function of time: generated, or read from a recording."""

import bisect
import csv
import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from pocketpig.input import SHAKEN
from pocketpig.input.shakes import NORMAL, SAMPLE_MS, ShakeDetector
from pocketpig_tools.errors import Refusal
from pocketpig_tools.files import read_text

G = 9.80665
COLUMNS = ("t_ms", "x", "y", "z")
LONGEST_RECORDING_MS = 3_600_000

Sample = tuple[float, float, float]
Motion = Callable[[float], Sample]
"""Acceleration in m/s², gravity included, at a time in seconds."""


def at_rest(_seconds: float) -> Sample:
    return 0.0, 0.0, G


def shake(length: float = 0.9, peak_g: float = 2.5, hertz: float = 5.0) -> Motion:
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

    def __init__(self, rows: Sequence[tuple[float, Sample]]) -> None:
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
    lines = read_text(path).split("\n")
    header_at, delimiter, order = _find_header(path, lines)
    rows: list[tuple[float, Sample]] = []
    for number, line in enumerate(lines[header_at + 1 :], header_at + 2):
        if not line.strip(delimiter + ' \t"\x1a') or line.lstrip().startswith("#"):
            continue
        cells = _cells(line, delimiter)
        if [cell.lower() for cell in cells] == [
            c.lower() for c in _cells(lines[header_at], delimiter)
        ]:
            continue
        if len(cells) <= max(order):
            raise Refusal(f"{path}, line {number}: expected t_ms, x, y and z, not {line[:50]!r}")
        ms, x, y, z = (_number(cells[at], delimiter, f"{path}, line {number}") for at in order)
        if rows and not rows[-1][0] <= ms <= rows[0][0] + LONGEST_RECORDING_MS:
            problem = "goes backwards" if ms < rows[-1][0] else "is over an hour after the start"
            raise Refusal(f"{path}, line {number}: t_ms {problem}")
        rows.append((ms, (x, y, z)))
    if not rows:
        raise Refusal(f"{path}: there are no samples after the header")
    return Recording(rows)


def _find_header(path: Path, lines: list[str]) -> tuple[int, str, list[int]]:
    for at, line in enumerate(lines[:20]):
        for delimiter in ",;\t|":
            names = [cell.lower() for cell in _cells(line, delimiter)]
            if set(COLUMNS) <= set(names):
                return at, delimiter, [names.index(column) for column in COLUMNS]
    raise Refusal(f"{path}: not a recording; it has no header line {','.join(COLUMNS)}")


def _cells(line: str, delimiter: str) -> list[str]:
    row = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in row]


def _number(cell: str, delimiter: str, where: str) -> float:
    text = cell.replace("−", "-")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise Refusal(f"{where}: the comma in {cell!r} could mean two things; use plain numbers")
    try:
        value = float(text if delimiter == "," else text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise Refusal(f"{where}: {cell[:30]!r} is not a number")
    return value

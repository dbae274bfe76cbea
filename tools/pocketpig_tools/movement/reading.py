"""Turns a recording into milliseconds and m/s² with gravity, and notes what it had to assume."""

from collections.abc import Callable
from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.movement import units
from pocketpig_tools.movement.source import is_another_sensor, read_source
from pocketpig_tools.movement.table import Table
from pocketpig_tools.movement.units import G, Sample, Unit

LONGEST_RECORDING_MS = 3_600_000
BELIEVABLE_STEP_MS = (0.15, 1500)
COARSE_MS = 50
"""Samples further apart than this can miss a fast shake."""
LARGEST_BIAS = 3
"""A steady reading above this, which is not gravity, means a unit that is not known."""

GRAVITIES = ((0, 0, G), (0, 0, -G), (0, G, 0), (0, -G, 0), (G, 0, 0), (-G, 0, 0))

Rows = list[tuple[float, Sample]]


class Reading:
    def __init__(self, path: Path, outcome: Callable[[Rows], object]) -> None:
        """Where several units or ways up are possible, all must have one `outcome`."""
        self._path = path
        self.assumptions: list[str] = []
        name, text = read_source(path)
        if name != path.name:
            self.assumptions.append(f"read {name}")
        self._table = Table(path, text)
        if self._table.header.app and is_another_sensor(name):
            raise Refusal(f"{path}: by its name, this is another sensor; use Accelerometer.csv")
        self._ms = self._milliseconds()
        self._levels = units.measure(self._ms, self._table.samples)
        possible = self._acceleration_units()
        self.rows, *others = map(self._rows_in, possible)
        if any(outcome(rows) != outcome(self.rows) for rows in others):
            raise self._unknown_unit(f"it could be {' or '.join(unit.name for unit in possible)}")
        if not self._has_gravity(possible[0]):
            if len({outcome(self._rows_in(possible[0], way)) for way in GRAVITIES}) > 1:
                cause = "it has no gravity, and the count depends on which way was up"
                raise Refusal(f"{path}: {cause}; record the acceleration with gravity")
            self.assumptions.append("it has no gravity, so that was taken to lie along z")

    def _milliseconds(self) -> list[float]:
        times, title = self._table.times, self._table.header.time.title
        if len(times) == 1:
            return [0.0]
        if times[0] == times[-1]:
            raise Refusal(f"{self._path}: {title} never changes; was it rounded by a spreadsheet?")
        size = self._time_unit().size
        ms = [round((time - times[0]) * size, 3) for time in times]
        for row, time in enumerate(ms):
            if time > LONGEST_RECORDING_MS:
                raise self._table.refusal(row, f"{title} is over an hour after the start")
        if (apart := units.resolution(ms)) > COARSE_MS and not self._table.header.is_own:
            slow = f"the samples are {apart:g} ms apart, too slow to show a shake"
            raise Refusal(f"{self._path}: {slow}; record one every {COARSE_MS} ms or less")
        return ms

    def _time_unit(self) -> Unit:
        header = self._table.header
        if self._table.has_clock:
            return units.SECONDS
        step = units.typical_step(self._table.times) or units.resolution(self._table.times)
        seen, stated = units.time_unit_of(step), header.time.unit
        shortest, longest = BELIEVABLE_STEP_MS
        if stated and step * stated.size >= shortest:
            # People give other data this program's header, but a few far-apart rows can be meant.
            is_relabelled = step > longest and header.is_own and len(self._table.times) > 20
            if not (seen and is_relabelled):
                return stated
        if seen is None or (stated and not header.is_own):
            raise Refusal(
                f"{self._path}: cannot tell the unit of {header.time.title}, which goes up by "
                f"{step:g} a row; call it 'time (s)' or 'time (ms)', as it really is"
            )
        self.assumptions.append(f"took {header.time.title} for {seen.name}")
        return seen

    def _acceleration_units(self) -> list[Unit]:
        header, levels = self._table.header, self._levels
        seen = None if header.has_gravity is False else levels.gravity_unit()
        if header.unit:
            if seen not in (None, header.unit):
                raise Refusal(
                    f"{self._path}: the header says {header.unit.name}, but gravity reads "
                    f"{levels.steady:.3g}; correct the header"
                )
            return [header.unit]
        if seen:
            if not (header.is_own and seen is units.METRES):
                self.assumptions.append(f"took x, y and z for {seen.name}, by the pull of gravity")
            return [seen]
        if header.app:
            self.assumptions.append(f"took x, y and z for m/s², as {header.app} writes them")
            return [units.METRES]
        return self._units_by_size()

    def _units_by_size(self) -> list[Unit]:
        levels = self._levels
        possible = [unit for unit in units.ACCELERATION_UNITS if levels.allows(unit)]
        if len(possible) > 1 and any(part % 1 for row in self._table.samples for part in row):
            possible.remove(units.MILLI_GEES)  # Finer than any logger of milli-g reads.
        # Hard shaking from end to end leaves a mean that is only roughly gravity.
        is_near_gravity = any(0.3 < levels.steady * unit.size / G < 3 for unit in possible)
        if not possible or (levels.steady > LARGEST_BIAS and not is_near_gravity):
            reads = levels.steady or levels.peak
            raise self._unknown_unit(f"a reading of {reads:.0f} suits neither m/s², g nor milli-g")
        unit = possible[0]
        if not (self._table.header.is_own and unit is units.METRES and self._has_gravity(unit)):
            reason = "by their size" if len(possible) == 1 else "though the unit is not certain"
            self.assumptions.append(f"took x, y and z for {unit.name}, {reason}")
        return possible

    def _has_gravity(self, unit: Unit) -> bool:
        stated = self._table.header.has_gravity
        return self._levels.steady * unit.size > G / 2 if stated is None else stated

    def _rows_in(self, unit: Unit, gravity: Sample = GRAVITIES[0]) -> Rows:
        size, (gx, gy, gz) = unit.size, (0, 0, 0) if self._has_gravity(unit) else gravity
        samples = ((x * size + gx, y * size + gy, z * size + gz) for x, y, z in self._table.samples)
        return list(zip(self._ms, samples, strict=True))

    def _unknown_unit(self, cause: str) -> Refusal:
        return Refusal(
            f"{self._path}: cannot tell the unit of acceleration: {cause}; "
            "put it in the header, as in 'x (m/s^2)', 'x (g)' or 'x (mg)'"
        )

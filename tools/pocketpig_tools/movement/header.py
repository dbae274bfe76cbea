"""Finds the columns of time and acceleration in a header, and the units that it states."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from pocketpig_tools.movement.units import GEES, METRES, TIME_UNITS, Unit, unit_called

OWN_COLUMNS = ("t_ms", "x", "y", "z")
TIME = re.compile(r"t|time(stamp)?|zeit|temps|tiempo|tempo|(time)?elapsed(time)?|datetime|")
AXIS = re.compile(r"(?P<before>.*?)(?P<axis>[xyz])(axis)?(?P<after>(acc|force)[a-z]*)?")
G_FORCE = re.compile(r"gf|gforce")
LINEAR = re.compile(r"(lin|user).*acc[a-z]*")
WITH_GRAVITY = re.compile(r"gf|gforce|(total|raw)acc[a-z]*|acc[a-z]*(with|including)g[a-z]*")
ACCELERATION = re.compile(r"a|(total|raw)?acc[a-z]*")


@dataclass(frozen=True)
class Column:
    place: int
    title: str
    name: str
    """The letters of the title, without its unit."""
    unit_text: str

    @property
    def unit(self) -> Unit | None:
        return unit_called(self.unit_text)


@dataclass(frozen=True)
class Header:
    time: Column
    axes: tuple[Column, ...]
    unit: Unit | None
    """Of acceleration, if it is stated."""
    app: str | None
    """An app that is known by these columns, and writes m/s² when it leaves gravity out."""
    has_gravity: bool | None = None
    """If the columns' names say."""

    @property
    def is_own(self) -> bool:
        return tuple(column.title.lower() for column in (self.time, *self.axes)) == OWN_COLUMNS


def parse_header(titles: list[str]) -> Header | None:
    """None if these are not the titles of a time and three axes."""
    columns = [_column(place, title) for place, title in enumerate(titles)]
    lowered = [title.lower() for title in titles]
    if set(OWN_COLUMNS) <= set(lowered):
        time, *axes = (columns[lowered.index(title)] for title in OWN_COLUMNS)
        return Header(time, tuple(axes), None, None)
    times = [column for column in columns if _is_time(column)]
    sensors = _sensors(columns)
    if not (times and sensors):
        return None
    sensor = min(sensors, key=lambda name: _rank(name, sensors[name][0].unit))
    unit = sensors[sensor][0].unit or (GEES if G_FORCE.fullmatch(sensor) else None)
    time = min(times, key=lambda column: column.unit is None)
    return Header(time, sensors[sensor], unit, _app(lowered), _says_gravity(sensor))


def _column(place: int, title: str) -> Column:
    """The unit is in brackets, or is a word such as the last of time_ms."""
    text = unicodedata.normalize("NFKC", title).lower()
    if found := re.search(r"[(\[](.*)[)\]]", text):
        text, unit = text.replace(found[0], ""), found[1]
    else:
        words = re.split(r"[ _]+", text)
        unit = next((word for word in (words[-1], words[0]) if unit_called(word)), "")
        text = " ".join(word for word in words if word not in {unit, "in", "/"})
    return Column(place, title, re.sub(r"[\W\d_]", "", text), unit)


def _is_time(column: Column) -> bool:
    if column.unit_text and column.name:
        return column.unit in TIME_UNITS if column.unit else column.name == "time"
    return column.unit in TIME_UNITS or bool(column.name and TIME.fullmatch(column.name))


def _sensors(columns: list[Column]) -> dict[str, tuple[Column, ...]]:
    """Each set of x, y and z that may be acceleration, by what their names have in common."""
    groups: defaultdict[str, dict[str, Column]] = defaultdict(dict)
    for column in columns:
        if found := AXIS.fullmatch(column.name):
            groups[found["before"] + (found["after"] or "")].setdefault(found["axis"], column)
    return {
        name: tuple(axes[axis] for axis in "xyz")
        for name, axes in groups.items()
        if len(axes) == 3 and _may_be_acceleration(name, list(axes.values()))
    }


def _may_be_acceleration(name: str, axes: list[Column]) -> bool:
    if len({column.unit for column in axes}) > 1 or name.startswith("grav"):
        return False
    if axes[0].unit_text:
        return axes[0].unit not in (None, *TIME_UNITS)
    return not name or any(kind.fullmatch(name) for kind in (G_FORCE, ACCELERATION, LINEAR))


def _rank(name: str, unit: Unit | None) -> tuple[bool, ...]:
    """Best is what the gadget would feel: plainly acceleration, with gravity, in a known unit."""
    is_unknown = not (name or unit)
    return is_unknown, bool(LINEAR.fullmatch(name)), not G_FORCE.fullmatch(name), unit != METRES


def _says_gravity(sensor: str) -> bool | None:
    if LINEAR.fullmatch(sensor):
        return False
    return True if WITH_GRAVITY.fullmatch(sensor) else None


def _app(titles: list[str]) -> str | None:
    if "seconds_elapsed" in titles:
        return "Sensor Logger"
    if {"time", "ax", "ay", "az"} <= set(titles) and {"at", "atotal", "wx"} & set(titles):
        return "Physics Toolbox"
    return None

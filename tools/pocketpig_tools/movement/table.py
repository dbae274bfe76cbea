"""Splits a recording's text into its header and rows, and reads the numbers in them."""

import csv
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.movement.header import OWN_COLUMNS, Header, parse_header
from pocketpig_tools.movement.numbers import clock_ticks, decimal_marks, parse_clock, parse_number
from pocketpig_tools.movement.units import Sample

DELIMITERS = ",;\t| "
MOST_LINES_BEFORE_HEADER = 50
LONGEST_LINE = 10_000
LONGEST_TITLE = 80
LARGEST_READING = 1e6
DAY_SECONDS = 86_400


class Table:
    """`times` and `samples` are in the file's own units."""

    def __init__(self, path: Path, text: str) -> None:
        self._path = path
        lines = text.split("\n")
        header_at, delimiter, self.header = self._find_header(lines)
        rows = dict(self._rows(lines, header_at, delimiter))
        if not rows:
            raise Refusal(f"{path}: there are no samples after the header")
        self._line_numbers = list(rows)
        times, *axes = zip(*rows.values(), strict=True)
        self.has_clock = ":" in times[0]
        """Whether the times were written as times of day, and so are in seconds."""
        marks = decimal_marks([cell for axis in axes for cell in axis])
        self.times = self._clock(times) if self.has_clock else self._numbers(times, marks)
        x, y, z = (self._numbers(axis, marks) for axis in axes)
        self.samples: list[Sample] = list(zip(x, y, z, strict=True))
        for row, sample in enumerate(self.samples):
            if (largest := max(map(abs, sample))) > LARGEST_READING:
                raise self.refusal(row, f"{largest:g} is too large to be an acceleration")
            if row and self.times[row] < self.times[row - 1]:
                raise self.refusal(row, f"{self.header.time.title} goes backwards")

    def refusal(self, row: int, cause: str) -> Refusal:
        return Refusal(f"{self._path}, line {self._line_numbers[row]}: {cause}")

    def _find_header(self, lines: list[str]) -> tuple[int, str, Header]:
        for at, line in enumerate(lines[:MOST_LINES_BEFORE_HEADER]):
            for delimiter in DELIMITERS:
                titles = [cell[:LONGEST_TITLE] for cell in _cells(line, delimiter)]
                header = parse_header(titles)
                # Spaces also part the words of a sentence that names the columns.
                if header and (delimiter != " " or len(titles) == len(OWN_COLUMNS)):
                    return at, delimiter, header
        raise Refusal(
            f"{self._path}: not a CSV recording of acceleration; it has no header line that names "
            f"a time and three axes in m/s², g or mg, such as {','.join(OWN_COLUMNS)}"
        )

    def _rows(self, lines: list[str], at: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
        titles = _cells(lines[at].lower(), delimiter)
        wanted = [self.header.time, *self.header.axes]
        for number, line in enumerate(lines[at + 1 :], at + 2):
            if not line.strip(delimiter + ' \t"\x1a') or line.lstrip().startswith("#"):
                continue
            cells, where = _cells(line, delimiter), f"{self._path}, line {number}"
            if [cell.lower() for cell in cells[: len(titles)]] == titles:
                titles = [cell.lower() for cell in cells]  # A micro:bit repeats it to add a column.
                continue
            if len(cells) <= max(column.place for column in wanted):
                names = ", ".join(column.title for column in wanted)
                raise Refusal(f"{where}: expected {names}, not {line[:50]!r}")
            if delimiter == "," and _has_decimal_commas(cells, len(titles)):
                advice = "with decimal commas, separate them by semicolons"
                raise Refusal(f"{where}: the row has more cells than the header; {advice}")
            if any(cells[axis.place] for axis in self.header.axes):  # Else it is another sensor's.
                yield number, [cells[column.place] for column in wanted]

    def _numbers(self, cells: tuple[str, ...], marks_elsewhere: set[str]) -> list[float]:
        marks = decimal_marks(cells) or marks_elsewhere
        return self._parsed(cells, partial(parse_number, marks=marks))

    def _clock(self, cells: tuple[str, ...]) -> list[float]:
        times = self._parsed(cells, partial(parse_clock, ticks=clock_ticks(cells)))
        is_past_midnight = [time < times[0] - DAY_SECONDS * 0.9 for time in times]
        return [
            time + DAY_SECONDS * past for time, past in zip(times, is_past_midnight, strict=True)
        ]

    def _parsed(self, cells: tuple[str, ...], parse: Callable[[str], float]) -> list[float]:
        values = []
        for row, cell in enumerate(cells):
            try:
                values.append(parse(cell))
            except ValueError as problem:
                raise self.refusal(row, str(problem)) from None
        return values


def _has_decimal_commas(cells: list[str], columns: int) -> bool:
    """Then each of three axes has been cut in two whole numbers."""
    return len(cells) >= columns + 3 and all(cell.lstrip("-").isdigit() for cell in cells)


def _cells(line: str, delimiter: str) -> list[str]:
    row = next(csv.reader([line[:LONGEST_LINE]], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip().strip("\ufeff\x1a") for cell in row]

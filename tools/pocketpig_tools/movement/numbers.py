"""Numbers and times of day, as apps and spreadsheets in any country write them."""

import math
import re
from collections.abc import Sequence
from datetime import UTC, datetime

PLAIN = str.maketrans("−–\u2011", "---", "\u00a0\u202f\u200e\u200f")
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")
"""What could be thousands, as 9,810 could."""
TIME_OF_DAY = re.compile(r"(?:(\d\d?):)?(\d\d?):(\d\d(?:\.\d+)?)(?::(\d{1,4}))?")


def decimal_marks(cells: Sequence[str]) -> set[str]:
    """The marks that some cell uses in a way that can only be decimal."""
    marked = (cell.translate(PLAIN) for cell in cells if "," in cell or "." in cell)
    return {max(",.", key=cell.rfind) for cell in marked if not GROUPED.fullmatch(cell)}


def parse_number(cell: str, marks: set[str]) -> float:
    """`marks` are the decimal marks that its neighbours use. Raises ValueError with the cause."""
    text = cell.translate(PLAIN)
    decimal = max(",.", key=text.rfind)
    thousands = "." if decimal == "," else ","
    if GROUPED.fullmatch(text):
        if text.count(decimal) > 1 or marks == {thousands}:
            decimal, thousands = thousands, decimal
        elif decimal == "," and marks != {","}:
            raise ValueError(f"the comma in {cell!r} could mean two things; use plain numbers")
    whole, mark, fraction = text.partition(decimal)
    if GROUPED.fullmatch(whole):
        whole = whole.replace(thousands, "")
    try:
        value = float(f"{whole}.{fraction}" if mark else whole)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"{cell[:30]!r} is not a number")
    return value


def clock_ticks(cells: Sequence[str]) -> int:
    """In a second. Physics Toolbox writes 95 ms as 23:43:56:095, or with :0095, or with :0950."""
    return 10_000 if any(re.search(r":[1-9]\d{3}$", cell) for cell in cells) else 1000


def parse_clock(cell: str, ticks: int) -> float:
    """Seconds, from a date and time or a time of day."""
    if found := TIME_OF_DAY.fullmatch(cell.replace(",", ".")):
        hours, minutes, seconds, tick = (float(part or 0) for part in found.groups())
        return 3600 * hours + 60 * minutes + seconds + tick / ticks
    try:
        moment = datetime.fromisoformat(cell)
    except ValueError:
        raise ValueError(f"{cell[:30]!r} is not a time") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()

"""A class's rules of thumb, a row for each pupil, as a form or a spreadsheet saves them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pocketpig_tools.errors import Refusal

DELIMITERS = ",;\t|"
LONGEST_NAME = 60
COLUMNS = {
    "name": (r"\b(first|given|last|family) names?\b|\b(fore|sur)names?\b", r"\bnames?\b"),
    "hold at": (r"\bhold at\b", r"\bdice\b"),
    "add 1 for every": (r"\badd (1|one)\b", r"\b(add|plus|behind|pace)\b"),
    "go for it at": (r"\bgo for\b", r"\bfor the goal\b|\b(each|every|per) die\b"),
    "nudge at or lead by": (r"\bnudge at\b|\blead by\b",),
}
"""How each heading is known, since a form's is a whole question. The surest way comes first."""
NO_ANSWER = {"", "-", "–", "no", "none", "n/a"}
SUMMARIES = {"total", "totals", "grand total", "sum", "average", "mean", "median"}


class Pupil(NamedTuple):
    row: int
    """As a spreadsheet numbers it."""
    name: str
    cells: Sequence[str]
    """For the columns after the name."""
    is_out_of_line: bool = False
    """It has a cell too many, or a number has slid under the heading of the names."""

    def numbers(self) -> list[int]:
        """Raises a Refusal that says which cell is wrong."""
        if not self.name:
            raise Refusal("it has no name")
        if self.name.lower().rstrip(":") in SUMMARIES:
            raise Refusal("it sums up the others, and is no pupil")
        if self.is_out_of_line:
            raise Refusal("its cells do not line up with the headings")
        if self.cells[0].lower() in NO_ANSWER:
            raise Refusal("its first number is missing")
        return [_number(*pair) for pair in zip([*COLUMNS][1:], self.cells, strict=True)]


def is_a_spreadsheet(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv", ".csv.txt", ".xlsx", ".xls", ".ods", ".numbers"))


def pupils_in(text: str, source: str) -> list[Pupil]:
    """`source` is what to call it in a refusal."""
    if "\0" in text or text.startswith("PK\x03\x04"):
        raise Refusal(f"{source} is a workbook; save or download it as CSV")
    for delimiter in DELIMITERS:
        rows = _rows(text, delimiter, source)
        for _, headings in rows:
            if all(_places_in(headings)[:2]):
                if filled := {at: cells for at, cells in rows if any(cells) and cells != headings}:
                    return _pupils_under(headings, filled)
                raise Refusal(f"{source} has no rows under its headings")
    raise Refusal(f"{source} needs a row of headings, with columns called 'name' and 'hold at'")


def _rows(text: str, delimiter: str, source: str) -> Iterator[tuple[int, list[str]]]:
    try:
        rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        for number, row in enumerate(rows, 1):
            yield number, [_tidied(cell) for cell in row]
    except csv.Error as error:
        raise Refusal(f"{source} cannot be read as CSV: {error}") from None


def _tidied(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).strip("\ufeff\x1a").split())


def _pupils_under(headings: list[str], rows: dict[int, list[str]]) -> list[Pupil]:
    # An anonymous form has an empty "Name" of its own, beside the question that asks for one.
    used = {at for cells in rows.values() for at, cell in enumerate(cells) if cell}
    in_use = [heading if at in used else "" for at, heading in enumerate(headings)]
    places = _places_in(headings)
    places[0] = _places_in(in_use)[0] or places[0]
    pupils = [_pupil(row, cells, places, len(headings)) for row, cells in rows.items()]
    if places[0][0] == 0 or all(pupil.name.isdigit() for pupil in pupils if pupil.name):
        return pupils
    return [it._replace(is_out_of_line=True) if it.name.isdigit() else it for it in pupils]


def _places_in(headings: list[str]) -> list[list[int]]:
    """Of each column. Only a name can be in two, such as "First name" and "Last name"."""
    words = (" ".join(re.findall(r"[^\W_]+", heading.lower())) for heading in headings)
    unclaimed, found = dict(enumerate(words)), []
    for column, patterns in COLUMNS.items():
        places: list[int] = []
        for pattern in (f"^{column}$", *patterns):
            if not places:
                places = [at for at, heading in unclaimed.items() if re.search(pattern, heading)]
                places = places if pattern == COLUMNS["name"][0] else places[:1]
        found.append(places)
        unclaimed = {at: heading for at, heading in unclaimed.items() if at not in places}
    return found


def _pupil(row: int, cells: list[str], places: list[list[int]], width: int) -> Pupil:
    name, *numbers = (
        " ".join(cells[at] for at in its if at < len(cells)).strip() for its in places
    )
    return Pupil(row, name[:LONGEST_NAME], numbers, any(cells[width:]))


def _number(column: str, cell: str) -> int:
    if cell.lower() in {*NO_ANSWER, "never"}:
        return 0
    if found := re.fullmatch(r"'?\+?(\d{1,9})([.,]0{1,2})?( points?)?", cell.lower()):
        return int(found[1])
    raise Refusal(f"'{column}' must be a whole number, not {cell[:30]!r}")

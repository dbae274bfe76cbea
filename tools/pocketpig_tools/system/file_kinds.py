"""The kinds of file that the commands write, each known by what is in it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pocketpig_tools.records.reading import read_log
from pocketpig_tools.system.text import to_text

START_BYTES = 4096
FIRST_LINES_OF_A_LOG = ('{"event":"start","board":"', '{"event":"gap","board":"')


@dataclass(frozen=True)
class FileKind:
    name: str
    """As in "is not a table"."""
    matches: Callable[[Path], bool]


def starting_with(pattern: str) -> Callable[[Path], bool]:
    return lambda path: re.match(pattern, _start(path)) is not None


def marked(pattern: bytes) -> Callable[[Path], bool]:
    """For a file that is not text."""
    return lambda path: re.match(pattern, _first_bytes(path)) is not None


def is_blank(path: Path) -> bool:
    return path.stat().st_size <= START_BYTES and not _start(path)


def _start(path: Path) -> str:
    return to_text(_first_bytes(path)).lstrip()


def _first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(START_BYTES)


def _is_log(path: Path) -> bool:
    start = _start(path).rstrip()
    if any(start[: len(line)] == line[: len(start)] for line in FIRST_LINES_OF_A_LOG):
        return bool(start) or is_blank(path)
    # One record after other text may only be quoted, as in the manual.
    enough = 1 if start.startswith('{"event":"') else 2
    return len(list(islice(read_log(path, lambda _: None), enough))) == enough


LOG = FileKind("a log", _is_log)
RULES = FileKind("a rules file", lambda path: path.suffix.lower() == ".toml")
RECORDING = FileKind("a recording", starting_with(r'"?t_ms\b'))
TABLE = FileKind("a table", marked(rb"P[A-Z]{3}[\x01-\x08]"))
REVIEW_CSV = FileKind("a review's spreadsheet", starting_with(r'"?number"?[,;\t]"?date\b'))
REVIEW_PAGE = FileKind("a review's page", starting_with(r"(?si)<!doctype.*<title>Pocket Pig rev"))
PICTURES = {
    ".png": FileKind("a PNG picture", marked(rb"\x89PNG")),
    ".pdf": FileKind("a PDF that Pocket Pig drew", lambda path: b"Matplotlib" in path.read_bytes()),
    ".svg": FileKind("an SVG picture", marked(rb"<svg ")),
    ".gif": FileKind("a GIF picture", marked(rb"GIF8[79]a")),
}

IRREPLACEABLE = (RULES, RECORDING, LOG)
"""What no command can make again."""

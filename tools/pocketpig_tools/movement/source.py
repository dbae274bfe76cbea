"""Gets the text of a recording, out of an app's zip file if it is in one."""

import re
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from pocketpig_tools.errors import Refusal
from pocketpig_tools.system.files import read_limited
from pocketpig_tools.system.text import to_text

BEST_FIRST = ("totalacceleration", "accelerometer", "raw data", "linear acc", "acc")
"""How Sensor Logger and phyphox begin the names of their files."""


def read_source(path: Path) -> tuple[str, str]:
    """The name of the file that holds the samples, and its text."""
    if not (path.is_file() and zipfile.is_zipfile(path)):
        with path.open("rb") as file:
            return path.name, to_text(read_limited(file, path))
    try:
        with zipfile.ZipFile(path) as archive:
            member = _choose(path, [entry for entry in archive.infolist() if entry.file_size])
            with archive.open(member) as packed:
                return PurePosixPath(member.filename).name, to_text(read_limited(packed, path))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Refusal(f"{path}: cannot be unpacked: {error}") from None


def is_another_sensor(name: str) -> bool:
    """Sensor Logger gives these the same columns as its accelerometer."""
    return re.match("gyroscope|magnetometer|gravity", name.lower()) is not None


def _choose(path: Path, entries: list[zipfile.ZipInfo]) -> zipfile.ZipInfo:
    tables = {
        entry: PurePosixPath(entry.filename).stem.lower()
        for entry in entries
        if entry.filename.lower().endswith(".csv") and not entry.filename.startswith("meta/")
    }
    for beginning in (*BEST_FIRST, ""):
        found = [entry for entry, stem in tables.items() if stem.startswith(beginning)]
        found = [entry for entry in found if tables[entry] == beginning] or found
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(f"{path}: holds several CSV files; unpack it, and name the one to read")
    raise Refusal(f"{path}: holds no CSV file; export the recording as CSV")

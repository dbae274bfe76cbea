"""The owner's libraries in the drive's `lib`, for firmware that has been changed to import one."""

import re
from importlib import metadata
from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.board_pins import STUBS
from pocketpig_tools.firmware.bundle import DRIVERS, Files

_STANDARD_MODULES = {
    *("__future__", "array", "binascii", "builtins", "collections", "errno", "gc", "io", "json"),
    *("math", "micropython", "os", "random", "re", "select", "struct", "sys", "time", "typing"),
}
"""Those that CircuitPython's stubs leave out. Only a type checker imports `typing`."""
_IMPORT = re.compile(r"(?m)^ *(?:from (\w+)[\w.]* import |import (\w+))")


def names_in_libraries(firmware: Files, drive: Path | None) -> frozenset[str]:
    """Every word in the drive's libraries, which the linker must leave alone.

    There are none unless the firmware imports one. Bytecode has its names as plain text too.
    """
    wanted = _libraries_imported_by(firmware)
    if not wanted:
        return frozenset()
    entries = [entry for entry in drive.glob("lib/*") if entry.name != "pocketpig"] if drive else []
    for library, path in wanted.items():
        if library not in {entry.stem for entry in entries}:
            raise Refusal(
                f"{path} imports {library}, which CircuitPython lacks; copy it into lib on the "
                "board's drive, and run flash with that board plugged in"
            )
    files = (file for entry in entries for file in (entry, *entry.rglob("*")) if file.is_file())
    words = (word for file in files for word in re.findall(rb"[A-Za-z_]\w*", file.read_bytes()))
    return frozenset(word.decode() for word in words)


def _libraries_imported_by(firmware: Files) -> dict[str, str]:
    """Each with a file that imports it."""
    stubs = metadata.distribution(STUBS)
    imported = {
        found[1] or found[2]: path
        for path, source in firmware.items()
        if path.startswith("lib/pocketpig/") and path.endswith(".py")
        for found in _IMPORT.finditer(source.decode())
    }
    return {
        module: path
        for module, path in imported.items()
        if module not in {"pocketpig", *_STANDARD_MODULES, *DRIVERS}
        if not Path(str(stubs.locate_file(f"{module}-stubs"))).exists()
    }

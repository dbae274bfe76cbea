"""What goes on a drive: the gadget's own copy of the firmware, and modules for other programs."""

import io
import json
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware import bundle, bytecode
from pocketpig_tools.firmware.bundle import Files
from pocketpig_tools.flash import linking
from pocketpig_tools.flash.libraries import names_in_libraries
from pocketpig_tools.system.files import cached

_OWN_DRIVERS = "lib/pocketpig/drivers/"


def built(files: Files, drive: Path | None = None) -> Files:
    """Linked, compiled and listed for code.py to check; or that, from the user's cache."""
    library_names = names_in_libraries(files, drive)
    boards = {path: files[path] for path in files if path.startswith("boards/")}
    common = {path: files[path] for path in files if path not in boards}

    def build() -> bytes:
        starts = {name: _without_comments(common[name]) for name in bundle.ENTRY_POINTS}
        return zipped(linking.with_sums(_compiled(linking.linked(common | starts, library_names))))

    tools = [
        *sorted(Path(bundle.__file__).parent.rglob("*.py")),
        Path(linking.__file__),
        Path(__file__),
    ]
    key = [
        sys.version,
        sorted(common.items()),
        sorted(library_names),
        [tool.read_bytes() for tool in tools],
    ]
    with ZipFile(io.BytesIO(cached("firmware", key, build))) as archive:
        return {name: archive.read(name) for name in archive.namelist()} | boards


def as_source(files: Files) -> Files:
    """With drivers of its own, so that the owner's are neither replaced nor relied on."""
    own = {
        path.replace("lib/", _OWN_DRIVERS, 1) if bundle.is_a_driver(path) else path: content
        for path, content in files.items()
    }
    return bundle.searching(own, _OWN_DRIVERS, "lib")


def modules(files: Files) -> Files:
    """Each under its own name. The gadget never loads these."""
    return _compiled({p: files[p] for p in files if p.startswith("lib/") and p.endswith(".py")})


def with_pins(files: Files, board_file: Mapping[str, str]) -> Files:
    """So that code.py can light the LEDs when it is the only file there."""
    pins = json.dumps({key: board_file.get(key, "") for key in ("LED_PIN", "LED_POWER_PIN")})
    return files | {"code.py": files["code.py"].replace(b"= {}", f"= {pins}".encode(), 1)}


def _without_comments(source: bytes) -> bytes:
    """The chip compiles an entry point at every start, and each letter delays first light."""
    text = re.sub(rb'(?m)(^ +""".*"""|^ *#.*|  # .*)$', b"", bytecode.without_typing(source))
    return re.sub(rb"(?m)^(    )+", lambda indent: b"\t" * (len(indent[0]) // 4), text)


def zipped(files: Files) -> bytes:
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, content in sorted(files.items()):
            archive.writestr(path, content)
    return packed.getvalue()


def _compiled(files: Files) -> Files:
    try:
        return bytecode.compiled(files)
    except bytecode.NoCompiler as fault:
        raise Refusal(
            f"the firmware cannot be compiled on this computer: {fault}. Drag your board's .zip "
            "bundle from a release onto the drive instead, or run this on another computer"
        ) from None

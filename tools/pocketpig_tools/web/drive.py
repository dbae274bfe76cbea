"""The files that MicroPython finds in the page, packed into one."""

import hashlib
import json

from pocketpig.input.shakes import SAMPLE_MS
from pocketpig_tools.catalogue import kinds
from pocketpig_tools.catalogue.house_games import descriptions, lessons
from pocketpig_tools.firmware import bundle, bytecode
from pocketpig_tools.firmware.bundle import Files
from pocketpig_tools.movement import motion
from pocketpig_tools.system.terminal import say
from pocketpig_tools.web import wording
from pocketpig_tools.web.values import Values

_ONLY_FOR_A_BOARD = ("lib/pocketpig/hardware/", "lib/pocketpig/licences", bundle.SUMS)
_SETTLING_SECONDS = 0.5


def sources() -> Files:
    firmware = {
        path: content
        for path, content in bundle.files_for(bundle.REFERENCE_BOARD).items()
        if path.startswith("lib/pocketpig/") and not path.startswith(_ONLY_FOR_A_BOARD)
    }
    wording.check_commentaries()
    host = wording.sources(wording.modules())
    return firmware | {f"lib/{path}": content for path, content in host.items()}


def facts(files: Files, values: dict[str, Values]) -> str:
    """What the page's Python must be told, since it cannot run the modules that know it."""
    shake = motion.shake()
    code = (content for path, content in files.items() if not path.startswith(bundle.HOUSE))
    # With these at hand, the first menu need not wait for every game's words to load.
    built_in = dict(
        pair for kind in kinds.KINDS.values() for pair in kind.commentary.entries.items()
    )
    times_ms = range(0, round(1000 * (motion.SHAKE_SECONDS + _SETTLING_SECONDS)), SAMPLE_MS)
    return json.dumps(
        {
            "edition": hashlib.sha256(b"".join(code)).hexdigest()[:16],
            "commentaries": {name: _place(kind.commentary) for name, kind in kinds.KINDS.items()},
            "judges": {name: _place(kind.judge) for name, kind in kinds.KINDS.items()},
            "values": {key: its.entry for key, its in values.items()},
            "house": descriptions(files) | built_in,
            "lessons": lessons(files),
            "shake": [[round(part, 2) for part in shake(ms / 1000)] for ms in times_ms],
            "sample_ms": SAMPLE_MS,
        }
    )


def _place(a_class: type) -> tuple[str, str]:
    return a_class.__module__, a_class.__name__


def packed(files: Files, values: dict[str, Values]) -> bytes:
    """A line of JSON with the facts and each file's path and size, and then the files."""
    files = dict(sorted(_for_micropython(files).items()))
    sizes = [(path, len(data)) for path, data in files.items()]
    contents = {"facts": facts(files, values), "files": sizes}
    return b"".join([json.dumps(contents, separators=(",", ":")).encode(), b"\n", *files.values()])


def _for_micropython(files: Files) -> Files:
    """The board's bytecode, but for the first byte, which says whose it is."""
    try:
        compiled = bytecode.compiled(files)
    except bytecode.NoCompiler as reason:
        say(f"The site will hold source, which is larger and slower to start: {reason}.")
        return {
            path: bytecode.without_typing(content) if path.endswith(".py") else content
            for path, content in files.items()
        }
    header = bytecode.MICROPYTHON_HEADER
    return {
        path: header + content[len(header) :] if path.endswith(".mpy") else content
        for path, content in compiled.items()
    }

"""The workshop's part of the site. It has its own copy for use offline, apart from the gadget's."""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware import bundle
from pocketpig_tools.firmware.bundle import Files
from pocketpig_tools.games.pig.rules_file import BUILT_IN, load_rules
from pocketpig_tools.system.terminal import say
from pocketpig_tools.web import site
from pocketpig_tools.web.workshop import form, pyodide
from pocketpig_tools.web.workshop.desk import Desk

PAGE = "workshop.html"
PACKAGES = "workshop/packages.zip"
WORKER = "workshop-offline.js"
SHARED_WITH_THE_GADGET = ("database.js", "elements.js", "house.js", "phone.js", "icon-192.png")
LIBRARIES = {
    "bs4": "beautifulsoup4",
    "soupsieve": "soupsieve",
    "typing_extensions": "typing_extensions",
    "platformdirs": "platformdirs",
    "micropython": "adafruit-blinka",
}
"""The pure Python that the solver's commands import: each module, and where it comes from."""


def added_to(gadget: Files) -> Files:
    """If Pyodide cannot be had, the gadget still plays, and the workshop says what to do."""
    try:
        runtime, licences, trouble = pyodide.files(), [*pyodide.licences()], ""
    except Refusal as refusal:
        runtime, licences = {}, []
        trouble = (
            "This site was built without the workshop's Python. Whoever publishes it must run "
            "pocketpig web again, on a computer that can fetch it with npm and pip."
        )
        say(f"The workshop will not work, since {refusal}. Mend that, and run this again.")
    shell = site.page_files(of_the_workshop=True) | {PACKAGES: _packages()}
    build, starts = hashlib.sha256(shell[PACKAGES]).hexdigest()[:16], _starts()
    facts = {
        "fields": [field._asdict() for field in form.FIELDS],
        "starts": starts,
        "sizes": {name: len(data) for name, data in runtime.items()},
        "build": build,
        "answers": [*_answers_for(starts[0], build)] if runtime else [],
        "trouble": trouble,
    }
    shell[PAGE] = site.filled(shell[PAGE], '"FACTS"', facts)
    notices = (f"{what}\n\n{text}" for what, text in [*licences, *_libraries_licences()])
    shell["workshop/licences.txt"] = "\n\n\n".join(notices).encode()
    kept_offline = shell | {name: gadget[name] for name in SHARED_WITH_THE_GADGET}
    return runtime | shell | gadget | {WORKER: site.offline_worker(kept_offline)}


def _starts() -> list[form.Typed]:
    """A built-in game gets a name of its own, so that the gadget's menu can tell them apart."""
    built_in = [form.typed_for(load_rules(name)) for name in BUILT_IN]
    examples = sorted((bundle.ROOT / "examples").glob("*.toml"))
    return [
        *(typed | {"name": f"My {typed['name']}"} for typed in built_in),
        *(form.typed_for(load_rules(str(path))) for path in examples),
    ]


def _answers_for(game: form.Typed, build: str) -> Iterator[tuple[str, object]]:
    """Each is under its question, as `python.js` remembers one. They show while Python starts."""
    desk = Desk()
    for method in (desk.solved, desk.rule_of_thumb):
        question = [build, method.__name__, sorted(game.items())]
        yield json.dumps(question, separators=(",", ":")), method(game)


def _packages() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for module in ("pocketpig", "pocketpig_tools", *LIBRARIES):
            for name, path in _files_of(module):
                # With no date on it, the same source makes the same build.
                archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _files_of(module: str) -> Iterator[tuple[str, Path]]:
    spec = find_spec(module)
    assert spec
    assert spec.origin
    origin = Path(spec.origin)
    if not spec.submodule_search_locations:
        yield origin.name, origin
        return
    for path in sorted(origin.parent.rglob("*")):
        if path.suffix in {".py", ".toml"} and not path.name.startswith("."):
            yield path.relative_to(origin.parent.parent).as_posix(), path


def _libraries_licences() -> Iterator[tuple[str, str]]:
    for library in LIBRARIES.values():
        for file in metadata.files(library) or ():
            if file.name.startswith("LICENSE"):
                yield f"{library} {metadata.version(library)}", file.read_text()

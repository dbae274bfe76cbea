"""Every file of the site. Each names the others relatively, so it works under any path."""

import base64
import hashlib
import json
import re
from pathlib import Path

from pocketpig import VERSION
from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware import bundle
from pocketpig_tools.firmware.bundle import Files
from pocketpig_tools.system.files import replace_file
from pocketpig_tools.web import drive, looks, runtime, values

PAGE = Path(__file__).with_name("page")
INDEX = "index.html"
DRIVE = "pocketpig.bin"
WORKER = "offline.js"
ICON_SIZES = (192, 512)


def build(added: Files) -> Files:
    """The gadget's page. `added` goes on the firmware's drive."""
    site = page_files(of_the_workshop=False) | runtime.files()
    site |= {f"icon-{size}.png": looks.icon(size) for size in ICON_SIZES}
    files = drive.sources() | added
    chances = values.for_games_on(files)
    site |= {name: content for its in chances.values() for name, content in its.files.items()}
    site |= {DRIVE: drive.packed(files, chances), "licences.txt": _licences().encode()}
    site[INDEX] = filled(site[INDEX], '"LOOKS"', looks.for_the_page())
    site[INDEX] = site[INDEX].replace(b"<!-- MODULES -->", _preloads(site))
    return site | {WORKER: offline_worker(site)}


def page_files(of_the_workshop: bool) -> Files:
    paths = {path.relative_to(PAGE).as_posix(): path for path in sorted(PAGE.rglob("*"))}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if _is_served(path.name) and name != WORKER
        if name.startswith("workshop") == of_the_workshop
    }


def offline_worker(files: Files) -> bytes:
    """A browser fetches a new build when this one file differs, so it names the build."""
    worker = (PAGE / WORKER).read_bytes()
    build_id = hashlib.sha256(b"".join([worker, *files.values()])).hexdigest()[:16]
    hashes = {"./" if name == INDEX else name: _integrity(data) for name, data in files.items()}
    return filled(filled(worker, '"BUILD"', build_id), '{ FILES: "" }', hashes)


def check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise Refusal(f"{folder} is a file; name a folder")


def write(site: Files, folder: Path) -> None:
    """Replaces an earlier build, in order, and leaves every other file alone."""
    if not (folder / DRIVE).exists():
        for name in site:
            if (folder / name).exists():
                raise Refusal(f"{folder / name} is not Pocket Pig's; choose another folder")
    for name in sorted(site, key=lambda name: name != DRIVE):  # It marks the folder as ours.
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        replace_file(folder / name, site[name])


def _preloads(site: Files) -> bytes:
    """Or the browser would learn of each module only from the one that imports it."""
    modules = (name for name in site if name.endswith(".js") and "/" not in name)
    return "".join(f'<link rel="modulepreload" href="{name}">' for name in modules).encode()


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _is_served(name: str) -> bool:
    return not name.startswith(".") and name.endswith((".html", ".css", ".js", ".json"))


def filled(template: bytes, blank: str, value: object) -> bytes:
    assert template.count(blank.encode()) == 1
    return template.replace(blank.encode(), json.dumps(value).replace("<", r"\u003c").encode())


def _licences() -> str:
    """MicroPython's package names its licence, MIT like ours, but does not hold the text."""
    ours = (bundle.ROOT / "LICENSE").read_text(encoding="utf-8")
    theirs = re.sub("(?m)^Copyright .*$", runtime.COPYRIGHT, ours)
    return (
        f"Pocket Pig {VERSION}\n\n{ours}\n\n"
        f"micropython.js and micropython.wasm: MicroPython {runtime.VERSION}, unchanged from the\n"
        f"npm package {runtime.NAME}.\n"
        f"Its source is at https://github.com/micropython/micropython.\n\n{theirs}"
    )

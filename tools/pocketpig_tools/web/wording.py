"""The PC's modules that tell and judge games, which the page runs beside the firmware."""

import ast
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

from pocketpig_tools.catalogue import kinds
from pocketpig_tools.errors import Refusal

HOSTS = ("pocketpig_tools.web.in_browser.session", "pocketpig_tools.web.in_browser.companion")
_IN_THE_PAGE = {
    *("__future__", "binascii", "collections", "io", "json", "math", "micropython", "os", "sys"),
    *("array", "gc", "pocketpig", "pocketpig_tools"),
}


def modules() -> list[str]:
    classes = [its for kind in kinds.KINDS.values() for its in (kind.commentary, kind.judge)]
    return sorted({*HOSTS, *(its.__module__ for its in classes)})


def sources(names: Iterable[str]) -> dict[str, bytes]:
    """These modules, their packages and all that they import of the PC's, by path."""
    found: dict[str, bytes] = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        file = _file_of(name)
        if file is None:
            continue
        path = name.replace(".", "/") + ("/__init__.py" if file.stem == "__init__" else ".py")
        if path not in found:
            found[path] = file.read_bytes()
            imported = [name.rpartition(".")[0], *imports_on_loading(found[path])]
            waiting += [name for name in imported if name.startswith("pocketpig_tools")]
    return found


def check_commentaries() -> None:
    """Or one game's words would stop the page for every game."""
    for module in modules():
        for path, source in sources([module]).items():
            for name in imports_on_loading(source):
                if name.partition(".")[0] not in _IN_THE_PAGE:
                    raise Refusal(
                        f"the page cannot run {module}, since {path} imports {name}; "
                        "keep a game's commentary, and its judge, in a module of its own"
                    )


def imports_on_loading(source: bytes) -> Iterator[str]:
    """Each module, and each name taken from one, since that may be a module too."""
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _file_of(name: str) -> Path | None:
    try:
        spec = find_spec(name)
    except ModuleNotFoundError:  # A name within a module.
        return None
    return Path(spec.origin) if spec and spec.origin else None

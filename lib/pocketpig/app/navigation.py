"""Which mode runs. A mode is compiled when it is opened, and dropped for the next."""

from __future__ import annotations

import gc
import sys

from pocketpig.modes import menu
from pocketpig.pictures import font
from pocketpig.pictures.pig_face import PIG_FACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes import Flow, Request
    from pocketpig.modes.gadget import Gadget

_opened: list[str] = []  # The modules that came in with the current mode.


def power_on(
    gadget: Gadget, problems: list[tuple[str, str]], start: str, resume: bool
) -> Flow[None]:
    """Name any wrong settings, then resume the unfinished game or open the one asked for."""
    request = menu.request_for(start) if start else None
    if start and request is None:
        problems = problems + [("POCKETPIG_START", "the name of a game or mode")]
    for key, wanted in problems:
        yield from gadget.complain(
            font.writable("BAD " + key[len("POCKETPIG_") :]),
            f"settings.toml: {key} must be {wanted}; the default is used",
        )
    unfinished = gadget.recorder.unfinished()
    if unfinished and (request is None or request[0] in ("pig", "boolean")):
        request = (unfinished.rules.kind,)
    elif not gadget.recorder.journal.has_room():
        request = None  # Starting a game would erase flash, which boot never does.
    yield from modes(gadget, request if resume else None)


def modes(gadget: Gadget, request: Request | None = None) -> Flow[None]:
    while True:
        request = request or (yield from menu.run(gadget))
        gadget.scene = "busy"
        gadget.canvas.clear()
        gadget.canvas.art(4, 0, PIG_FACE)
        yield
        name = "pocketpig.modes." + request[0]
        if name not in sys.modules:
            _load(name)
        yield
        gadget.discard_input()
        yield from sys.modules[name].run(gadget, *request[1:])
        request = None


def _load(mode: str) -> None:
    while _opened:
        name = _opened.pop()
        del sys.modules[name]
        package, _, module = name.rpartition(".")
        delattr(sys.modules[package], module)
    gc.collect()
    resident = list(sys.modules)
    __import__(mode)
    _opened.extend([n for n in sys.modules if n not in resident and n.startswith("pocketpig.")])

"""Which mode runs. A mode is compiled when it is opened, and dropped for the next."""

from __future__ import annotations

import gc
import sys

from pocketpig.app import unload
from pocketpig.modes import MENU, RESUME
from pocketpig.pictures.pig_face import PIG_FACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes import Flow, Request
    from pocketpig.modes.gadget import Gadget

_opened: list[str] = []  # The modules that came in with the current mode.


def modes(gadget: Gadget, request: Request = MENU) -> Flow[None]:
    while True:
        gadget.scene = "busy"
        gadget.canvas.clear()
        gadget.canvas.art(4, 0, PIG_FACE)
        yield
        while request[0] != MENU[0] and not gadget.loaded:
            yield
        if request[0] == RESUME:
            unfinished = gadget.recorder.unfinished()
            request = (unfinished.rules.kind,) if unfinished else MENU
        name = "pocketpig.modes." + request[0]
        if name not in sys.modules:
            _load(name)
            gadget.busy = True
            yield
        gadget.discard_input()
        request = (yield from sys.modules[name].run(gadget, *request[1:])) or MENU


def _load(mode: str) -> None:
    while _opened:
        unload(_opened.pop())
    gc.collect()
    before = list(sys.modules)
    __import__(mode)
    for name in sys.modules:
        if name not in before and name.count(".") == 2 and ".hardware." not in name:
            _opened.append(name)

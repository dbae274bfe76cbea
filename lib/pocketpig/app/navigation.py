"""Which mode runs. A mode is loaded when it is opened, and dropped however it ends."""

from __future__ import annotations

from pocketpig.games import registry
from pocketpig.modes import MENU, RESUME, RESUME_GAME, Order, Request, playing_of
from pocketpig.platform.modules import Borrowing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget


def modes(gadget: Gadget, request: Request = MENU) -> Flow[None]:
    while True:
        gadget.show_busy()
        gadget.place = request.mode if request.function == MENU.function else RESUME
        gadget.recorder.put_away()
        with Borrowing():
            yield from gadget.next_pass()
            if request == RESUME_GAME:
                request = _resuming(gadget)
            request = (yield from _run(gadget, request)) or MENU


def _resuming(gadget: Gadget) -> Request:
    match = gadget.recorder.unfinished()
    if match is None:
        return MENU
    return playing_of(registry.by_name(match.rules.kind), Order("", match.seats, match))


def _run(gadget: Gadget, request: Request) -> Flow[Request | None]:
    module = __import__(request.mode, None, None, (request.function,))
    yield from gadget.next_pass()
    gadget.discard_input()
    following: Request | None = yield from getattr(module, request.function)(
        gadget, *request.arguments
    )
    return following

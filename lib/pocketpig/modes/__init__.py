"""What every mode is handed, and what they share. A mode is anything that the player can open.

It is a module with one generator: `run(gadget)`, or for a kind of game `play(gadget, order)`.
The app resumes it once a pass and sends it that pass's signal, or None. It draws on `gadget.canvas`
when it has something new to show, and returns to go back to the menu. Long Roll, sleep and the
button cue are the app's work. A bare `yield` puts two slow things, such as a move and its picture,
in separate passes.
"""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import TypeVar

    from pocketpig.games import Kind

    Result = TypeVar("Result")
    Flow = Generator[None, str | None, Result]

# A module, its generator, and what that takes after the gadget.
Request = namedtuple("Request", ("mode", "function", "arguments"))

# A new game, by its path on the drive and its seats; or else the `match` to resume.
Order = namedtuple("Order", ("path", "seats", "match"))

RESUME = "resume"  # Stands for the mode of the unfinished game.


def opening_of(mode: str) -> Request:
    return Request(mode, "run", ())


def playing_of(kind: Kind, order: Order) -> Request:
    return Request(kind.play, "play", (order,))


def menu_at(start: str, seats: str) -> Request:
    return Request(MENU.mode, "run", (start, seats))


MENU = opening_of("pocketpig.menu.front")
PANELS = opening_of("pocketpig.menu.panels")
RESUME_GAME = opening_of(RESUME)

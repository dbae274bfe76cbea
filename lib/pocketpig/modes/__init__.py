"""What the player can open: the menu, the games and the settings.

A mode is a module with one generator, `run(gadget, *arguments)`. The loop resumes it once a pass
and sends it that pass's signal, or None. It draws on `gadget.canvas` when it has something new to
show, and returns to go back to the menu. Long Roll, sleep and the button cue are the loop's work.
A bare `yield` puts two slow things, such as a move and its picture, in separate passes.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any, TypeVar

    Result = TypeVar("Result")
    Flow = Generator[None, str | None, Result]
    Request = tuple[Any, ...]  # A mode's name, then its arguments.

MENU = ("menu",)
RESUME = "resume"  # Stands for the mode of the unfinished game.

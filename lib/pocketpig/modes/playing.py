"""What the games share: the tumble, the opponent's pace, tables, and the end of a game."""

from __future__ import annotations

from pocketpig.hardware import drive, piezo
from pocketpig.input import SHAKEN, SHAKING
from pocketpig.opponents.table_file import BadTable
from pocketpig.pictures import results
from pocketpig.pictures.canvas import PLAYER, WHITE
from pocketpig.records.settings import PACE
from pocketpig.rules import HUMAN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

    from pocketpig.modes import Flow, Result
    from pocketpig.modes.gadget import Gadget
    from pocketpig.rules.match import Match

# Each is long enough to swallow the second half of a double press.
TUMBLE_MS = 400
HANDOVER_MS = 450
_TUMBLE_FRAME_MS = 80
_PACE_PERCENT = (160, 100, 60)
_HURRIED_PERCENT = 25


def tumble(
    gadget: Gadget, cause: str | None, draw: Callable[[int], None], ms: int = TUMBLE_MS
) -> Flow[bool]:
    """Until the shake ends, or for a moment. The faces shown come from a count, not the dice.

    Returns whether a button was pressed meanwhile.
    """
    step = until_frame = 0
    pressed = False
    while cause == SHAKING or ms > 0:
        if until_frame <= 0:
            step, until_frame = step + 1, _TUMBLE_FRAME_MS
            draw(step)
            gadget.sound(piezo.RATTLE)
        signal = yield
        if cause == SHAKING and not gadget.shaking:
            break
        pressed = pressed or signal not in (None, SHAKING, SHAKEN)
        until_frame -= gadget.elapsed
        ms = max(0, ms - gadget.elapsed)
    gadget.discard_input()
    return pressed


class Pace:
    """The waits of one turn of the opponent's. A press hurries the rest of them."""

    def __init__(self, gadget: Gadget) -> None:
        self._gadget = gadget
        self.hurried = False

    def scaled(self, ms: int) -> int:
        setting = _PACE_PERCENT[self._gadget.settings.chosen[PACE]]
        return ms * (_HURRIED_PERCENT if self.hurried else setting) // 100

    def wait(self, ms: int) -> Flow[None]:
        elapsed = 0
        while elapsed < self.scaled(ms):
            if (yield) not in (None, SHAKING, SHAKEN):
                self.hurried = True
            elapsed += self._gadget.elapsed


def read_table(path: str | None, reader: Callable[[BinaryIO], Result]) -> tuple[Result | None, str]:
    """The table, or what is wrong with it."""
    if path is None:
        return None, "no table is installed for these rules"
    try:
        return reader(drive.open_table(path)), ""
    except OSError:
        return None, f"{path} is missing"
    except BadTable as problem:
        return None, f"{path} {problem}"


def player_name(match: Match, player: int) -> str:
    return f"P{player + 1}" if match.level == HUMAN else ("YOU", "PIG")[player]


def game_over(gadget: Gadget, match: Match, summary: Flow[str]) -> Flow[None]:
    """The result, then its `summary` in words, until a press or a shake asks for a rematch."""
    winner = match.game.winner
    lost = winner == 1 and match.level != HUMAN
    gadget.scene = "busy"
    gadget.sound(piezo.BUST if lost else piezo.WIN)
    _draw_result(gadget, match)
    yield from gadget.pause(1200)
    words = yield from summary
    for _ in gadget.journal.tidy():  # A still picture is the best time to rewrite the flash.
        yield
    gadget.discard_input()
    gadget.scene = "over"
    while not (yield from gadget.listen(1000)):
        gadget.canvas.clear()
        if (yield from gadget.say(words, WHITE if winner is None else PLAYER[winner])):
            return
        _draw_result(gadget, match)


def _draw_result(gadget: Gadget, match: Match) -> None:
    if match.game.winner is None:
        results.draw(gadget.canvas)
    else:
        results.win(gadget.canvas, match.game.winner, match.level == HUMAN)

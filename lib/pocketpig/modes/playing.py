"""What the games share: the tumble, the opponent's pace, tables, and the end of a game."""

from __future__ import annotations

from pocketpig.input import DOUBLE_PRESS_MS, SHAKEN, SHAKING
from pocketpig.modes import scenes
from pocketpig.modes.prompting import prompt
from pocketpig.modes.table_file import BadTable
from pocketpig.pictures import results
from pocketpig.pictures.canvas import PLAYER, WHITE
from pocketpig.pictures.font import ROBOT
from pocketpig.platform import tunes
from pocketpig.records.settings import PACE
from pocketpig.rules import OPTIMAL
from pocketpig.rules.match import STAND_IN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import BinaryIO

    from pocketpig.modes import Flow, Order, Result
    from pocketpig.modes.gadget import Gadget
    from pocketpig.platform.files import Files
    from pocketpig.rules import Seat
    from pocketpig.rules.interfaces import AnyRules
    from pocketpig.rules.match import Match

    DrawTumble = Callable[[int], None]  # Takes the number of the frame.

TUMBLE_MS = DOUBLE_PRESS_MS
HANDOVER_MS = DOUBLE_PRESS_MS + 50
_TUMBLE_FRAME_MS = 80
_STIR_FRAME_MS = 160
_PACE_PERCENT = (160, 100, 60)  # By the pace setting.
_HURRIED_PERCENT = 25
_RESULT_MS = 1200
_REMINDER_MS = 1000


def listen_by_the_dice(gadget: Gadget, draw: DrawTumble, ms: int | None = None) -> Flow[str | None]:
    """As `gadget.listen`, but the dice stir at a shake's first strokes, so the hand goes on."""
    while ms is None or ms > 0:
        signal = yield
        if gadget.hands.stirring and not signal:
            signal = yield from _stir(gadget, draw)
        if signal and signal != SHAKEN:
            return signal
        if ms is not None:
            ms -= gadget.elapsed
    return None


def dice_land(gadget: Gadget, cause: str, draw: DrawTumble) -> Flow[bool]:
    """A person's throw. Returns False, with the picture as it was, if it proves to be no shake."""
    before = bytes(gadget.canvas.pixels)
    signals = yield from _tumbling(gadget, cause, draw, TUMBLE_MS)
    if cause == SHAKING and SHAKEN not in signals:
        gadget.canvas.pixels[:] = before
        return False
    return True


def tumble(gadget: Gadget, cause: str | None, draw: DrawTumble, ms: int = TUMBLE_MS) -> Flow[bool]:
    """Until the shake ends, or for a moment. Returns whether a button was pressed meanwhile."""
    signals = yield from _tumbling(gadget, cause, draw, ms)
    return any(_is_press(signal) for signal in signals)


def _tumbling(gadget: Gadget, cause: str | None, draw: DrawTumble, ms: int) -> Flow[list[str]]:
    """The faces shown come from a count, not the dice. Returns the signals that came."""
    frame = until_frame = 0
    signals = []
    while gadget.hands.shaking if cause == SHAKING else ms > 0:
        if until_frame <= 0:
            frame, until_frame = frame + 1, _TUMBLE_FRAME_MS
            draw(frame)
            gadget.sound(tunes.RATTLE)
        signal = yield
        if signal:
            signals.append(signal)
        until_frame -= gadget.elapsed
        ms -= gadget.elapsed
    gadget.discard_input()
    return signals


def _stir(gadget: Gadget, draw: DrawTumble) -> Flow[str | None]:
    """Slow and silent. The picture settles back, unless a signal ends it."""
    before = bytes(gadget.canvas.pixels)
    frame = until_frame = 0
    signal = None
    while gadget.hands.stirring and not signal:
        if until_frame <= 0:
            frame, until_frame = frame + 1, _STIR_FRAME_MS
            draw(frame)
        signal = yield
        until_frame -= gadget.elapsed
    gadget.canvas.pixels[:] = before
    return signal


def _is_press(signal: str | None) -> bool:
    return signal not in (None, SHAKING, SHAKEN)


class Pace:
    """The waits of one turn of the opponent's. A press hurries the rest of them."""

    def __init__(self, gadget: Gadget) -> None:
        self._gadget = gadget
        self.hurried = False

    def scaled(self, ms: int) -> int:
        setting = _PACE_PERCENT[self._gadget.settings.chosen[PACE]]
        return ms * (_HURRIED_PERCENT if self.hurried else setting) // 100

    def wait(self, ms: int) -> Flow[None]:
        waited_ms = 0
        while waited_ms < self.scaled(ms):
            if _is_press((yield)):
                self.hurried = True
            waited_ms += self._gadget.elapsed


def read_table(
    path: str, reader: Callable[[BinaryIO], Result], files: Files
) -> tuple[Result | None, str]:
    """The table, or what is wrong with it."""
    if not path:
        return None, "no table is installed for these rules"
    try:
        return reader(files.open(path)), ""
    except OSError:
        return None, f"{path} is missing"
    except BadTable as problem:
        return None, f"{path} {problem}"


def do_without_table(gadget: Gadget, order: Order, problem: str) -> Flow[bool]:
    """Returns whether the game can be played. One that has begun can always be finished."""
    if not any(seat.level == OPTIMAL for seat in order.seats):
        gadget.notices.append(problem)
        return True
    if order.match:
        if not order.match.has_stand_in:
            gadget.recorder.play(order.match, STAND_IN)
        problem += ", so FAIR finishes this game for BEST"
    yield from gadget.complain("BAD TABLE", problem)
    return order.match is not None


def begin(gadget: Gadget, rules: AnyRules, seats: Sequence[Seat], take_turns: bool) -> Flow[Match]:
    """This may turn the journal's page, which must not be under the picture that ends a game."""
    if not gadget.journal.has_room():
        gadget.show_busy()
    yield from gadget.next_pass()
    return gadget.recorder.begin(rules, seats, take_turns)


def player_name(match: Match, player: int) -> str:
    if not match.is_person(player):
        return ROBOT
    return "YOU" if len(match.people()) == 1 and len(match.seats) == 2 else f"P{player + 1}"


def game_over(gadget: Gadget, match: Match, summary: Flow[str]) -> Flow[None]:
    """The result, then its `summary` in words, until a press or a shake asks for a rematch."""
    winner = match.game.winner
    gadget.shown.scene, gadget.shown.seat = scenes.BUSY, None
    gadget.sound(tunes.WIN if winner is None or match.is_person(winner) else tunes.BUST)
    _draw_result(gadget, match)
    yield from gadget.pause(_RESULT_MS)
    words = yield from summary
    yield from gadget.change_hands()
    gadget.shown.scene = scenes.OVER
    while not (yield from gadget.listen(_REMINDER_MS)):
        gadget.canvas.clear()
        signal = yield from gadget.say(words, WHITE if winner is None else PLAYER[winner])
        if signal or (yield from prompt(gadget, ("NEW",), WHITE, gadget.listen)):
            break
        _draw_result(gadget, match)
    gadget.shown.scene, gadget.shown.caption = scenes.BUSY, ""


def _draw_result(gadget: Gadget, match: Match) -> None:
    winner = match.game.winner
    if winner is None:
        results.draw(gadget.canvas)
    else:
        results.win(gadget.canvas, winner, match.is_person(winner) and len(match.people()) > 1)

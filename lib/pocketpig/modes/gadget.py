"""All that a mode may use, and the ways it can wait."""

from __future__ import annotations

from pocketpig.input import DOUBLE_PRESS_MS, SHAKEN, SHAKING
from pocketpig.input.hands import STILL_MS, Hands
from pocketpig.modes import scenes
from pocketpig.pictures import font, overlays, prompts
from pocketpig.pictures.canvas import RED, WIDTH, YELLOW, Canvas
from pocketpig.platform import layout
from pocketpig.records.keys import LAYOUT
from pocketpig.records.recorder import Recorder
from pocketpig.records.settings import SOUND, Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence

    from pocketpig.input.gauge import Gauge
    from pocketpig.modes import Flow, Result
    from pocketpig.platform import Platform
    from pocketpig.records.journal import Journal
    from pocketpig.records.link import Link

WARNING_MS = 2400
_WARNING_PAGE_MS = 600
_UNDO_MS = 1100
_BLINK_MS = 150
_NUDGE_KEY = 2
_NO_PRESS = (None, SHAKING, SHAKEN)
_SCROLL_MS = 90
_ENDS_MS = 500
_LOW_SIGN_MS = 900
_STOP_SIGN_MS = 500


class Shown:
    """What is on show, for a host that is watching."""

    def __init__(self) -> None:
        self.scene = ""  # Names what the buttons do now.
        self.caption = ""  # Where no game event tells it.
        self.question = ""  # What a list asks.
        self.seat: int | None = None  # Whose turn it is.
        self.labels: Sequence[str] = ()  # Of the menu or a list.
        self.place = 0  # Of the one that is on offer.


class Gadget:
    def __init__(
        self, parts: Platform, journal: Journal, link: Link, discard_input: Callable[[], None]
    ) -> None:
        self.canvas, self.shown, self.hands = Canvas(), Shown(), Hands()
        self.journal, self.link = journal, link
        self.recorder, self.settings = Recorder(journal, link), Settings(journal)
        self.files, self.random_below, self._sound = parts.files, parts.random_below, parts.sound
        self.panels, self._keypad = parts.panels, parts.keypad
        self.gauge: Gauge | None = None
        self.discard_input = discard_input  # No press or shake that has begun will count.
        self.notices: list[str] = []  # For the owner, over serial.

        self.elapsed = 0  # Milliseconds since the last pass.
        self.busy = False  # Set it in a pass to have the next one come at once.
        self.unheard: str | None = None  # A signal that came while the mode was not listening.

        self.place = ""  # The mode to come back to after a deep sleep.
        self.remembered = ""  # And what that mode needs to go on.

    def begin_pass(self, elapsed: int, signal: str | None, key_down: int | None) -> None:
        self.elapsed, self.busy, self.unheard = elapsed, False, None
        may_act = self.shown.scene not in (scenes.BUSY, scenes.OPPONENT)
        self.hands.update(elapsed, signal, key_down, may_act)

    def first_guess(self) -> int:
        """At the panels' layout. The builds with a keypad have flexible ones."""
        has_a_keypad = self._keypad is not None and self._keypad.is_expected
        return layout.FLEXIBLE_PANELS if has_a_keypad else layout.RIGID_PANELS

    def arrange_the_panels(self) -> None:
        """A gadget from before the question was asked has nothing stored, and stays as it was."""
        if self.panels and (stored := self.journal.values[LAYOUT]):
            self.panels.arrange(self.first_guess() if stored == layout.UNASKED else stored)

    def sound(self, tune: tuple[int, ...]) -> None:
        if self.settings.chosen[SOUND]:
            self._sound.play(tune)

    def listen(self, ms: int | None = None) -> Flow[str | None]:
        """The next press or start of a shake, or None when `ms` is up."""
        while ms is None or ms > 0:
            signal = yield
            if signal and signal != SHAKEN:
                return signal
            if ms is not None:
                ms -= self.elapsed
        return None

    def pause(self, ms: int) -> Flow[None]:
        """Wait; nothing done meanwhile counts, now or later."""
        while ms > 0:
            yield
            ms -= self.elapsed
        self.discard_input()

    def change_hands(self) -> Flow[None]:
        """Waits until presses and shakes have stopped, since those were meant for the last turn."""
        picture = bytes(self.canvas.pixels)
        while self.hands.still_ms < STILL_MS:
            self.shown.scene = scenes.HANDOVER
            if self.hands.still_ms < _STOP_SIGN_MS:
                self.canvas.clear_text()
                font.centre(self.canvas, 0, "STOP", YELLOW)
            yield
            self.canvas.pixels[:] = picture
        self.discard_input()

    def between_turns(self) -> Flow[None]:
        """Games call this where a sign would interrupt nothing. It leaves the picture as it was."""
        if self.gauge and self.gauge.sign_is_due:
            from pocketpig.pictures import battery

            self.gauge.sign_is_due = False
            scene, picture = self.shown.scene, bytes(self.canvas.pixels)
            self.shown.scene = scenes.BUSY
            battery.draw(self.canvas, self.gauge.percent() or 0, low=True)
            yield from self.pause(_LOW_SIGN_MS)
            self.shown.scene, self.canvas.pixels[:] = scene, picture

    def show_busy(self) -> None:
        self.shown.scene, self.shown.caption = scenes.BUSY, ""
        self.shown.question, self.shown.seat = "", None
        self.canvas.clear()
        self.canvas.art(4, 0, overlays.PIG_FACE)

    def next_pass(self) -> Flow[None]:
        """It comes at once, with no rest before it."""
        self.busy = True
        signal = yield
        if self.shown.scene != scenes.BUSY:
            self.unheard = signal

    def think(self, steps: Generator[None, None, Result]) -> Flow[Result]:
        """Run a calculation to its result, one of its steps in each pass."""
        while True:
            yield from self.next_pass()
            try:
                next(steps)
            except StopIteration as finished:
                result: Result = finished.value
                return result

    def warn(self, text: str, what: str) -> Flow[bool]:
        """Show what is about to happen. Returns False if a press takes it back in time.

        The words of `text` come one at a time, and then UNDO for as long as they took.
        """
        canvas, before = self.canvas, bytes(self.canvas.pixels)
        self.shown.scene, self.shown.caption = scenes.WARNING, what
        left_ms, signal, pages = WARNING_MS, None, text.split()
        pages += [""] * len(pages)
        page_ms = min(_WARNING_PAGE_MS, WARNING_MS // len(pages))
        # A press that began in time counts, though it acts only when it is let go.
        while (left_ms > 0 or self.hands.key_down is not None) and signal in _NO_PRESS:
            page = pages[(WARNING_MS - left_ms) // page_ms % len(pages)]
            if left_ms > 0 and page:
                canvas.clear()
                font.centre(canvas, 0, font.fitted(page), RED)
            else:
                self._draw_undo(left_ms)
            overlays.countdown(canvas, left_ms, WARNING_MS)
            signal = yield
            left_ms -= self.elapsed
        self.shown.scene, self.shown.caption = scenes.BUSY, ""
        if signal in _NO_PRESS:
            self.discard_input()
            return True
        canvas.pixels[:] = before
        yield from self.pause(DOUBLE_PRESS_MS)
        return False

    def stands(self, ms: int) -> Flow[bool]:
        """Shows a move that is not yet made for `ms`, and then that Nudge would take it back."""
        hands, self.shown.scene = self.hands, scenes.SLIP
        while ms > 0 and hands.key_down != _NUDGE_KEY:
            yield
            ms -= self.elapsed
        picture, ms = bytes(self.canvas.pixels), _UNDO_MS
        while ms > 0 and hands.key_down is None and not (hands.stirring or hands.shaking):
            self.shown.scene = scenes.UNDO
            self._draw_undo(ms)
            yield
            ms -= self.elapsed
        self.shown.scene, self.canvas.pixels[:] = scenes.BUSY, picture
        self.discard_input()
        return hands.key_down != _NUDGE_KEY

    def _draw_undo(self, ms: int) -> None:
        prompts.draw(self.canvas, _NUDGE_KEY, "UNDO", YELLOW, ms // _BLINK_MS % 2)

    def say(self, text: str, colour: int, ms: int = 1200) -> Flow[str | None]:
        """Show text in the text rows, scrolled if need be, until it is read or a signal."""
        text = font.fitted(text)
        overhang = font.width_of(text) - WIDTH
        self.canvas.clear_text()
        if overhang <= 0:
            font.centre(self.canvas, 0, text, colour)
            return (yield from self.listen(ms))
        x = 0
        for scrolled in range(overhang + 1):
            self.canvas.clear_text()
            font.write(self.canvas, x, 0, text, colour)
            signal = yield from self.listen(_SCROLL_MS if 0 < scrolled < overhang else _ENDS_MS)
            if signal:
                return signal
            x -= 1
            if x + font.width_of(text[0]) < 0:  # Or a long text would cost more with each step.
                x, text = 0, text[1:]
        return None

    def complain(self, text: str, message: str) -> Flow[None]:
        """A fault in a few words on the LEDs, and in full over serial."""
        self.notices.append(message)
        self.shown.scene = scenes.MESSAGE
        self.canvas.clear()
        self.discard_input()
        yield from self.say(text, RED)

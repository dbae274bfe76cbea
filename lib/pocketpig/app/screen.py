"""Puts the mode's picture on the LEDs, with the cue and any fault sign, when anything changed."""

from __future__ import annotations

from pocketpig.input.presses import LONG_MS
from pocketpig.pictures import overlays
from pocketpig.pictures.canvas import WIDTH, Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.platform.interfaces import Display

PEAKS = (12, 20, 32, 56, 96)  # By the brightness setting.
_WARM_UP_MS = 300
_BAR_AFTER_MS = 200
_SIGN_MS = 1200


class Screen:
    def __init__(self, leds: Display, dim_peak: int) -> None:
        self._leds, self._dim_peak = leds, dim_peak
        self._composed = Canvas()
        self.has_frame = False
        self._frame = b""
        self._peak = 0
        self._warming_ms = _WARM_UP_MS
        self._had_sensor = True
        self._sign, self._sign_ms = b"", 0

    def show_sign(self, art: bytes, ms: int = _SIGN_MS) -> None:
        """Over the text rows for a moment, while the mode goes on."""
        self._sign, self._sign_ms = art, ms

    def switch(self, on: bool) -> None:
        self._leds.switch(on)
        self.has_frame, self._frame, self._warming_ms = False, b"", _WARM_UP_MS

    def prepare(
        self, elapsed: int, canvas: Canvas, peak: int, cue: tuple[int, int] | None, no_sensor: bool
    ) -> bool:
        """Returns whether there is now a frame to send."""
        if self._warming_ms > 0:
            self._warming_ms -= elapsed
            peak = min(peak, self._dim_peak)
        if no_sensor and self._had_sensor:
            self.show_sign(overlays.NO_SHAKE)
        self._had_sensor = not no_sensor
        if self._sign_ms > 0:
            self._sign_ms -= elapsed
        if cue or no_sensor or self._sign_ms > 0:
            canvas = self._with_overlays(canvas, cue, no_sensor)
        if peak != self._peak or canvas.pixels != self._frame:
            self._frame, self._peak, self.has_frame = bytes(canvas.pixels), peak, True
        return self.has_frame

    def send(self) -> None:
        self.has_frame = False
        self._leds.show(self._frame, self._peak)

    def _with_overlays(
        self, canvas: Canvas, cue: tuple[int, int] | None, no_sensor: bool
    ) -> Canvas:
        composed = self._composed
        composed.pixels[:] = canvas.pixels
        if self._sign_ms > 0:
            composed.clear_text()
            composed.art(0, 0, self._sign)
        if no_sensor:
            overlays.no_shake_mark(composed)
        if cue:
            # Two pixels a step halves the frames that a long press costs.
            button, held_ms = cue
            steps = (held_ms - _BAR_AFTER_MS) * (WIDTH // 2) // (LONG_MS - _BAR_AFTER_MS) + 1
            overlays.cue(composed, button, 2 * max(0, steps))
        return composed

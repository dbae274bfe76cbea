"""Puts the mode's picture on the LEDs, with the cue and any fault sign, when anything changed."""

from __future__ import annotations

from pocketpig.input.presses import LONG_MS
from pocketpig.pictures import overlays
from pocketpig.pictures.canvas import WIDTH, Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.hardware.leds import Leds

PEAKS = (12, 20, 32, 56, 96)  # By the brightness setting.
_WARM_UP_MS = 300
_BAR_AFTER_MS = 200
_SIGN_MS = 1200


class Screen:
    def __init__(self, leds: Leds, dim_peak: int) -> None:
        self._leds, self._dim_peak = leds, dim_peak
        self._composed = Canvas()
        self._shown = b""
        self._peak = 0
        self._warming_ms = _WARM_UP_MS
        self._without_sensor_ms = 0

    def switch(self, on: bool) -> None:
        self._leds.switch(on)
        self._shown, self._warming_ms = b"", _WARM_UP_MS

    def update(
        self,
        elapsed: int,
        canvas: Canvas,
        peak: int,
        cue: tuple[int, int] | None,
        sensor_missing: bool,
    ) -> bool:
        """Returns whether a frame was sent."""
        if self._warming_ms > 0:
            self._warming_ms -= elapsed
            peak = min(peak, self._dim_peak)
        missing_ms = self._without_sensor_ms
        self._without_sensor_ms = min(missing_ms + elapsed, _SIGN_MS) if sensor_missing else 0
        if cue or sensor_missing:
            canvas = self._with_overlays(canvas, cue, sensor_missing)
        if peak == self._peak and canvas.pixels == self._shown:
            return False
        self._shown, self._peak = bytes(canvas.pixels), peak
        self._leds.show(self._shown, peak)
        return True

    def _with_overlays(
        self, canvas: Canvas, cue: tuple[int, int] | None, sensor_missing: bool
    ) -> Canvas:
        composed = self._composed
        composed.pixels[:] = canvas.pixels
        if sensor_missing:
            if self._without_sensor_ms < _SIGN_MS:
                composed.clear(5)
                composed.art(0, 0, overlays.NO_SHAKE)
            overlays.no_shake_mark(composed)
        if cue:
            # Two pixels a step halves the frames that a long press costs.
            steps = (cue[1] - _BAR_AFTER_MS) * (WIDTH // 2) // (LONG_MS - _BAR_AFTER_MS) + 1
            overlays.cue(composed, cue[0], 2 * max(0, steps))
        return composed

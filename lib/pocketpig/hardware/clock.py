"""Time as the milliseconds between passes, so that nothing else meets a counter that wraps."""

from __future__ import annotations

import time

from adafruit_ticks import ticks_diff, ticks_ms


class Clock:
    def __init__(self) -> None:
        self._last_lap = ticks_ms()

    def lap(self) -> int:
        now = ticks_ms()
        elapsed: int = ticks_diff(now, self._last_lap)
        self._last_lap = now
        return elapsed

    def rest_until(self, period: int) -> None:
        """Sleep out the rest of the lap, and always a moment, in which USB is served."""
        time.sleep(max(1, period - ticks_diff(ticks_ms(), self._last_lap)) / 1000)

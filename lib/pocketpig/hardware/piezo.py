"""The optional piezo. A tune is stepped by the loop, so nothing waits for it."""

from __future__ import annotations

import pwmio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.hardware.wiring import Wiring

# Hertz and milliseconds, in turn.
RATTLE = (1800, 15)
BANK = (1319, 70, 1760, 130)
BUST = (392, 160, 311, 160, 233, 300)
WIN = (1047, 110, 1319, 110, 1568, 110, 2093, 320)


class Piezo:
    def __init__(self, wiring: Wiring) -> None:
        self._output = None
        if "PIEZO" in wiring.pins:
            self._output = pwmio.PWMOut(wiring.pins["PIEZO"], variable_frequency=True)
        self._tune: tuple[int, ...] = ()
        self._left_of_note = 0

    def play(self, tune: tuple[int, ...]) -> None:
        """Start a tune in place of any other. An empty one is silence."""
        if self._output is None:
            return
        self._tune = tune
        if tune:
            self._output.frequency, self._left_of_note = tune[:2]
        self._output.duty_cycle = 0x8000 if tune else 0

    def update(self, elapsed: int) -> None:
        if self._tune:
            self._left_of_note -= elapsed
            if self._left_of_note <= 0:
                self.play(self._tune[2:])

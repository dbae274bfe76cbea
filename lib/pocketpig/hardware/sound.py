"""The optional piezo and speaker. A tune is stepped by the loop, so nothing waits for it."""

from __future__ import annotations

import pwmio
from audiobusio import I2SOut
from audiocore import RawSample

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.hardware.wiring import Wiring

_HALF_ON = 0x8000
_SAMPLE_RATE = 32_000  # The amplifier takes only the usual rates.
_HIGH, _LOW = b"\x88", b"\x78"  # A sixteenth of its full swing, to keep within the current limit.


class Sound:
    def __init__(self, wiring: Wiring) -> None:
        pin, pins = wiring.pins.get("PIEZO"), wiring.speaker
        self._piezo = pwmio.PWMOut(pin, variable_frequency=True) if pin else None
        self._speaker = I2SOut(pins[0], pins[1], pins[2]) if pins else None
        self._left_of_note = 0
        self.play(())

    def play(self, tune: tuple[int, ...]) -> None:
        """Start a tune in place of any other. An empty one is silence."""
        self._tune = tune
        hertz, self._left_of_note = tune[:2] or (0, 0)
        if self._piezo:
            self._piezo.frequency = hertz or self._piezo.frequency
            self._piezo.duty_cycle = _HALF_ON if hertz else 0
        if self._speaker and hertz:
            half, odd = divmod(round(_SAMPLE_RATE / hertz), 2)
            wave = RawSample(_HIGH * half + _LOW * (half + odd), sample_rate=_SAMPLE_RATE)
            try:
                self._speaker.play(wave, loop=True)
            except RuntimeError:
                pass  # An RP2350's buffer lies outside the heap. With no room, the game goes on.
        elif self._speaker:
            self._speaker.stop()

    def update(self, elapsed: int) -> None:
        if self._tune:
            self._left_of_note -= elapsed
            if self._left_of_note <= 0:
                self.play(self._tune[2:])

"""The LEDs, on two panels or one, held within a current budget."""

from __future__ import annotations

import digitalio
from neopixel import NeoPixel

from pocketpig.hardware.led_order import follow, leds_by_place
from pocketpig.hardware.wiring import DARK_MILLIAMPS, FULL_MILLIAMPS
from pocketpig.platform import FAINT_BELOW_PEAK, FAINTEST_LOAD, dimmed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from pocketpig.hardware.wiring import Wiring

    Palette = dict[bytes, tuple[int, int, int]]

PIXELS = 128
_DARK = b"." * PIXELS


class Leds:
    """A frame is one palette letter for each pixel, row by row from the top left."""

    def __init__(self, wiring: Wiring, palette: Palette, faintest: Palette, on: bool) -> None:
        self._power = None
        self.switchable = "LED_POWER" in wiring.pins
        if self.switchable:
            self._power = digitalio.DigitalInOut(wiring.pins["LED_POWER"])
            self._power.switch_to_output(on)
        self.on = on
        self._wiring, self._strip, self._led_at = wiring, _strip(wiring), leds_by_place(wiring)
        self._palette, self._faintest = palette, faintest
        spare_milliamps = wiring.most_milliamps - wiring.leds * DARK_MILLIAMPS
        self._budget = spare_milliamps * 255 // FULL_MILLIAMPS
        self._colours = {_DARK[0]: 0}  # By letter code: those shown at this peak so far.
        self._peak = -1
        self._held = _DARK  # The frame in the strip's buffer.

    def show(self, frame: bytes, peak: int) -> None:
        """`peak` is the value of a full colour, unless that would draw too much."""
        load = 1
        for code in set(frame):
            letter = bytes([code])
            load += sum(self._palette.get(letter, ())) * frame.count(letter)
        peak = min(peak, self._budget * 255 // load)
        if peak < FAINT_BELOW_PEAK:  # Some colours are raised to their faintest, which costs more.
            reserve = FAINTEST_LOAD * (PIXELS - frame.count(b"."))
            peak = min(peak, (self._budget - reserve) * 255 // load)
        if peak != self._peak:
            self._peak, self._colours = peak, {_DARK[0]: 0}
            self._clear()
        strip, colours, led_at = self._strip, self._colours, self._led_at
        held, self._held = self._held, bytes(frame)
        for place in range(PIXELS):
            if (code := frame[place]) != held[place]:
                strip[led_at[place]] = colours[code] if code in colours else self._mix(code)
        strip.show()

    def arrange(self, layout: int) -> None:
        """From the next frame on."""
        wiring, before = self._wiring, self._wiring.colour_order
        follow(wiring, layout)
        self._led_at = leds_by_place(wiring)
        if wiring.colour_order != before:
            self._strip.deinit()
            self._strip = _strip(wiring)
        self._clear()

    def switch(self, on: bool) -> None:
        if self.on and not on:
            self._clear()
            self._strip.show()
        self.on = on
        if self._power:
            self._power.value = on

    def let_go(self) -> Pin:
        """Give up the data pin for good."""
        self.switch(False)
        self._strip.deinit()
        return self._wiring.pins["LED"]

    def _clear(self) -> None:
        self._held = _DARK
        self._strip.fill(0)

    def _mix(self, code: int) -> int:
        letter = bytes([code])
        red, green, blue = dimmed(self._palette[letter], self._peak, self._faintest.get(letter))
        self._colours[code] = red << 16 | green << 8 | blue
        return self._colours[code]


def _strip(wiring: Wiring) -> NeoPixel:
    pin = wiring.pins["LED"]
    return NeoPixel(pin, wiring.leds, auto_write=False, pixel_order=wiring.colour_order)

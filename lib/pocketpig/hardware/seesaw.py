"""Adafruit's two button boards, which have the same seesaw firmware on different chips."""

from __future__ import annotations

from adafruit_seesaw.seesaw import Seesaw
from microcontroller import delay_us

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

_GPIO_BULK = b"\x01\x04"  # The register of every pin's level, with pins 0 to 7 in its last byte.
_ANSWER_MICROSECONDS = 500  # Twice what it needs.
_SHOW_MICROSECONDS = 1500  # A NeoKey refuses its address until it has sent its LEDs their colours.
_PIXELS, _PIN, _LENGTH, _BUFFER, _SHOW = 0x0E, 1, 3, 4, 5  # A module, and its registers.
_KEY_COLOURS = bytes((12, 0, 0, 0, 12, 0, 6, 8, 0))  # In GRB: green, red and yellow. 3 mA in all.


class Gamepad(Seesaw):  # type: ignore[misc]
    PINS = (2, 1, 5)  # Y, B and A, which lie left, middle and right.
    is_lit: bool | None = None

    def __init__(self, i2c: I2C, address: int) -> None:
        super().__init__(i2c, address, reset=False)  # A reset would block for half a second.
        self._all_pins = sum(1 << pin for pin in self.PINS)
        self._levels, self._down = bytearray(4), 0
        self.pin_mode_bulk(self._all_pins, self.INPUT_PULLUP)

    def light(self, on: bool) -> None:
        self.is_lit = on

    def pins_down(self) -> int:
        """A bit for each pin. A key changes only when two readings in a row say so."""
        changed = self._read_pins() ^ self._down
        if changed:  # A chip that was reset has lost its pull-ups, and reads as if pressed.
            self.pin_mode_bulk(self._all_pins, self.INPUT_PULLUP)
            self._down ^= changed & (self._read_pins() ^ self._down)
        return self._down

    def _read_pins(self) -> int:
        """The driver's own way makes garbage, and this is asked very often."""
        with self.i2c_device as device:
            device.write(_GPIO_BULK)
            delay_us(_ANSWER_MICROSECONDS)
            device.readinto(self._levels)
        return ~self._levels[-1] & self._all_pins


class NeoKey(Gamepad):
    PINS = (4, 5, 6)  # Keys A, B and C.

    def light(self, on: bool) -> None:
        if on != self.is_lit:
            colours = _KEY_COLOURS if on else bytes(len(_KEY_COLOURS))
            self.write(_PIXELS, _PIN, b"\x03")
            self.write(_PIXELS, _LENGTH, bytes((0, len(colours))))
            self.write(_PIXELS, _BUFFER, b"\0\0" + colours)
            self.write(_PIXELS, _SHOW)
            delay_us(_SHOW_MICROSECONDS)
        self.is_lit = on

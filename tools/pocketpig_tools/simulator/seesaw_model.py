"""A NeoKey 1x4 or a Gamepad QT, as the registers of its seesaw firmware behave on I2C."""

from collections.abc import Callable
from typing import NamedTuple

from pocketpig_tools.simulator.register_chip import RegisterChip

HARDWARE_ID, VERSION = b"\x00\x01", b"\x00\x02"
INPUTS, LEVELS, SET_HIGH, PULLS = b"\x01\x03", b"\x01\x04", b"\x01\x05", b"\x01\x0b"
PIXELS, SHOW = b"\x0e\x04", b"\x0e\x05"
ANSWER_SECONDS = 0.00025
SHOW_SECONDS = 0.001
"""Assumed. Sending four LEDs their colours takes 0.12 ms, after a latch of up to 0.3 ms."""


class Product(NamedTuple):
    address: int
    number: int
    hardware_id: int
    pins: dict[str, int]
    stretches_the_clock: bool
    """While it is busy. Otherwise it refuses its address."""


PRODUCTS = {
    "neokey": Product(0x30, 4980, 0x55, {"roll": 4, "hold": 5, "nudge": 6}, False),
    "gamepad": Product(0x50, 5743, 0x87, {"roll": 2, "hold": 1, "nudge": 5}, True),
}


class SeesawModel(RegisterChip):
    """A register has two bytes, and a pin with no pull-up reads low.

    The firmware takes any write of just those two bytes for a request, and is then busy with it.
    """

    def __init__(self, build: str, now: Callable[[], float]) -> None:
        self._product = PRODUCTS[build]
        super().__init__(self._product.address, present=True)
        self.down: set[str] = set()
        self._now = now
        self._written = self._answer = b""
        self._busy_until = 0.0
        self.refusals = 0
        self.power_cycle()

    def answers(self, address: int) -> bool:
        if not super().answers(address):
            return False
        is_refused = self._now() < self._busy_until and not self._product.stretches_the_clock
        self.refusals += is_refused
        return not is_refused

    def power_cycle(self) -> None:
        self._masks = dict.fromkeys((INPUTS, SET_HIGH, PULLS), 0)
        self._pixels = self.shown = b""

    def set_button(self, button: str, down: bool) -> None:
        (self.down.add if down else self.down.discard)(button)

    def point_at(self, value: int) -> None:
        self._written = bytes([value])

    def write(self, value: int) -> None:
        self._written += bytes([value])
        register, data = self._written[:2], self._written[2:]
        if len(data) == 4 and register in self._masks:
            self._masks[register] |= int.from_bytes(data)
        self._pixels = data[2:] if register == PIXELS else self._pixels
        self.shown = self._pixels if register == SHOW else self.shown
        high = self._masks[INPUTS] & self._masks[SET_HIGH] & self._masks[PULLS]
        levels = high & ~sum(1 << self._product.pins[button] for button in self.down)
        answers = {
            HARDWARE_ID: bytes([self._product.hardware_id]),
            VERSION: (self._product.number << 16).to_bytes(4),
            LEVELS: levels.to_bytes(4),
        }
        self._answer = answers.get(register, b"")
        busy_seconds = SHOW_SECONDS if register == SHOW else ANSWER_SECONDS
        self._busy_until = self._now() + busy_seconds * (len(self._written) == 2)

    def read(self) -> int:
        first, self._answer = self._answer[:1] or b"\xff", self._answer[1:]
        return int.from_bytes(first)

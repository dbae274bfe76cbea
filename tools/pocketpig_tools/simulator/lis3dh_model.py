"""A LIS3DH as its registers behave on I2C, for both the simulator and the emulator."""

import math
import struct
from collections.abc import Callable

from pocketpig_tools.movement.motion import Motion, at_rest
from pocketpig_tools.movement.units import G
from pocketpig_tools.simulator.register_chip import RegisterChip

IDENTITY, CONTROL_1, CONTROL_4, CONTROL_5, FIRST_OUTPUT = 0x0F, 0x20, 0x23, 0x24, 0x28
CONTROL_0, CONTROL_2, CONTROL_3, REFERENCE = 0x1E, 0x21, 0x22, 0x26
EVENTS, EVENT_SOURCE, THRESHOLD = 0x30, 0x31, 0x32
G_A_THRESHOLD_COUNT = (0.016, 0.032, 0.062, 0.186)
HIGH_PASS = 1 / (1 + 2 * math.pi / 50)  # It cuts off at a fiftieth of the rate.
LONGEST_LOOK_BACK_SECONDS = 10  # So that a test can sleep for days.
COUNTS_PER_G = (16000, 8000, 4000, 1333)
RATES_HERTZ = (0, 1, 10, 25, 50, 100, 200, 400, 1600, 1344)
HIGH_RESOLUTION = 0x08


class Lis3dhModel(RegisterChip):
    def __init__(self, now: Callable[[], float]) -> None:
        super().__init__(0x18, present=True)
        self.motion: Motion = at_rest
        self.identity = 0x33
        self._now = now
        self._pointer = self._step = 0
        self.registers = bytearray(0x40)
        self.power_cycle()

    def power_cycle(self) -> None:
        self.registers[:] = bytes(0x40)
        self.registers[IDENTITY], self.registers[CONTROL_0] = self.identity, 0x10
        self._latched, self._filtered_at, self._rest = False, 0.0, [0.0] * 3

    @property
    def measuring(self) -> bool:
        return self.registers[CONTROL_1] >> 4 != 0

    @property
    def bandwidth_hertz(self) -> float:
        """Of the chip's low-pass filter, which the samples of this model do not go through."""
        rate = RATES_HERTZ[self.registers[CONTROL_1] >> 4]
        return rate / (9 if self.registers[CONTROL_4] & HIGH_RESOLUTION else 2)

    @property
    def pulls_its_address_pin_up(self) -> bool:
        return not self.registers[CONTROL_0] & 0x80

    def interrupts(self) -> bool:
        """INT1, for a latched event on any axis, after the filter that takes gravity away."""
        registers, hertz = self.registers, RATES_HERTZ[self.registers[CONTROL_1] >> 4]
        if not (hertz and registers[CONTROL_3] & 0x40):
            return False
        most = registers[THRESHOLD] * G_A_THRESHOLD_COUNT[registers[CONTROL_4] >> 4 & 3] * G
        axes = [axis for axis in range(3) if registers[EVENTS] >> 2 * axis & 2]
        self._filtered_at = max(self._filtered_at, self._now() - LONGEST_LOOK_BACK_SECONDS)
        while self._filtered_at < self._now() and not self._latched:
            self._filtered_at += 1 / hertz
            sample = self.motion(self._filtered_at)
            swings = [(now - was) * HIGH_PASS for now, was in zip(sample, self._rest, strict=True)]
            self._rest = [now - swing for now, swing in zip(sample, swings, strict=True)]
            felt = swings if registers[CONTROL_2] & 1 else sample
            self._latched = any(abs(felt[axis]) > most for axis in axes)
        return self._latched and bool(registers[CONTROL_5] & 0x08)

    def point_at(self, value: int) -> None:
        """The first byte of a write. Its top bit makes the pointer step on."""
        self._pointer, self._step = value & 0x3F, value >> 7

    def write(self, value: int) -> None:
        # The reboot bit clears itself.
        self.registers[self._pointer] = value & 0x7F if self._pointer == CONTROL_5 else value
        self._pointer = (self._pointer + self._step) & 0x3F

    def read(self) -> int:
        register = self._pointer
        self._pointer = (register + self._step) & 0x3F
        if register == REFERENCE:
            self._filtered_at, self._rest = self._now(), [*self.motion(self._now())]
        if register == EVENT_SOURCE:
            self._latched = False
        if register == FIRST_OUTPUT and self.measuring:
            scale = COUNTS_PER_G[self.registers[CONTROL_4] >> 4 & 3] / G
            parts = self.motion(self._now())
            counts = (max(-32768, min(32767, round(part * scale))) & ~0xF for part in parts)
            struct.pack_into("<3h", self.registers, FIRST_OUTPUT, *counts)
        return self.registers[register]

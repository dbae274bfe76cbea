"""An MPU-6050 as its registers behave on I2C."""

import struct
from collections.abc import Callable

from pocketpig_tools.movement.units import G, Sample
from pocketpig_tools.simulator.register_chip import RegisterChip

RANGE, FIRST_OUTPUT, POWER, IDENTITY = 0x1C, 0x3B, 0x6B, 0x75
RESET, SLEEP = 0x80, 0x40


class Mpu6050Model(RegisterChip):
    def __init__(self, felt: Callable[[], Sample]) -> None:
        super().__init__(0x68, present=False)
        self._felt = felt
        self._pointer, self.identity = 0, 0x68
        self.power_cycle()

    def power_cycle(self) -> None:
        self.registers = bytearray(0x80)
        self.registers[POWER], self.registers[IDENTITY] = SLEEP, self.identity

    @property
    def measuring(self) -> bool:
        return not self.registers[POWER] & SLEEP

    def point_at(self, value: int) -> None:
        self._pointer = value
        if self.measuring:  # The outputs change only between transfers.
            scale = (16384 >> (self.registers[RANGE] >> 3 & 3)) / G
            counts = (max(-32768, min(32767, round(part * scale))) for part in self._felt())
            struct.pack_into(">3h", self.registers, FIRST_OUTPUT, *counts)

    def write(self, value: int) -> None:
        self.registers[self._pointer] = value
        if self._pointer == POWER and value & RESET:
            self.power_cycle()
        self._pointer += 1

    def read(self) -> int:
        self._pointer += 1
        return self.registers[self._pointer - 1]

"""The LIS3DH. Adafruit's driver has no wake-on-motion, so that is set up by its registers."""

from __future__ import annotations

from adafruit_lis3dh import (
    DATARATE_50_HZ,
    DATARATE_400_HZ,
    DATARATE_POWERDOWN,
    LIS3DH_I2C,
    RANGE_8_G,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

# Registers, as the datasheet names them, and what is written to each.
_CTRL_REG0, _PULL_UP_OFF = 0x1E, 0x90
_CTRL_REG2, _IGNORE_GRAVITY = 0x21, 0x01
_CTRL_REG3, _RAISE_INT1 = 0x22, 0x40
_REFERENCE = 0x26
_INT1_CFG, _ANY_AXIS_HIGH = 0x30, 0x2A
_INT1_SRC = 0x31
_INT1_THS, _JOLT = 0x32, 24  # 1.5 g at 62 mg a count: more than a step, and less than a shake.

_GROUNDED_ADDRESS = 0x18
# The chip's filter passes a ninth of its rate, which at 100 Hz takes a sixth off a fast shake.
_RATE = DATARATE_400_HZ


class Lis3dh(LIS3DH_I2C):  # type: ignore[misc]
    def __init__(self, i2c: I2C, address: int) -> None:
        super().__init__(i2c, address=address)
        self.range = RANGE_8_G
        if address == _GROUNDED_ADDRESS:  # There, its pull-up on the address pin wastes 0.15 mA.
            self._write_register_byte(_CTRL_REG0, _PULL_UP_OFF)
        self.switch(True)

    def switch(self, on: bool) -> None:
        self._write_register_byte(_CTRL_REG3, 0)
        self.data_rate = _RATE if on else DATARATE_POWERDOWN

    def watch_for_a_jolt(self) -> bool:
        """INT1 then stays high, since the driver has latched it."""
        self.data_rate = DATARATE_50_HZ
        self._write_register_byte(_CTRL_REG2, _IGNORE_GRAVITY)
        self._write_register_byte(_INT1_THS, _JOLT)
        self._read_register_byte(_REFERENCE)  # Takes the way that it now lies for rest.
        self._write_register_byte(_INT1_CFG, _ANY_AXIS_HIGH)
        self._read_register_byte(_INT1_SRC)  # Forgets any earlier jolt.
        self._write_register_byte(_CTRL_REG3, _RAISE_INT1)
        return True

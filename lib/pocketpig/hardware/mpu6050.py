"""The MPU-6050, of which only the accelerometer is read."""

from __future__ import annotations

from adafruit_mpu6050 import MPU6050, Bandwidth, Range
from adafruit_register.i2c_struct import UnaryStruct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

_SOLD_AS_ONE = (0x68, 0x70, 0x72, 0x98)  # What such boards answer. The driver takes only the first.


class Mpu6050(MPU6050):  # type: ignore[misc]
    _who_am_i = UnaryStruct(0x75, ">B")
    _mpu6500_filter = UnaryStruct(0x1D, ">B")  # On an MPU-6050 it is an unused threshold.

    def __init__(self, i2c: I2C, address: int) -> None:
        """The driver takes 0.4 s to reset the chip."""
        super().__init__(i2c, address)
        self.accelerometer_range = Range.RANGE_8_G
        self.filter_bandwidth = self._mpu6500_filter = Bandwidth.BAND_44_HZ  # As the LIS3DH has.

    @property
    def _device_id(self) -> int:
        return _SOLD_AS_ONE[0] if self._who_am_i in _SOLD_AS_ONE else 0

    def switch(self, on: bool) -> None:
        self.sleep = not on

    def watch_for_a_jolt(self) -> bool:
        return False

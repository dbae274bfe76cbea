"""The accelerometer, whichever chip it is."""

from __future__ import annotations

from pocketpig.hardware.bus import Bus, BusPart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C
    from microcontroller import Pin

    from pocketpig.hardware.wiring import Wiring

_ADDRESSES = {"lis3dh": (0x18, 0x19), "mpu6050": (0x68, 0x69)}
_EITHER = _ADDRESSES["lis3dh"] + _ADDRESSES["mpu6050"]
_MOST_BLANK_SAMPLES = 10


class Accelerometer(BusPart):
    def __init__(self, wiring: Wiring, bus: Bus) -> None:
        super().__init__(bus, "accelerometer", _ADDRESSES.get(wiring.sensor, _EITHER), True)
        self._wake_pin = wiring.pins.get("WAKE")
        self._blank_samples = 0

    def driver_at(self, i2c: I2C, address: int) -> object:
        if address in _ADDRESSES["mpu6050"]:
            from pocketpig.hardware.mpu6050 import Mpu6050

            return Mpu6050(i2c, address)
        from pocketpig.hardware.lis3dh import Lis3dh

        return Lis3dh(i2c, address)

    def sample(self, elapsed: int) -> tuple[float, float, float] | None:
        """Acceleration in m/s2, or None while there is no sensor."""
        if self.chip is None:
            self.look_again()
            return None
        try:
            sample: tuple[float, float, float] = self.chip.acceleration
        except OSError:
            self.lose()
            return None
        if any(sample):
            self._blank_samples = 0
            return sample
        # After a dip in its supply the chip still answers, but is powered down.
        self._blank_samples += 1
        if self._blank_samples > _MOST_BLANK_SAMPLES:
            self._blank_samples = 0
            self.lose("the accelerometer stopped measuring")
        return None

    def switch(self, on: bool) -> None:
        try:
            if self.chip:
                self.chip.switch(on)
        except OSError:
            self.lose()

    def watch_for_a_jolt(self) -> Pin | None:
        """Returns the pin that one will raise, if this gadget has such a pin."""
        try:
            if self._wake_pin and self.chip and self.chip.watch_for_a_jolt():
                return self._wake_pin
        except OSError:
            self.lose()
        return None

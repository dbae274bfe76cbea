"""I2C, I2S for the speaker, and the pixel buffer for the LEDs."""

import errno
from types import SimpleNamespace
from typing import Any

from pocketpig_tools.simulator.bench import Bench
from pocketpig_tools.simulator.register_chip import RegisterChip
from pocketpig_tools.simulator.stand_ins.pins import Claims, DigitalInOut, Pin

I2C_TIMEOUT_MS = 1000


class I2C:
    def __init__(
        self, bench: Bench, claims: Claims, scl: Pin, sda: Pin, *, frequency: int = 100_000
    ) -> None:
        if sda.gpio % 2 or scl.gpio % 4 != sda.gpio % 4 + 1 or frequency > 1_000_000:
            raise ValueError("Invalid pins")
        claims.check_free(scl, sda)
        bench.i2c_pins, bench.i2c_hertz = (scl.name, sda.name), frequency
        if not bench.i2c_pulled_up or bench.sda_held_for_clocks:
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        claims.claim(scl, sda)
        self.bench, self.is_open = bench, True
        self._claims, self._pins = claims, (scl, sda)

    def deinit(self) -> None:
        self.is_open = False
        self._claims.release(*self._pins)


class I2CDevice:
    def __init__(self, i2c: I2C, address: int) -> None:
        self._i2c, self._address = i2c, address
        try:
            self._chip()
        except OSError:
            raise ValueError(f"No I2C device at address: {address:#x}") from None

    def __enter__(self) -> "I2CDevice":
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def write(self, buffer: bytes, *, start: int = 0, end: int | None = None) -> None:
        chip = self._chip()
        chip.point_at(buffer[start])
        for value in buffer[start + 1 : end]:
            chip.write(value)

    def readinto(self, buffer: bytearray, *, start: int = 0, end: int | None = None) -> None:
        chip = self._chip()
        for at in range(len(buffer))[start:end]:
            buffer[at] = chip.read()

    def write_then_readinto(
        self, out: bytes, into: bytearray, *, out_end: int, in_start: int, in_end: int | None = None
    ) -> None:
        self.write(out, end=out_end)
        self.readinto(into, start=in_start, end=in_end)

    def _chip(self) -> RegisterChip:
        bench = self._i2c.bench
        if not self._i2c.is_open:
            raise ValueError("Object has been deinitialized and can no longer be used.")
        if bench.i2c_jammed or bench.sda_held_for_clocks:
            bench.pass_time(I2C_TIMEOUT_MS)
            raise OSError(errno.ETIMEDOUT, "timed out")
        if chip := bench.chips.at(self._address):
            return chip
        raise OSError(errno.ENODEV, "No such device")


class PixelBuf:
    """Takes colours as 0xRRGGBB. Brightness truncates, as the real one does."""

    def __init__(self, size: int, *, byteorder: str, brightness: float, auto_write: bool) -> None:
        if sorted(byteorder) not in (sorted("RGB"), sorted("RGBW")):
            raise ValueError("Invalid byteorder")
        self._order, self._scale, self._auto_write = byteorder, int(256 * brightness), auto_write
        self._colours = [0] * size

    def __len__(self) -> int:
        return len(self._colours)

    def __setitem__(self, where: int | slice, colours: Any) -> None:
        if isinstance(where, slice) and len(self._colours[where]) != len(colours):
            raise ValueError("Unmatched number of items on RHS")
        self._colours[where] = colours
        if self._auto_write:
            self.show()

    def fill(self, colour: int) -> None:
        self[:] = [colour] * len(self)

    def show(self) -> None:
        on_the_wire = {colour: self._wire_bytes(colour) for colour in set(self._colours)}
        self._transmit(b"".join(map(on_the_wire.__getitem__, self._colours)))

    def _transmit(self, buffer: bytes) -> None:
        raise NotImplementedError("neopixel.NeoPixel sends the buffer")

    def _wire_bytes(self, colour: int) -> bytes:
        parts = {"R": colour >> 16 & 255, "G": colour >> 8 & 255, "B": colour & 255, "W": 0}
        if "W" in self._order and parts["R"] == parts["G"] == parts["B"]:
            parts = {"R": 0, "G": 0, "B": 0, "W": parts["R"]}
        return bytes(parts[channel] * self._scale // 256 for channel in self._order)


def modules(bench: Bench, claims: Claims) -> dict[str, Any]:
    def neopixel_write(pin: DigitalInOut, wire: bytes) -> None:
        bench.on_pixels(pin.name, wire)

    def i2s_out(*pins: Pin) -> SimpleNamespace:
        claims.claim(*pins)
        return SimpleNamespace(
            play=lambda wave, *, loop: bench.on_wave(*wave), stop=lambda: bench.on_wave(b"", 0)
        )

    i2c_device = SimpleNamespace(I2CDevice=I2CDevice)
    return {
        "adafruit_bus_device": SimpleNamespace(i2c_device=i2c_device),
        "adafruit_bus_device.i2c_device": i2c_device,
        "adafruit_pixelbuf": SimpleNamespace(PixelBuf=PixelBuf),
        "audiobusio": SimpleNamespace(I2SOut=i2s_out),
        "audiocore": SimpleNamespace(RawSample=lambda data, *, sample_rate: (data, sample_rate)),
        "busio": SimpleNamespace(
            I2C=lambda scl, sda, **options: I2C(bench, claims, scl, sda, **options)
        ),
        "neopixel_write": SimpleNamespace(neopixel_write=neopixel_write),
    }

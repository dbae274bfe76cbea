"""The I2C bus, and what its parts share: each may be missing, lost or back at any time."""

from __future__ import annotations

import busio
from adafruit_bus_device.i2c_device import I2CDevice
from adafruit_ticks import ticks_diff, ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pocketpig.hardware.wiring import Wiring

_FAST_HERTZ = 400_000
_KEYPAD_HERTZ = 100_000  # As Adafruit recommends, since these boards' pull-ups are weak.
_RETRY_MS = 2_000
_JAMMED_MS = 900  # On a jammed bus each try blocks for a second, which must not happen often.
_JAMMED_RETRY_MS = 60_000


class Bus:
    def __init__(self, wiring: Wiring) -> None:
        self.parts: list[BusPart] = []
        self._wiring, self._hertz = wiring, _FAST_HERTZ
        self._i2c: busio.I2C | None = None

    def opened(self) -> busio.I2C:
        """Afresh unless a chip is answering: only that shows whether it is stuck."""
        if self._i2c:
            if any(part.chip for part in self.parts):
                return self._i2c
            self._i2c.deinit()
            self._i2c = None
        wiring = self._wiring
        try:
            self._i2c = _open(wiring, self._hertz)
        except ValueError:
            for role in ("SDA", "SCL"):
                wiring.use_default(role, "one of an I2C pair")
            self._i2c = _open(wiring, self._hertz)
        return self._i2c

    def slowed(self) -> busio.I2C:
        """For a keypad. Any other part then finds its chip again."""
        if self._hertz != _KEYPAD_HERTZ:
            self._hertz = _KEYPAD_HERTZ
            for part in self.parts:
                part.chip = None
        return self.opened()


class BusPart:
    def __init__(self, bus: Bus, name: str, addresses: tuple[int, ...], is_expected: bool) -> None:
        """The absence of a part that is not expected is no problem, until it has once answered."""
        self.chip: Any = None
        self.bus, self._name, self._addresses, self.is_expected = bus, name, addresses, is_expected
        bus.parts.append(self)
        self._lost_at = self._wait_ms = 0
        self.look_again()

    def driver_at(self, i2c: busio.I2C, address: int) -> Any:
        """Raises RuntimeError if the chip there is of another kind."""
        raise NotImplementedError

    def lose(self, problem: str = "") -> None:
        problem = problem or f"the {self._name} stopped answering"
        self.chip, self.problem = None, problem if self.is_expected else ""
        self._lost_at, self._wait_ms = ticks_ms(), _RETRY_MS

    def look_again(self) -> None:
        """For the lost chip, if it is time to."""
        start = ticks_ms()
        if 0 <= ticks_diff(start, self._lost_at) < self._wait_ms:
            return
        try:
            i2c = self.bus.opened()
        except (RuntimeError, ValueError):
            self.lose(f"no {self._name}: SDA or SCL has no pull-up")
            return
        self.lose(f"no {self._name} at " + " or ".join(map(hex, self._addresses)))
        for address in self._addresses:
            try:
                I2CDevice(i2c, address)  # So that no driver is loaded in vain.
                self.chip, self.problem = self.driver_at(i2c, address), ""
                self.is_expected, self._wait_ms = True, 0
                return
            except RuntimeError:
                self.lose(f"the chip at {address:#x} is no {self._name} that is known")
            except (ValueError, OSError):
                if has_jammed_since(start):
                    self._wait_ms = _JAMMED_RETRY_MS
                    return


def has_jammed_since(start: int) -> bool:
    """Whether a failure took so long that a line must be stuck."""
    return bool(ticks_diff(ticks_ms(), start) > _JAMMED_MS)


def _open(wiring: Wiring, hertz: int) -> busio.I2C:
    scl, sda = wiring.pins["SCL"], wiring.pins["SDA"]
    try:
        return busio.I2C(scl, sda, frequency=hertz)
    except RuntimeError:  # A line is low: it has no pull-up, or a chip is holding it.
        from pocketpig.hardware.stuck_bus import clock_free

        clock_free(scl, sda)
    return busio.I2C(scl, sda, frequency=hertz)

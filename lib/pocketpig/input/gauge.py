"""A steady account of a lithium cell, from readings that sag and jump with the LEDs' load."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.platform.interfaces import Battery

# A Feather measures against its own 3.3 V, which falls with a cell under about 3.35 V. No reading
# there is lower than that, so the cell must count as flat well above it.
FLAT_MV = 3450
LOW_MV = 3600
_RECOVERY_MV = 200  # More than a cell regains when the LEDs dim, so only charging ends a warning.
_SMOOTHING = 8  # Readings.
_READINGS_BETWEEN_SIGNS = 60
_PERCENT_AT_MV = ((FLAT_MV, 0), (LOW_MV, 10), (3700, 30), (3800, 55), (3950, 80), (4150, 100))


class Gauge:
    def __init__(self, battery: Battery) -> None:
        self._battery = battery
        self.millivolts: int | None = None  # None while the gadget runs from no cell.
        self.low = self.flat = False
        self.sign_is_due = False  # Whoever shows that the cell is low clears it.
        self._readings_while_low = 0

    def update(self) -> None:
        """Take a reading, about once a second."""
        reading, before = self._battery.millivolts(), self.millivolts
        if reading is None:
            self.forget()
            return
        mean = reading if before is None else before + round((reading - before) / _SMOOTHING)
        self.millivolts = mean
        self.low = mean < LOW_MV + (_RECOVERY_MV if self.low else 0)
        self.flat = mean < FLAT_MV + (_RECOVERY_MV if self.flat else 0)
        if self._readings_while_low % _READINGS_BETWEEN_SIGNS == 0 or not self.low:
            self.sign_is_due = self.low
        self._readings_while_low = self._readings_while_low + 1 if self.low else 0

    def forget(self) -> None:
        """The readings so far are too old to count."""
        self.millivolts, self._readings_while_low = None, 0
        self.low = self.flat = self.sign_is_due = False

    def percent(self) -> int | None:
        """A rough guide, in fives."""
        if self.millivolts is None:
            return None
        below_mv, below = _PERCENT_AT_MV[0]
        for above_mv, above in _PERCENT_AT_MV[1:]:
            if self.millivolts < above_mv:
                share = max(0, self.millivolts - below_mv) / (above_mv - below_mv)
                return 5 * round((below + share * (above - below)) / 5)
            below_mv, below = above_mv, above
        return below

    def status(self) -> dict[str, object]:
        if self.millivolts is None:
            return {}
        return {"battery": self.percent(), "millivolts": self.millivolts, "low": self.low}

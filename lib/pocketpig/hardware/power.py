"""The rest between passes, in which the watchdog is fed, and the long rest of deep sleep."""

from __future__ import annotations

import time

from adafruit_ticks import ticks_diff, ticks_ms

from pocketpig.hardware import chip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.hardware.accelerometer import Accelerometer
    from pocketpig.hardware.buttons import Buttons
    from pocketpig.hardware.leds import Leds

_NAP_BETWEEN_ASKING_MS = 4  # A keypad takes time to answer, so it is asked sooner.
# The longest that a press waits to be noticed. Each nap ends in a busy wait, so they are few.
_NAP_MS = 9


class Power:
    """Time is the milliseconds between passes, so that nothing else meets a count that wraps."""

    def __init__(self, buttons: Buttons, leds: Leds, sensor: Accelerometer) -> None:
        self.woke_from_a_hang = chip.restarted_by_a_fault()
        self.woke_in = ""
        if chip.may_have_slept():
            from pocketpig.hardware import deep_sleep

            self.woke_in = deep_sleep.take_place()
        self._buttons, self._leds, self._sensor = buttons, leds, sensor
        self._last_pass = ticks_ms()
        self._boot_is_due = chip.boot_py_has_not_run()

    def rest(self, period: int) -> int:
        keypad = self._buttons.keypad
        keypad.is_lit = self._leds.on
        nap_ms = _NAP_BETWEEN_ASKING_MS if keypad.chip else _NAP_MS
        while not self._buttons.have_moved():
            left_ms = period - ticks_diff(ticks_ms(), self._last_pass)
            time.sleep(max(1, min(left_ms, nap_ms)) / 1000)
            if left_ms <= nap_ms:
                break
        chip.feed_watchdog()
        before, self._last_pass = self._last_pass, ticks_ms()
        elapsed: int = ticks_diff(self._last_pass, before)
        return elapsed

    def keep_watch(self) -> None:
        try:
            self._buttons.keypad.has_moved()
        except RuntimeError:
            pass  # There was too little call stack left. Missing a tap is better than stopping.
        chip.feed_watchdog()

    def has_host(self) -> bool:
        return chip.has_usb_host()

    def finish_upgrade(self) -> None:
        if self._boot_is_due and not self.has_host():
            chip.reset()

    def sleep(self, place: str) -> None:
        from pocketpig.hardware import deep_sleep

        keypad, can_stop = self._buttons.keypad, deep_sleep.HAS_ALARM
        keypad.is_lit = False
        keypad.has_moved()  # Asking it this also puts its LEDs out.
        jolt_pin = self._sensor.watch_for_a_jolt() if can_stop else None
        if can_stop and (jolt_pin or not keypad.is_expected):
            deep_sleep.power_down(place, self._buttons, self._leds, jolt_pin)
        else:
            deep_sleep.idle_slowly(self._buttons)
            self._last_pass = ticks_ms()  # It may have been for longer than the ticks can tell.

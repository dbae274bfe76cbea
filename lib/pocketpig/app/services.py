"""What goes on behind every mode: feeling for shakes, watching the cell, and the serial ports."""

from __future__ import annotations

from pocketpig.input.shakes import FIRM, GENTLE, NORMAL, ShakeDetector
from pocketpig.records.settings import SHAKE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes.gadget import Gadget
    from pocketpig.platform import Platform

_SENSITIVITIES = (GENTLE, NORMAL, FIRM)  # By the shake setting.


class Services:
    def __init__(self, parts: Platform, gadget: Gadget) -> None:
        self._gadget, self._sensor, self._port = gadget, parts.motion, parts.port
        self._sensor.switch(True)
        self._keypad = parts.keypad
        self.sensor_problem = self._keypad_problem = ""
        self.shakes = ShakeDetector()
        self.link = gadget.link
        self.low = self.flat = False  # The state of the battery.
        if parts.battery:
            from pocketpig.input.gauge import Gauge

            gadget.gauge = Gauge(parts.battery)
            self.link.more_status = gadget.gauge.status
        self.link.update()

    def feel(self, elapsed: int) -> str | None:
        """Take a sample, and return the shake detector's signal."""
        gadget, sensor = self._gadget, self._sensor
        gadget.hands.tilt = sample = sensor.sample(elapsed)
        if sensor.problem != self.sensor_problem:
            self.sensor_problem = sensor.problem
            gadget.notices.append(sensor.problem or "the accelerometer is back")
        if self.link.motion_wanted_ms > 0:
            self.link.offer_motion(elapsed, sample)
        self.shakes.sensitivity = _SENSITIVITIES[gadget.settings.chosen[SHAKE]]
        missed, signal = self.shakes.missed, self.shakes.update(elapsed, sample)
        if self.shakes.missed not in ("", missed):
            self.link.aside(self.shakes.missed, "missed")
        gadget.hands.shaking, gadget.hands.stirring = self.shakes.shaking, self.shakes.stirring
        return signal

    def check_the_cell(self) -> None:
        """About once a second."""
        if gauge := self._gadget.gauge:
            gauge.update()
            self.low, self.flat = gauge.low, gauge.flat

    def check_the_keypad(self) -> str:
        """Returns what is wrong with it."""
        if self._keypad is not None and self._keypad.problem != self._keypad_problem:
            self._keypad_problem = self._keypad.problem
            self._gadget.notices.append(self._keypad_problem or "the keypad is back")
        return self._keypad_problem

    def in_use(self) -> bool:
        """Whether a host is recording motion, which keeps the gadget awake."""
        return self.link.motion_wanted_ms > 0

    def talk(self, scene: str, only_queue: bool = False) -> bool:
        """Serve the serial ports. Returns whether there is more to send."""
        if self._gadget.notices:
            text = self._gadget.notices.pop(0)
            self._port.tell_console(text)
            self.link.notice(text)
        gadget = self._gadget
        self.link.show_scene(scene, gadget.shown.caption, gadget.shown.question, gadget.shown.seat)
        return only_queue or self.link.update()

    def switch(self, on: bool) -> None:
        self.shakes = ShakeDetector()
        self._sensor.switch(on)

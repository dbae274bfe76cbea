"""What the menu can do without: the accelerometer, the serial link and the recorder."""

from __future__ import annotations

from pocketpig.hardware import chip, ports
from pocketpig.hardware.accelerometer import Accelerometer
from pocketpig.input.shakes import FIRM, GENTLE, NORMAL, ShakeDetector
from pocketpig.records.link import Link
from pocketpig.records.recorder import Recorder
from pocketpig.records.settings import SHAKE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.app.crashes import Parts
    from pocketpig.modes.gadget import Gadget

_SENSITIVITIES = (GENTLE, NORMAL, FIRM)


class Services:
    def __init__(self, parts: Parts, gadget: Gadget) -> None:
        self._gadget = gadget
        self._sensor = parts.accelerometer = parts.accelerometer or Accelerometer(parts.wiring)
        self._sensor.switch(True)
        self.sensor_problem = ""
        self.shakes = ShakeDetector()
        self.link = Link(parts.port, gadget.journal, chip.identity())
        self.link.update()
        gadget.recorder = Recorder(gadget.journal, self.link)
        gadget.loaded = True

    def feel(self, elapsed: int) -> str | None:
        """Take a sample, and return the shake detector's signal."""
        gadget, sensor = self._gadget, self._sensor
        gadget.tilt = sample = sensor.sample(elapsed)
        if sensor.problem != self.sensor_problem:
            self.sensor_problem = sensor.problem
            gadget.notices.append(sensor.problem or "the accelerometer is back")
        if self.link.motion_wanted_ms > 0:
            self.link.offer_motion(elapsed, sample)
        self.shakes.sensitivity = _SENSITIVITIES[gadget.settings.chosen[SHAKE]]
        signal = self.shakes.update(elapsed, sample)
        gadget.shaking = self.shakes.shaking
        return signal

    def in_use(self) -> bool:
        return self.shakes.shaking or self.link.motion_wanted_ms > 0

    def talk(self, scene: str) -> bool:
        """Serve the serial ports. Returns whether there is more to send."""
        if self._gadget.notices:
            text = self._gadget.notices.pop(0)
            ports.tell_console(text)
            self.link.notice(text)
        self.link.show_scene(scene)
        return self.link.update()

    def switch(self, on: bool) -> None:
        self.shakes = ShakeDetector()
        self._sensor.switch(on)

"""The one loop: input, the mode, the LEDs, the serial port, then sleep."""

from __future__ import annotations

from pocketpig.app import navigation
from pocketpig.app.screen import PEAKS, Screen
from pocketpig.hardware import chip, ports
from pocketpig.input import LONG_ROLL
from pocketpig.input.presses import Presses
from pocketpig.input.shakes import FIRM, GENTLE, NORMAL, SAMPLE_MS, ShakeDetector
from pocketpig.modes.gadget import Gadget
from pocketpig.records import keys
from pocketpig.records.journal import Journal
from pocketpig.records.link import Link
from pocketpig.records.recorder import Recorder
from pocketpig.records.settings import BRIGHTNESS, SHAKE, Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.app.crashes import Parts

DIM_AFTER_MS = 45_000
SLEEP_AFTER_MS = 180_000
_HEALTHY_AFTER_MS = 60_000
_ASLEEP_PASS_MS = 100
_LONGEST_STEP_MS = 100
_IDLE_PEAK = 8
_SENSITIVITIES = (GENTLE, NORMAL, FIRM)


class App:
    def __init__(self, parts: Parts, last_error: str) -> None:
        self._parts = parts
        self._journal = journal = Journal(chip.nvm())
        if not journal.values[keys.JOURNAL_ID]:
            journal.values[keys.JOURNAL_ID] = 1 + chip.random_below(0xFFFFFF)
        self._link = link = Link(parts.port, journal, chip.identity(), ports.tell_console)
        self._presses, self._shakes = Presses(), ShakeDetector()
        self._screen = Screen(parts.leds, parts.dim_peak)
        self._gadget = Gadget(
            Recorder(journal, link), Settings(journal), parts.piezo, self._discard, link.notice
        )
        self._idle_ms = self._running_ms = 0
        self._asleep = False
        self._sensor_problem = ""

        hung = chip.reset_by_watchdog()
        if hung or last_error:
            link.notice("restarted after " + (last_error.strip().split("\n")[-1] or "a hang"))
        # If resuming is what fails, the menu is the way out.
        resume = parts.crashes < 2 and not hung
        wiring = parts.wiring
        self._mode = navigation.power_on(self._gadget, wiring.problems, wiring.start, resume)

    def run(self) -> None:
        clock = self._parts.clock
        clock.lap()
        self._link.update()
        next(self._mode)
        while True:
            chip.feed_watchdog()
            elapsed = clock.lap()
            self._parts.buttons.report_to(self._presses)
            self._gadget.recorder.update(elapsed)
            clock.rest_until(self._doze(elapsed) if self._asleep else self._play(elapsed))

    def _play(self, elapsed: int) -> int:
        """One pass, awake. Returns how long the pass should last."""
        gadget, chosen = self._gadget, self._gadget.settings.chosen
        signal = self._read_input(elapsed)
        gadget.elapsed = step = min(elapsed, _LONGEST_STEP_MS)
        gadget.busy = False
        self._parts.piezo.update(elapsed)
        if signal == LONG_ROLL:
            self._mode.close()
            self._discard()
            self._mode, signal = navigation.modes(gadget), None
        self._mode.send(signal)

        self._idle_ms = 0 if signal or self._presses.touched else self._idle_ms + elapsed
        self._presses.touched = False
        peak = PEAKS[chosen[BRIGHTNESS]] if self._idle_ms < DIM_AFTER_MS else _IDLE_PEAK
        self._link.show_scene(gadget.scene)
        cue, no_sensor = self._presses.cue, bool(self._sensor_problem)
        # A frame and a serial line are each a good part of a pass, so they never share one.
        if not self._screen.update(step, gadget.canvas, peak, cue, no_sensor):
            gadget.busy = self._link.update() or gadget.busy
        if self._running_ms < _HEALTHY_AFTER_MS:
            self._count_health(elapsed)
        if self._idle_ms >= SLEEP_AFTER_MS:
            self._switch(on=False)
        return 0 if gadget.busy else SAMPLE_MS

    def _read_input(self, elapsed: int) -> str | None:
        sensor = self._parts.accelerometer
        self._gadget.tilt = sample = sensor.sample(elapsed)
        if sensor.problem != self._sensor_problem:
            self._sensor_problem = sensor.problem
            self._link.notice(sensor.problem or "the accelerometer is back")
        if self._link.motion_wanted_ms > 0:
            self._link.offer_motion(elapsed, sample)
            self._idle_ms = 0
        self._shakes.sensitivity = _SENSITIVITIES[self._gadget.settings.chosen[SHAKE]]
        # When both have something to say, the press is reported in the next pass.
        return self._shakes.update(elapsed, sample) or self._presses.update(elapsed)

    def _doze(self, elapsed: int) -> int:
        self._presses.update(elapsed)
        self._link.show_scene("asleep")
        if self._presses.touched or self._link.motion_wanted_ms > 0:
            self._switch(on=True)
            return SAMPLE_MS
        return 0 if self._link.update() else _ASLEEP_PASS_MS

    def _switch(self, on: bool) -> None:
        self._asleep, self._idle_ms = not on, 0
        self._discard()
        self._shakes = ShakeDetector()
        self._screen.switch(on)
        self._parts.accelerometer.switch(on)

    def _discard(self) -> None:
        self._presses.discard()
        self._shakes.discard()

    def _count_health(self, elapsed: int) -> None:
        self._running_ms += elapsed
        if self._running_ms >= _HEALTHY_AFTER_MS:
            self._parts.crashes = 0
            self._journal.set(keys.SAFE_MODE_RESETS, 0)

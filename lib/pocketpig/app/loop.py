"""The one loop: input, the mode, the LEDs, the serial port, then sleep."""

from __future__ import annotations

from pocketpig.app import navigation
from pocketpig.app.screen import PEAKS, Screen
from pocketpig.hardware import chip
from pocketpig.input import LONG_ROLL
from pocketpig.input.presses import Presses
from pocketpig.modes import MENU, RESUME
from pocketpig.modes.gadget import Gadget
from pocketpig.records.journal import Journal
from pocketpig.records.keys import SAFE_MODE_RESETS
from pocketpig.records.settings import BRIGHTNESS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.app.crashes import Parts
    from pocketpig.app.services import Services
    from pocketpig.modes import Flow

PASS_MS = 20
DIM_AFTER_MS = 45_000
SLEEP_AFTER_MS = 180_000
_HEALTHY_AFTER_MS = 60_000
_ASLEEP_PASS_MS = 100
_LONGEST_STEP_MS = 100
_IDLE_PEAK = 8

# Compiling these takes most of a second, so they come in one at a time behind the live menu.
_LATE_MODULES = (
    "adafruit_lis3dh pocketpig.hardware.accelerometer pocketpig.input.shakes "
    "pocketpig.rules.pig pocketpig.rules.cubes pocketpig.rules.boolean pocketpig.rules.match "
    "pocketpig.records.stored_games pocketpig.records.lines pocketpig.records.link "
    "pocketpig.records.recorder pocketpig.app.services pocketpig.modes.playing"
)


class App:
    def __init__(self, parts: Parts, last_error: str) -> None:
        self._parts = parts
        journal = Journal(chip.nvm(), chip.random_below)
        self._presses = Presses()
        self._screen = Screen(parts.leds, parts.dim_peak)
        self._gadget = Gadget(journal, parts.piezo, self._discard)
        self._services: Services | None = None
        self._to_load = _LATE_MODULES.split()
        self._idle_ms = self._running_ms = 0
        self._mode = self._power_on(last_error)

    def run(self) -> None:
        clock = self._parts.clock
        clock.lap()
        next(self._mode)
        while True:
            chip.feed_watchdog()
            elapsed = clock.lap()
            self._parts.buttons.report_to(self._presses)
            services = self._services
            if services:
                self._gadget.recorder.update(elapsed)
            if services and self._idle_ms >= SLEEP_AFTER_MS:
                clock.rest_until(self._doze(services, elapsed))
            else:
                clock.rest_until(self._play(services, elapsed))

    def _power_on(self, last_error: str) -> Flow[None]:
        gadget, wiring = self._gadget, self._parts.wiring
        hung = chip.reset_by_watchdog() and not last_error
        if hung or last_error:
            gadget.notices.append("restarted after " + (last_error.split("\n")[-1] or "a hang"))
        while wiring.problems:
            key, message = wiring.problems.pop(0)
            yield from gadget.complain("BAD " + key, message)
        if hung or self._parts.crashes > 1:
            request: tuple[str, ...] = MENU  # In case resuming is what fails.
        elif wiring.start and gadget.journal.has_room():  # Boot never erases flash.
            request = MENU + (wiring.start,)
        else:
            request = (RESUME,) if gadget.journal.unfinished else MENU
        yield from navigation.modes(gadget, request)

    def _play(self, services: Services | None, elapsed: int) -> int:
        """One pass, awake. Returns how long the pass should last."""
        gadget, presses = self._gadget, self._presses
        # When both have something to say, the press is reported in the next pass.
        signal = (services.feel(elapsed) if services else None) or presses.update(elapsed)
        gadget.elapsed = step = min(elapsed, _LONGEST_STEP_MS)
        gadget.busy = False
        self._parts.piezo.update(elapsed)
        if signal == LONG_ROLL:
            self._mode.close()
            self._discard()
            self._mode, signal = navigation.modes(gadget), None
        self._mode.send(signal)

        in_use = signal or presses.touched or (services and services.in_use())
        self._idle_ms, presses.touched = 0 if in_use else self._idle_ms + elapsed, False
        peak = PEAKS[gadget.settings.chosen[BRIGHTNESS]]
        peak = peak if self._idle_ms < DIM_AFTER_MS else _IDLE_PEAK
        no_sensor = bool(services and services.sensor_problem)
        # A frame, a serial line and an import are each much of a pass, so they never share one.
        if not self._screen.update(step, gadget.canvas, peak, presses.cue, no_sensor):
            if services:
                gadget.busy = services.talk(gadget.scene) or gadget.busy
            elif not gadget.busy and (gadget.scene == "busy" or not presses.cue):
                self._load_more()
        if self._running_ms < _HEALTHY_AFTER_MS:
            self._count_health(elapsed)
        if services and self._idle_ms >= SLEEP_AFTER_MS:
            self._switch(services, on=False)
        return 0 if gadget.busy else PASS_MS

    def _doze(self, services: Services, elapsed: int) -> int:
        self._presses.update(elapsed)
        if self._presses.touched or services.in_use():
            self._idle_ms = 0
            self._switch(services, on=True)
            return PASS_MS
        return 0 if services.talk("asleep") else _ASLEEP_PASS_MS

    def _load_more(self) -> None:
        if self._to_load:
            __import__(self._to_load.pop(0))
            return
        from pocketpig.app.services import Services

        self._services = Services(self._parts, self._gadget)
        for _, message in self._parts.wiring.problems:  # Found when the I2C bus was opened.
            self._gadget.notices.append(message)

    def _switch(self, services: Services, on: bool) -> None:
        self._presses.restart(500)  # Neither the press that wakes it, nor its double, is a move.
        self._screen.switch(on)
        services.switch(on)

    def _discard(self) -> None:
        self._presses.discard()
        if self._services:
            self._services.shakes.discard()

    def _count_health(self, elapsed: int) -> None:
        self._running_ms += elapsed
        if self._running_ms >= _HEALTHY_AFTER_MS:
            self._parts.crashes = 0
            self._gadget.journal.set(SAFE_MODE_RESETS, 0)

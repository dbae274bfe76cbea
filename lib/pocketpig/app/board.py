"""The platform of a real board, on which the app runs for as long as there is power."""

from __future__ import annotations

from pocketpig.app.restarts import Restarting
from pocketpig.hardware import chip
from pocketpig.hardware.accelerometer import Accelerometer
from pocketpig.hardware.bus import Bus
from pocketpig.hardware.buttons import Buttons
from pocketpig.hardware.ports import Usb
from pocketpig.hardware.power import Power
from pocketpig.hardware.sound import Sound
from pocketpig.platform import Platform
from pocketpig.platform.files import DRIVE
from pocketpig.platform.randomness import random_below

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.hardware.leds import Leds
    from pocketpig.hardware.wiring import Wiring


class Parts(Platform):
    """The hardware, which is set up once and outlives a restart."""

    def __init__(self, wiring: Wiring, leds: Leds, dim_peak: int) -> None:
        bus = Bus(wiring)
        buttons = Buttons(wiring, bus)  # First, since a keypad slows the bus.
        sensor = Accelerometer(wiring, bus)
        power = Power(buttons, leds, sensor)
        super().__init__(
            display=leds,
            buttons=buttons,
            motion=sensor,
            sound=Sound(wiring),
            store=chip.nvm(),
            files=DRIVE,
            port=Usb(chip.identity()),
            random_below=random_below,
            power=power,
        )
        self.slots, self.deep_sleep, self.keypad = chip.slots(), power, buttons.keypad
        self.panels = None if wiring.has_layout else leds
        if "BATTERY" in wiring.pins:
            from pocketpig.hardware.battery import Battery

            try:
                self.battery = Battery(wiring)
            except ValueError:
                wiring.reject("BATTERY_PIN", "an analog pin")
        self.dim_peak = dim_peak
        self.start, self.seats = wiring.start, wiring.seats
        self.problems = list(wiring.problems)

    def release(self) -> None:
        """The program is ending, which must not be taken for a hang."""
        chip.stop_watchdog()
        self.display.switch(False)


def keep_running(wiring: Wiring, leds: Leds, dim_peak: int) -> None:
    parts = Parts(wiring, leds, dim_peak)
    rest, step = parts.power.rest, Restarting(parts).step
    try:
        if not leds.on:
            from pocketpig.app.waking import sleep_on_unless_wanted

            sleep_on_unless_wanted(parts)
        period = step(0)
        rest(0)  # Loading is no part of the first pass.
        while True:
            period = step(rest(period))
    finally:
        parts.release()  # Auto-reload and Ctrl-C come through here.

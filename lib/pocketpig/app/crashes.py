"""Runs the app, and answers an unexpected exception with a picture, a report and a restart."""

from __future__ import annotations

import gc

from pocketpig.hardware import chip, ports
from pocketpig.hardware.buttons import Buttons
from pocketpig.hardware.clock import Clock
from pocketpig.hardware.piezo import Piezo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.hardware.accelerometer import Accelerometer
    from pocketpig.hardware.leds import Leds
    from pocketpig.hardware.wiring import Wiring


class Parts:
    """The hardware, which is set up once and outlives a restart."""

    def __init__(self, wiring: Wiring, leds: Leds, dim_peak: int) -> None:
        self.wiring, self.leds, self.dim_peak = wiring, leds, dim_peak
        self.buttons = Buttons(wiring)
        self.piezo = Piezo(wiring)
        self.accelerometer: Accelerometer | None = None  # Its driver is loaded late.
        self.port = ports.data_port()
        self.clock = Clock()
        self.crashes = 0  # In a row. The app clears it once it has run for a while.


def keep_running(wiring: Wiring, leds: Leds, dim_peak: int) -> None:
    parts = Parts(wiring, leds, dim_peak)
    last_error = ""
    try:
        while True:
            try:
                # Imported here, so that a damaged file is reported like any other fault.
                from pocketpig.app.loop import App

                App(parts, last_error).run()
            except Exception as error:
                gc.collect()
                from pocketpig.app import error_screen

                last_error = error_screen.describe(error)
            parts.crashes += 1
            error_screen.show(parts, last_error)
    finally:
        # Auto-reload and Ctrl-C come through here, and must not be taken for a hang.
        chip.stop_watchdog()
        leds.switch(False)

"""Runs the app, and answers an unexpected exception with a picture, a report and a restart."""

from __future__ import annotations

import gc

from pocketpig.hardware import chip, ports
from pocketpig.hardware.buttons import Buttons
from pocketpig.hardware.clock import Clock
from pocketpig.hardware.piezo import Piezo
from pocketpig.input.presses import Presses
from pocketpig.pictures import font
from pocketpig.pictures.canvas import RED, Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.hardware.accelerometer import Accelerometer
    from pocketpig.hardware.leds import Leds
    from pocketpig.hardware.wiring import Wiring

_MOST_RESTARTS = 3
_SHOWN_MS = 2_500
_LIT_MS = 60_000
_LONGEST_REPORT = 600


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
                last_error = _describe(error)
            gc.collect()
            parts.crashes += 1
            _show_error(parts, last_error)
    finally:
        # Auto-reload and Ctrl-C come through here, and must not be taken for a hang.
        chip.stop_watchdog()
        leds.switch(False)


def _describe(error: Exception) -> str:
    import traceback

    return "".join(traceback.format_exception(error)).rstrip()[-_LONGEST_REPORT:]


def _show_error(parts: Parts, report: str) -> None:
    """For a moment; or, after several crashes in a row, until a button is pressed."""
    from pocketpig.records.lines import to_line

    parts.piezo.play(())
    canvas = Canvas()
    font.centre(canvas, 1, "ERR", RED)
    parts.leds.switch(True)
    parts.leds.show(bytes(canvas.pixels), parts.dim_peak)
    ports.tell_console(report[-220:])
    unsent = b"\n" + to_line({"event": "error", "text": report}, f',"board":"{chip.identity()[1]}"')
    presses = Presses()
    shown = 0
    parts.clock.lap()
    while True:
        chip.feed_watchdog()
        elapsed = parts.clock.lap()
        if shown < _LIT_MS <= shown + elapsed:
            parts.leds.switch(False)
        shown = min(shown + elapsed, _LIT_MS)
        if unsent and parts.port is not None and parts.port.connected:
            unsent = unsent[parts.port.write(unsent) or 0 :]
        parts.buttons.report_to(presses)
        pressed = presses.update(elapsed)
        if shown >= _SHOWN_MS and (pressed or parts.crashes <= _MOST_RESTARTS):
            parts.leds.switch(True)
            return
        parts.clock.rest_until(20)

"""Shows and reports an unexpected exception. It is loaded only when there is one."""

from __future__ import annotations

import traceback

from pocketpig.hardware import chip, ports
from pocketpig.input.presses import Presses
from pocketpig.pictures import font
from pocketpig.pictures.canvas import RED, Canvas
from pocketpig.records.lines import to_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.app.crashes import Parts

_MOST_RESTARTS = 3
_SHOWN_MS = 2_500
_LIT_MS = 60_000
_LONGEST_REPORT = 600


def describe(error: Exception) -> str:
    return "".join(traceback.format_exception(error)).rstrip()[-_LONGEST_REPORT:]


def show(parts: Parts, report: str) -> None:
    """For a moment; or, after several crashes in a row, until a button is pressed."""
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

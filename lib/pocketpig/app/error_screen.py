"""Shows and reports an unexpected exception."""

from __future__ import annotations

import traceback

from pocketpig.app.sleep import ASLEEP, AWAKE, Sleep
from pocketpig.input.presses import Presses
from pocketpig.modes import RESUME
from pocketpig.pictures import font
from pocketpig.pictures.canvas import RED, Canvas
from pocketpig.platform.files import LINK_MAP
from pocketpig.platform.tunes import SILENCE
from pocketpig.records.lines import to_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.platform import Platform
    from pocketpig.platform.files import Files

_MOST_RESTARTS = 3
_SHOWN_MS = 2_500
_MOST_LINES = 10
_LONGEST_REPORT = 600
_CONSOLE_ROOM = 220
_LIBRARY = "lib/"


def describe(error: Exception, files: Files) -> str:
    lines = "".join(traceback.format_exception(error)).rstrip().split("\n")[-_MOST_LINES:]
    return "\n".join(_in_source_terms(lines, files))[-_LONGEST_REPORT:]


def _in_source_terms(lines: list[str], files: Files) -> list[str]:
    """docs/formats.md gives the map's layout. Firmware that is not linked has none."""
    try:
        with files.open(LINK_MAP) as file:
            import zlib

            while size := int.from_bytes(file.read(2), "little"):
                for entry in zlib.decompress(file.read(size)).decode().split("\n"):
                    lines = [_in_source(line, *entry.split()) for line in lines]
    except (OSError, ValueError, MemoryError):
        pass
    return lines


def _in_source(line: str, unit: str, first: str, last: str, source: str) -> str:
    """The function's name is left out, since linking has changed it."""
    opening, is_in_unit, rest = line.replace(".py", "").partition(unit + '", line ')
    number = int(rest.partition(",")[0]) if is_in_unit else 0
    if int(first) <= number <= int(last):
        return f'{opening.partition(_LIBRARY)[0]}{source}", line {number - int(first) + 1}'
    return line


class ErrorScreen:
    """Shown for a moment; or, after several crashes in a row, until a button is pressed."""

    def __init__(self, parts: Platform, report: str) -> None:
        parts.sound.play(SILENCE)
        canvas = Canvas()
        font.centre(canvas, 1, "ERR", RED)
        parts.display.switch(True)
        parts.display.show(bytes(canvas.pixels), parts.dim_peak)
        parts.port.tell_console(report[-_CONSOLE_ROOM:])
        _, board = parts.port.identity
        self._unsent = b"\n" + to_line({"event": "error", "text": report}, f',"board":"{board}"')
        self._parts, self._presses = parts, Presses()
        self._sleep = Sleep()
        self._shown_ms = 0

    def step(self, elapsed: int) -> bool:
        """Returns whether it is still on show."""
        parts, data_port = self._parts, self._parts.port.data
        self._shown_ms = min(self._shown_ms + elapsed, _SHOWN_MS)
        if self._unsent and data_port is not None and data_port.connected:
            self._unsent = self._unsent[data_port.write(self._unsent) or 0 :]
        parts.buttons.report_to(self._presses)
        pressed = self._presses.update(elapsed)
        if self._shown_ms >= _SHOWN_MS and (pressed or parts.crashes <= _MOST_RESTARTS):
            parts.display.switch(True)
            return False
        self._doze(elapsed)
        return True

    def _doze(self, elapsed: int) -> None:
        """It is as dim as can be already, so it goes dark where another screen would dim."""
        parts, sleep = self._parts, self._sleep
        if parts.deep_sleep:
            sleep.note_supply(parts.deep_sleep.has_host(), flat=False)
        was_lit = sleep.depth == AWAKE
        sleep.update(elapsed, self._presses.touched)
        self._presses.touched = False
        if was_lit and sleep.depth != AWAKE:
            parts.display.switch(False)
        if parts.deep_sleep and sleep.depth == ASLEEP:
            parts.motion.switch(False)
            parts.deep_sleep.sleep(RESUME)

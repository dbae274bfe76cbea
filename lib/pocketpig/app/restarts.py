"""Answers an unexpected exception in the app with a report and a restart."""

from __future__ import annotations

import gc
import sys

from pocketpig.platform.modules import forget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.app.error_screen import ErrorScreen
    from pocketpig.app.loop import App
    from pocketpig.platform import Platform

_ERROR_PASS_MS = 20


class Restarting:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self.app: App | None = None  # None while an error is on show.
        self._error_screen: ErrorScreen | None = None
        self._last_error = ""
        self._loaded = set(sys.modules)

    def step(self, elapsed: int) -> int:
        """As `App.step`."""
        try:
            if self.app:
                return self.app.step(elapsed)
            if self._error_screen and self._error_screen.step(elapsed):
                return _ERROR_PASS_MS
            # Imported here, so that a damaged file is reported like any other fault.
            from pocketpig.app.loop import App

            self._error_screen = None
            forget("pocketpig.app.error", self._loaded)
            self.app = App(self._platform, self._last_error)
            return 0
        except Exception as error:
            if isinstance(error, MemoryError) and self._platform.crashes:
                raise  # Only starting CircuitPython afresh can free more.
            self._drop_the_app()
            from pocketpig.app.error_screen import ErrorScreen, describe

            self._last_error = describe(error, self._platform.files)
        self._platform.crashes += 1
        self._error_screen = ErrorScreen(self._platform, self._last_error)
        return _ERROR_PASS_MS

    def _drop_the_app(self) -> None:
        """Its memory pays for the report and its code, if memory is what ran out."""
        app, self.app = self.app, None
        try:
            if app:
                app.close()
        except MemoryError:
            pass  # What it would have freed is freed below.
        del app
        gc.collect()
        forget("pocketpig.", self._loaded)
        gc.collect()

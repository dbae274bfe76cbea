import asyncio

import pytest
from textual.widgets import RichLog

from pocketpig_tools.commands import play
from pocketpig_tools.play import terminal_gadget
from pocketpig_tools.simulator.staging import journal_in

STEP_SECONDS = 0.04


class Window:
    """What one run of `pocketpig play` showed as it was quit, and when each line was told."""

    def __init__(self, app):
        self._app, self.told = app, []
        self.bench = app._simulator.bench
        fair = self.bench.urandom
        self.bench.urandom = lambda size: b"\x03" if size == 1 else fair(size)

    async def run(self, steps):
        async with self._app.run_test(size=(80, 24)) as pilot:
            await pilot.pause()
            self._note_what_is_told()
            for step in (2, *steps):
                if callable(step):
                    step()
                elif isinstance(step, str):
                    await pilot.press(step)
                else:
                    for _ in range(round(step / STEP_SECONDS)):
                        self._app.advance(STEP_SECONDS)
                        self._note_what_is_told()
            await self._app.workers.wait_for_complete()
            await pilot.pause()
            self._note_what_is_told()
            self.rows = [strip.text for strip in self._app.screen._compositor.render_strips()]
        self.journal = journal_in(self.bench.nvm)

    @property
    def story(self):
        return " ".join(line for _, line in self.told)

    @property
    def screen(self):
        return "\n".join(self.rows)

    def _note_what_is_told(self):
        for line in self._app.query_one(RichLog).lines[len(self.told) :]:
            self.told.append((self.bench.now_ms, line.text.strip()))


@pytest.fixture
def terminal(pocketpig, monkeypatch):
    """Runs `pocketpig play` at 80×24 on a virtual clock, with a die of six sides loaded to 4.

    A step is a key, seconds to wait, or a function to call.
    """
    monkeypatch.setattr(play, "_has_terminal", lambda: True)
    monkeypatch.setattr(terminal_gadget, "TICK_SECONDS", 1e6)

    def run(*options, steps=()):
        windows = []

        def play_the_steps(app):
            windows.append(Window(app))
            asyncio.run(windows[0].run(steps))

        monkeypatch.setattr(terminal_gadget.TerminalGadget, "play", play_the_steps)
        outcome = pocketpig("play", *options)
        assert outcome.status == 0, outcome.err
        windows[0].printed = outcome.out
        return windows[0]

    return run

"""The firmware as one pass at a time: input, the mode, the LEDs, then the serial port."""

from __future__ import annotations

from pocketpig.app import navigation
from pocketpig.app.screen import PEAKS, Screen
from pocketpig.app.services import Services
from pocketpig.app.sleep import ASLEEP, DIM, DOZING, SAYING_FLAT, Sleep
from pocketpig.input import LONG_ROLL, SHAKING
from pocketpig.input.presses import Presses
from pocketpig.modes import MENU, PANELS, RESUME_GAME, menu_at, opening_of, scenes
from pocketpig.modes.gadget import Gadget
from pocketpig.pictures import overlays
from pocketpig.platform.layout import UNASKED
from pocketpig.platform.modules import Borrowing
from pocketpig.records.journal import Journal
from pocketpig.records.keys import LAYOUT, SAFE_MODE_RESETS
from pocketpig.records.layout import LOST, NEWER, NOTHING, RESTORED
from pocketpig.records.link import Link
from pocketpig.records.settings import BRIGHTNESS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes import Flow
    from pocketpig.platform import Platform

PASS_MS = 20
_AT_ONCE = 0
_SUPPLY_CHECK_MS = 1_000
_LONGEST_STEP_MS = 100
_HEALTHY_AFTER_MS = 60_000
_DEAF_AFTER_WAKING_MS = 500  # Neither the press that wakes it, nor its double, is a move.
_IDLE_PEAK = 8
_LOW_CELL_PEAK = PEAKS[0]
_NEWER = "newer firmware stored its games; it leaves them alone, and keeps no more until upgraded"
_LOST = "a power cut or another program wiped the stored games"
_RESTORED = "its memory was wiped, by a power cut or otherwise, so it goes on from archived game "
_BUSY_SIGN_MS = 100  # Long enough for the picture to reach the LEDs.


class App:
    def __init__(self, parts: Platform, last_error: str) -> None:
        self._platform = parts
        journal = Journal(
            parts.store, parts.slots, parts.random_below, parts.store_image, parts.power.keep_watch
        )
        link = Link(parts.port.data, journal, parts.port.identity)
        self._gadget = Gadget(parts, journal, link, self._discard_input)
        self._services = Services(parts, self._gadget)
        self._presses = Presses()
        self._screen = Screen(parts.display, parts.dim_peak)
        self._sleep = Sleep()
        self._running_ms = 0
        self._warned_in = journal.newest  # The last game in which it checked whether to say FULL.
        self._archive_problem = ""
        self._unspent_ms = 0  # The time of a pass that only sent a frame.
        self._check_the_supply()
        self._mode = self._power_on(last_error)
        next(self._mode)

    def close(self) -> None:
        self._mode.close()

    @property
    def gadget(self) -> Gadget:
        """For a platform that shows more than the LEDs can."""
        return self._gadget

    def step(self, elapsed: int) -> int:
        """One pass, `elapsed` ms after the last began. Returns the ms from this one to the next."""
        if self._screen.has_frame:
            self._screen.send()
            self._unspent_ms = elapsed
            return _AT_ONCE if self._gadget.busy else PASS_MS - elapsed
        elapsed, self._unspent_ms = elapsed + self._unspent_ms, 0
        presses, sleep = self._presses, self._sleep
        self._platform.buttons.report_to(presses)
        self._gadget.recorder.update(elapsed)
        self._unchecked_ms += elapsed
        if self._unchecked_ms >= _SUPPLY_CHECK_MS:
            self._check_the_supply()
        if self._gadget.link.erase_is_wanted:
            self._gadget.link.erase_is_wanted = False
            presses.touched = True  # This wakes the gadget, as a press would.
            self._change_to(self._erase())
        depth = sleep.depth
        if depth >= DOZING:
            period = self._doze(elapsed)
        else:
            period = self._say_flat(elapsed) if depth == SAYING_FLAT else self._play(elapsed)
        presses.touched = False
        if (depth < DOZING) != (sleep.depth < DOZING):
            self._switch(on=sleep.depth < DOZING)
            period = PASS_MS
        if sleep.depth == ASLEEP:
            self._sleep_deeply()
        return period

    def _power_on(self, last_error: str) -> Flow[None]:
        gadget, platform = self._gadget, self._platform
        woke_in = platform.deep_sleep.woke_in if platform.deep_sleep and not last_error else ""
        hung = platform.power.woke_from_a_hang and not (last_error or woke_in)
        yield from self._open_the_journal()
        if hung or last_error:
            gadget.notices.append("restarted after " + (last_error.split("\n")[-1] or "a fault"))
        while platform.problems:
            key, message = platform.problems.pop(0)
            yield from gadget.complain("BAD " + key, message)
        if hung or platform.crashes > 1:
            request = MENU  # In case resuming is what fails.
        elif woke_in:
            self._presses.restart(_DEAF_AFTER_WAKING_MS)
            self._services.shakes.await_calm()
            mode, _, gadget.remembered = woke_in.partition(" ")
            request = opening_of(mode)
        elif platform.start:
            request = menu_at(platform.start, platform.seats)
        elif gadget.panels and gadget.journal.values[LAYOUT] == UNASKED:
            request = PANELS
        else:
            request = RESUME_GAME if gadget.journal.unfinished else MENU
        yield from navigation.modes(gadget, request)

    def _open_the_journal(self) -> Flow[None]:
        """A loss is told before nvm is mended, so that another cut cannot hide it."""
        gadget, journal = self._gadget, self._gadget.journal
        is_new = journal.found in (NOTHING, LOST)
        if gadget.panels and is_new:
            gadget.panels.arrange(gadget.first_guess())
        gadget.arrange_the_panels()
        if journal.found == NEWER:
            yield from gadget.complain("UPGRADE", _NEWER)
        elif journal.found == LOST:
            yield from gadget.complain("GAMES LOST", _LOST)
        elif journal.found == RESTORED:
            yield from gadget.complain("RESTORED", _RESTORED + str(journal.newest))
        if gadget.panels and is_new:
            journal.set(LAYOUT, UNASKED)
        journal.make_whole()

    def _play(self, elapsed: int) -> int:
        gadget, presses, services = self._gadget, self._presses, self._services
        # When both have something to say, the press is reported in the next pass.
        signal = services.feel(elapsed) or presses.update(elapsed) or gadget.unheard
        step = elapsed if elapsed < _LONGEST_STEP_MS else _LONGEST_STEP_MS
        gadget.begin_pass(step, signal, presses.cue.button if presses.cue else None)
        self._platform.sound.update(elapsed)
        self._sleep.update(elapsed, presses.touched or services.in_use(), gadget.hands.shaking)
        if signal == LONG_ROLL:
            self._change_to(navigation.modes(gadget))
        else:
            self._mode.send(signal)

        dim = self._sleep.depth >= DIM
        if dim:
            gadget.hands.waited_ms = 0  # Nobody is there to prompt.
        peak = _IDLE_PEAK if dim else PEAKS[gadget.settings.chosen[BRIGHTNESS]]
        if services.low:
            peak = min(peak, _LOW_CELL_PEAK)
        no_sensor = bool(services.sensor_problem)
        self._watch_the_journal()
        if self._running_ms < _HEALTHY_AFTER_MS:
            self._count_health(elapsed)
        # Thinking, drawing, sending a frame and writing a line each take a pass of their own.
        if self._screen.prepare(gadget.elapsed, gadget.canvas, peak, presses.cue, no_sensor):
            return _AT_ONCE
        gadget.busy = services.talk(gadget.shown.scene, only_queue=gadget.busy)
        if gadget.busy:
            return _AT_ONCE
        gadget.journal.archive.survey()
        return PASS_MS

    def _erase(self) -> Flow[None]:
        gadget, problem = self._gadget, ""
        gadget.show_busy()
        yield from gadget.pause(_BUSY_SIGN_MS)
        gadget.recorder.put_away()
        try:
            with Borrowing():
                from pocketpig.records.starting_over import erase

                erase(gadget.journal)
        except OSError as error:
            problem = f"GAMES.PIG cannot be written: {error}"
        gadget.link.tell_of_erasing(problem)
        yield from navigation.modes(gadget)

    def _watch_the_journal(self) -> None:
        journal, notices = self._gadget.journal, self._gadget.notices
        if self._warned_in != journal.newest:
            self._warned_in = journal.newest
            if journal.nearly_full:
                notices.append("the oldest games will soon go, unless `pocketpig log` is run")
                self._screen.show_sign(overlays.FULL)
        if journal.archive.problem and not self._archive_problem:
            self._archive_problem = journal.archive.problem
            notices.append("few games are kept without GAMES.PIG: " + self._archive_problem)
            self._screen.show_sign(overlays.NO_FILE)

    def _doze(self, elapsed: int) -> int:
        services = self._services
        self._presses.update(elapsed)
        shaken = services.feel(elapsed) == SHAKING
        self._sleep.update(elapsed, self._presses.touched or services.in_use(), shaken)
        return _AT_ONCE if services.talk(scenes.ASLEEP) else PASS_MS

    def _say_flat(self, elapsed: int) -> int:
        from pocketpig.pictures import battery

        self._platform.sound.update(elapsed)
        self._presses.update(elapsed)
        self._sleep.update(elapsed, in_use=False)
        self._screen.prepare(elapsed, battery.flat(), _IDLE_PEAK, None, no_sensor=False)
        return PASS_MS

    def _sleep_deeply(self) -> None:
        """Every move is in the journal already, so only the place needs keeping."""
        deep_sleep, gauge = self._platform.deep_sleep, self._gadget.gauge
        assert deep_sleep is not None
        self._services.switch(False)
        deep_sleep.sleep(f"{self._gadget.place} {self._gadget.remembered}")
        self._services.switch(True)
        if gauge:
            gauge.forget()
        self._check_the_supply()

    def _check_the_supply(self) -> None:
        self._unchecked_ms = 0
        self._services.check_the_cell()
        if self._services.check_the_keypad():
            self._screen.show_sign(overlays.NO_KEYS, _SUPPLY_CHECK_MS // 2)
        if deep_sleep := self._platform.deep_sleep:
            self._sleep.note_supply(deep_sleep.has_host(), self._services.flat)
            if not self._services.flat:
                deep_sleep.finish_upgrade()

    def _change_to(self, mode: Flow[None]) -> None:
        self._mode.close()
        self._discard_input()
        self._gadget.remembered = ""
        self._mode = mode
        next(self._mode)

    def _switch(self, on: bool) -> None:
        self._presses.restart(_DEAF_AFTER_WAKING_MS)
        self._screen.switch(on)
        self._services.shakes.discard()  # The shake that wakes it is no roll.

    def _discard_input(self) -> None:
        self._presses.discard()
        self._gadget.unheard = None
        self._services.shakes.discard()

    def _count_health(self, elapsed: int) -> None:
        self._running_ms += elapsed
        if self._running_ms >= _HEALTHY_AFTER_MS:
            self._platform.crashes = 0
            self._gadget.journal.set(SAFE_MODE_RESETS, 0)

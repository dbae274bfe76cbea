"""The gadget in a terminal."""

import codecs
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import RichLog, Static

from pocketpig.pictures.canvas import WIDTH
from pocketpig_tools.catalogue.house_games import descriptions
from pocketpig_tools.catalogue.kinds import JUDGES
from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.frames import Frame, on_screen
from pocketpig_tools.movement import motion
from pocketpig_tools.play import script
from pocketpig_tools.play.memory import Memory
from pocketpig_tools.play.story import QUIET_STYLE, Story
from pocketpig_tools.play.unfinished import records_so_far
from pocketpig_tools.records.merging import LoggedGame
from pocketpig_tools.records.wire import LineReader, Record, command
from pocketpig_tools.review.judging import why
from pocketpig_tools.simulator.simulator import Simulator
from pocketpig_tools.simulator.staging import journal_in
from pocketpig_tools.system.stopping import Stopped, on_request_to_stop, surviving_a_closed_terminal
from pocketpig_tools.system.terminal import printable
from pocketpig_tools.wording.key_help import LONG_ROLL, roll_stands_in

TICK_SECONDS = 1 / 40
LONGEST_TICK_SECONDS = 0.25
MOST_QUEUED_KEYS = 3
NOTE_STYLE = "bold #ffd75f"


class TerminalGadget(App[None]):
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    Screen { background: #0e0e12; }
    Static, #story { border: round #666677; border-title-color: white; padding: 0 1; }
    #gadget { width: 40; }
    #leds { height: 10; border: round #ff7aa8; padding: 0 3; }
    #keys { height: 10; }
    #standing { display: none; }
    #story { background: #0e0e12; overflow-x: hidden; scrollbar-size: 0 0; }
    #caption { height: 4; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "throw"),
        Binding("s", "shake"),
        Binding("r,right", "press('roll')"),
        Binding("h,enter", "press('hold')"),
        Binding("n,left", "press('nudge')"),
        Binding("R,escape", "press('roll', True)"),
        Binding("H", "press('hold', True)"),
        Binding("N", "press('nudge', True)"),
        Binding("q,ctrl+c", "quit"),
    ]

    def __init__(
        self,
        simulator: Simulator,
        tap: Callable[[bytes], bytes],
        note: str = "",
        memory: Memory | None = None,
        abandoned: str = "",
    ) -> None:
        """`tap` sees all that the gadget sends, and returns what to send back.

        If a game was `abandoned` to make way for this one, nothing is saved before the first key.
        """
        super().__init__()
        self._simulator, self._tap, self._note = simulator, tap, note
        self._memory, self._abandoned = memory, abandoned
        self._reader, self._story = LineReader(), Story(descriptions(simulator.bench.drive))
        self._unsaved = b""  # What the gadget has sent, and a log must not yet hear.
        self._shown: Frame = ()
        self._actions: deque[Iterator[float]] = deque()
        self._action_due = 0.0
        self._last_tick = time.monotonic()
        self._stopped_by: Stopped | Refusal | None = None

    def play(self) -> None:
        """Runs until it is quit. Whatever else ends it is raised once the terminal is restored."""
        _tolerate_any_bytes()
        with (
            on_request_to_stop(lambda number: self._stop(Stopped(number))),
            surviving_a_closed_terminal(),
        ):
            self.run()
        if self._stopped_by:
            raise self._stopped_by

    def how_it_went(self) -> Iterator[str]:
        return map(printable, self._story.how_it_went())

    def compose(self) -> ComposeResult:
        with Horizontal():
            with Vertical(id="gadget"):
                yield Static(id="leds")
                yield Static(id="keys")
            with Vertical():
                yield Static(id="standing")
                yield RichLog(id="story", wrap=True, min_width=10, max_lines=1000)
        yield Static(id="caption")

    def on_mount(self) -> None:
        self.query_one("#leds").border_title = "Pocket Pig"
        self.query_one("#keys").border_subtitle = "s shakes it as a hand would"
        self.query_one("#story").border_title = "What happened"
        self.query_one("#story").can_focus = False
        self.query_one("#caption").border_title = "On the LEDs"
        self._show_scene()
        bench = self._simulator.bench
        journal = journal_in(bench.nvm)
        self._tell(self._story.recall(journal.newest - journal.unfinished, records_so_far(bench)))
        self._tell([Text(self._note, NOTE_STYLE)] if self._note else [])
        self.set_interval(TICK_SECONDS, self._tick)

    def action_throw(self) -> None:
        if roll_stands_in(self._story.teller.does):
            self.action_press("roll")
        else:
            self.action_shake()

    def action_shake(self) -> None:
        self._accept_the_new_game()
        self._simulator.start_moving(motion.shake())

    def action_press(self, button: str, long: bool = False) -> None:
        """A terminal reports no key releases, so each key is a whole press, played in turn."""
        self._accept_the_new_game()
        if len(self._actions) < MOST_QUEUED_KEYS:
            seconds = script.LONG_PRESS_SECONDS if long else script.SHORT_PRESS_SECONDS
            self._actions.append(script.press(button, seconds, settle=0.06)(self._simulator))

    def advance(self, seconds: float) -> None:
        simulator = self._simulator
        while self._actions and simulator.now >= self._action_due:
            wanted = next(self._actions[0], None)
            if wanted is None:
                self._actions.popleft()
            else:
                self._action_due = simulator.now + wanted
        simulator.run(seconds)
        data = simulator.receive()
        self._save_and_pass_on(data)
        for record in self._reader.feed(data):
            self._take(record)
        if simulator.frame != self._shown:
            self._shown = simulator.frame
            self.query_one("#leds", Static).update(_leds(self._shown))

    def _tick(self) -> None:
        now = time.monotonic()
        seconds, self._last_tick = now - self._last_tick, now
        if self._stopped_by:
            self.exit()
        elif self.is_running:
            try:
                self.advance(min(seconds, LONGEST_TICK_SECONDS))
            except Refusal as refusal:
                self._stop(refusal)

    def _stop(self, cause: Stopped | Refusal) -> None:
        """The next tick acts on it: a signal may come in the middle of anything."""
        self._stopped_by = cause

    def _save_and_pass_on(self, data: bytes) -> None:
        """A log hears only of what is saved, or a later run could play the same move otherwise."""
        memory = self._memory
        self._unsaved += data
        if not self._abandoned and (memory is None or memory.save()):
            self._simulator.send(self._tap(self._unsaved))
            self._unsaved = b""
        while memory and memory.notes:
            self._tell([Text(printable(memory.notes.pop(0)), NOTE_STYLE)])

    def _accept_the_new_game(self) -> None:
        if self._abandoned:
            self._tell([Text(f"Your earlier game is abandoned ({self._abandoned}).", NOTE_STYLE)])
            self._abandoned = ""
            self._show_scene()

    def _take(self, record: Record) -> None:
        if record["event"] == "hello":
            self._simulator.send(command("watch"))
        lines = self._story.take(record)
        if record["event"] == "scene":
            self._show_scene()
        self._tell(lines)
        if lines and record["event"] == "hint":
            self.run_worker(partial(self._explain, self._story.latest_game()), thread=True)

    def _explain(self, game: LoggedGame) -> None:
        """In a thread, since the game may have to be solved first."""
        lines = why(game, JUDGES)
        if lines and self.is_running and game.events == self._story.latest_game().events:
            self.call_from_thread(self._tell, [Text(line, NOTE_STYLE) for line in lines])

    def _tell(self, lines: Iterable[Text]) -> None:
        for line in lines:
            self.query_one(RichLog).write(line)
        panel, standing = self.query_one("#standing", Static), self._story.standing()
        panel.display, panel.border_title = bool(standing), self._story.teller.narrator.goal()
        panel.update(standing)

    def _show_scene(self) -> None:
        if self._abandoned:
            words = Text(
                "Playing this abandons your unfinished game. To keep that one, press q now. "
                f"It stands at {self._abandoned}.",
                NOTE_STYLE,
            )
        else:
            words = Text(printable(self._story.scene["caption"]), "bold")
        self.query_one("#caption", Static).update(words)
        self._show_keys()

    def _show_keys(self) -> None:
        does = self._story.teller.does
        keys = ("space", "r", "h", "n", "H", "N", "R", "q")
        names = ("shake", "Roll", "Hold", "Nudge", "long Hold", "long Nudge", "long Roll", "")
        table = Table.grid(padding=(0, 1))
        for _ in range(3):
            table.add_column(no_wrap=True)  # A second line would push the last key out of sight.
        for key, name, action in zip(keys, names, (*does[1:], LONG_ROLL, "quit"), strict=True):
            style = "" if action else "#555566"
            table.add_row(
                Text(key, "bold"), Text(name, QUIET_STYLE if action else ""), action, style=style
            )
        panel = self.query_one("#keys", Static)
        panel.border_title = printable(self._story.scene["title"])
        panel.update(table)


def _tolerate_any_bytes() -> None:
    """Textual crashes on a key that is not UTF-8, and has no setting for how keys are decoded.

    This reaches into it, so pyproject.toml caps its version.
    """
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        vars(linux_driver)["getincrementaldecoder"] = lambda name: partial(
            codecs.getincrementaldecoder(name), errors="replace"
        )


def _leds(frame: Frame) -> Text:
    """Bright, dim and dark pixels differ in shape too, for terminals without colour."""
    text = Text(no_wrap=True)
    peak = max(map(max, frame))
    for place, (sent, (red, green, blue)) in enumerate(zip(frame, on_screen(frame), strict=True)):
        text.append("\n" if place and not place % WIDTH else "")
        if any(sent):
            glow = (
                f"rgb({red},{green},{blue}) on rgb({red * 2 // 5},{green * 2 // 5},{blue * 2 // 5})"
            )
            text.append("■ " if 2 * max(sent) > peak else "▪ ", glow)
        else:
            text.append("· ", "#3a3a44")
    return text

"""The gadget as the page sees it: the firmware on the browser's platform, with its host."""

from __future__ import annotations

import json
from binascii import hexlify, unhexlify

from pocketpig.app.restarts import Restarting
from pocketpig.modes import scenes
from pocketpig.platform import Platform
from pocketpig.platform.files import DRIVE
from pocketpig.platform.randomness import random_below
from pocketpig.records.lines import to_json, to_line
from pocketpig.records.settings import SOUND
from pocketpig_tools.records.wire import read_line
from pocketpig_tools.web.in_browser import devices
from pocketpig_tools.web.in_browser.logbook import Logbook
from pocketpig_tools.web.in_browser.missing import class_at
from pocketpig_tools.wording.key_help import roll_stands_in
from pocketpig_tools.wording.teller import Teller

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from pocketpig.modes.gadget import Gadget
    from pocketpig_tools.records.wire import Record

_ROLL_BUTTON, _HOLD_BUTTON = 0, 1
_MOST_PASSES_A_PRESS = 8
_NO_LIST: tuple[Sequence[str], int] = ((), 0)
_PASS_MS = 20
_SERIAL_BYTES = 8


class Session:
    def __init__(self, facts: str, stored: str, date: Callable[[], str]) -> None:
        """Both texts are JSON: what the site was built with, and the last `keep` of the news."""
        built, kept = json.loads(facts), json.loads(stored or "{}")
        self._news: devices.News = {}
        self._serial_number = kept.get("board") or _new_serial_number()
        self._memory = devices.Memory(unhexlify(kept.get("nvm", "")))
        self._cable = devices.Cable(self._serial_number)
        self._buttons = buttons = devices.Buttons()
        motion = devices.Motion(built["shake"], built["sample_ms"])
        self.move, self.press_long = buttons.move, buttons.press_long
        self.drop_presses = buttons.drop
        self.feel, self.shake = motion.feel, motion.shake
        self._logbook = Logbook(kept.get("logbook", {}), self._send, date)
        places = built["commentaries"]
        self._teller = Teller(
            self._news,
            places,
            lambda kind: class_at(*places[kind]),
            built["house"],
            built["lessons"],
        )
        self._teller.recall(kept.get("ending", ""))
        self._teller.retell(self._logbook.so_far())
        self._sound: int | None = None
        self._list = _NO_LIST  # Its labels, and the place of the one on offer.
        self._firmware = Restarting(
            Platform(
                display=devices.Leds(self._news),
                buttons=buttons,
                motion=motion,
                sound=devices.Speaker(self._news),
                store=self._memory,
                files=DRIVE,
                port=self._cable,
                random_below=random_below,
                power=devices.Power(),
            )
        )

    def step(self, elapsed: int) -> str:
        """One pass. Returns its news as JSON."""
        self._pass(elapsed)
        if self._memory.has_changed or self._logbook.has_changed:
            self._keep()
        news = to_json(self._news)  # As ASCII: MicroPython holds an emoji from JSON in two halves.
        self._news.clear()
        return news

    def choose(self, place: int) -> None:
        """Presses Roll up to that entry of the list on show, and then Hold, all in no time."""
        labels, shown_at = self._list
        for _ in range((place - shown_at) % len(labels) if place < len(labels) else 0):
            self._press(_ROLL_BUTTON)
        if self._list == (labels, place):
            self._press(_HOLD_BUTTON)

    def throw(self) -> None:
        if roll_stands_in(self._teller.does):
            self.move(_ROLL_BUTTON, True)
            self.move(_ROLL_BUTTON, False)
        else:
            self.shake()

    def call_them(self, people: str, is_a_correction: bool) -> None:
        """`people` is a list, as JSON."""
        self._logbook.call_them(json.loads(people), is_a_correction)

    def _pass(self, elapsed: int) -> None:
        self._news["rest"] = self._firmware.step(elapsed)
        self._buttons.update(elapsed)
        for line in self._cable.take_lines():
            self._hear(read_line(line))
        if self._firmware.app:
            self._look_at(self._firmware.app.gadget)

    def _press(self, button: int) -> None:
        before = self._list
        self.move(button, True)
        self.move(button, False)
        for _ in range(_MOST_PASSES_A_PRESS):
            if self._list == before:
                self._pass(_PASS_MS)

    def _look_at(self, gadget: Gadget) -> None:
        """For what the serial line does not say."""
        sound, shown = gadget.settings.chosen[SOUND], gadget.shown
        if sound != self._sound:  # The page's own tick of a button follows the setting.
            self._sound, self._news["sound"] = sound, bool(sound)
        is_asking = shown.labels and shown.scene in (scenes.MENU, scenes.LIST)
        on_show = (shown.labels, shown.place) if is_asking else _NO_LIST
        if on_show != self._list:
            self._list = on_show
            self._teller.show_list(*on_show)

    def _hear(self, record: Record) -> None:
        if record["event"] == "hello":
            self._send({"event": "watch"})
        self._logbook.take(record)
        for news in self._logbook.added or ([] if "game" in record else [record]):
            self._teller.tell(news)
            if "game" in news:
                self._news["hinted"] = self._logbook.text() if news["event"] == "hint" else ""

    def _send(self, command: Record) -> None:
        self._cable.to_gadget += to_line(command)

    def _keep(self) -> None:
        """The journal and the log are stored as one, so neither can contradict the other."""
        memory, logbook = self._memory, self._logbook
        nvm = hexlify(memory.content).decode()
        state = {"board": self._serial_number, "nvm": nvm, "logbook": logbook.to_store()}
        state["ending"] = self._teller.ending
        self._news["keep"] = {"state": to_json(state), "games": logbook.finished}
        memory.has_changed = logbook.has_changed = False
        logbook.finished = []


def _new_serial_number() -> str:
    return "".join([f"{random_below(256):02x}" for _ in range(_SERIAL_BYTES)])

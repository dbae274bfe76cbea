"""Plays a gadget as a person would, by the scene that it reports. For tests and benchmarks."""

from collections.abc import Callable
from typing import Protocol

from pocketpig_tools.firmware.frames import Frame
from pocketpig_tools.movement import motion
from pocketpig_tools.records.wire import LineReader, Record, command

STEP_SECONDS = 0.02
LONGEST_STEP_SECONDS = 0.5
MOST_ENTRIES = 30


class Machine(Protocol):
    """The simulator, or the emulated chip."""

    @property
    def now(self) -> float: ...
    @property
    def frame(self) -> Frame: ...
    def run(self, seconds: float) -> None: ...
    def set_button(self, button: str, down: bool) -> None: ...
    def start_moving(self, movement: motion.Motion) -> None: ...
    def send(self, data: bytes) -> None: ...
    def receive(self) -> bytes: ...


class Driver:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.records: list[Record] = []
        self.scene = self.caption = ""
        self._reader = LineReader()

    def events(self, *names: str) -> list[Record]:
        return [record for record in self.records if record["event"] in names]

    def run(self, seconds: float) -> None:
        while seconds > LONGEST_STEP_SECONDS:
            self.run(LONGEST_STEP_SECONDS)
            seconds -= LONGEST_STEP_SECONDS
        self.machine.run(seconds)
        self.hear(self.machine.receive())

    def hear(self, data: bytes) -> None:
        for record in self._reader.feed(data):
            if record["event"] == "scene":
                self.scene, self.caption = record["scene"], record.get("text", "")
                continue
            self.records.append(record)
            if record["event"] == "hello":
                self.scene = ""
                self.machine.send(command("watch"))

    def until(self, done: Callable[[], object], most_seconds: float = 60) -> None:
        deadline = self.machine.now + most_seconds
        while not done():
            if self.machine.now > deadline:
                raise TimeoutError(f"still in scene {self.scene!r}, after {self.records[-2:]}")
            self.run(STEP_SECONDS)

    def wait_for(self, *scenes: str, most_seconds: float = 60) -> None:
        self.until(lambda: self.scene in scenes, most_seconds)

    def press(self, *buttons: str, seconds: float = 0.06) -> None:
        """Press each in turn, and wait until it has acted and that has been reported."""
        for button in buttons:
            self.machine.set_button(button, True)
            self.run(seconds)
            self.machine.set_button(button, False)
            self.run(0.14)

    def step_to(self, label: str, button: str = "roll") -> None:
        """Go through the menu or list on show until it offers this entry."""
        self.wait_for("menu", "list")
        for _ in range(MOST_ENTRIES):
            if self.caption == label:
                return
            self.press(button)
        raise LookupError(f"nothing here is called {label}")

    def open(self, *labels: str) -> None:
        """Choose each entry in turn."""
        for label in labels:
            self.step_to(label)
            self.press("hold")

    def long_press(self, button: str) -> None:
        self.press(button, seconds=0.78)

    def shake(self, seconds: float = 0.7) -> None:
        self.machine.start_moving(motion.shake(seconds))
        self.run(seconds + 0.45)

    def ask(self, name: str) -> Record:
        """Send a command, and return the answer of the same name."""
        known = len(self.events(name))
        self.machine.send(command(name))
        self.until(lambda: len(self.events(name)) > known, 2)
        return self.events(name)[-1]

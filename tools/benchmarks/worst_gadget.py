"""The gadget that needs most memory of any that the manual allows, with `log` attached."""

import time
import zipfile
from pathlib import Path

from benchmarks.full_journal import ARCHIVE_KB, full_journal, rig_with
from pocketpig.modes import scenes
from pocketpig.records import keys
from pocketpig.records.settings import COACH, COACH_MISTAKES, Settings
from pocketpig.rules import EASY, HUMAN, OPTIMAL, Seat
from pocketpig_tools import cli
from pocketpig_tools.catalogue.kinds import commentary_of
from pocketpig_tools.emulator.builds import Build, fresh_drive
from pocketpig_tools.emulator.rig import Rig
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.log.collector import Collector
from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.review.report import Report
from pocketpig_tools.simulator.driver import Driver

SETTINGS = {"PANEL": "16x16", "BATTERY_PIN": "A0"}
_SIDES = range(12)
HOUSE_GAMES = [
    f"""dice = 2
goal = 250
weights = {[9999 - side for side in _SIDES]}
labels = {[f"é{side:09}" for side in _SIDES]}
pairs = {[[0 if a == b else 20 + a + b for a in _SIDES] for b in _SIDES]}""",
    'faces = [0, 2, 3, 4, 5, 6]\ngoal = 30\nfinish = "even-turns"',
    "faces = [0, 2, 3, 4, 5, 6]\ngoal = 30\nnudges = 3",
    "faces = [0, 2, 3, 4, 5, 6]\ngoal = 30\nmost_dice = 10",
    f'faces = {[0, *range(2, 21)]}\ngoal = 30\nfinish = "exact"',
]
FOUR_SEATS = (Seat(HUMAN, 0), Seat(OPTIMAL, 20), Seat(HUMAN, 0), Seat(EASY, 0))
UNCOLLECTED = 300
MOST_TAPS = 100  # To get through the gadget's turn.
TO_THROW = ("pig-start", "pig-turn", "hog-choosing", "boolean-roll")
CELL_READING = 2400  # Of 4,096: 3.9 V through the gauge's two resistors.


class Logged(Driver):
    """Shares the data port with a collector."""

    def __init__(self, rig: Rig, log: LogFile) -> None:
        super().__init__(rig)
        self.collector = Collector(log, commentary_of, lambda _: None)
        self.host_seconds = 0.0

    def hear(self, data: bytes) -> None:
        super().hear(data)
        start = time.perf_counter()
        self.machine.send(self.collector.exchange(data, self.machine.now))
        self.host_seconds += time.perf_counter() - start
        if errors := self.events("error"):
            raise RuntimeError(errors[0]["text"])

    def tap_roll(self) -> None:
        """It rolls, or hurries the gadget's turn. The dice change hands only once taps stop."""
        # The scene is unknown for a moment after each hello that the collector asks for.
        if self.scene in (scenes.HANDOVER, ""):
            self.run(0.2)
        else:
            self.press("roll")


class Tour(Logged):
    def __init__(self, rig: Rig, log: LogFile) -> None:
        super().__init__(rig, log)
        self.free: dict[str, int] = {}

    def long_press(self, button: str) -> None:
        """A slow pass counts only in part, so a person would hold on until the bar had filled."""
        self.press(button, seconds=1.1)

    def leave(self, name: str) -> None:
        self.free[name] = min(self.ask("status")["free"], self.free.get(name, 1 << 30))
        self.long_press("roll")
        self.wait_for("menu")

    def throw_and_ask_for_a_hint(self) -> None:
        self.wait_for(*TO_THROW, "opponent")
        for _ in range(MOST_TAPS):
            if self.scene not in TO_THROW:
                self.tap_roll()
        self.wait_for(*TO_THROW, most_seconds=1)
        rolls = len(self.events("roll"))
        self.press("roll")
        self.until(lambda: len(self.events("roll")) > rolls)
        self.run(0.5)
        self.long_press("nudge")
        self.run(0.3)


def least_free_by_mode(build: Build, folder: Path) -> dict[str, int]:
    """Goes through every mode, and raises unless each plays and each game is collected."""
    drive, rules = _dragged(build, folder), load_rules(str(folder / "0.toml"))
    stage = full_journal()
    Settings(stage.journal).choose(COACH, COACH_MISTAKES)
    stage.journal.set(keys.COLLECTED, stage.journal.newest - UNCOLLECTED)
    stage.position(rules, (0, 0, 20, 0, 0, 0), seats=FOUR_SEATS)
    rig = rig_with(stage, drive, build)
    rig.chips.fit("mpu6050", "neokey")
    rig.mcu.adc.channel_values[0] = CELL_READING
    with LogFile(folder / "log") as log:
        tour = Tour(rig, log)
        tour.throw_and_ask_for_a_hint()
        tour.leave("the 12 by 12 game")
        for label in ("TEST", "SETTINGS", "RECORD", "PLAIN DICE"):
            tour.step_to(label, "nudge")
            tour.press("hold", "nudge")
            tour.run(0.3)
            tour.leave(label)
        # Nudge Pig is the largest, and Boolean dice the largest that it can have to abandon.
        for label in ("1" + "E" * 39, "HOG", "BOOLEAN DICE", "NUDGE PIG"):
            tour.open(label)
            tour.wait_for("list")
            tour.open("BEST")
            tour.throw_and_ask_for_a_hint()
            tour.leave(label[:12])
        tour.until(lambda: tour.collector.caught_up)
    games = Report(load_log(folder / "log")).verdicts
    results = [game.result for game in games[UNCOLLECTED + 1 : -1]]
    if any(game.flaw for game in games[:UNCOLLECTED]) or results != ["abandoned"] * 3:
        raise RuntimeError(f"not every game was collected: {[game.result for game in games]}")
    return tour.free


def _dragged(build: Build, folder: Path) -> Path:
    drive = fresh_drive(folder / "drive", build, **SETTINGS)
    words = ["flash", "--board", build.board_id, "--pack", str(folder / "pig.zip")]
    for number, rules in enumerate(HOUSE_GAMES):
        path = folder / f"{number}.toml"
        path.write_text(f'name = "{number}{"é" * 39}"\n{rules}', encoding="utf-8")
        words.append(f"--rules={path}")
    if cli.main(words):
        raise RuntimeError("the bundle was refused")
    zipfile.ZipFile(folder / "pig.zip").extractall(drive)
    (drive / "GAMES.PIG").write_bytes(bytes(1024 * ARCHIVE_KB))  # As its first start does.
    return drive

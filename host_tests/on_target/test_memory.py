"""Play goes on in a heap that has no large free run, on real CircuitPython: pytest -m on_target"""

import random
import re

import pytest

from pocketpig.games.pig.rules import Rules
from pocketpig.records import keys
from pocketpig.rules import ABANDON_NUMBER, HUMAN
from pocketpig_tools.emulator.heap import LEAST_FREE
from pocketpig_tools.emulator.rig import capped_heap
from pocketpig_tools.records.wire import command
from pocketpig_tools.simulator.bench import Nvm
from pocketpig_tools.simulator.driver import Driver
from pocketpig_tools.simulator.staging import Stage, journal_in
from support.chip import AT_THE_FIRST_REST, BUILDS, ON_TARGET, boot, flashed
from support.player import PIG, TO_MOVE, pig_at

pytestmark = ON_TARGET

# A list that is cleared shrinks where it lies, so each leaves a post with a gap after it.
LEAVE_NO_RUN_OVER = """
posts = [None] * 200

def meddle():
    try:
        for place in range(len(posts)):
            posts[place] = [None] * ({size} // 4)
    except MemoryError:
        pass
    for post in posts:
        if post:
            post.clear()
"""

TAKE_ALL_MEMORY_AT_THE_FIRST_THROW = """
import os

class Os:
    armed, getenv, listdir = False, os.getenv, os.listdir

    def urandom(size):
        hoard = None
        while Os.armed:
            try:
                hoard = [hoard]
            except MemoryError:
                Os.armed = False
                raise
        return os.urandom(size)

sys.modules["os"] = Os

def meddle():
    Os.armed = True
"""

# CircuitPython's table of names doubles when it is full, which takes 4 KB in one piece.
LOAD_EVERYTHING_AND_COUNT_THE_SPARE_NAMES = """
import os, usb_cdc

def meddle():
    for name in os.listdir(sys.path[0]):
        loaded = set(sys.modules)
        __import__(name[:-4])
        for name in set(sys.modules) - loaded:
            del sys.modules[name]
    for count in range(320):
        microcontroller.watchdog.feed()
        name = "spare" + str(count)
        free = gc.mem_free()
        hasattr(sys, name)
        if gc.mem_free() < free - 2048:
            break
    usb_cdc.data.write(b"spare names: %d\\n" % count)
"""


def meddled_with(folder, meddling, nvm, build=None):
    drive = flashed(folder, build=build)
    (drive / "code.py").write_text(AT_THE_FIRST_REST + meddling + (drive / "code.py").read_text())
    return Driver(boot(drive, nvm, build))


def wait_for(chip, *scenes):
    chip.until(lambda: chip.scene in scenes or chip.events("error"))
    assert chip.events("error") == []


def test_the_heap_is_capped():
    free = capped_heap(BUILDS[0].uf2, BUILDS[0].board_id).free
    assert LEAST_FREE - 8192 < free <= LEAST_FREE


def test_a_long_game_is_resumed_finished_sent_and_rewritten_in_a_broken_up_heap(tmp_path):
    stage, dice = Stage(), random.Random(1)
    while stage.journal.oldest == 1 or not stage.journal.has_room(1000):
        stage.whole_game(PIG, dice)
    match = stage.begin(PIG, level=0, take_turns=False)
    for move in [(5,)] * 16 + [(20,), (0,), (1,), (0,), (0,)]:
        stage.recorder.play(match, move)
    while stage.journal.has_room(60):
        stage.journal.set(keys.COLLECTED, 1 - stage.journal.values[keys.COLLECTED])
    assert stage.journal.end - stage.journal.newest_start > 600

    chip = meddled_with(tmp_path, LEAVE_NO_RUN_OVER.format(size=1024), stage.nvm)
    wait_for(chip, *TO_MOVE)
    hello = chip.ask("hello")
    chip.machine.send(
        command("send", journal=hello["journal"], number=hello["newest"], **{"from": 0})
    )
    chip.until(lambda: chip.events("sent", "error"))
    chip.machine.send(
        command("send", journal=hello["journal"], number=hello["oldest"], **{"from": 0})
    )
    chip.until(lambda: len(chip.events("sent")) == 2 or chip.events("error"))
    assert len(chip.events("end")) == 1  # That one was packed.
    while chip.scene != "over":
        chip.press("roll")
        wait_for(chip, *TO_MOVE, "over")
    chip.press("roll")
    wait_for(chip, *TO_MOVE, "opponent")
    assert journal_in(Nvm(chip.machine.nvm)).has_room(400)


@pytest.mark.parametrize("game", ["nudge-pig", "boolean"])
def test_the_largest_modes_open_in_a_broken_up_heap(tmp_path, game):
    chip = meddled_with(tmp_path, LEAVE_NO_RUN_OVER.format(size=1024), Nvm())
    chip.open({"nudge-pig": "NUDGE PIG", "boolean": "BOOLEAN DICE"}[game], "BEST")
    wait_for(chip, "pig-start", "boolean-roll")


@pytest.mark.parametrize("build", BUILDS, ids=str)
def test_all_the_firmwares_names_fit_before_their_table_grows(tmp_path, build):
    chip = meddled_with(tmp_path, LOAD_EVERYTHING_AND_COUNT_THE_SPARE_NAMES, Nvm(), build)
    chip.until(lambda: b"spare names" in chip.machine.serial and chip.events("hello"), 10)
    spare = int(re.search(rb"spare names: (\d+)", chip.machine.serial)[1])
    assert 10 <= spare < 319  # With more, it has grown already.


def test_when_memory_runs_out_it_is_reported_and_the_game_resumes(tmp_path):
    chip = meddled_with(tmp_path, TAKE_ALL_MEMORY_AT_THE_FIRST_THROW, pig_at(30, 20, 9))
    wait_for(chip, "pig-turn")
    before = chip.machine.frame
    free = chip.ask("status")["free"]
    chip.press("roll")
    chip.until(lambda: chip.events("error"))
    assert "MemoryError" in chip.events("error")[0]["text"]
    chip.until(lambda: len(chip.events("hello")) == 2 and chip.scene == "pig-turn")
    assert chip.machine.frame == before
    assert chip.ask("status")["free"] > free - 2048
    chip.press("hold")
    chip.until(lambda: chip.events("hold"))
    assert chip.events("hold")[0]["scores"] == [39, 20]


def test_when_memory_stays_taken_it_starts_afresh_and_the_game_is_kept(tmp_path):
    keep_it = TAKE_ALL_MEMORY_AT_THE_FIRST_THROW.replace("hoard = [", "Os.kept = hoard = [")
    chip = meddled_with(tmp_path, keep_it, pig_at(30, 20, 9))
    wait_for(chip, "pig-turn")
    chip.press("roll")
    chip.wait_for("menu", most_seconds=12)
    assert chip.caption == "RESUME"


def test_the_longest_rules_are_carried_to_a_new_page_in_a_broken_up_heap(tmp_path):
    sides = range(12)
    rules = Rules(
        name="é" * 40,
        faces=[],
        goal=250,
        dice=2,
        weights=[9999 - side for side in sides],
        labels=[f"é{side:09}" for side in sides],
        pairs=[[0 if a == b else 20 + a + b for a in sides] for b in sides],
    )
    stage = Stage()
    for _ in range(2):
        stage.recorder.play(stage.begin(rules, level=HUMAN), (ABANDON_NUMBER,))
    while stage.journal.has_room():
        stage.journal.set(keys.SEATS, stage.journal.values[keys.SEATS] + 1)
    chip = meddled_with(tmp_path, LEAVE_NO_RUN_OVER.format(size=1024), stage.nvm)
    chip.open("PIG", "2P")
    wait_for(chip, *TO_MOVE)
    assert journal_in(Nvm(chip.machine.nvm)).label.serial > stage.journal.label.serial

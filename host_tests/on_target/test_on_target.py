"""What `flash` installs, on real CircuitPython on an emulated RP2040: pytest -m on_target

Each scenario is played on the chip and then, with the same rolls, in the simulator. Their settled
frames must be equal to the last byte.
"""

import random
from contextlib import closing

import pytest
import serial

from pocketpig.games.boolean import rules as boolean
from pocketpig.games.pig.rules import Rules
from pocketpig.records import keys
from pocketpig_tools.catalogue.kinds import commentary_of
from pocketpig_tools.log.collector import Collector
from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.log.ports import exchange
from pocketpig_tools.simulator.bench import Nvm
from pocketpig_tools.simulator.driver import Driver
from pocketpig_tools.simulator.endpoint import open_endpoint
from pocketpig_tools.simulator.staging import Stage, journal_in
from support.chip import BUILDS, ON_TARGET, boot, flashed
from support.player import TO_MOVE, pig_at

OTHER_MODES = {"TEST": "test-picture", "SETTINGS": "list", "RECORD": "list", "PLAIN DICE": "dice"}

pytestmark = ON_TARGET


@pytest.fixture
def on_both(switch_on, tmp_path):
    def run(build, nvm, scenario):
        chip = Driver(boot(flashed(tmp_path / "drive", build=build), nvm, build))
        chip_frames = [chip.machine.frame for _ in scenario(chip)]
        assert chip.events("error", "notice") == []

        player = switch_on(nvm=nvm, board=build.board_id)
        for roll in chip.events("roll"):
            player.load_dice(*roll.get("dice") or [pose + 1 for pose in roll["orientations"]])
        assert [player.simulator.frame for _ in scenario(player)] == chip_frames
        return chip

    return run


def pig_to_its_end(driver):
    driver.wait_for(*TO_MOVE)
    yield
    driver.press("hold")
    driver.wait_for("opponent")
    yield
    while True:
        driver.wait_for(*TO_MOVE, "over")
        yield
        if driver.scene == "over":
            return
        driver.shake()


def every_other_mode(driver):
    driver.wait_for("boolean-roll")
    yield
    driver.shake()
    driver.wait_for("boolean-turn")
    yield
    driver.long_press("nudge")
    driver.until(lambda: "best move" in driver.caption)
    yield
    driver.press("hold")
    driver.wait_for("boolean-roll")
    yield
    for label, scene in OTHER_MODES.items():
        driver.long_press("roll")
        driver.wait_for("menu")
        yield
        driver.step_to(label, "nudge")
        driver.press("hold")
        driver.wait_for(scene)
        yield
        if label == "SETTINGS":
            driver.press("hold", "hold")
    driver.shake()
    driver.press("nudge", "hold")
    driver.wait_for("dice-rolled")


def three_seats(driver):
    driver.open("PIG", "MORE", "PLAY")
    driver.wait_for("pig-start")
    yield
    driver.long_press("hold")
    driver.press("nudge")
    driver.wait_for("pig-start")
    yield
    driver.shake()
    driver.wait_for(*TO_MOVE)
    yield


def test_three_seats_and_taking_a_pass_back(on_both):
    chip = on_both(BUILDS[0], Nvm(), three_seats)
    assert chip.events("start")[0]["seats"] == ["human", "human", "best"]
    assert (len(chip.events("roll")), chip.events("hold")) == (1, [])


def test_every_other_mode(on_both):
    # With no nudges to meet, the opponent never has to draw lots.
    nvm = Stage().position(boolean.Rules((0, 2, 4, 7, 8), False), (0, 0, 0b100011, 0b110001, 0, 3))
    chip = on_both(BUILDS[0], nvm, every_other_mode)
    assert len(chip.events("turn")) == len(chip.events("hint")) == 1
    assert journal_in(Nvm(chip.machine.nvm)).values[keys.SETTINGS] == 3


@pytest.mark.parametrize("build", BUILDS, ids=str)
def test_a_game_of_pig_to_its_end(on_both, build):
    chip = on_both(build, pig_at(88, 80, 6), pig_to_its_end)
    [end] = chip.events("end")
    assert {roll["player"] for roll in chip.events("roll")} >= {1}
    assert journal_in(Nvm(chip.machine.nvm)).values[keys.tally(0, 1, end["winner"])] == 1


def test_log_collects_from_the_chip_through_pyserial(tmp_path, pocketpig):
    stage, dice = Stage(), random.Random(1)
    stage.whole_game(Rules("Côte 🐷", [0, 2, 3, 4], 20), dice)
    stage.whole_game(boolean.Rules((0, 2, 4, 7, 8), False), random.Random(27))  # A short one.
    rig = boot(flashed(tmp_path / "drive"), stage.nvm)
    with (
        closing(open_endpoint()) as endpoint,
        serial.serial_for_url(endpoint.name, timeout=0) as port,
        LogFile(tmp_path / "log") as log,
    ):
        collector, outgoing = Collector(log, commentary_of, lambda _: None), b""
        while journal_in(Nvm(rig.nvm)).values[keys.COLLECTED] < 2:
            assert rig.now < 20
            rig.run(0.02)
            rig.send(endpoint.exchange(rig.receive()))
            outgoing = collector.exchange(exchange(port, outgoing), rig.now)
    out = pocketpig("review", tmp_path / "log").out
    assert all(words in out for words in ("Games (2)", "Côte 🐷", "Boolean dice"))
    assert "Flagged" not in out

"""A turn of each of Pig's relatives on real CircuitPython: pytest -m on_target"""

import pytest

from benchmarks.worst_gadget import HOUSE_GAMES
from pocketpig_tools.firmware.bundle import ROOT
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.simulator.driver import Driver
from pocketpig_tools.simulator.staging import Stage
from support.chip import ON_TARGET, boot, flashed
from support.family import HOG, TUMBLING_PIGS, TUMBLING_PIGS_FILE, nudge_pig_at
from support.player import pig_at

pytestmark = ON_TARGET


def hog(chip):
    chip.wait_for("hog-choosing")
    chip.press("nudge", "roll")
    chip.wait_for("opponent")
    chip.until(lambda: len(chip.events("roll")) == 2)
    assert [len(roll["dice"]) for roll in chip.events("roll")] == [6, 1]


def nudge_pig(chip):
    chip.wait_for("nudge-pig-waiting")
    chip.press("nudge")
    chip.wait_for("pig-turn")
    chip.press("hold")
    chip.wait_for("opponent")
    chip.until(lambda: chip.events("roll"))
    assert chip.events("hold")[0]["banked"] == 30


def tumbling_pigs(chip):
    chip.wait_for("pig-start")
    chip.press("roll")
    chip.wait_for("pig-turn", "opponent")
    [roll] = chip.events("roll")
    assert roll["turn_total"] == TUMBLING_PIGS.outcome([face - 1 for face in roll["dice"]])


@pytest.mark.parametrize(
    ("turn", "nvm", "options"),
    [
        (hog, lambda: pig_at(0, 99, rules=HOG), ()),
        (nudge_pig, lambda: nudge_pig_at(0, 0, 25, face=1), ()),
        (tumbling_pigs, lambda: pig_at(0, 0, rules=TUMBLING_PIGS), ("--rules", TUMBLING_PIGS_FILE)),
    ],
    ids=["hog", "nudge-pig", "tumbling-pigs"],
)
def test_a_turn(tmp_path, turn, nvm, options):
    chip = Driver(boot(flashed(tmp_path / "drive", *options), nvm()))
    turn(chip)
    assert chip.events("error", "notice") == []


def test_the_table_with_the_longest_key_opens_within_the_call_stack(tmp_path):
    (path := tmp_path / "pairs.toml").write_text(HOUSE_GAMES[0].replace("250", "30"), "utf-8")
    nvm = pig_at(0, 0, rules=load_rules(str(path)))
    chip = Driver(boot(flashed(tmp_path / "drive", "--rules", path), nvm))
    chip.wait_for("pig-start")
    assert chip.events("error", "notice") == []


@pytest.mark.parametrize(("ending", "scores"), [("even-turns", (99, 0, 5)), ("exact", (90, 98, 2))])
def test_best_plays_an_ending(tmp_path, ending, scores):
    path = ROOT / "examples" / f"{ending}.toml"
    mine, theirs, in_hand = scores
    nvm = pig_at(mine, theirs, in_hand, rules=load_rules(str(path)))
    chip = Driver(boot(flashed(tmp_path / "drive", "--rules", path), nvm))
    chip.wait_for("pig-turn")
    chip.press("hold")
    chip.wait_for("opponent")
    chip.wait_for("pig-start", "over")
    assert {roll["player"] for roll in chip.events("roll")} == {1}
    assert (chip.scene == "over") == (
        ending == "even-turns" or chip.events("roll")[0]["dice"] == [2]
    )
    assert chip.events("error", "notice") == []


def test_best_plays_the_last_of_some_rounds_with_few_rolls(tmp_path):
    path = tmp_path / "rounds.toml"
    path.write_text("faces = [0, 2, 3, 4, 5, 6]\nrounds = 5\nmost_rolls = 3")
    nvm = Stage().position(load_rules(str(path)), (8, 1, 0, 30, 34, 5))
    chip = Driver(boot(flashed(tmp_path / "drive", "--rules", path), nvm))
    chip.wait_for("pig-turn")
    chip.press("hold")
    chip.wait_for("over")
    [roll], [end] = chip.events("roll"), chip.events("end")  # Any points win it.
    assert end["winner"] == (roll["result"] == "points")
    assert chip.events("error", "notice") == []

"""Every decision of a table, as the firmware reads it, against a plain solver."""

import io
import random
from itertools import product

import numpy as np
import pytest

from pocketpig.games.hog.table import HogTable
from pocketpig.games.nudge_pig.table import HOLDING, NudgeTable
from pocketpig.games.pig.table import PigTable
from pocketpig.modes.table_file import BadTable
from pocketpig_tools.catalogue.kinds import KINDS
from pocketpig_tools.firmware.bundle import GAMES
from pocketpig_tools.games.hog import packing
from pocketpig_tools.games.pig.rules_file import BUILT_IN, load_rules
from pocketpig_tools.games.pig.rules_keys import checked_rules
from support import plain_solvers
from support.family import HOG, TUMBLING_PIGS, rules_with

CLEAR = 2e-12
"""A gap between two moves that the plain solver can be trusted on."""
TIED = 2e-14


def answers(sheet, goal):
    """By [score reached, me, other]."""
    found = np.zeros((goal, goal, goal), bool)
    for me, other in product(range(goal), repeat=2):
        for switch in sheet.switches(me, other):
            found[me + switch :, me, other] ^= True
        last = goal - 1 - me
        assert sheet.says_yes(me, other, last) == found[-1, me, other]
    return found


def check_sheet(sheet, gain, least_in_hand):
    reached, me, _ = np.indices(gain.shape)
    said, live = answers(sheet, len(gain)), reached >= me + least_in_hand
    assert not (said & ~live).any()
    assert said[live & (gain > CLEAR)].all()
    assert not said[live & (gain < TIED)].any()
    return int((live & (gain >= TIED) & (gain <= CLEAR)).sum())


def check_table(rules, table):
    """Returns how many decisions were too close to check."""
    file, goal = io.BytesIO(table), rules.goal
    if rules.kind == "hog":
        throwing, reader = plain_solvers.solve_hog(rules.to_record()), HogTable(file, rules)
        read = np.array([[reader.dice(me, other) for other in range(goal)] for me in range(goal)])
        lost = throwing.max(axis=0) - throwing
        fewest, most = ((lost < margin).argmax(axis=0) + 1 for margin in (CLEAR, TIED))
        assert ((fewest <= read) & (read <= most)).all()
        return int((fewest != most).sum())
    opening, rolling, best = plain_solvers.solve_pig(rules.to_record())
    if rules.kind == "pig":
        sheets = {(0, 0, HOLDING): PigTable(file, rules)}
    else:
        sheets = NudgeTable(file, rules).sheets
        tips = {points for _, points in plain_solvers.tips(rules.to_record())}
        assert len(sheets) == (rules.nudges + 1) * (rules.nudges * (len(tips) + 1) + 1)
    too_close = 0
    for (mine, theirs, points), sheet in sheets.items():
        passed = 1 - opening[theirs, mine].T
        if points == HOLDING:
            too_close += check_sheet(sheet, passed[:, None] - rolling[mine, theirs], 1)
        else:
            nudged = best[mine - 1, theirs][np.minimum(np.arange(goal) + points, goal)]
            too_close += check_sheet(sheet, nudged - passed, 0)
    return too_close


def random_rules(seed):
    dice = random.Random(seed)
    keys = [{}, {"most_dice": dice.randint(2, 10)}, {"nudges": dice.randint(1, 3)}][seed % 3]
    sides = 6 if "nudges" in keys else dice.randint(2, 20 if keys else 5)

    def points():
        return dice.sample(
            [0, 1, *(dice.choice((0, *range(9), 40)) for _ in range(sides - 2))], sides
        )

    keys |= {"faces": points()} if keys else {"dice": 2, "pairs": [points() for _ in range(sides)]}
    weights = [dice.randint(1, 5) for _ in range(sides)]
    return checked_rules(keys | {"name": "Any", "goal": dice.randint(1, 24), "weights": weights})


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.slow
def test_every_decision_of_a_built_in_table(name):
    assert check_table(load_rules(name), (GAMES / f"{name}.table").read_bytes()) == 0


@pytest.mark.parametrize("seed", range(30))
def test_every_decision_under_random_rules(seed):
    rules = random_rules(seed)
    assert check_table(rules, KINDS[rules.kind].table_of(rules)) < rules.goal


def test_every_decision_of_tumbling_pigs():
    assert check_table(TUMBLING_PIGS, KINDS["pig"].table_of(TUMBLING_PIGS)) == 0


@pytest.mark.parametrize(("name", "most_bytes"), [("hog", 1024), ("nudge-pig", 20_000)])
def test_the_committed_files_are_small_and_what_the_solver_gives(name, most_bytes):
    files = KINDS[name].built_in_files()
    assert files.keys() == {f"{name}.table", f"{name}.json"}
    for file_name, content in files.items():
        assert (GAMES / file_name).read_bytes() == content
        assert len(content) <= most_bytes


def test_any_choice_of_dice_survives_packing():
    rules = rules_with(goal=250, most_dice=2)
    counts = np.full((250, 250), 10)
    counts[1, 245:] = 1
    counts[2, 240:] = 3
    quiet = HogTable(io.BytesIO(packing.pack(rules, counts.tolist())), rules)
    counts[3] = np.random.default_rng(1).integers(1, 11, 250)
    noisy = HogTable(io.BytesIO(packing.pack(rules, counts.tolist())), rules)
    for table, me in [(quiet, 0), (quiet, 1), (quiet, 2), (noisy, 3)]:
        assert [table.dice(me, other) for other in range(250)] == counts[me].tolist()


def test_a_table_knows_its_rules_even_when_they_are_too_long_for_its_header():
    def twelve_faces(corner):
        pairs = [[0] * 11 + [corner]] + [[1] * 12] * 11
        return checked_rules({"name": "Wide", "goal": 5, "dice": 2, "pairs": pairs})

    table = KINDS["pig"].table_of(twelve_faces(2))
    assert not PigTable(io.BytesIO(table), twelve_faces(2)).says_yes(0, 0, 0)
    with pytest.raises(BadTable, match="other rules"):
        PigTable(io.BytesIO(table), twelve_faces(3))
    with pytest.raises(BadTable, match="other rules"):
        HogTable(io.BytesIO((GAMES / "hog.table").read_bytes()), HOG.of(HOG, 9))

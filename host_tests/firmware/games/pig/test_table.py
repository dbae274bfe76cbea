import io

import numpy as np
import pytest

from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.table import PigTable
from pocketpig.modes.table_file import BadTable
from pocketpig_tools.catalogue.kinds import KINDS
from pocketpig_tools.firmware.bundle import GAMES
from pocketpig_tools.games.pig.packing import pack
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.games.race.solution import solve
from support.player import BUILT_IN, PIG, TWO_DICE
from support.solved import gains_by_holding

PIG_TABLE = (GAMES / "pig.table").read_bytes()


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_state_gets_the_optimal_decision(name):
    rules, stored = load_rules(name), (GAMES / f"{name}.table").read_bytes()
    table, solution = PigTable(io.BytesIO(stored), rules), solve(rules)
    better_to_hold = gains_by_holding(solution, solution.race.first_side) > 1e-12
    states = 0
    for me in range(rules.goal):
        for other in range(rules.goal):
            read = [table.says_yes(me, other, in_hand) for in_hand in range(rules.goal - me)]
            assert read == better_to_hold[me, other, : rules.goal - me].tolist(), (me, other)
            states += len(read)
    assert states == (550 if name == "piglet" else 505_000)
    assert len(stored) <= 4096


def test_the_committed_files_are_what_the_solver_gives():
    files = KINDS["pig"].built_in_files()
    assert len(files) == 8
    for name, content in files.items():
        assert (GAMES / name).read_bytes() == content, name


@pytest.mark.parametrize(("name", "hold_at"), [("pig", 21), ("two-dice", 21), ("big-pig", 27)])
def test_opening_holds(name, hold_at):
    table = PigTable(io.BytesIO((GAMES / f"{name}.table").read_bytes()), load_rules(name))
    assert table.switches(0, 0)[0] == hold_at


def test_the_policy_is_more_than_one_threshold():
    assert PigTable(io.BytesIO(PIG_TABLE), PIG).switches(41, 49)[:3] == [22, 27, 28]


def test_any_strategy_survives_packing():
    solution = solve(Rules("wide", [0, 150], 200))
    noise = np.random.default_rng(1).random((200, 200, 200)) < 0.5
    noise[:, 5:150] = noise[:, 4:5]
    holds = noise & (np.arange(200) > np.arange(200)[:, None, None])
    holds[3:] = False
    solution.sheet = lambda *_, rolls: holds
    table = PigTable(io.BytesIO(pack(solution)), solution.rules)
    for other in (0, 4, 80, 149, 150, 199):
        assert [table.says_yes(2, other, n) for n in range(198)] == holds[2, other, 2:].tolist()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a table"),
        (PIG_TABLE[:-1], "cut short"),
        (PIG_TABLE[:900] + bytes([PIG_TABLE[900] ^ 1]) + PIG_TABLE[901:], "corrupt"),
        (PIG_TABLE[:4] + b"\x02" + PIG_TABLE[5:], "version 2"),
    ],
    ids=["empty", "short", "flipped", "newer"],
)
def test_a_damaged_table_is_refused(content, cause):
    with pytest.raises(BadTable, match=cause):
        PigTable(io.BytesIO(content), PIG)


def test_a_table_says_which_rules_it_solves():
    with pytest.raises(BadTable, match="other rules"):
        PigTable(io.BytesIO(PIG_TABLE), TWO_DICE)

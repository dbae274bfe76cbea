import json

import pytest

from pocketpig.games.pig.rules import Rules
from pocketpig_tools.catalogue.house_games import house_files
from pocketpig_tools.firmware import bundle
from pocketpig_tools.simulator.bench import Nvm
from pocketpig_tools.simulator.staging import Stage
from support.player import TO_MOVE

HOUSE_NAMES = ("Côte", "Свинья 🐷", "Dice", "Mum's Game")
HOUSE = {bundle.slug(name): Rules(name, [0, 3], 9) for name in HOUSE_NAMES}
PIG_RECORD = "lib/pocketpig/games/pig.json"


@pytest.mark.parametrize(
    ("start", "name"),
    [
        ("PIG", "Pig"),
        ("Two-Dice Pig", "Two-Dice Pig"),
        ("two_dice", "Two-Dice Pig"),
        ("big pig", "Big Pig"),
        ("boolean", "Boolean dice"),
        ("cote", "Côte"),
        ("CÔTE", "Côte"),
        ("cote.toml", "Côte"),
        ("СВИНЬЯ 🐷", "Свинья 🐷"),
        ("mum's game", "Mum's Game"),
        ("dice", "Dice"),
    ],
)
def test_start_takes_a_game_however_it_is_spelled(switch_on, start, name):
    player = switch_on(start, prepare=lambda bench: bench.drive.update(house_files(HOUSE)))
    player.until(lambda: player.events("start"), 2)
    assert player.events("start")[0]["rules"]["name"] == name


@pytest.mark.parametrize("start", ["self-test", "Self Test"])
def test_the_self_test_starts_over_another_programs_nvm(switch_on, start):
    player = switch_on(start, nvm=Nvm(bytes(range(256)) * 16))
    player.wait_for("test-picture", most_seconds=2)
    assert player.bench.nvm.erases == 0


@pytest.mark.parametrize(
    "change",
    [
        {"goal": 10_000},
        {"goal": 50.5},
        {"faces": [0, *range(2, 40)]},
        {"faces": [0, 5000]},
        {"faces": [0, 0]},
        {"dice": 3},
        {"doubles": 0},
        {"double_bust": -1001},
        {"most_rolls": 11},
        {"rounds": 3, "finish": "exact"},
        {"head_start": 100},
        {"name": "x" * 41},
        {"name": 7},
    ],
    ids=str,
)
def test_rules_on_the_drive_that_are_beyond_the_limits_are_refused(switch_on, change):
    def edit(bench):
        record = json.loads(bench.drive[PIG_RECORD])
        record["rules"] |= change
        bench.drive[PIG_RECORD] = json.dumps(record).encode()

    player = switch_on(prepare=edit)
    player.open("PIG", "2P")
    player.wait_for("message", *TO_MOVE)
    assert (player.scene, player.events("start")) == ("message", [])


def test_stored_rules_that_are_beyond_the_limits_are_not_resumed(switch_on):
    player = switch_on(nvm=Stage().position(Rules("vast", [0, 2], 10_000), (0, 0, 0, 0)))
    player.wait_for("menu")
    assert "could not be read back" in player.notices

"""The firmware, linked, in the simulator."""

import re

import pytest

from pocketpig.games.registry import KINDS
from pocketpig.menu.entries import OTHER_MODES
from pocketpig_tools.dev.monkey import Monkey
from pocketpig_tools.firmware import bundle
from pocketpig_tools.flash import building, linking
from support.drives import SOURCE, linked_source
from support.player import TO_MOVE, pig_at
from support.screens import shows_hourglasses


@pytest.fixture
def linked():
    return dict(linked_source())


def all_that_it_does(drive, seed):
    """Random input in each entry of the menu in turn."""
    monkey, frames = Monkey(seed, drive), []
    simulator = monkey.machine
    simulator.on_frame = lambda: frames.append((simulator.now, simulator.wire))
    for path in [(kind.games[0].label, "BEST") for kind in KINDS] + [("PIG", "MORE")]:
        monkey.visit(*path)
    for mode in OTHER_MODES:
        monkey.visit(mode.label)
    monkey.play(100)
    assert monkey.faults() == []
    assert {start["kind"] for start in monkey.events("start")} == {kind.name for kind in KINDS}
    return frames, monkey.records, simulator.bench.nvm.content


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_linked_and_source_give_the_same_frames_lines_and_journal(linked, seed):
    assert len(linked) < len(SOURCE) * 2 / 3
    assert all_that_it_does(linked, seed) == all_that_it_does(SOURCE, seed)


def test_a_short_visit_to_each_kind_of_game_is_the_same_linked(linked):
    def visited(drive):
        monkey = Monkey(3, drive)
        for kind in KINDS:
            monkey.visit(kind.games[0].label, "BEST")
        assert monkey.events("roll")
        return monkey.records, monkey.machine.wire, monkey.machine.bench.nvm.content

    assert visited(linked) == visited(SOURCE)


def test_a_crash_is_told_by_the_sources_own_file_and_line(switch_on, linked):
    reports = []
    for drive in (SOURCE, linked):
        player = switch_on(nvm=pig_at(30, 20, 9), prepare=lambda b, d=drive: setattr(b, "drive", d))
        player.may_crash = True
        player.wait_for(*TO_MOVE)
        player.bench.urandom = None
        player.roll()
        reports.append(re.findall(r"File .*line \d+", player.events("error")[0]["text"])[-4:-1])
    assert re.search(r'platform/randomness.py", line \d+$', reports[0][-1])
    assert reports[1] == reports[0]


@pytest.mark.parametrize(("build", "sensor"), [("neokey", "mpu6050"), ("gamepad", "lis3dh")])
def test_linked_drivers_work_as_their_source_does(switch_on, linked, build, sensor):
    def played(drive):
        def install(bench):
            bench.drive = drive | {"settings.toml": bench.drive["settings.toml"]}

        player = switch_on("pig", settings={"BUILD": build, "SENSOR": sensor}, prepare=install)
        player.roll(4)
        player.shake()
        assert (player.moves(0), player.notices) == (["roll", "roll"], "")
        return player.records, player.simulator.wire

    assert played(linked) == played(SOURCE)


def test_the_first_picture_does_not_wait_for_the_rest_to_load(switch_on, linked):
    player, loaded = switch_on(prepare=lambda bench: setattr(bench, "drive", linked)), []
    player.simulator.on_frame = lambda: loaded.append({*player.simulator.interpreter.modules})
    player.wait_for("panels")
    assert "p_app_board" in loaded[-1] - loaded[0]


def test_any_linked_file_that_is_missing_or_damaged_gives_hourglasses(switch_on, linked):
    whole = building.with_pins(linked, bundle.board_facts(bundle.REFERENCE_BOARD))
    for number, path in enumerate(p for p in whole if p.startswith(linking.FOLDER)):
        drive = whole | {path: whole[path] + b"\n"}
        if number % 2:
            del drive[path]
        player = switch_on(prepare=lambda bench, drive=drive: setattr(bench, "drive", drive))
        player.run(1.1)
        assert player.records == []
        assert shows_hourglasses(player.simulator.frame)
        assert path.removeprefix(linking.FOLDER).encode() in player.bench.console.buffered
    player.simulator.host_writes(path, whole[path])
    player.wait_for("panels")


@pytest.mark.parametrize("setting", [None, "d11", "wrong"])
def test_code_py_alone_lights_the_leds(switch_on, linked, setting):
    lit = set()

    def only_code_py(bench):
        code = building.with_pins(linked, bundle.board_facts(bench.board_id))["code.py"]
        bench.drive = {"code.py": code, "settings.toml": bench.drive["settings.toml"]}

    player = switch_on(settings={"LED_PIN": setting} if setting else {}, prepare=only_code_py)
    player.bench.on_pixels = lambda pin, _: lit.add(pin)
    player.run(5)
    assert lit == {"D11" if setting == "d11" else "EXTERNAL_NEOPIXELS"}

import pytest

from pocketpig.games import registry
from pocketpig.input.gauge import Gauge
from pocketpig.records import keys
from pocketpig.rules import HUMAN
from pocketpig_tools.firmware.frames import DARK_FRAME
from pocketpig_tools.simulator.staging import Stage
from support.player import TO_MOVE, pig_at
from support.supply import MINUTE, Cell, skip

DIVIDER = {"BATTERY_PIN": "A0"}
PICOS = ["raspberry_pi_pico", "raspberry_pi_pico_w", "raspberry_pi_pico2"]
RED_BATTERY = ".RRRRRRRRRRRRR.."


@pytest.fixture
def on_a_cell(switch_on):
    def start(volts, start=None, settings=DIVIDER, **options):
        cell = Cell(volts)
        player = switch_on(start, settings=settings, prepare=cell.fit, **options)
        cell.feed(player)
        return player, cell

    return start


def shows_the_sign(player, seconds):
    return any(RED_BATTERY in screen for screen, _ in player.screens_during(seconds))


def test_the_level_is_the_last_of_the_settings_and_is_in_status(on_a_cell):
    player, _ = on_a_cell(3.95, "settings")
    player.open("BATTERY")
    status = player.ask("status")
    assert 3850 < status["millivolts"] < 3950
    assert (player.caption, status["low"]) == (f"{status['battery']}%", False)
    assert ".WGGGGGGGG...WW." in player.screen
    player.press("nudge")
    assert (player.scene, player.caption) == ("list", "BATTERY")


@pytest.mark.parametrize(
    "options",
    [{"settings": {}}, {"settings": {"BATTERY_PIN": "none"}, "board": PICOS[0]}],
    ids=["no pin", "turned off"],
)
def test_without_the_pin_nothing_is_shown_or_guessed(on_a_cell, options):
    player, _ = on_a_cell(3.3, "settings", **options)
    with pytest.raises(LookupError):
        player.step_to("BATTERY")
    assert "battery" not in player.ask("status")


def test_a_pin_with_nothing_on_it_is_no_flat_cell(switch_on):
    player = switch_on(settings=DIVIDER, prepare=lambda bench: setattr(bench, "usb_host", False))
    player.run(10)
    assert (player.scene, "battery" in player.ask("status")) == ("menu", False)


@pytest.mark.parametrize("board", PICOS)
def test_a_pico_reads_its_own_supply_but_not_on_usb(on_a_cell, board):
    player, _ = on_a_cell(3.95, settings={}, board=board)
    player.wait_for("menu")
    assert 3850 < player.ask("status")["millivolts"] < 3950
    player.bench.cell_volts = lambda: None
    player.run(1.1)
    assert "battery" not in player.ask("status")


def test_another_divider(switch_on):
    def fit(bench):
        bench.cell_volts, bench.divider_ratio = lambda: 4.0, 1.47

    player = switch_on(settings=DIVIDER | {"BATTERY_RATIO": 1.47}, prepare=fit)
    player.wait_for("menu")
    assert player.ask("status")["millivolts"] == pytest.approx(4000, abs=5)


def test_the_percentage_rises_with_the_voltage_from_0_to_100():
    gauge, shown = Gauge(None), []
    for gauge.millivolts in range(2800, 4400):
        shown.append(gauge.percent())
    assert shown == sorted(shown)
    assert set(shown) == set(range(0, 101, 5))


def test_a_low_cell_dims_once_whatever_the_load_until_it_is_charged(on_a_cell):
    player, cell = on_a_cell(3.9, "dice")
    player.journal.set(keys.SETTINGS, 5)
    player.wait_for("dice")
    player.run(1)
    dim = []
    for step in range(150):
        cell.volts = max(3.66, 3.9 - 0.003 * step) + 0.02 * (step % 2)
        player.press("roll")
        player.run(1)
        dim.append(max(player.simulator.wire) <= 12)
    assert dim == sorted(dim)
    assert (dim[0], dim[-1]) == (False, True)
    cell.volts = 4.0
    player.run(20)
    assert max(player.simulator.wire) > 12


def test_one_bad_reading_changes_nothing(on_a_cell):
    player, cell = on_a_cell(3.8)
    player.wait_for("menu")
    cell.volts = 3.2
    player.run(1)
    cell.volts = 3.8
    assert not player.ask("status")["low"]


def test_the_sign_waits_for_the_end_of_a_turn_and_does_not_nag(on_a_cell):
    player, cell = on_a_cell(3.9, nvm=pig_at(30, 20, 9, level=HUMAN))
    player.wait_for("pig-turn")
    cell.volts = 3.58
    assert not shows_the_sign(player, 30)
    player.press("hold")
    assert shows_the_sign(player, 5)
    player.roll(4)
    player.wait_for("pig-turn")
    player.press("hold")
    assert not shows_the_sign(player, 5)
    assert player.moves(1) == ["roll", "hold"]


@pytest.mark.parametrize("game", ["dice", *(kind.games[0].name for kind in registry.KINDS)])
def test_every_game_gives_the_sign(on_a_cell, game):
    player, _ = on_a_cell(3.58, game)
    seen = shows_the_sign(player, 4)
    player.press("roll")
    assert seen or shows_the_sign(player, 4)


@pytest.mark.parametrize("board", ["adafruit_feather_rp2040_prop_maker", "raspberry_pi_pico2"])
def test_before_the_cell_is_flat_it_says_so_and_sleeps_with_the_game_kept(on_a_cell, board):
    settings = {} if "pico" in board else DIVIDER
    player, cell = on_a_cell(3.9, None, settings, nvm=pig_at(30, 20, 9, level=HUMAN), board=board)
    player.wait_for("pig-turn")
    player.run(1)
    awake, cell.volts = player.simulator.frame, 3.3
    assert shows_the_sign(player, 20)
    assert player.bench.accelerometer.bandwidth_hertz < 10
    player.press("hold")
    assert shows_the_sign(player, 6)
    assert player.simulator.frame == DARK_FRAME
    cell.volts = 4.1
    player.press("hold")
    player.run(1)
    player.until(lambda: player.simulator.frame == awake, 3.6)  # It takes turns with prompts.
    assert player.moves(0) == []


def test_a_cell_that_goes_flat_in_a_doze_lights_nothing(on_a_cell):
    player, cell = on_a_cell(3.7)
    player.wait_for("menu")
    skip(player, 4 * MINUTE)
    cell.volts = 3.3
    assert len(player.screens_during(20)) == 1
    assert player.bench.alarms


def test_with_a_host_a_flat_cell_does_not_stop_play(on_a_cell):
    player, _ = on_a_cell(3.3, "pig")
    player.bench.usb_host = True
    player.run(10)
    player.roll(4)
    assert player.moves(0) == ["roll"]


@pytest.mark.parametrize("volts", [3.9, 3.58])
def test_whatever_the_cell_the_journal_is_rewritten_before_a_game_and_not_in_it(on_a_cell, volts):
    stage = Stage()
    stage.journal.set(keys.UNCOUNTED, 1)
    while stage.journal.has_room(60):
        stage.journal.set(keys.UNCOUNTED, stage.journal.values[keys.UNCOUNTED] + 1)
    player, _ = on_a_cell(volts, nvm=stage.nvm)
    player.open("PIG", "BEST")
    player.wait_for(*TO_MOVE)
    assert player.bench.nvm.erases == 1
    player.play_out()
    assert player.bench.nvm.erases == 1

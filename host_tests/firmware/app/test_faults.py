import pytest

from pocketpig.app.sleep import DEEP_SLEEP_AFTER_MS, SLEEP_AFTER_MS
from pocketpig.records import keys
from pocketpig.rules import HUMAN, MEDIUM
from pocketpig_tools.dev.monkey import Monkey
from pocketpig_tools.firmware.frames import DARK_FRAME
from pocketpig_tools.movement import motion
from pocketpig_tools.simulator.bench import Nvm
from support.player import TO_MOVE, pig_at

GAMES = "lib/pocketpig/games/"


def has_no_shake_mark(player):
    return player.screen.split()[5][7:9] == "RR"


def wrong_chip(bench):
    bench.accelerometer.identity = 0x44


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (lambda bench: setattr(bench.accelerometer, "present", False), "no accelerometer"),
        (lambda bench: setattr(bench, "i2c_pulled_up", False), "pull-up"),
        (lambda bench: setattr(bench, "i2c_jammed", True), "no accelerometer"),
        (wrong_chip, "0x18 is no accelerometer"),
    ],
    ids=["missing", "no pull-ups", "jammed", "wrong chip"],
)
def test_without_an_accelerometer_there_is_a_sign_and_roll_still_plays(switch_on, fault, said):
    player = switch_on("pig", prepare=fault)
    player.wait_for(*TO_MOVE)
    player.run(8)
    player.roll(4)
    assert has_no_shake_mark(player)
    assert said in player.notices
    assert player.moves(0) == ["roll"]


@pytest.mark.parametrize("clocks", [1, 9])
def test_a_bus_left_in_the_middle_of_a_byte_is_freed(switch_on, clocks):
    player = switch_on("pig", prepare=lambda bench: setattr(bench, "sda_held_for_clocks", clocks))
    player.wait_for(*TO_MOVE)
    player.load_dice(2, 2)
    player.shake()
    assert (player.moves(0), player.notices) == (["roll"], "")
    player.bench.sda_held_for_clocks = clocks
    player.run(4)
    player.shake()
    assert player.moves(0) == ["roll"] * 2


def test_the_sensors_filter_passes_a_fast_shake(switch_on):
    player = switch_on()
    player.wait_for("menu")
    first_order_gain = (1 + (7 / player.bench.accelerometer.bandwidth_hertz) ** 2) ** -0.5
    assert first_order_gain > 0.98


def test_an_accelerometer_at_the_other_address(switch_on):
    player = switch_on("pig", prepare=lambda bench: setattr(bench.accelerometer, "address", 0x19))
    player.wait_for(*TO_MOVE)
    player.shake()
    assert (player.moves(0), player.notices) == (["roll"], "")


@pytest.mark.parametrize("noticed", [True, False], ids=["unplugged", "reset by a dip"])
def test_an_accelerometer_lost_and_back_in_mid_game(switch_on, noticed):
    player = switch_on("pig")
    player.roll(2)
    chip = player.bench.accelerometer
    chip.present = not noticed
    chip.power_cycle()
    player.run(1)
    assert has_no_shake_mark(player)
    player.roll(2)
    chip.present = True
    player.run(3)
    player.load_dice(2)
    player.shake()
    assert not has_no_shake_mark(player)
    assert player.moves(0) == ["roll"] * 3


@pytest.mark.parametrize("game", ["pig", "boolean"])
@pytest.mark.parametrize("damage", [None, lambda t: t[:100], lambda t: t[:-1] + bytes([t[-1] ^ 1])])
def test_a_bad_table_is_said_and_two_people_play_on(switch_on, game, damage):
    def spoil(bench):
        for path in [p for p in bench.drive if p.startswith(GAMES + game) and p.endswith(".table")]:
            table = bench.drive.pop(path)
            if damage:
                bench.drive[path] = damage(table)

    player = switch_on(game, prepare=spoil)
    player.wait_for("message")
    assert "R" in player.screen
    player.wait_for("menu")
    assert ".table is" in player.notices
    assert player.events("start") == []
    player.open({"pig": "PIG", "boolean": "BOOLEAN DICE"}[game], "2P")
    player.roll()
    assert len(player.events("roll")) == 1


@pytest.mark.parametrize("record", [b"", b"[]", b'{"rules": {"goal": "x"}}'])
def test_a_damaged_rules_record_costs_only_that_game(switch_on, record):
    player = switch_on(
        "pig", prepare=lambda bench: bench.drive.update({f"{GAMES}pig.json": record})
    )
    player.open("TWO-DICE PIG", "BEST")
    player.wait_for(*TO_MOVE)
    assert "pig.json" in player.notices


def test_the_tick_counter_wraps_in_mid_shake(switch_on):
    player = switch_on("pig")
    player.roll(2)
    player.run(65.536 - 0.5 - player.simulator.now)
    player.load_dice(2)
    player.shake(1.0)
    first, second = player.events("roll")
    assert 60_000 < second["ms"] - first["ms"] < 66_000


def test_thirty_days_of_uptime(switch_on):
    player = switch_on("pig")
    player.roll(2)
    player.wait_for("asleep", most_seconds=200)
    for _ in range(30):
        player.bench.watchdog_due_ms += 86_400_000  # A day of passes, too many to run.
        player.bench.now_ms += 86_400_000
        player.run(0.3)
    player.press("hold", seconds=0.2)
    player.load_dice(2)
    player.shake()
    assert player.events("roll")[-1]["turn_total"] == 4
    assert len(player.events("hello")) == 1


@pytest.mark.parametrize("stuck", ["roll", "hold", "nudge"])
def test_a_button_stuck_from_power_on_does_nothing_and_lets_it_sleep(switch_on, stuck):
    player = switch_on(nvm=pig_at(0, 0))
    player.simulator.set_button(stuck, True)
    player.wait_for(*TO_MOVE)
    player.load_dice(4)
    player.shake()
    player.wait_for("asleep", most_seconds=200)
    assert (player.moves(0), player.events("hint")) == (["roll"], [])


def test_a_key_queue_that_overflows_leaves_no_key_down(switch_on):
    player = switch_on(nvm=pig_at(0, 0, 5))
    player.wait_for(*TO_MOVE)
    player.simulator.set_button("hold", True)
    for change in range(100):
        player.simulator.set_button("nudge", change % 2 == 0)
    player.simulator.set_button("hold", False)
    player.run(2)
    player.roll(4)
    assert player.moves(0) == ["roll"]


def test_ports_that_are_open_and_never_read_do_not_stall_play(switch_on):
    def deaf_host(bench):
        bench.console.connected, bench.console.host_reads = True, False
        bench.console.buffered += bytes(256)
        bench.data.host_reads = bench.accelerometer.present = False

    player = switch_on("piglet", prepare=deaf_host)
    for presses in range(900):
        player.press("roll")
        player.run(2 * (presses % 25 == 0))  # Or no rematch would begin.
    assert player.records == []
    assert player.journal.newest > 1


def test_a_host_that_writes_in_mid_game_costs_only_a_pause(switch_on):
    player = switch_on(nvm=pig_at(30, 20, 9))
    player.wait_for("pig-turn")
    screen = player.screen
    player.simulator.host_writes(".fseventsd/x", b"")
    player.run(7)
    assert screen in dict(player.screens_during(3))
    assert player.bench.reset_reason == "POWER_ON"
    assert len(player.events("hello")) == 2


@pytest.mark.parametrize("limit", [400, 200])
def test_no_frame_draws_more_than_the_limit_and_the_first_are_dim(switch_on, limit):
    player = switch_on(nvm=pig_at(98, 97), settings={} if limit == 400 else {"MAX_MA": limit})
    player.journal.set(keys.SETTINGS, 5)
    wires = []
    player.simulator.on_frame = lambda: wires.append(player.simulator.wire)
    player.roll(6)
    player.run(6)
    player.to_menu()
    leds = player.simulator.interpreter.modules["pocketpig.hardware.leds"]
    assert max(wires[0] + wires[1] + wires[2]) <= 12
    limit -= 20  # For the speaker.
    assert limit - 20 < max(128 + sum(wire) * leds.FULL_MILLIAMPS / 255 for wire in wires) <= limit


def break_pig(bench):
    bench.drive["lib/pocketpig/games/pig/play.py"] += b"\nraise KeyError('boom')\n"


def test_an_exception_is_shown_reported_and_survived(switch_on):
    player = switch_on(nvm=pig_at(30, 20, 9))
    player.may_crash, player.bench.console.connected = True, True
    player.wait_for("pig-turn")
    screen, fair = player.screen, player.bench.urandom
    player.bench.urandom = lambda _: 1 / 0
    player.roll()
    player.bench.urandom = fair
    assert set(player.screen) == set("R.\n")
    player.run(5)
    assert "ZeroDivisionError" in player.events("error")[0]["text"]
    assert b"ZeroDivisionError" in player.bench.console.take()
    assert player.screen == screen


def test_a_game_that_always_crashes_leads_to_the_menu(switch_on):
    player = switch_on(nvm=pig_at(0, 0), prepare=break_pig)
    player.may_crash = True
    player.wait_for("menu")
    player.run(30)
    assert len(player.events("error")) == 2


def test_crashing_at_every_start_stops_until_a_press(switch_on):
    player = switch_on(prepare=lambda bench: bench.drive.pop("lib/pocketpig/app/screen.py"))
    player.may_crash = True
    player.run(100)
    assert len(player.events("error")) == 4
    assert player.simulator.frame == DARK_FRAME
    player.press("roll")
    assert len(player.events("error")) == 5


def test_the_error_screen_sleeps_like_any_other_and_a_press_tries_again(switch_on):
    def unplug_and_break(bench):
        bench.usb_host = False
        del bench.drive["lib/pocketpig/app/screen.py"]

    player = switch_on(prepare=unplug_and_break)
    player.may_crash = True
    player.run(DEEP_SLEEP_AFTER_MS / 1000 + 20)
    assert player.bench.alarms
    player.press("roll")
    player.run(1)
    assert len(player.events("error")) == 5


def test_a_restart_unloads_all_that_the_app_had_loaded(switch_on):
    player = switch_on(nvm=pig_at(30, 20, 9))
    player.may_crash = True
    player.wait_for("pig-turn")
    player.bench.urandom = None
    player.roll()
    assert not [name for name in player.simulator.interpreter.modules if name.endswith(".rules")]


@pytest.mark.parametrize("module", ["app/error_screen", "games/pig/play"])
def test_memory_that_runs_out_twice_starts_circuitpython_afresh_at_the_menu(switch_on, module):
    def run_out(bench):
        for name in {"games/pig/play", module}:
            bench.drive[f"lib/pocketpig/{name}.py"] += b"\nraise MemoryError\n"

    player = switch_on(nvm=pig_at(30, 20, 9), prepare=run_out)
    player.may_crash = True
    player.wait_for("menu", most_seconds=10)
    assert (player.caption, player.bench.run_reason) == ("RESUME", "SUPERVISOR_RELOAD")


def test_a_pico_2_that_gains_alarms_still_only_slows_down(switch_on):
    def unplugged_on_11(bench):
        bench.usb_host, bench.version = False, (11, 0, 0)

    player = switch_on(board="raspberry_pi_pico2", prepare=unplugged_on_11)
    player.run(DEEP_SLEEP_AFTER_MS / 1000 + 20)
    assert (player.bench.alarms, player.bench.cpu_hertz) == (None, 48_000_000)


def test_the_watchdog_catches_a_hang(switch_on):
    player = switch_on(nvm=pig_at(30, 20, 9, level=MEDIUM))
    player.wait_for("pig-turn")
    player.bench.urandom = lambda _: player.bench.pass_time(10**9)
    player.roll()
    player.wait_for("menu", most_seconds=10)
    assert "restarted after a fault" in player.notices
    player.simulator.host_writes("notes.txt", b"")
    player.wait_for("pig-turn")


@pytest.mark.parametrize(("reason", "recovers"), [("HARD_FAULT", True), ("USER", False)])
def test_safe_mode(switch_on, reason, recovers):
    player = switch_on(prepare=lambda bench: setattr(bench, "safe_mode_reason", reason))
    player.run(2)
    assert (player.scene == "menu") == recovers


@pytest.mark.parametrize(("healthy_seconds", "recoveries"), [(2, 3), (62, 5)])
def test_safe_mode_is_not_left_for_ever(switch_on, healthy_seconds, recoveries):
    player = switch_on()
    for _ in range(5):
        player.bench.safe_mode_reason = "HARD_FAULT"
        player.power_cycle()
        player.run(healthy_seconds)
    assert len(player.events("hello")) == recoveries
    assert len({hello["journal"] for hello in player.events("hello")}) == 1


def test_a_bus_that_jams_as_a_shake_is_noticed_still_lands_the_dice(switch_on):
    player = switch_on(nvm=pig_at(0, 0))
    player.wait_for(*TO_MOVE)
    player.simulator.start_moving(motion.shake(3))
    player.wait_for("busy")
    player.bench.i2c_jammed = True
    player.run(2)
    assert player.moves(0) == ["roll"]


def test_it_does_not_fall_asleep_in_mid_shake(switch_on):
    player = switch_on(nvm=pig_at(0, 0))
    player.wait_for(*TO_MOVE)
    player.run(SLEEP_AFTER_MS / 1000 - 2 - player.simulator.now)
    player.shake(5)
    assert player.moves(0) == ["roll"]


def test_another_programs_nvm_is_left_until_a_game_begins(switch_on):
    player = switch_on(nvm=Nvm(bytes(range(256)) * 16))
    player.run(100)
    assert (player.scene, player.bench.nvm.erases) == ("menu", 0)
    player.open("PIG", "BEST")
    player.roll(4)
    assert player.journal.unfinished


@pytest.mark.parametrize("board", ["adafruit_feather_rp2040_prop_maker", "raspberry_pi_pico2"])
@pytest.mark.parametrize("seconds", [0.12, 1.5])
def test_it_dims_sleeps_and_wakes_with_the_game_as_it_was(switch_on, board, seconds):
    player = switch_on(nvm=pig_at(30, 20, 9, level=HUMAN), board=board)
    player.wait_for("pig-turn")
    awake = player.simulator.frame
    player.run(60)
    assert 0 < max(player.simulator.wire) < 12
    player.run(130)
    assert not any(player.simulator.wire)
    assert not any(player.bench.outputs.values())
    player.press("hold", seconds=seconds)
    if seconds < 1:
        player.press("hold")
    player.run(2)
    player.until(lambda: player.simulator.frame == awake, 3.6)  # It takes turns with prompts.
    assert player.moves(0) == []
    player.shake()
    assert player.moves(0) == ["roll"]


def test_random_input_causes_no_exception_illegal_event_or_dead_end():
    monkey = Monkey(seed=1)
    monkey.play(1500)
    assert monkey.faults() == []
    assert len(monkey.events("roll")) > 30

"""Buttons and sensors on the I2C bus: Adafruit's drivers, against models of the chips."""

import pytest

from pocketpig_tools.firmware.frames import DARK_FRAME
from support.player import TO_MOVE, pig_at
from support.supply import MINUTE, skip, unplug

NEOKEY = {"BUILD": "neokey"}


def loaded_drivers(player):
    return {
        name.split(".")[0] for name in player.simulator.interpreter.modules if "adafruit" in name
    }


def fitting(sensor, build):
    return lambda bench: bench.chips.fit(sensor, build)


@pytest.mark.parametrize("is_named", [True, False])
@pytest.mark.parametrize("sensor", ["lis3dh", "mpu6050"])
@pytest.mark.parametrize("build", ["wired", "neokey", "gamepad"])
def test_every_build_plays_the_same_with_only_its_own_drivers(switch_on, build, sensor, is_named):
    def play(prepare=None, **settings):
        player = switch_on(nvm=pig_at(30, 20), settings=settings, prepare=prepare)
        player.roll(4)
        player.load_dice(5)
        player.shake()
        player.run(1)
        screen = player.screen
        player.long_press("nudge")
        player.wait_for("pig-turn")
        player.press("hold")
        player.until(lambda: player.events("hold"))
        assert (player.events("hold")[0]["banked"], len(player.events("hint"))) == (9, 1)
        assert player.notices == ""
        return player, screen

    named = {"BUILD": build, "SENSOR": sensor} if is_named else {"SERPENTINE": build != "wired"}
    player, screen = play(fitting(sensor, build), **named)
    assert screen == play()[1]
    assert ("adafruit_seesaw" in loaded_drivers(player)) == (build != "wired")
    assert player.bench.i2c_hertz == (400_000 if build == "wired" else 100_000)
    assert len({"adafruit_lis3dh", "adafruit_mpu6050"} & loaded_drivers(player)) == 1


def test_the_mpu6050_reads_past_2_g_and_is_found_again_at_its_other_address(switch_on):
    player = switch_on("pig", settings={"SENSOR": "mpu6050"})
    player.wait_for(*TO_MOVE)
    chip = player.bench.chips.mpu6050
    chip.address = 0x69
    chip.power_cycle()
    player.run(3)
    player.shake()
    assert player.notices == "the accelerometer stopped answering | the accelerometer is back"
    assert (player.moves(0), chip.registers[0x1C] >> 3) == (["roll"], 2)


@pytest.mark.parametrize(("identity", "works"), [(0x70, 1), (0x72, 1), (0x98, 1), (0x12, 0)])
def test_other_chips_that_are_sold_as_an_mpu6050(switch_on, identity, works):
    def fit(bench):
        bench.chips.mpu6050.identity = identity

    player = switch_on(nvm=pig_at(0, 0), settings={"SENSOR": "mpu6050"}, prepare=fit)
    player.wait_for(*TO_MOVE)
    player.shake()
    assert player.moves(0) == ["roll"] * works
    assert player.bench.chips.mpu6050.registers[0x1D] == 3 * works


@pytest.mark.parametrize("build", ["neokey", "gamepad"])
@pytest.mark.parametrize("fault", ["roll", "hold", "reset"])
def test_a_wrong_reading_or_a_reset_makes_no_move_and_the_keys_still_work(switch_on, build, fault):
    player = switch_on(nvm=pig_at(0, 0, 5), settings={"BUILD": build})
    player.wait_for("pig-turn")
    keypad = player.bench.chips.keypad

    def misread_once(value):
        keypad.down.add(fault)
        type(keypad).write(keypad, value)
        keypad.down.clear()
        del keypad.write

    if fault == "reset":
        keypad.power_cycle()
    else:
        keypad.write = misread_once
    player.run(3)
    assert (player.moves(0), player.scene, "write" in vars(keypad)) == ([], "pig-turn", False)
    player.roll(3)
    assert player.moves(0) == ["roll"]


@pytest.mark.parametrize("from_the_start", [True, False])
def test_keys_that_are_missing_are_said_to_be_and_work_once_back(switch_on, from_the_start):
    player = switch_on(nvm=pig_at(0, 0, 5), settings=NEOKEY)
    keypad = player.bench.chips.keypad
    if not from_the_start:
        player.wait_for(*TO_MOVE)
        player.simulator.set_button("hold", True)
        player.run(0.1)
    keypad.present = False
    keypad.down.clear()
    keypad.power_cycle()
    assert any(screen.startswith("R.R.RRR") for screen, _ in player.screens_during(3))
    player.load_dice(3)
    player.shake()
    keypad.present = True
    player.run(3.5)
    player.roll(3)
    assert player.moves(0) == ["roll", "roll"]
    lost = "no keypad at 0x30" if from_the_start else "the keypad stopped answering"
    assert player.notices.startswith(lost)
    assert player.notices.endswith("the keypad is back")


def test_the_keys_never_miss_a_press_while_the_sensor_is_looked_for(switch_on):
    player = switch_on("dice", settings=NEOKEY)
    player.wait_for("dice")
    player.bench.accelerometer.present = False
    for faces in [(1, 2), (3, 4), (5, 6)] * 3:
        player.roll(*faces)
        assert player.caption.endswith(f"= {sum(faces)}")
    assert "keypad" not in player.notices


def test_a_stuck_bus_is_freed_for_both(switch_on):
    player = switch_on(nvm=pig_at(0, 0), settings=NEOKEY)
    player.wait_for(*TO_MOVE)
    player.bench.sda_held_for_clocks = 5
    player.run(7)
    player.roll(2)
    player.shake()
    assert player.moves(0) == ["roll"] * 2


def test_where_nothing_could_end_deep_sleep_it_idles_until_a_key(switch_on):
    player = switch_on(nvm=pig_at(0, 0), settings=NEOKEY, board="raspberry_pi_pico", prepare=unplug)
    player.wait_for(*TO_MOVE)
    skip(player, 18 * MINUTE)
    assert (player.simulator.frame, player.bench.cpu_hertz) == (DARK_FRAME, 48_000_000)
    player.press("roll", seconds=0.1)
    player.run(1)
    assert player.simulator.frame != DARK_FRAME
    assert player.moves(0) == []


def test_parts_that_are_plugged_in_later_are_found_and_wired_buttons_still_work(switch_on):
    player = switch_on(nvm=pig_at(0, 0))
    player.wait_for(*TO_MOVE)
    player.bench.chips.fit("lis3dh", "gamepad")
    player.run(2.1)
    player.roll(2)
    player.load_dice(2, 2, 2)
    player.shake()
    assert (player.bench.i2c_hertz, player.notices) == (100_000, "")
    player.bench.chips.fit("mpu6050", "wired")
    player.run(3)
    player.shake()
    player.roll()
    assert player.moves(0) == ["roll"] * 4


def test_settings_that_are_given_win(switch_on):
    settings = {"BUILD": "wired", "SENSOR": "lis3dh"}
    player = switch_on(nvm=pig_at(0, 0), settings=settings, prepare=fitting("mpu6050", "neokey"))
    player.roll(2)
    player.shake()
    assert (player.moves(0), player.notices) == ([], "no accelerometer at 0x18 or 0x19")


def test_a_neokey_is_left_alone_while_it_shows_its_colours(switch_on):
    player = switch_on(nvm=pig_at(30, 20), settings=NEOKEY)
    player.roll(4)
    keypad = player.bench.chips.keypad
    assert (any(keypad.shown), keypad.refusals, player.moves(0)) == (True, 0, ["roll"])


@pytest.mark.parametrize(("refusals", "is_lost"), [(3, False), (20, True)])
def test_a_keypad_that_refuses_a_few_times_is_not_given_up(switch_on, refusals, is_lost):
    player = switch_on(nvm=pig_at(30, 20), settings=NEOKEY)
    player.wait_for(*TO_MOVE)
    keypad, left = player.bench.chips.keypad, iter(range(refusals))
    answers = keypad.answers
    keypad.answers = lambda address: answers(address) and next(left, None) is None
    player.roll(4)
    player.run(1)
    assert (player.moves(0), "stopped" in player.notices) == ([] if is_lost else ["roll"], is_lost)


def test_a_neokeys_own_leds_are_lit_only_while_the_panels_are(switch_on):
    player = switch_on(settings=NEOKEY, prepare=unplug)
    player.wait_for("menu")
    keypad = player.bench.chips.keypad
    assert len({keypad.shown[at : at + 3] for at in (0, 3, 6)} - {bytes(3)}) == 3
    skip(player, 4 * MINUTE)
    assert keypad.shown == bytes(9)
    player.press("roll")
    assert any(keypad.shown)


def test_the_button_at_btn_wakes_it_at_one_press_and_then_rolls(switch_on):
    player = switch_on(nvm=pig_at(0, 0), settings=NEOKEY, prepare=unplug)
    player.wait_for(*TO_MOVE)
    skip(player, 18 * MINUTE)
    player.run(1)
    assert player.bench.alarms
    player.press("EXTERNAL_BUTTON")
    player.run(1.5)
    assert (player.simulator.frame != DARK_FRAME, player.moves(0)) == (True, [])
    player.press("EXTERNAL_BUTTON")
    player.run(0.5)
    assert player.moves(0) == ["roll"]


def test_a_terminal_that_settings_give_other_work_is_left_to_it(switch_on):
    settings = {"HOLD_PIN": "EXTERNAL_BUTTON", "PIEZO_PIN": "I2S_DATA"}
    player = switch_on(nvm=pig_at(0, 0, 5), settings=settings)
    player.wait_for(*TO_MOVE)
    player.press("EXTERNAL_BUTTON")
    player.wait_for("opponent")
    assert (player.moves(0), player.notices) == (["hold"], "")


@pytest.mark.parametrize(("most_ma", "notes"), [(400, [1319, 1760]), (180, [])])
def test_the_speaker_plays_in_tune_if_the_current_limit_allows(switch_on, most_ma, notes):
    player, waves = switch_on(nvm=pig_at(0, 0, 5), settings={"MAX_MA": most_ma}), []
    player.wait_for(*TO_MOVE)
    player.bench.on_wave = lambda *wave: waves.append(wave)
    player.press("hold")
    player.run(0.5)
    assert [rate / len(wave) for wave, rate in waves[:-1]] == pytest.approx(notes, rel=0.02)
    assert all(abs(level - 128) == 8 for wave, _ in waves for level in wave)
    assert waves[-1:] == [(b"", 0)] * bool(notes)

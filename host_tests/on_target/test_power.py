"""Deep sleep, the cell and a single panel, on real CircuitPython: pytest -m on_target"""

import pytest

from pocketpig.rules import HUMAN
from pocketpig_tools.firmware.bundle import REFERENCE_BOARD, board_facts
from pocketpig_tools.firmware.frames import DARK_FRAME, as_text
from pocketpig_tools.movement import motion
from pocketpig_tools.simulator.driver import Driver
from pocketpig_tools.simulator.stand_ins.pins import gpio_numbers
from support.chip import BUILDS, ON_TARGET, boot, edit, flashed
from support.player import pig_at

pytestmark = ON_TARGET


@pytest.fixture
def _sleepy(monkeypatch):
    """The same decisions, after seconds in place of minutes."""
    edit(monkeypatch, "app/sleep.py", b"180_000", b"2_000")
    edit(monkeypatch, "app/sleep.py", b"900_000", b"1_000")


def first_picture(rig):
    """After the dice and the pig that it shows while loading."""
    rig.run_until(lambda: len({as_text(frame) for _, frame in rig.frames}) > 2, 5)
    return as_text(rig.frame)


@pytest.mark.parametrize("build", BUILDS, ids=str)
@pytest.mark.usefixtures("_sleepy")
def test_it_goes_dormant_past_a_stuck_button_and_wakes_where_it_was(build, tmp_path):
    drive = flashed(tmp_path, build=build)
    nvm = pig_at(30, 20, 9, level=HUMAN)
    rig = boot(drive, nvm, build, usb_host=False)
    rig.set_button("nudge", True)
    game, loading = first_picture(rig), [as_text(frame) for _, frame in rig.frames[:2]]
    Driver(rig).long_press("roll")
    rig.run_until(lambda: rig.frame == DARK_FRAME, 10)
    assert rig.accelerometer.measuring
    rig.run_until(lambda: rig.dormancy.asleep, 10)
    rig.run(10)
    assert rig.dormancy.asleep
    assert rig.accelerometer.bandwidth_hertz < 10
    assert not rig.mcu.watchdog.timer.enable
    pins, numbers = board_facts(build.board_id), gpio_numbers(build.board_id)
    if pins["LED_POWER_PIN"] == "none":
        assert rig.mcu.gpio[numbers[pins["LED_PIN"]]].pulldown_enabled
    else:
        power = rig.mcu.gpio[numbers[pins["LED_POWER_PIN"]]]
        assert (power.output_enable, power.pullup_enabled) == (False, False)

    rig.set_button("hold", True)
    rig.run_until(lambda: as_text(rig.frame) not in (as_text(DARK_FRAME), *loading), 10)
    rig.set_button("hold", False)
    rig.run(0.7)
    assert as_text(rig.frame) not in (game, *loading)  # At the menu: Hold did not resume.
    Driver(rig).press("hold")
    rig.run_until(lambda: as_text(rig.frame) == game, 3)
    assert rig.nvm == nvm.content


@pytest.mark.parametrize("build", BUILDS, ids=str)
def test_the_cell_is_read_and_a_single_panel_is_driven(build, switch_on, tmp_path):
    settings, ratio = {"PANEL": "16x10", "MIRROR": "true", "START": "self-test"}, 3
    if board_facts(build.board_id)["BATTERY_PIN"] == "none":
        ratio = 2.5
        settings |= {"BATTERY_PIN": "A0", "BATTERY_RATIO": ratio}
    rig = boot(flashed(tmp_path, build=build, **settings), build=build)
    rig.mcu.adc.channel_values[:4] = [round(4095 * 3.9 / ratio / 3.3)] * 4
    chip, player = Driver(rig), switch_on(settings=settings, board=build.board_id)
    for driver in (chip, player):
        driver.wait_for("test-picture")
        driver.run(0.5)
    assert rig.wire == player.simulator.wire
    assert len(rig.wire) == 3 * 160
    assert chip.ask("status")["millivolts"] == pytest.approx(3900, abs=5)
    assert chip.events("error", "notice") == []


@pytest.mark.skipif(BUILDS and BUILDS[0].board_id != REFERENCE_BOARD, reason="needs a Prop-Maker")
@pytest.mark.usefixtures("_sleepy")
def test_with_a_neokey_a_knock_lights_nothing_and_a_shake_or_btn_wakes_it(tmp_path):
    drive = flashed(tmp_path, BUILD="neokey")
    nvm = pig_at(30, 20, 9, level=HUMAN)
    rig = boot(drive, nvm, usb_host=False)
    rig.chips.fit(build="neokey")
    game = first_picture(rig)
    rig.run_until(lambda: rig.dormancy.asleep, 10)
    assert not rig.accelerometer.pulls_its_address_pin_up
    shown = len(rig.frames)
    rig.start_moving(motion.shake(0.15, peak_g=4))
    rig.run_until(lambda: not rig.dormancy.asleep, 1)
    rig.run_until(lambda: rig.dormancy.asleep, 10)
    assert len(rig.frames) == shown

    rig.start_moving(motion.shake(9))
    rig.run_until(lambda: not rig.dormancy.asleep, 1)
    rig.start_moving(motion.shake(2.5))  # The rig has hurried through CircuitPython's own start.
    rig.run_until(lambda: as_text(rig.frame) == game, 6)
    rig.run_until(lambda: rig.dormancy.asleep, 10)
    assert not any(rig.chips.keypad.shown)
    Driver(rig).press("EXTERNAL_BUTTON")
    rig.run_until(lambda: as_text(rig.frame) == game, 2)
    assert rig.nvm == nvm.content

"""Adafruit's drivers against the models of their chips, on real CircuitPython."""

import pytest

from pocketpig_tools.simulator.driver import Driver
from support.chip import ON_TARGET, boot, flashed
from support.player import TO_MOVE, pig_at

pytestmark = ON_TARGET


WITH_NO_BUTTON_PINS = {"BUILD": "gamepad", "PIEZO_PIN": "EXTERNAL_BUTTON"}


@pytest.mark.parametrize(
    ("build", "sensor", "settings"),
    [("neokey", "mpu6050", {}), ("gamepad", "lis3dh", WITH_NO_BUTTON_PINS)],
)
def test_keys_and_a_shake_play_and_the_keys_come_back(tmp_path, build, sensor, settings):
    rig = boot(flashed(tmp_path, **settings), pig_at(0, 0, 5))
    rig.chips.fit(sensor, build)
    rig.chips.mpu6050.identity = 0x70
    rig.chips.mpu6050.power_cycle()
    chip = Driver(rig)
    chip.wait_for(*TO_MOVE)
    rig.chips.keypad.present = False
    rig.chips.keypad.power_cycle()
    chip.until(lambda: chip.events("notice"))
    rig.chips.keypad.present = True
    chip.until(lambda: len(chip.events("notice")) == 2)
    rig.chips.keypad.power_cycle()  # Too briefly to be missed.
    chip.run(0.1)
    before = rig.frame
    chip.press("nudge")
    assert rig.frame != before
    chip.shake()
    chip.until(lambda: chip.events("roll"), 2)
    said = [record["text"] for record in chip.events("notice", "error")]
    assert said == ["the keypad stopped answering", "the keypad is back"]

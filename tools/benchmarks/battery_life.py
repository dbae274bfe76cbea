"""Estimates how long each build runs on its own supply, as the table in docs/figures.md.

The LEDs' current comes from the frames of simulated games. A dark one takes "just under" 1 mA, by
pjrc.com/how-much-current-do-ws2812-neopixel-leds-really-use, and a full colour 20 mA, by Adafruit's
rule of thumb at learn.adafruit.com/sipping-power-with-neopixels/insights.

By the Prop-Maker's schematic, in deep sleep CircuitPython lets go of the pins, and the 100 kΩ R17
holds off the supply of the LEDs, their level shifter and the amplifier. The status LED stays on
3.3 V. The pull-ups on I2C, EN and the buttons carry nothing, but for under 0.1 mA in a stuck one's.
"""

import random
import runpy
from functools import cache
from statistics import fmean
from typing import NamedTuple

from benchmarks.family_play import roll_or_hold_at_20
from benchmarks.figures import Figures
from pocketpig.games.pig.play import START_SCENE, TURN_SCENE
from pocketpig.hardware.wiring import DARK_MILLIAMPS, FULL_MILLIAMPS
from pocketpig.modes import scenes
from pocketpig_tools.firmware.bundle import REFERENCE_BOARD, ROOT, board_facts
from pocketpig_tools.simulator.driver import Driver
from pocketpig_tools.simulator.simulator import Simulator, new_bench

# Assumed, with the accelerometer. A bare Pico takes about 26, by forums.pimoroni.com/t/25317.
# The Pico 2's saving at 48 MHz is not counted.
RUNNING_MA = 30
# Measured on a Pico, in the message of MicroPython's commit b004e7e397. A Pico W took about 1 mA,
# in CircuitPython's pull request 7050.
DORMANT_MA = 0.9
DORMANT_AT_MOST_MA = 2  # learn.adafruit.com/deep-sleep-with-circuitpython/rp2040-sleep
SENSOR_OFF_MA = 0.002
SENSOR_WATCHING_MA = 0.011
# A keypad's currents are assumed.
NEOKEY_MA = 3 + 4 * DARK_MILLIAMPS + 0.2  # Its processor, its four LEDs and its power light.
GAMEPAD_MA = 3 + 0.7 + 0.2  # Its processor, its stick and its power light.
FALSE_WAKE_SECONDS = 5
WALKS, WALK_SECONDS = 12, 300  # An hour a day, generated.
DIVIDER_MA = 4200 / 200_000
WANTED_DAYS = 30
GAMES = 30
# In mAh. 80% is assumed to be usable, after a bank's 3.7 V is raised to 5 V.
CELL = 0.8 * 2000
POWER_BANK = 0.8 * 5000 * 3.7 / 5


class Build(NamedTuple):
    name: str
    board_id: str
    usable_mah: float
    panel: str = "8x8"
    always_ma: float = 0  # What no pin switches off: a status LED, a divider, a keypad.
    keys: str = "wired"


PROP_MAKER = Build(
    "Prop-Maker, soldered", REFERENCE_BOARD, CELL, always_ma=DARK_MILLIAMPS + DIVIDER_MA
)
BUILDS = (
    PROP_MAKER._replace(
        name="Prop-Maker with a NeoKey", always_ma=DARK_MILLIAMPS + NEOKEY_MA, keys="neokey"
    ),
    PROP_MAKER._replace(
        name="Prop-Maker with a Gamepad QT", always_ma=DARK_MILLIAMPS + GAMEPAD_MA, keys="gamepad"
    ),
    PROP_MAKER,
    PROP_MAKER._replace(name="Feather RP2040", board_id="adafruit_feather_rp2040"),
    Build("Pico, Pico W", "raspberry_pi_pico", POWER_BANK),
    Build("Pico 2, Pico 2 W", "raspberry_pi_pico2", POWER_BANK),
    Build("pocket Pico", "raspberry_pi_pico", POWER_BANK, "16x10"),
    Build(
        "QT Py, XIAO, RP2040-Zero", "waveshare_rp2040_zero", POWER_BANK, always_ma=DARK_MILLIAMPS
    ),
)


class Currents(NamedTuple):
    playing: float
    dozing: float
    asleep: float


@cache
def wakes_in_an_hours_walking() -> int:
    """Of a sleeping gadget, over the tests' generated walks. None may light the LEDs."""
    movements = runpy.run_path(str(ROOT / "host_tests/support/movements.py"))
    wakes = 0
    for seed in range(WALKS):
        bench, dice = new_bench(seed), random.Random(seed)
        bench.usb_host = False
        with Simulator(bench) as simulator:
            while not bench.alarms:
                simulator.run(60)
            simulator.start_moving(
                movements["carried"](dice, movements["walking"](dice), [(0, WALK_SECONDS)])
            )
            starts = {bench.powered_at_ms}
            for _ in range(WALK_SECONDS):
                simulator.run(1)
                starts.add(bench.powered_at_ms)
                if any(bench.outputs.values()):
                    raise RuntimeError("a walk lit the LEDs")
        wakes += len(starts) - 1
    return wakes


@cache
def frames_of_pig(build: Build) -> list[bytes]:
    """What the LEDs are sent, sampled through whole games by someone who holds at 20."""
    bench = new_bench(
        1, {"START": "pig", "PANEL": build.panel, "BUILD": build.keys}, build.board_id
    )
    with Simulator(bench) as simulator:
        driver, frames = Driver(simulator), []
        while len(driver.events("end")) < GAMES:
            if driver.scene in (START_SCENE, TURN_SCENE, scenes.OVER):
                roll_or_hold_at_20(driver)
            driver.run(0.5)
            frames.append(simulator.wire)
    return frames


def milliamps(frame: bytes) -> float:
    return len(frame) // 3 * DARK_MILLIAMPS + sum(frame) * FULL_MILLIAMPS / 255


def currents(build: Build) -> Currents:
    facts, frames = board_facts(build.board_id), frames_of_pig(build)
    dark = milliamps(bytes(len(frames[0])))
    unswitched = build.always_ma + (dark if facts["LED_POWER_PIN"] == "none" else 0)
    resting = DORMANT_MA + SENSOR_OFF_MA if facts["CHIP"] == "rp2040" else RUNNING_MA
    if facts["WAKE_PIN"] != "none":
        awake_share = wakes_in_an_hours_walking() * FALSE_WAKE_SECONDS / (24 * 3600)
        resting = DORMANT_MA + SENSOR_WATCHING_MA + awake_share * RUNNING_MA
    playing = RUNNING_MA + build.always_ma + fmean(map(milliamps, frames))
    return Currents(playing, RUNNING_MA + unswitched, resting + unswitched)


def row(build: Build, drawn: Currents) -> str:
    cells = (f"{_rounded(ma)} mA, {_lasts(build.usable_mah / ma)}" for ma in drawn)
    return f"| {build.name} | {' | '.join(cells)} |"


def _rounded(ma: float) -> str:
    return f"{ma:.1f}" if ma < 10 else f"{round(ma, -1):.0f}"


def _lasts(hours: float) -> str:
    return f"{hours:.0f} hours" if hours < 48 else f"{int(hours / 24)} days"


if __name__ == "__main__":
    found = {build: currents(build) for build in BUILDS}
    print("| build | playing | dozing | asleep |\n|---|---|---|---|")
    print(*(row(build, drawn) for build, drawn in found.items()), sep="\n", end="\n\n")
    figures, asleep = Figures(), found[PROP_MAKER].asleep
    panels = [milliamps(frame) for frame in frames_of_pig(PROP_MAKER)]
    figures.add("the panels in Pig, mean", fmean(panels), "mA")
    figures.add("the panels in Pig, highest", max(panels), "mA", 400)
    figures.add("wakes in an hour's walking", wakes_in_an_hours_walking(), "")
    most_ma = CELL / 24 / WANTED_DAYS
    figures.add(
        f"the Prop-Maker asleep, to last {WANTED_DAYS} days", asleep, "mA", round(most_ma, 2)
    )
    at_worst = CELL / 24 / (asleep - DORMANT_MA + DORMANT_AT_MOST_MA)
    figures.add(
        f"its life asleep if the dormant board takes {DORMANT_AT_MOST_MA} mA", at_worst, "days"
    )
    figures.finish()

"""What `flash --pack` writes, on real CircuitPython."""

import zipfile

import pytest

from pocketpig_tools.firmware.bundle import ROOT
from pocketpig_tools.simulator.driver import Driver
from support.chip import BUILDS, ON_TARGET, boot
from support.drives import put
from support.panels import Panels, answer
from support.player import TO_MOVE, pig_at
from support.screens import shows_hourglasses

pytestmark = ON_TARGET


@pytest.fixture
def pack(pocketpig, tmp_path):
    def run(name, *options):
        words = ["--board", BUILDS[0].board_id, "--pack", tmp_path / name, *options]
        assert pocketpig("flash", *words).status == 0
        return tmp_path / name

    return run


def plays_on(rig):
    chip = Driver(rig)
    chip.wait_for(*TO_MOVE, most_seconds=5)
    chip.press("hold")
    chip.until(lambda: chip.events("hold"))
    return chip.events("hold")[0]["scores"] == [14, 9] and not chip.events("error", "notice")


def test_dragged_among_other_files_it_says_that_it_is_unfinished_and_then_plays(pack, tmp_path):
    drive, archive = tmp_path / "drive", zipfile.ZipFile(pack("pig.zip"))
    others = ("code.txt", "json.py", "pocketpig/__init__.py", "lib/pocketpig/app/main.py")
    put(drive, dict.fromkeys(others, b"raise SystemExit"))
    last = max(name for name in archive.namelist() if name.endswith(".mpy"))
    archive.extractall(drive, [name for name in archive.namelist() if name != last])
    rig = boot(drive)
    rig.run_until(lambda: shows_hourglasses(rig.frame), 5)
    archive.extract(last, drive)
    assert plays_on(boot(drive, pig_at(8, 9, 6)))


def test_the_building_guide_from_the_drag_to_the_first_roll(pack, tmp_path):
    examples = [f"--rules={path}" for path in ROOT.glob("examples/*.toml")]
    zipfile.ZipFile(pack("pig.zip", *examples)).extractall(tmp_path / "drive")
    rig = boot(tmp_path / "drive")
    rig.chips.fit(build="neokey")
    chip, fitted = Driver(rig), Panels(rotation=180, order="RGB")
    assert answer(chip, fitted) <= 20
    chip.shake()
    chip.wait_for(*TO_MOVE)
    chip.shake()
    chip.until(lambda: chip.events("roll"), 2)
    assert chip.events("error", "notice") == []
    assert any(pin.output_enable for pin in rig.mcu.gpio[16:19])  # The speaker's.

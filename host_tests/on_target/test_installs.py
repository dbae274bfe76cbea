"""Installs and their settings, on real CircuitPython on an emulated RP2040."""

import json

import pytest

from pocketpig_tools.firmware import bundle
from pocketpig_tools.firmware.settings_toml import FIRST_WITH_BARE_WORDS
from pocketpig_tools.flash import linking
from pocketpig_tools.flash.drives import version_numbers
from pocketpig_tools.simulator.driver import Driver
from support.chip import BUILDS, ON_TARGET, boot, flashed
from support.drives import files_in, put
from support.player import TO_MOVE, pig_at
from support.screens import shows_hourglasses
from support.settings_files import CASES

READ_EACH_FILE = """
import json, os, usb_cdc
results = []
for content in {contents!r}:
    with open("/settings.toml", "wb") as file:
        file.write(content)
    try:
        results.append(os.getenv("KEY"))
    except ValueError:
        results.append("raised")
usb_cdc.data.write(json.dumps(results).encode() + b"\\n")
"""
OWN_PROGRAM = """
import neopixel, time, usb_cdc
from pocketpig.games.pig.game import Game
from pocketpig.games.pig.rules import Rules
time.sleep(0.3)
usb_cdc.data.write(b"%r\\n" % Game(Rules("Mine", [0, 2], 10), first=0).apply((1,))[0]["turn_total"])
time.sleep(1)
"""

pytestmark = ON_TARGET


def in_a_game(drive, **options):
    return Driver(boot(drive, pig_at(8, 9, 6), **options))


def test_with_modules_the_gadget_plays_and_a_program_of_the_owners_runs(tmp_path):
    drive = flashed(tmp_path, "--modules")
    chip = in_a_game(drive)
    chip.wait_for(*TO_MOVE)
    assert chip.events("error", "notice") == []
    (drive / "code.py").write_text(OWN_PROGRAM)
    rig = boot(drive)
    rig.run_until(rig.has_said_a_line, 5)
    assert rig.serial == b"2\n"


@pytest.mark.parametrize("fault", ["a flipped bit", "another version"])
def test_bytecode_that_cannot_run_keeps_hourglasses_blinking(tmp_path, fault):
    files = files_in(flashed(tmp_path))
    for path in (path for path in files if path.endswith(".mpy")):
        if fault == "another version":
            files[path] = b"C\x05" + files[path][2:]
        elif path.endswith("app_board.mpy"):
            files[path] = files[path][:9999] + bytes([files[path][9999] ^ 1]) + files[path][10000:]
    put(tmp_path, linking.with_sums(files) if fault == "another version" else files)
    rig = boot(tmp_path)
    rig.run_until(lambda: sum(shows_hourglasses(frame) for _, frame in rig.frames) == 3, 6)


def test_a_traceback_from_bytecode_has_the_true_file_and_line(tmp_path, monkeypatch):
    path = "lib/pocketpig/games/pig/play.py"
    files = bundle.files_for(BUILDS[0].board_id)
    assert b"if TYPE_CHECKING:" in files[path]
    files[path] += b"def planted():\n    raise ValueError()\nplanted()\n"
    monkeypatch.setattr(bundle, "files_for", lambda _: dict(files))
    chip = in_a_game(flashed(tmp_path))
    assert not (tmp_path / path).exists()
    chip.until(lambda: chip.events("error"))
    last_line = len(files[path].splitlines()) - 1
    assert f'File "{path}", line {last_line}\n' in chip.events("error")[0]["text"]


def test_the_chip_reads_awkward_settings_as_the_pc_expects(tmp_path):
    build = BUILDS[0]
    boot_py = b"import storage, usb_cdc\nstorage.remount('/')\nusb_cdc.enable(data=True)\n"
    code = READ_EACH_FILE.format(contents=[content for content, _, _ in CASES])
    put(tmp_path, {"boot.py": boot_py, "code.py": code.encode()})
    rig = boot(tmp_path)
    rig.run_until(rig.has_said_a_line, 10)
    is_new = version_numbers(build.version) >= FIRST_WITH_BARE_WORDS
    expected = [new if is_new else old for _, old, new in CASES]
    assert json.loads(rig.serial) == ["raised" if e is ValueError else e for e in expected]


def test_overrides_stand_in_for_missing_pins_and_a_hidden_key_is_reported(tmp_path):
    drive = flashed(tmp_path)
    led_pin = bundle.board_facts(BUILDS[0].board_id)["LED_PIN"]
    board_file = drive / f"boards/{BUILDS[0].board_id}.py"
    board_file.write_text(board_file.read_text().replace(led_pin, "ELSEWHERE"))
    settings = f'POCKETPIG_MIRROR = "true"\nPOCKETPIG_LED_PIN = "{led_pin}"\n'
    put(drive, {"settings.toml": settings.encode("utf-8-sig")})
    chip = in_a_game(drive)
    chip.until(lambda: chip.events("error", "notice"))
    [notice] = chip.events("error", "notice")
    assert "byte-order mark" in notice["text"]
    assert chip.machine.frames

import sys

import pytest

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.bytecode import compiled, with_constants, without_typing
from support.drives import SOURCE, files_in, installed, put

mpy_cross = pytest.importorskip("mpy_cross", reason="mpy-cross has no wheel for this computer")

TYPED = b"""from __future__ import annotations
try:
    from typing import Optional
except ImportError:
    pass
TYPE_CHECKING = False
if TYPE_CHECKING:
    from nowhere import (
        Unwanted,
    )
else:
    Fallback = object
raise ValueError(Fallback)
"""


PICO_2 = "raspberry_pi_pico2"


def test_modules_go_beside_the_linked_firmware_until_they_are_unwanted(flash, make_drive):
    drive, own = make_drive(), {"lib/adafruit_seesaw/seesaw.py": b"", "lib/neopixel.mpy": b"mine"}
    put(drive, own)
    assert flash("--drive", drive, "--modules").status == 0
    files = files_in(drive)
    assert (installed() | own).items() <= files.items()
    assert {p[:-2] + "mpy" for p in SOURCE if p.startswith("lib/pocketpig/r")} <= files.keys()
    assert files["lib/adafruit_lis3dh.mpy"][:2] == b"C\x06"
    assert "lib/adafruit_seesaw/samd09.mpy" not in files
    assert "nothing was written" in flash("--drive", drive).out
    flash("--drive", drive, "--no-modules")
    assert not (drive / "lib/pocketpig/rules").exists()
    assert (drive / "lib/adafruit_lis3dh.mpy").exists()  # A program may have come to need it.


def test_source_plays_with_its_own_drivers_and_edits_are_saved_when_it_goes(
    flash, make_drive, switch_on, tmp_path
):
    drive = make_drive(board=PICO_2, version="11.0.0")
    (drive / "code.py").unlink()
    put(drive, {"lib/neopixel.py": b"raise ValueError"})
    assert flash("--drive", drive, "--source").status == 0
    files = files_in(drive)
    player = switch_on(board=PICO_2, prepare=lambda bench: setattr(bench, "drive", files))
    player.wait_for("panels")
    boot_out = files["boot_out.txt"].replace(b"11.0.0", b"10.3.1")
    put(drive, {"lib/pocketpig/games/pig/rules.py": b"my change", "boot_out.txt": boot_out})
    flash("--drive", drive)
    assert list(files_in(tmp_path / "backups").values()) == [b"my change"]
    assert not list(drive.glob("lib/pocketpig/**/*.py"))


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("no wheel", "mpy-cross is not installed"),
        ("no program", "mpy-cross does not start"),
        ("another program", "mpy-cross fails"),
    ],
)
@pytest.mark.slow
def test_without_a_compiler_it_is_refused(flash, make_drive, monkeypatch, tmp_path, fault, said):
    drive = make_drive()
    before = files_in(drive)
    monkeypatch.setenv("POCKETPIG_CACHE", str(tmp_path))
    monkeypatch.setattr(mpy_cross, "fix_perms", lambda: None)
    if fault == "no wheel":
        monkeypatch.setitem(sys.modules, "mpy_cross", None)
    elif fault == "no program":
        monkeypatch.setattr(mpy_cross, "mpy_cross", tmp_path / "gone")
    elif fault == "another program":
        monkeypatch.setattr(mpy_cross, "mpy_cross", sys.executable)
    refusal = flash("--drive", drive).refusal
    assert said in refusal
    assert ".zip bundle" in refusal
    assert files_in(drive) == before


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_typing_is_left_out_and_lines_keep_their_numbers(line_end):
    source = TYPED.replace(b"\n", line_end)
    with pytest.raises(ValueError, match="object") as raised:
        exec(without_typing(source), {})
    assert raised.tb.tb_next.tb_lineno == 13
    bytecode = compiled({"lib/typed.py": source})["lib/typed.mpy"]
    assert b"Fallback" in bytecode
    for word in (b"Unwanted", b"nowhere", b"TYPE_CHECKING", b"__future__", b"typing"):
        assert word not in bytecode


def test_the_flag_stays_where_something_else_reads_it():
    names = {}
    exec(without_typing(b"TYPE_CHECKING = False\nrunning = not TYPE_CHECKING\n"), names)
    assert names["running"]


@pytest.mark.parametrize("line", [b"def (", b"match 1:\n    case 1: pass"])
def test_a_module_that_does_not_compile_is_named_with_its_line(line):
    with pytest.raises(Refusal, match=r"lib/mine\.py.* line 2"):
        compiled({"lib/mine.py": b"first = 1\n" + line})


def test_only_private_whole_numbers_that_never_change_become_constants():
    kept = b"PUBLIC = 1\n_FLOAT = 0.5\n_count = 0\n_TWICE = 1\n_TWICE = 2\n"
    source = b"from micropython import const\n_WAIT_MS = 1_500  # Why.\n" + kept
    assert with_constants(source) == b"\n_WAIT_MS = const(1500)\n" + kept

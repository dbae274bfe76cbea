"""Small and full drives, on real FAT images."""

import re
import shutil

import pytest

from pocketpig_tools.flash.plan import PARTIAL
from support.drives import files_in, put
from support.fat_image import PROGRAMS, FatImage

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, PROGRAMS)), reason="FAT images need dosfstools and mtools"
)

HOUSE = b'name = "Mine"\nfaces = [0, 3, 9]\ngoal = 60\n'


def test_it_fits_a_pico_w(flash, make_drive, monkeypatch):
    drive = make_drive(board="raspberry_pi_pico_w", version="9.2.5")
    image = FatImage(drive, 512, 512, monkeypatch)
    image.fill(leaving=491 * 1024)
    outcome = flash("--drive", drive, "--board", "raspberry_pi_pico")
    assert outcome.status == 0, outcome.err
    assert 491 * 1024 - image.free - (drive / "GAMES.PIG").stat().st_size <= 450 * 1024


@pytest.mark.parametrize("cluster", [512, 4096])
def test_the_room_that_it_asks_for_is_enough_and_hardly_more(
    flash, make_drive, monkeypatch, cluster
):
    drive = make_drive()
    image = FatImage(drive, 2048, cluster, monkeypatch)
    image.fill(leaving=0)
    before = files_in(drive)
    needed = 1024 * int(re.search(r"(\d+) KB are", flash("--drive", drive).refusal)[1])
    assert files_in(drive) == before
    image.fill(leaving=needed)
    outcome = flash("--drive", drive)
    assert outcome.status == 0, outcome.err
    assert image.free <= 8192


@pytest.mark.slow
def test_bytecode_replaces_source_on_a_full_drive(flash, make_drive, monkeypatch):
    drive = make_drive(board="raspberry_pi_pico2")
    assert flash("--drive", drive, "--source").status == 0
    FatImage(drive, 3072, 1024, monkeypatch).fill(leaving=0)
    outcome = flash("--drive", drive)
    assert outcome.status == 0, outcome.err


@pytest.mark.parametrize("left_over", [{}, {f"code.py{PARTIAL}": b""}], ids=["clean", "part file"])
def test_removing_a_game_frees_a_full_drive(flash, make_drive, monkeypatch, tmp_path, left_over):
    drive = make_drive(board="raspberry_pi_pico")
    put(tmp_path, {"mine.toml": HOUSE})
    flash("--drive", drive, "--rules", tmp_path / "mine.toml")
    put(drive, left_over)
    image = FatImage(drive, 1024, 512, monkeypatch)
    image.fill(leaving=0)
    assert flash("--drive", drive, "--remove-rules", "mine").status == 0
    assert image.free > 0
    assert "nothing was written" in flash("--drive", drive).out


def test_a_drive_that_fills_up_after_the_check_keeps_no_part_file(flash, make_drive, monkeypatch):
    drive = make_drive()
    image = FatImage(drive, 1024, 512, monkeypatch)
    image.fill(leaving=8192)
    monkeypatch.setattr("pocketpig_tools.commands.flash.check_drive", lambda _: None)
    assert "Make room on it" in flash("--drive", drive).err
    assert not list(drive.rglob(f"*{PARTIAL}"))

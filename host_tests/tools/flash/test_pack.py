"""Bundles to drag onto a board. The tests on target boot them."""

import shutil
import zipfile
from importlib import metadata

import pytest

from pocketpig_tools.firmware import bundle
from support.drives import files_in, for_the_simulator, put

PICO = "raspberry_pi_pico"
HOUSE = b'name = "Mine"\nfaces = [0, 3]\ngoal = 9\n'


@pytest.fixture
def pack(flash, tmp_path):
    def run(name, *options, board=PICO):
        outcome = flash("--board", board, "--pack", tmp_path / name, *options)
        assert outcome.status == 0, outcome.err
        return tmp_path / name

    return run


@pytest.fixture
def dragged(pack, make_drive, tmp_path):
    put(tmp_path, {"house.toml": HOUSE})
    drive = make_drive(board=PICO)
    zipfile.ZipFile(pack("pig.zip", "--rules", tmp_path / "house.toml")).extractall(drive)
    return drive


def test_a_bundle_has_its_licences_and_leaves_the_owners_settings(dragged):
    assert (dragged / "settings.toml").read_text() == 'WIFI = "mine"\n'
    assert PICO in (dragged / "README.txt").read_text()
    notice = (dragged / "lib/pocketpig/licences.txt").read_text("utf-8")
    for package in bundle.DRIVERS.values():
        [licence] = (file for file in metadata.files(package) if file.name == "LICENSE")
        terms = licence.read_text("utf-8").partition("Copyright")[2]
        assert all(" ".join(part.split()) in " ".join(notice.split()) for part in terms.split("\n"))


def test_deleting_a_bundled_house_game_removes_only_that_game(dragged, switch_on):
    shutil.rmtree(dragged / "lib/pocketpig/house")
    files = for_the_simulator(dragged)
    player = switch_on(board=PICO, prepare=lambda bench: setattr(bench, "drive", files))
    player.wait_for("panels")
    player.press("hold")
    with pytest.raises(LookupError):
        player.step_to("MINE")
    player.open("PIG", "BEST")
    player.roll(4)
    assert player.moves(0) == ["roll"]


def test_a_later_flash_upgrades_it_with_nothing_to_back_up(dragged, flash, make_drive, tmp_path):
    assert "Backed up" not in flash("--drive", dragged).out
    fresh = make_drive("FRESH", board=PICO)
    flash("--drive", fresh, "--rules", tmp_path / "house.toml")
    assert files_in(dragged) == files_in(fresh)


def test_each_example_setting_is_one_that_flash_takes(dragged, flash):
    lines = (dragged / "settings.example.toml").read_text().splitlines()
    assert all(line.startswith("#") for line in lines if line)
    settings = {line.split()[1]: line[2:] for line in lines if " = " in line}
    put(dragged, {"settings.toml": "\n".join(settings.values()).encode()})
    assert flash("--drive", dragged, "--dry-run").err == ""


def test_a_board_with_no_file_gets_its_pins_in_the_example(pack):
    archive = zipfile.ZipFile(pack("pig.zip", board="adafruit_kb2040"))
    assert b'\nPOCKETPIG_SDA_PIN = "SDA"' in archive.read("settings.example.toml")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--pack out.zip", "needs --board"),
        (f"--board {PICO} --pack out.uf2 --uf2 cp.uf2", "writes a .zip"),
        (f"--board {PICO} --pack out.zip --source", "takes no --source"),
        (f"--board {PICO} --pack notes.zip", "something other than a bundle"),
        ("--board toaster --pack out.zip", "unknown board"),
        ("--board feather_m4_express --pack out.zip", "erases all of nvm"),
    ],
)
def test_refusals(flash, tmp_path, monkeypatch, words, said):
    put(tmp_path, {"notes.zip": b"mine"})
    monkeypatch.chdir(tmp_path)
    before = files_in(tmp_path)
    assert said in flash(*words.split()).refusal
    assert files_in(tmp_path) == before

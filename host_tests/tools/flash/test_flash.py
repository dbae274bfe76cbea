import ctypes
import errno
import os
import shutil
import struct
import sys
import threading
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from pocketpig_tools.firmware import bundle
from pocketpig_tools.flash import bootloader, building
from pocketpig_tools.flash.plan import PLACEHOLDER
from support.drives import files_in, for_the_simulator, installed, put
from support.player import TO_MOVE

HOUSE = 'name = "Côte"\nfaces = [0, 3, 9]\ngoal = 30\n'


def mount(monkeypatch, *folders):
    mounted = [SimpleNamespace(mountpoint=str(folder), fstype="msdos") for folder in folders]
    monkeypatch.setattr(
        "psutil.disk_partitions", lambda all: mounted if all else []
    )  # As on macOS 13.


def write_protect(monkeypatch, drive):
    def get_volume_information(_root, _name, _size, _serial, _longest_name, flags, *_):
        flags._obj.value = 0x80000

    if sys.platform == "win32":
        monkeypatch.setattr(ctypes.windll.kernel32, "GetVolumeInformationW", get_volume_information)
    else:
        drive.chmod(0o555)


def uf2(family, blocks=2, claimed=2, content=b""):
    header = (0x0A324655, 0x9E5D5157, 0x2000, 0x10000000, 256, 0, claimed, family)
    return struct.pack("<8I476sI", *header, content, 0x0AB16F30) * blocks


def booted(switch_on, drive, **options):
    player = switch_on(
        prepare=lambda bench: setattr(bench, "drive", for_the_simulator(drive)), **options
    )
    if "nvm" not in options:
        player.wait_for("panels")
        player.press("hold")
    return player


@pytest.mark.parametrize("board", bundle.board_ids())
def test_it_finds_a_renamed_drive_and_what_it_installs_plays(
    flash, make_drive, switch_on, monkeypatch, tmp_path, board
):
    drive = make_drive(board=board)
    mount(monkeypatch, tmp_path, drive)
    assert "reset the board" in flash().out
    player = booted(switch_on, drive, board=board)
    player.open("PIG", "BEST")
    player.roll(4)
    assert player.moves(0) == ["roll"]


def test_a_second_run_and_a_dry_run_write_nothing(flash, make_drive):
    drive = make_drive()
    before = files_in(drive)
    assert "would back up code.py" in flash("--drive", drive, "--dry-run").out
    assert files_in(drive) == before
    flash("--drive", drive)
    stamps = {path: path.stat().st_mtime_ns for path in (drive, *drive.rglob("*"))}
    assert "nothing was written" in flash("--drive", drive).out
    assert {path: path.stat().st_mtime_ns for path in (drive, *drive.rglob("*"))} == stamps


def test_nothing_of_the_owners_is_lost_or_run(flash, make_drive, switch_on, tmp_path):
    drive = make_drive()
    in_the_way = ["Code.py", "code.txt", "boot.py", "lib/pocketpig/app/mine.py", "boards"]
    harmless = [
        *("main.py", "neopixel.py", "json.py", "pocketpig/__init__.py", "time/.notes", "sd/x"),
        *("lib/neopixel.py", "lib/adafruit_lis3dh.mpy", "lib/adafruit_seesaw/samd09.mpy"),
        *("lib/json.py", "lib/pocketpig/notes.txt"),
    ]
    (drive / "code.py").unlink()  # Only Linux can hold both spellings.
    put(drive, {path: path.encode() for path in in_the_way + harmless})
    before = files_in(drive)
    out = flash("--drive", drive).out
    [backup] = (tmp_path / "backups").iterdir()
    assert str(backup) in out
    assert files_in(backup) == {path: before[path] for path in in_the_way}
    kept = {path: before[path] for path in [*harmless, "settings.toml", "boot_out.txt"]}
    after = files_in(drive)
    del after["lib/pocketpig/installed.json"], after["GAMES.PIG"]
    assert after == installed() | kept
    booted(switch_on, drive).wait_for("menu")


def test_a_neopixel_demo_is_backed_up_and_the_gadget_is_linked(flash, make_drive, tmp_path):
    drive, demo = make_drive(), b"import board\nimport neopixel\nfrom pocketpig import VERSION\n"
    put(drive, {"code.py": demo, "other.py": demo})
    assert flash("--drive", drive).status == 0
    assert list(files_in(tmp_path / "backups").values()) == [demo]
    assert {p for p in files_in(drive) if p.endswith(".mpy")} <= installed().keys()


def test_the_archive_is_made_once_and_never_replaced(flash, make_drive, tmp_path):
    drive = make_drive(board="raspberry_pi_pico")
    flash("--drive", drive)
    assert (drive / "GAMES.PIG").stat().st_size == 288 * 1024
    put(drive, {"GAMES.PIG": b"games", "code.py": b""})
    assert flash("--drive", drive, "--modules").status == 0
    assert (drive / "GAMES.PIG").read_bytes() == b"games"
    flash("--board", "raspberry_pi_pico", "--pack", tmp_path / "pig.zip")
    assert "GAMES.PIG" not in zipfile.ZipFile(tmp_path / "pig.zip").namelist()


def test_an_upgrade_drops_stale_files_and_saves_edited_ones(
    flash, make_drive, monkeypatch, tmp_path
):
    drive = make_drive()
    old = installed() | {
        "lib/pocketpig/old/gone.table": b"old",
        "lib/pocketpig/games/pig/rules.py": b"",
    }
    with monkeypatch.context() as patch:
        patch.setattr(building, "built", lambda *_: dict(old))
        flash("--drive", drive)
    shutil.rmtree(tmp_path / "backups")
    put(drive, {"lib/pocketpig/games/pig/rules.py": b"my change"})
    out = flash("--drive", drive).out
    assert list(files_in(tmp_path / "backups").values()) == [b"my change"]
    assert not (drive / "lib/pocketpig/old").exists()
    assert "reset" not in out


def test_unplugged_at_any_point_it_never_plays_half_installed_and_a_rerun_repairs(
    flash, make_drive, monkeypatch, tmp_path
):
    names = ("code.py", "boot.py", "safemode.py", "lib/pocketpig/a.py", "lib/pocketpig/b.py")
    old, new = ({name: age + name.encode() for name in names} for age in (b"old ", b"new "))
    new[f"boards/{bundle.REFERENCE_BOARD}.py"] = old[f"boards/{bundle.REFERENCE_BOARD}.py"] = (
        b"pins"
    )
    for cut in range(1, 100):
        drive = make_drive(f"drive {cut}")
        monkeypatch.setattr(building, "built", lambda *_: dict(old))
        flash("--drive", drive)
        put(drive, {"safemode.py": f"the owner's {cut}".encode()})
        before, syncs = files_in(drive), iter(range(1, 1000))

        def unplug(descriptor, cut=cut, syncs=syncs):
            if next(syncs) >= cut:
                raise OSError(errno.EIO, "Input/output error")

        monkeypatch.setattr(building, "built", lambda *_: dict(new))
        monkeypatch.setattr(os, "fsync", unplug)
        if flash("--drive", drive).status == 0:
            break
        monkeypatch.setattr(os, "fsync", lambda _: None)
        left = files_in(drive)
        assert (
            left["code.py"] == PLACEHOLDER
            or before.items() <= left.items()
            or new.items() <= left.items()
        )
        assert flash("--drive", drive).status == 0
        assert files_in(drive).keys() == before.keys()
        assert new.items() <= files_in(drive).items()
        assert before["safemode.py"] in files_in(tmp_path / "backups").values()
    assert (8 if sys.platform == "win32" else 12) < cut < 99  # Windows syncs no folders.


def test_a_file_that_does_not_read_back_stops_the_install(flash, make_drive, monkeypatch):
    drive, replace = make_drive(), Path.replace

    def decay(source, target):
        replace(source, target)
        if target.name == "pig.table":
            target.write_bytes(b"rot")

    monkeypatch.setattr(Path, "replace", decay)
    assert "pig.table did not read back" in flash("--drive", drive).err
    assert (drive / "code.py").read_bytes() == PLACEHOLDER


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("none mounted", "no CircuitPython drive"),
        ("two mounted", "more than one board"),
        ("no boot_out", "not a CircuitPython drive"),
        ("unknown", "unknown board"),
        ("full", "too full"),
        ("read-only", "read-only"),
        ("other board", "belongs to a"),
    ],
)
def test_refusals_come_before_any_write(flash, make_drive, monkeypatch, tmp_path, fault, said):
    drive = make_drive(
        board="toaster" if fault == "unknown" else bundle.REFERENCE_BOARD,
        version="9.2.1",
    )
    options = [] if "mounted" in fault else ["--drive", drive]
    if fault == "two mounted":
        mount(monkeypatch, drive, make_drive("OTHER"))
    elif fault == "no boot_out":
        (drive / "boot_out.txt").unlink()
    elif fault == "full":
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=0, free=300_000))
    elif fault == "read-only":
        write_protect(monkeypatch, drive)
    elif fault == "other board":
        options += ["--board", "raspberry_pi_pico"]
    before = files_in(tmp_path)
    assert said in flash(*options).refusal
    assert files_in(tmp_path) == before
    drive.chmod(0o755)


@pytest.mark.parametrize(
    ("board", "version", "options", "said"),
    [
        ("raspberry_pi_pico", "9.2.0", [], "needs 9.2.1 or later"),
        ("raspberry_pi_pico_w", "9.2.4", [], "needs 9.2.5 or later"),
        ("raspberry_pi_pico", "11.0.0-alpha.2", [], "too new"),
        ("raspberry_pi_pico2", "11.0.0", ["--modules"], "Download 10.x"),
        ("raspberry_pi_pico", "10.3.1", ["--source"], "needs the memory of an RP2350"),
    ],
)
def test_what_could_not_run_is_refused(flash, make_drive, board, version, options, said):
    drive = make_drive(board=board, version=version)
    before = files_in(drive)
    assert said in flash("--drive", drive, *options).refusal
    assert files_in(drive) == before


def test_an_unknown_board_can_borrow_a_board_file(flash, make_drive):
    drive = make_drive(board="weact_studio_pico")
    flash("--drive", drive, "--board", "raspberry_pi_pico")
    assert b"GP16" in (drive / "boards/weact_studio_pico.py").read_bytes()
    assert "nothing was written" in flash("--drive", drive).out


@pytest.mark.parametrize("line", ["LED_PIN = board.GP16", 'LED_PIN = "GP16', 'LED_PIN = "GP16"'])
def test_a_faulty_board_file_is_refused(flash, make_drive, monkeypatch, tmp_path, line):
    put(tmp_path, {"boards/mine.py": line.encode()})
    monkeypatch.setattr(bundle, "ROOT", tmp_path)
    assert "mine.py: " in flash("--drive", make_drive(board="mine")).refusal


def test_house_games_come_stay_and_go(flash, make_drive, switch_on, tmp_path):
    drive = make_drive()
    put(tmp_path, {"a.toml": HOUSE.encode(), "b.toml": HOUSE.replace("Côte", "Zed").encode()})
    flash("--drive", drive, "--rules", tmp_path / "a.toml")
    assert "House games: cote, zed" in flash("--drive", drive, "--rules", tmp_path / "b.toml").out
    player = booted(switch_on, drive)
    player.open("COTE", "BEST")
    player.roll(3)
    assert player.events("start")[0]["rules"]["name"] == "Côte"

    assert "House games: zed" in flash("--drive", drive, "--remove-rules", "CÔTE").out
    assert "no house game" in flash("--drive", drive, "--remove-rules", "cote").refusal
    # Its rules travel with a stored game, and the other house game has the same table.
    resumed = booted(switch_on, drive, nvm=player.bench.nvm)
    resumed.wait_for(*TO_MOVE)
    resumed.press("hold")
    resumed.run(3)
    assert resumed.events("hold")[0]["banked"] == 9


@pytest.fixture
def blank(tmp_path):
    put(tmp_path, {"RPI-RP2/INFO_UF2.TXT": b"UF2 Bootloader v3.0\nBoard-ID: RPI-RP2\n"})
    return tmp_path / "RPI-RP2"


def test_a_blank_board_is_told_what_to_get(flash, blank):
    refusal = flash("--drive", blank).refusal
    assert "circuitpython.org/board/raspberry_pi_pico/" in refusal
    assert "pico2" not in refusal


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"<html>", "not a UF2"),
        (uf2(0xE48BFF59), "for an RP2350"),
        (uf2(0xE48BFF56, 1), "cut short"),
        (uf2(0xE48BFF56, content=b"CircuitPython 11.0.0"), "too new"),
        (uf2(0xE48BFF56, content=b"CircuitPython 9.2.4 raspberry_pi_pico_w"), "needs 9.2.5"),
    ],
    ids=["a web page", "another chip", "cut short", "too new", "too old"],
)
def test_a_wrong_uf2_is_not_copied(flash, blank, tmp_path, content, said):
    put(tmp_path, {"x.uf2": content})
    assert said in flash("--drive", blank, "--uf2", tmp_path / "x.uf2").refusal
    assert len(files_in(blank)) == 1


def test_a_uf2_is_installed_and_the_install_carries_on(
    flash, blank, make_drive, monkeypatch, tmp_path
):
    put(tmp_path, {"x.uf2": uf2(0xE48BFF56)})
    other = make_drive("ANOTHER BOARD")
    mount(monkeypatch, other)

    def reboot(_descriptor):
        monkeypatch.setattr(os, "fsync", lambda _: None)
        assert (blank / "circuitpython.uf2").read_bytes() == uf2(0xE48BFF56)
        (blank / "INFO_UF2.TXT").unlink()
        threading.Timer(0.1, lambda: mount(monkeypatch, other, make_drive("NEW"))).start()
        raise OSError(errno.EIO, "the drive went away")

    monkeypatch.setattr(os, "fsync", reboot)
    assert "Installed" in flash("--drive", blank, "--uf2", tmp_path / "x.uf2").out
    assert installed().items() <= files_in(tmp_path / "NEW").items()
    assert not (other / "boot.py").exists()


def test_a_board_that_does_not_come_back(flash, blank, monkeypatch, tmp_path):
    put(tmp_path, {"x.uf2": uf2(0xE48BFF56)})
    monkeypatch.setattr(bootloader, "WAIT_SECONDS", 0)
    assert (
        "no CircuitPython drive appeared"
        in flash("--drive", blank, "--uf2", tmp_path / "x.uf2").err
    )

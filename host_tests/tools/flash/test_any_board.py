"""Boards that have no file, chips that will not do, and the drivers that a gadget uses."""

import re
from importlib import metadata

import pytest

from pocketpig.hardware.wiring_rules import missing_pins
from pocketpig_tools.firmware import bundle
from pocketpig_tools.firmware.board_pins import STUBS, definition_of
from pocketpig_tools.flash.drives import Board
from pocketpig_tools.flash.set_up import wiring_on
from pocketpig_tools.flash.spare_pins import suggested_settings
from support.drives import files_in, put


@pytest.mark.parametrize("board", ["adafruit_kb2040", "seeeduino_xiao_rp2350"])
@pytest.mark.parametrize("named", [False, True])
@pytest.mark.slow
def test_it_prints_settings_with_which_a_board_with_no_file_installs(
    flash, make_drive, board, named
):
    drive = make_drive(board=board)
    options = ["--drive", drive, *(["--board", board] if named else [])]
    before, refused = files_in(drive), flash(*options)
    assert "paste them into settings.toml" in refused.refusal
    assert files_in(drive) == before
    put(drive, {"settings.toml": refused.out.encode()})
    installed = flash(*options)
    assert installed.status == 0
    assert "settings.toml" not in installed.err
    assert not (drive / "boards").exists()


def test_buttons_on_the_bus_are_given_no_pins(flash, make_drive):
    drive = make_drive(board="adafruit_kb2040")
    put(drive, {"settings.toml": b'POCKETPIG_BUILD = "neokey"'})
    assert re.findall(r"POCKETPIG_(\w+)_PIN", flash("--drive", drive).out) == [
        "SDA",
        "SCL",
        "LED",
        "PIEZO",
    ]


def test_the_suggested_pins_are_sound_on_every_board(tmp_path):
    ids = {f.parts[1] for f in metadata.files(STUBS) if f.parts[0] == "board_definitions"}
    boards = {name: d for name in ids if (d := definition_of(name)) and d.is_rp2}
    suggested = {name: lines for name, d in boards.items() if (lines := suggested_settings(d))}
    assert len(suggested) > 140
    for name, lines in suggested.items():
        (tmp_path / "settings.toml").write_text("\n".join(lines))
        wiring = wiring_on(tmp_path, Board(name, "9.2.1"), boards[name], {})
        assert (wiring.problems, missing_pins(wiring)) == ([], []), name


def test_the_firmware_runs_on_settings_alone(switch_on):
    board = "raspberry_pi_pico"
    pins = {key: pin for key, pin in bundle.board_facts(board).items() if key.endswith("_PIN")}
    player = switch_on(
        "pig", settings=pins, board=board, prepare=lambda b: b.drive.pop(f"boards/{board}.py")
    )
    player.roll(4)
    assert (player.moves(0), player.notices) == (["roll"], "")


@pytest.mark.parametrize("options", [[], ["--board", "raspberry_pi_pico"]])
@pytest.mark.parametrize(
    ("board", "chip", "reason"),
    [
        ("adafruit_qtpy_esp32s3_nopsram", "ESP32S3", "erases all of nvm on every write"),
        ("feather_nrf52840_express", "nRF52840", "erases all of nvm on every write"),
        ("feather_m4_express", "samd51j19", "erases all of nvm on every write"),
        ("too_new_to_be_listed", "ESP32C6", "erases all of nvm on every write"),
        ("teensy41", "IMXRT1062DVJ6A", "has not been made for its chip"),
    ],
)
def test_other_chips_are_refused_for_the_true_reason(
    flash, make_drive, board, chip, reason, options
):
    assert reason in flash("--drive", make_drive(board=board, chip=chip), *options).refusal


def test_macos_twins_of_files_and_folders_go(flash, make_drive, monkeypatch):
    drive = make_drive()
    put(drive, {"._lib": b"x", "._boot.py": b"x", "._mine.txt": b"x"})
    mkdir = type(drive).mkdir

    def as_macos(folder, *arguments, **options):
        mkdir(folder, *arguments, **options)
        if folder.is_relative_to(drive):
            folder.with_name(f"._{folder.name}").write_bytes(bytes(4096))

    monkeypatch.setattr(type(drive), "mkdir", as_macos)
    assert flash("--drive", drive).status == 0
    assert [path.name for path in drive.rglob("._*")] == ["._mine.txt"]

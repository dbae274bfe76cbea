"""`flash` says what will not work, before it writes."""

from pathlib import Path

import pytest

from pocketpig_tools.firmware import bundle
from pocketpig_tools.firmware.settings_toml import getenv
from pocketpig_tools.flash.manifest import MANIFEST, manifest_of, read_installed
from support.drives import files_in, put
from support.settings_files import CASES

SAMPLES = Path(__file__).parents[2] / "samples"
FEATHER = "adafruit_feather_rp2040"
WRITE_180 = 'write it as POCKETPIG_ROTATION = "180"'


@pytest.fixture
def said_about(flash, make_drive):
    def said(settings, *options, **board):
        drive = make_drive(**board)
        put(drive, {"settings.toml": settings.encode() if isinstance(settings, str) else settings})
        before, outcome = files_in(drive), flash("--drive", drive, *options)
        is_faulty = "settings.toml" in outcome.err
        assert (outcome.status, files_in(drive) == before) == (int(is_faulty), is_faulty)
        progress = ("Solving", "Copying", "pocketpig: nothing was written")
        return [line for line in outcome.err.splitlines() if not line.startswith(progress)]

    return said


@pytest.mark.parametrize(("content", "on_9_2", "on_10_2"), CASES, ids=range(len(CASES)))
def test_settings_are_read_as_circuitpython_reads_them(content, on_9_2, on_10_2):
    def read(version):
        try:
            return getenv(content, "KEY", version)
        except ValueError:
            return ValueError

    assert (read((9, 2, 9)), read((10, 2, 1))) == (on_9_2, on_10_2)


@pytest.mark.parametrize("version", ["9.2.9", "10.2.1"])
@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ('POCKETPIG_ROTATON = "180"', "did you mean POCKETPIG_ROTATION?"),
        ('pocketpig_rotation = "180"', "did you mean POCKETPIG_ROTATION?"),
        ('POCKET_PIG_ROTATION = "180"', "did you mean POCKETPIG_ROTATION?"),
        ('ROTATION = "180"', "did you mean POCKETPIG_ROTATION?"),
        ('POCKETPIG_COLOUR_ORDER = "RGB"', "did you mean POCKETPIG_COLOR_ORDER?"),
        ('POCKETPIG_XYZZY = "1"', "after POCKETPIG_ come BUILD, "),
        ('POCKETPIG_ROTATION = "45"', "one of: 0 90 180 270"),
        ("POCKETPIG_MAX_MA = 5001", "from 180 to 5000"),
        ('POCKETPIG_MAX_MA = "²⁰⁰"', "from 180 to 5000"),
        ("POCKETPIG_ROTATION = '180'", WRITE_180),
        ("POCKETPIG_ROTATION = \u201c180\u201d", WRITE_180),
        ('POCKETPIG_ROTATION = "180', WRITE_180),
        ('POCKETPIG_ROTATION = "180";', WRITE_180),
        ('POCKETPIG_ROTATION: "180"', WRITE_180),
        ("POCKETPIG_ROTATION =", "has no value"),
        ('POCKETPIG_ROTATION =\u00a0"180"', WRITE_180),
        ("POCKETPIG_ROTATION 180", WRITE_180),
        ('"POCKETPIG_ROTATION" = "180"', WRITE_180),
        ('POCKETPIG_ROTATION\u00a0= "180"', WRITE_180),
        ("POCKETPIG_START = 'pig'", 'write it as POCKETPIG_START = "pig"'),
        ('POCKETPIG_START = "chess"', "one of: pig"),
        ('POCKETPIG_SEATS = "you,best"', "with a POCKETPIG_START that names a game"),
        ('POCKETPIG_SEATS = "you,wizard"\nPOCKETPIG_START = "pig"', "wizard"),
        ('POCKETPIG_MIRROR = "no"', "only line 2 sets POCKETPIG_MIRROR"),
        ('POCKETPIG_ROLL_PIN = "D6"', "a pin that nothing else uses"),
        ('POCKETPIG_SDA_PIN = "D11"', "an I2C pair"),
    ],
)
def test_a_faulty_line_is_named_with_its_mend(said_about, line, mend, version):
    [said] = said_about(f'# Mine\r\nPOCKETPIG_MIRROR = "yes"\r\n{line}\r\n', version=version)
    assert said.startswith("settings.toml, line 3: ")
    assert mend in said


@pytest.mark.parametrize(
    ("content", "mend"),
    [
        ('POCKETPIG_MIRROR = "yes"\n'.encode("utf-8-sig"), "line 1: it starts with a byte-order"),
        ('POCKETPIG_MIRROR = "yes"\nPOCKETPIG_MAX_MA = 300'.encode("utf-16"), "save it as UTF-8"),
        (b'# Mine\rPOCKETPIG_MIRROR = "yes"\r', "CR alone"),
        (b'[pig]\nPOCKETPIG_MIRROR = "yes"\n', "line 2: nothing below a [section]"),
    ],
    ids=["byte-order mark", "UTF-16", "CR", "section"],
)
def test_a_faulty_file_is_named_once(said_about, content, mend):
    [said] = said_about(content)
    assert mend in said


@pytest.mark.parametrize(("version", "faults"), [("10.1.4", 1), ("10.2.0", 0)])
def test_a_bare_word_is_a_fault_only_where_it_is_not_read(said_about, version, faults):
    assert len(said_about("POCKETPIG_MIRROR = true\n", version=version)) == faults


@pytest.mark.parametrize("start", ["Two-Dice Pig", "boolean", "self-test", "Côte"])
def test_good_settings_draw_no_word(said_about, tmp_path, start):
    put(tmp_path, {"house.toml": 'name = "Côte"\nfaces = [0, 3]\ngoal = 9\n'.encode()})
    settings = (
        '\ufeff# POCKETPIG_ROTATION = 45\nCIRCUITPY_WIFI_SSID = "x"\nPOCKET_KNIFE = 1\n'
        f'POCKETPIG_MAX_MA = 300 # mA\nPOCKETPIG_PIEZO_PIN = "None"\nPOCKETPIG_START = "{start}"'
    )
    assert said_about(settings, "--rules", tmp_path / "house.toml") == []


def test_good_seats_draw_no_word(said_about):
    assert said_about('POCKETPIG_START = "pig"\nPOCKETPIG_SEATS = "you, best"') == []


def test_start_may_name_an_installed_house_game_until_it_is_removed(flash, make_drive, tmp_path):
    drive = make_drive()
    put(tmp_path, {"house.toml": b'name = "Mine"\nfaces = [0, 3]\ngoal = 9\n'})
    flash("--drive", drive, "--rules", tmp_path / "house.toml")
    put(drive, {"settings.toml": b'POCKETPIG_START = "Mine"'})
    assert flash("--drive", drive).err == ""
    assert "POCKETPIG_START must" in flash("--drive", drive, "--remove-rules", "mine").err


def test_settings_are_checked_when_there_is_nothing_to_write(flash, make_drive):
    drive = make_drive()
    flash("--drive", drive)
    put(drive, {"settings.toml.txt": b'POCKETPIG_MIRROR = "yes"'})
    assert "rename it to settings.toml" in flash("--drive", drive).err


def test_a_borrowed_board_file_must_fit_the_board(flash, make_drive):
    drive = make_drive(board=FEATHER)
    before = files_in(drive)
    outcome = flash("--drive", drive, "--board", bundle.REFERENCE_BOARD)
    assert outcome.status == 1
    assert "POCKETPIG_LED_PIN must be set, as this board has no EXTERNAL_NEOPIXELS" in outcome.err
    assert max(map(len, outcome.err.splitlines())) < 160
    assert files_in(drive) == before


def test_overrides_can_make_it_fit(said_about):
    settings = 'POCKETPIG_LED_PIN = "D11"\nPOCKETPIG_LED_POWER_PIN = "none"\n'
    assert said_about(settings, "--board", bundle.REFERENCE_BOARD, board=FEATHER) == []


def test_a_board_that_borrowed_its_pins_keeps_them_until_told(flash, make_drive):
    drive = make_drive(board="waveshare_rp2040_zero")
    board_file = drive / "boards/waveshare_rp2040_zero.py"
    flash("--drive", drive, "--board", "raspberry_pi_pico")
    again = flash("--drive", drive)
    assert "nothing was written" in again.out
    assert "are kept" in again.err
    assert bundle.read_board_file(board_file)["ROLL_PIN"] == "GP13"
    flash("--drive", drive, "--board", "waveshare_rp2040_zero")
    assert bundle.read_board_file(board_file)["ROLL_PIN"] == "GP6"


def test_a_pico_w_that_borrowed_an_older_pico_file_gets_its_own(flash, make_drive):
    drive = make_drive(board="raspberry_pi_pico_w")
    pico = (bundle.ROOT / "boards/raspberry_pi_pico.py").read_bytes()
    put(drive, {"boards/raspberry_pi_pico_w.py": pico.replace(b"BATTERY", b"# BATTERY")})
    assert flash("--drive", drive).status == 0
    assert b"Pico W" in (drive / "boards/raspberry_pi_pico_w.py").read_bytes()


@pytest.mark.parametrize("board", bundle.board_ids())
def test_every_board_file_passes_its_checks(said_about, board):
    assert said_about("", board=board) == []


def test_a_board_that_borrows_the_picos_file_is_not_asked_for_its_gauge(said_about):
    assert said_about("", "--board", "raspberry_pi_pico", board="waveshare_rp2040_zero") == []


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"MAX_MA": 470}, []),
        ({"MAX_MA": 471}, ["USB port gives 500 mA for the board and the LEDs together."]),
        ({"MAX_MA": 1200}, ["diode carries 1000"]),
        ({"MAX_MA": 250, "PANEL": "16x16"}, ["MAX_MA must be at least 308 for 256 LEDs"]),
        ({"BATTERY_PIN": "A1", "BATTERY_RATIO": 1.47}, []),
        ({"BATTERY_PIN": "D12"}, ["BATTERY_PIN must be an analog pin"]),
        ({"BATTERY_RATIO": "1,5"}, ["BATTERY_RATIO must be from 1 to 10"]),
    ],
)
def test_what_is_said_about_the_supply(said_about, settings, words):
    said = said_about("".join(f'POCKETPIG_{key} = "{value}"\n' for key, value in settings.items()))
    assert all(part in line for part, line in zip(words, said, strict=True))


def test_a_pin_of_the_radio_is_no_pin(said_about):
    options = ("--board", "raspberry_pi_pico")
    said, pins = said_about(
        'POCKETPIG_LED_POWER_PIN = "LED"', *options, board="raspberry_pi_pico_w"
    )
    assert said == "settings.toml, line 1: POCKETPIG_LED_POWER_PIN must be a pin of this board"
    assert "GP0 to GP22" in pins


def test_a_panel_with_its_sides_exchanged_is_told_so_and_not_to_use_quotes(said_about):
    [said] = said_about('POCKETPIG_PANEL = "8x32"')
    assert said.endswith('did you mean "32x8"?')
    assert "quotes" not in said


def test_pins_that_cannot_be_checked_are_said_to_be_unchecked(said_about):
    [said] = said_about('POCKETPIG_LED_PIN = "IO7"', "--board", "raspberry_pi_pico", board="mine")
    assert "unchecked" in said


def test_a_board_file_may_leave_out_an_optional_part_but_not_misspell_it(flash, make_drive):
    drive = make_drive(board="mine")
    pico = (bundle.ROOT / "boards/raspberry_pi_pico.py").read_bytes()
    put(drive, {"boards/mine.py": pico.replace(b"PIEZO_PIN", b"PEIZO_PIN")})
    assert "PIEZO_PIN is missing" in flash("--drive", drive, "--dry-run").refusal
    put(drive, {"boards/mine.py": pico.replace(b"PIEZO_PIN", b"# PIEZO_PIN")})
    assert flash("--drive", drive, "--dry-run").status == 0


@pytest.mark.parametrize("version", ["9.2.1", "10.0.0", "10.3.0-alpha.1", "10.3.1", "10.9.0"])
def test_a_circuitpython_that_will_do_draws_no_word(said_about, version):
    assert said_about("", version=version) == []


def test_a_new_prop_maker_is_told_about_boot(flash):
    assert "Prop-Maker shows none until you hold BOOT" in flash().refusal


@pytest.mark.parametrize("sample", ["installed-1.json", "installed-2.json"])
def test_every_version_of_the_list_of_installed_files_opens(tmp_path, sample):
    put(tmp_path, {MANIFEST: (SAMPLES / sample).read_bytes()})
    installed = read_installed(tmp_path)
    released = b'"""CircuitPython runs this after every reset."""\n\nif __name__ == "__main__":\n'
    released += b"    from pocketpig.app.main import main\n\n    main()\n"
    assert installed.is_unchanged("code.py", released)
    assert not installed.is_unchanged("code.py", released + b"# Mine")
    assert "lib/pocketpig/games/pig.table" in installed.digests
    assert (installed.release, len(installed.digests)) == ("1.0.0", 96)


@pytest.mark.parametrize(
    "damaged",
    [b"[]", b'{"version":1,"files":[1]}', manifest_of({"code.py": b""})[:-9], b"[" * 9999],
    ids=range(4),
)
def test_with_a_damaged_list_every_file_is_the_owners(flash, make_drive, tmp_path, damaged):
    drive = make_drive()
    put(drive, {MANIFEST: damaged})
    assert flash("--drive", drive).status == 0
    assert list(files_in(tmp_path / "backups").values()) == [b'print("Hello World!")\n']

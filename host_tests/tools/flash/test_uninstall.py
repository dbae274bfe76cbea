import pytest

from pocketpig_tools.flash import uninstall


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def keyboard(make_drive):
    """A board with a project of its owner's."""

    def make(name="KEYBOARD", uid="E66038B7"):
        drive = make_drive(name)
        with (drive / "boot_out.txt").open("a") as file:
            file.write(f"UID:{uid}\r\n")
        (drive / "boot.py").write_text(f"import usb_hid  # {name}")
        (drive / "lib/adafruit_hid.mpy").write_bytes(b"theirs")
        return drive

    return make


def test_the_board_is_as_it_was_and_the_games_are_in_the_backups(flash, keyboard, tmp_path):
    drive, other = keyboard(), keyboard("OTHER", "AB12")
    before = files_in(drive)
    (rules := tmp_path / "mine.toml").write_text("faces = [0, 1]\ngoal = 3")
    flash("--drive", drive, "--rules", rules)
    flash("--drive", other)
    (drive / "GAMES.PIG").write_bytes(b"my games")
    installed = files_in(drive)
    assert "would write boot.py" in flash("--drive", drive, "--uninstall", "--dry-run").out
    assert files_in(drive) == installed

    assert "Put back: boot.py, code.py" in flash("--drive", drive, "--uninstall").out
    assert files_in(drive) == before
    assert not (drive / "lib/pocketpig").exists()
    [saved] = (tmp_path / "backups").glob("*/GAMES.PIG")
    assert saved.read_bytes() == b"my games"
    assert (saved.parent / "lib/pocketpig/house/mine.json").exists()
    assert "is not installed" in flash("--drive", drive, "--uninstall").refusal


def test_a_program_that_the_owner_put_on_since_stays(flash, keyboard):
    flash("--drive", drive := keyboard())
    (drive / "code.py").write_text("import usb_midi")
    flash("--drive", drive, "--uninstall")
    assert (drive / "code.py").read_text() == "import usb_midi"
    assert "usb_hid  # KEYBOARD" in (drive / "boot.py").read_text()


@pytest.mark.parametrize("steps", [1, 2, 30])
def test_one_that_was_cut_short_can_be_run_again(flash, keyboard, monkeypatch, steps):
    before = files_in(drive := keyboard())
    flash("--drive", drive)
    remove, left = uninstall.remove, iter(range(steps))

    def remove_until_unplugged(*where):
        if next(left, None) is None:
            raise OSError(5, "Input/output error")
        remove(*where)

    with monkeypatch.context() as patch:
        patch.setattr(uninstall, "remove", remove_until_unplugged)
        assert flash("--drive", drive, "--uninstall").status
    flash("--drive", drive, "--uninstall")
    assert files_in(drive) == before


def test_a_read_only_drive_blames_only_a_boot_py_that_could_be_the_cause(
    flash, make_drive, monkeypatch
):
    monkeypatch.setattr("pocketpig_tools.flash.volume.is_read_only", lambda _: True)
    drive = make_drive()
    assert "boot.py" not in flash("--drive", drive).refusal
    (drive / "boot.py").write_text('import storage\nstorage.remount("/")')
    assert "safe mode" in flash("--drive", drive).refusal


def test_run_in_another_copy_of_the_project_it_says_which_it_installs(
    flash, make_drive, tmp_path, monkeypatch
):
    (clone := tmp_path / "clone/lib/pocketpig").mkdir(parents=True)
    (clone / "__init__.py").touch()
    monkeypatch.chdir(clone)
    assert "not the copy that you are in" in flash("--drive", make_drive(), "--dry-run").err

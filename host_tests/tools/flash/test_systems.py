"""What Windows, macOS and failing disks do, and Wine does not copy."""

import errno
import os
import stat
import sys
from pathlib import Path

import pytest

from pocketpig_tools.flash import volume
from support.drives import files_in, installed, put


def is_installed(drive):
    return installed().items() <= files_in(drive).items()


def test_windows_opens_neither_a_folder_nor_a_drives_root(flash, make_drive, monkeypatch):
    drive, open_file = make_drive(), os.open

    def as_windows(path, *arguments, **options):
        if Path(path) == drive:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        if Path(path).is_relative_to(drive) and Path(path).is_dir():
            raise PermissionError(errno.EACCES, "Permission denied")
        return open_file(path, *arguments, **options)

    monkeypatch.setattr(os, "open", as_windows)
    assert flash("--drive", drive).status == 0
    assert is_installed(drive)


@pytest.mark.parametrize("code", [errno.EINVAL, errno.ENOTSUP, errno.EBADF])
def test_a_folder_may_refuse_to_sync(flash, make_drive, monkeypatch, code):
    def files_only(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", files_only)
    drive = make_drive()
    assert flash("--drive", drive).status == 0
    assert is_installed(drive)


def test_a_file_that_a_virus_scanner_holds_is_waited_for(flash, make_drive, monkeypatch):
    drive, replace, scanned = make_drive(), Path.replace, set()

    def held_at_first(source, target):
        if target.name == "boot.py" and target not in scanned:
            scanned.add(target)
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        replace(source, target)

    monkeypatch.setattr(Path, "replace", held_at_first)
    assert flash("--drive", drive).status == 0
    assert scanned
    assert is_installed(drive)


def test_files_marked_read_only_are_replaced(flash, make_drive, monkeypatch):
    drive, unlink = make_drive(), Path.unlink
    put(drive, {"boot.py": b"mine", "code.txt": b"mine"})
    for name in ("boot.py", "code.py", "code.txt"):
        (drive / name).chmod(0o444)

    def as_windows(path, missing_ok=False):
        if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
            raise PermissionError(errno.EACCES, "Access is denied")
        unlink(path, missing_ok)

    monkeypatch.setattr(Path, "unlink", as_windows)
    assert flash("--drive", drive).status == 0
    assert is_installed(drive)


def test_reading_back_is_claimed_only_where_it_goes_past_the_cache(flash, make_drive, monkeypatch):
    assert ("read it all back" in flash("--drive", make_drive()).out) == (sys.platform == "linux")
    monkeypatch.delattr(os, "posix_fadvise", raising=False)
    out = flash("--drive", make_drive("OTHER")).out
    assert "Installed" in out
    assert "read it all back" not in out


@pytest.mark.parametrize(
    ("release", "is_slow"),
    [("", False), ("13.6.7", False), ("14.0", True), ("15.1.1", True), ("15.2", False)],
)
def test_slow_releases_of_macos_are_warned_of(flash, make_drive, monkeypatch, release, is_slow):
    monkeypatch.setattr("platform.mac_ver", lambda: (release, ("", "", ""), "arm64"))
    assert ("may take minutes" in flash("--drive", make_drive()).err) == is_slow


def test_the_cluster_size_comes_from_the_system(tmp_path):
    assert volume.cluster_bytes(tmp_path) in {512 << doublings for doublings in range(13)}


def test_a_full_backup_disk_is_named_and_the_board_is_untouched(
    flash, make_drive, monkeypatch, tmp_path
):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    drive = make_drive()
    before = files_in(drive)
    monkeypatch.setattr(os, "fsync", full)
    refusal = flash("--drive", drive).refusal
    assert f"{tmp_path / 'backups'} on this computer: No space left" in refusal
    assert files_in(drive) == before
    assert not list((tmp_path / "backups").iterdir())

"""Carries out a plan in an order that is safe to interrupt anywhere, and that suits a full drive.

code.py is the switch. It becomes a placeholder before any other firmware changes, and the real one
goes in only after everything else has been checked. Old files go before new ones come.
"""

import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.flash import volume
from pocketpig_tools.flash.plan import PARTIAL, PLACEHOLDER, WRITTEN_LAST, Plan, is_litter
from pocketpig_tools.system.disk import patiently, sync_folder
from pocketpig_tools.system.files import write_through

MOVED_ASIDE_FROM = "moved-aside-from.txt"
"""In a backup. It has the board's unique id, for as long as an uninstall should put it back."""


def back_up(plan: Plan, backups: Path, board_uid: str = "") -> Path:
    """Copies the owner's files to a new folder on this computer, and returns it."""
    if Path(os.path.realpath(backups)).is_relative_to(os.path.realpath(plan.drive)):
        raise Refusal("the backup folder must not be on the board")
    if backups.is_file():
        raise Refusal(f"{backups} is a file; --backups needs a folder")
    contents = {path: (plan.drive / path).read_bytes() for path in plan.back_up}
    contents |= {MOVED_ASIDE_FROM: board_uid.encode()} if board_uid else {}
    folder = None
    try:
        backups.mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix=f"{datetime.now():%Y-%m-%d-%H%M%S}-", dir=backups))
        for path, content in contents.items():
            put(folder / path, content)
    except OSError as error:
        if folder:
            shutil.rmtree(folder, ignore_errors=True)
        raise Refusal(
            f"cannot back up to {backups} on this computer: {error.strerror}. The board is "
            "unchanged; mend that, or name another folder with --backups"
        ) from None
    return folder


def install(plan: Plan, progress: Callable[[float], None]) -> None:
    drive = plan.drive
    for twin in plan.twins:
        _delete_file(drive / twin)
    if plan.write:
        _stop_the_firmware(plan)
    for path in plan.remove:
        if not (plan.write and _is_in_place_of_code(path)):
            remove(drive, path)
    first = [path for path in plan.write if path not in WRITTEN_LAST]
    for path in first:
        _delete_file(drive / path)
    if plan.write and not _has_code(drive):
        put(drive / "code.py", PLACEHOLDER)
    for done, path in enumerate(first, 1):
        put(drive / path, plan.wanted[path])
        progress(done / len(first))
    for path, content in plan.wanted.items():
        if path not in WRITTEN_LAST:
            _verify(drive / path, content)
    for path in WRITTEN_LAST:
        if path in plan.write or (plan.write and path == "code.py"):
            put(drive / path, plan.wanted[path])


def _stop_the_firmware(plan: Plan) -> None:
    """Writes over code.py where it lies, which takes no room."""
    for path in filter(_is_in_place_of_code, plan.remove):
        remove(plan.drive, path)
    if _has_code(plan.drive):
        volume.make_writable(plan.drive / "code.py")
        with (plan.drive / "code.py").open("r+b") as file:  # Windows refuses "wb" on a hidden file.
            file.truncate()
            file.write(PLACEHOLDER)
            file.flush()
            os.fsync(file.fileno())


def _is_in_place_of_code(path: str) -> bool:
    """Another spelling of code.py, or a folder of that name."""
    return path.lower().partition("/")[0] == "code.py"


def _has_code(drive: Path) -> bool:
    return (drive / "code.py").is_file() and (drive / "code.py").stat().st_size > 0


def put(path: Path, content: bytes) -> None:
    for folder in reversed(path.parents):
        if not folder.is_dir():
            folder.mkdir()
            _remove_twin(folder)
    partial = path.with_name(path.name + PARTIAL)
    try:
        write_through(partial, content)
        _verify(partial, content)
        if path.is_dir():
            shutil.rmtree(path)  # The plan has emptied it of all but hidden files.
        volume.make_writable(path)
        patiently(lambda: partial.replace(path))
    except BaseException:
        with suppress(OSError):
            partial.unlink()
        raise
    _remove_twin(path)
    sync_folder(path.parent)


def _remove_twin(path: Path) -> None:
    """macOS gives one of 4 KB to each new file and folder."""
    path.with_name(f"._{path.name}").unlink(missing_ok=True)


def _verify(path: Path, content: bytes) -> None:
    if volume.read_back(path) != content:
        raise Refusal(f"{path} did not read back as it was written; run this again")


def _delete_file(path: Path) -> None:
    if path.is_file():
        volume.make_writable(path)
        patiently(path.unlink)


def remove(drive: Path, path: str) -> None:
    if path.endswith("/"):
        shutil.rmtree(drive / path)
    else:
        _delete_file(drive / path)
    # Even an empty folder would hide a module of its name.
    for folder in Path(path).parents[:-1]:
        left = list((drive / folder).iterdir())
        if folder.name != "lib" and all(is_litter(entry.name) for entry in left):
            shutil.rmtree(drive / folder)
    sync_folder(drive)

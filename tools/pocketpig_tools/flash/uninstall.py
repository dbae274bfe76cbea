"""Takes Pocket Pig off a board, and puts back the owner's files that installing moved aside.

The list of what was installed goes last, so an uninstall that was cut short can be run again.
"""

from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.bundle import HOUSE, Files, is_a_driver
from pocketpig_tools.flash.drives import unique_id
from pocketpig_tools.flash.install import MOVED_ASIDE_FROM, put, remove
from pocketpig_tools.flash.manifest import MANIFEST, read_installed
from pocketpig_tools.flash.plan import ARCHIVE, Plan, files_on

OUR_FOLDER = "lib/pocketpig/"


def plan_to_uninstall(drive: Path, backups: Path) -> Plan:
    """Libraries stay, since the owner's programs may use them. So does `settings.toml`."""
    installed = read_installed(drive)
    if not installed.digests:
        raise Refusal(f"Pocket Pig is not installed on {drive}, which has no {MANIFEST}")
    plan = Plan(drive, _moved_aside(drive, backups), installed=installed)
    plan.write = [*plan.wanted]
    for path in files_on(drive):
        is_listed = path in installed.digests and not is_a_driver(path)
        is_ours = is_listed or path.startswith(OUR_FOLDER) or path.upper() == ARCHIVE
        if path.endswith("/") or not (is_ours or path in plan.wanted):
            continue
        content = (drive / path).read_bytes()
        if content == plan.wanted.get(path):
            plan.write.remove(path)
        elif is_listed and not _is_pocket_pigs(path, content, plan):
            plan.wanted.pop(path, None)  # The owner has put a program of their own in its place.
            plan.write = [each for each in plan.write if each != path]
        else:
            plan.remove.append(path)
            is_replaceable = installed.is_unchanged(path, content) and not path.startswith(HOUSE)
            plan.back_up += [] if is_replaceable or path == MANIFEST else [path]
    # code.py goes first, which stops the firmware before its files go from under it.
    plan.remove.sort(key=lambda path: path != "code.py")
    return plan


def uninstall(plan: Plan, backups: Path) -> None:
    for path in plan.remove:
        if path != MANIFEST:
            remove(plan.drive, path)
    for path in plan.write:
        put(plan.drive / path, plan.wanted[path])
    remove(plan.drive, MANIFEST)
    for folder in _backups_of(plan.drive, backups):  # So that they are never put back twice.
        (folder / MOVED_ASIDE_FROM).unlink()


def _is_pocket_pigs(path: str, content: bytes, plan: Plan) -> bool:
    return plan.installed.is_unchanged(path, content) or _is_an_edit_of_ours(path, content)


def _is_an_edit_of_ours(path: str, content: bytes) -> bool:
    return path.startswith(OUR_FOLDER) or b"pocketpig" in content.lower().replace(b" ", b"")


def _moved_aside(drive: Path, backups: Path) -> Files:
    """The newest copy of each."""
    files: Files = {}
    for folder in _backups_of(drive, backups):
        for file in sorted(folder.rglob("*")):
            path = file.relative_to(folder).as_posix()
            is_a_backup = file.is_file() and path != MOVED_ASIDE_FROM
            if is_a_backup and not _is_an_edit_of_ours(path, content := file.read_bytes()):
                files[path] = content
    return files


def _backups_of(drive: Path, backups: Path) -> list[Path]:
    """Those that installs on this very board made, oldest first."""
    marks = sorted(backups.glob(f"*/{MOVED_ASIDE_FROM}"), key=lambda mark: mark.stat().st_mtime_ns)
    return [mark.parent for mark in marks if mark.read_text("ascii").strip() == unique_id(drive)]

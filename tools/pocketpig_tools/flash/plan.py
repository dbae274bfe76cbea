"""Works out what an install would change, without changing anything."""

import os
import shutil
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.bundle import HOUSE, Files, archive_bytes, is_a_driver, slug
from pocketpig_tools.flash import volume
from pocketpig_tools.flash.manifest import MANIFEST, Installed, manifest_of, read_installed

ARCHIVE = "GAMES.PIG"
SMALL_DRIVE_KB = {"raspberry_pi_pico_w": 508, "raspberry_pi_pico": 1024}
BYTES_A_NAME = 96  # In a folder's table, on average.
MACOS_TWIN_BYTES = 4096
WRITTEN_LAST = (MANIFEST, "code.py")
PARTIAL = ".pocketpig-part"
PLACEHOLDER = b'print("Pocket Pig is half installed. Run `pocketpig flash` again.")\n'


@dataclass
class Plan:
    """Paths are from the root of the drive."""

    drive: Path
    wanted: Files
    write: list[str] = field(default_factory=list)
    remove: list[str] = field(default_factory=list)
    back_up: list[str] = field(default_factory=list)
    was_interrupted: bool = False
    installed: Installed = field(default_factory=Installed)

    @property
    def needs_reset(self) -> bool:
        return "boot.py" in self.write or self.was_interrupted

    @property
    def twins(self) -> list[str]:
        """What macOS has left beside our files and folders, at 4 KB each."""
        ours = {
            place
            for path in (*self.wanted, *self.remove)
            for place in (Path(path), *Path(path).parents[:-1])
        }
        twins = (place.with_name(f"._{place.name}") for place in ours)
        return sorted(twin.as_posix() for twin in twins if (self.drive / twin).is_file())

    @property
    def house_games(self) -> list[str]:
        """Those that the drive will have."""
        coming = {Path(path).stem for path in self.wanted if path.startswith(HOUSE)}
        staying = {
            game for game in house_games(self.drive) if f"{HOUSE}{game}.json" not in self.remove
        }
        return sorted(coming | staying)


def new_archive(drive: Path, board_id: str) -> Files:
    """Of the size that boot.py would make; or nothing, since it is never replaced."""
    if any(path.name.upper() == ARCHIVE and path.stat().st_size for path in drive.iterdir()):
        return {}
    drive_bytes = 1024 * SMALL_DRIVE_KB.get(board_id, 0) or shutil.disk_usage(drive).total
    return {ARCHIVE: bytes(archive_bytes(drive_bytes))}


def make_plan(drive: Path, firmware: Files, data: Files, unwanted_games: Sequence[str]) -> Plan:
    """A library in lib/ is the owner's, even one that we once gave: it is never changed.

    `data` is written first, while the free space is in large pieces, and later runs leave it.
    """
    present, installed = files_on(drive), read_installed(drive)
    libraries = {_library_of(path) for path in present if is_a_driver(path)}
    gifts = {p: firmware[p] for p in firmware if is_a_driver(p) and _library_of(p) not in libraries}
    own = {path: content for path, content in firmware.items() if not is_a_driver(path)}
    plan = Plan(drive, data | own | gifts | {MANIFEST: manifest_of(own)}, installed=installed)
    unwanted = _files_of_games(unwanted_games, present)
    by_lower_case = {path.lower(): path for path in plan.wanted}  # FAT ignores case.
    in_place = set()
    for path in present:
        ours = by_lower_case.get(path.lower())
        is_known = ours or path in unwanted or (path in installed.digests and not is_a_driver(path))
        if not (is_known or _is_in_the_way(path, by_lower_case)):
            continue
        if path.endswith("/"):
            plan.remove.append(path)
            continue
        content = (drive / path).read_bytes()
        if ours and content == plan.wanted[ours] and (drive / ours).exists():
            in_place.add(ours)
            continue
        plan.was_interrupted |= content == PLACEHOLDER
        disposable = content in {PLACEHOLDER, b""} or path == MANIFEST or path.endswith(PARTIAL)
        if not disposable and not installed.is_unchanged(path, content):
            plan.back_up.append(path)
        if path != ours:
            plan.remove.append(path)
    plan.write = [path for path in plan.wanted if path not in in_place]
    return plan


def check_writable(drive: Path) -> None:
    if volume.is_read_only(drive):
        raise Refusal(f"{drive} is read-only. {_way_to_make_writable(drive)}")


def check_drive(plan: Plan) -> None:
    drive = plan.drive
    check_writable(drive)
    if not plan.write:
        return
    needed = _room_needed(plan)
    free = shutil.disk_usage(drive).free
    if needed > free:
        raise Refusal(
            f"{drive} is too full: {-(-needed // 1024)} KB are needed, {free // 1024} KB free. "
            "Delete files of your own from it and empty its trash, or use --remove-rules"
        )


def _way_to_make_writable(drive: Path) -> str:
    boot = (drive / "boot.py").read_bytes() if (drive / "boot.py").is_file() else b""
    if b"remount" in boot and b"Pocket Pig" not in boot:
        return (
            "Its boot.py keeps it for the board to write. Start in safe mode, which skips that: "
            "press Reset, and again within the first second. Then run this again"
        )
    return "Eject it and plug it in again. If that does not help, have this computer repair it"


def _room_needed(plan: Plan) -> int:
    """At the fullest moment. The last two files are written beside what they replace."""
    drive, cluster = plan.drive, volume.cluster_bytes(plan.drive)

    def on_disk(size: int) -> int:
        return -(-size // cluster) * cluster

    coming = {*plan.write, "code.py"}
    going = [drive / path for path in {*coming, *plan.remove, *plan.twins} - {MANIFEST}]
    freed = sum(on_disk(path.stat().st_size) for path in going if path.is_file())
    places = {place for path in coming for place in (Path(path), *Path(path).parents)}
    new = Counter(place.parent for place in places if not (drive / place).exists())
    del new[Path()]  # The root's table has a fixed size.
    names = sum(on_disk(BYTES_A_NAME * (count + 1)) for count in new.values())
    spare = cluster + 2 * MACOS_TWIN_BYTES * volume.is_macos()  # The placeholder takes a cluster.
    return sum(on_disk(len(plan.wanted[path])) for path in coming) - freed + names + spare


def house_games(drive: Path) -> list[str]:
    return sorted(path.stem for path in (drive / HOUSE).glob("[!.]*.json"))


def _files_of_games(names: Sequence[str], present: list[str]) -> set[str]:
    files = set()
    for name in names:
        found = {path for path in present if path.rpartition(".")[0] == HOUSE + slug(name)}
        if not found:
            games = sorted({Path(path).stem for path in present if path.startswith(HOUSE)})
            raise Refusal(
                f"no house game {name!r} is installed; there are: {', '.join(games) or 'none'}"
            )
        files |= found
    return files


def _library_of(path: str) -> str:
    return path.lower().split("/")[1].partition(".")[0]


def _is_in_the_way(path: str, wanted: Collection[str]) -> bool:
    path = path.lower()
    is_left_over = path.endswith(PARTIAL) or (
        path.startswith("lib/pocketpig/") and path.endswith((".py", ".mpy"))
    )
    mixes_file_and_folder = any(
        path.startswith(f"{ours}/") or ours.startswith(f"{path}/") for ours in wanted
    )
    return path == "code.txt" or is_left_over or mixes_file_and_folder


def is_litter(name: str) -> bool:
    """What macOS leaves beside other files."""
    return name.startswith("._") or name == ".DS_Store"


def files_on(drive: Path) -> list[str]:
    """Every file that could matter, and each empty folder, with a slash after it."""
    found = []
    for folder, subfolders, names in os.walk(drive):
        if Path(folder) == drive:  # The host's own folders, and a card's mount point.
            subfolders[:] = [name for name in subfolders if name[0] != "." and name != "sd"]
        files = [Path(folder, name) for name in names if not is_litter(name)]
        found += [path.relative_to(drive).as_posix() for path in files]
        if not (files or subfolders):
            found.append(Path(folder).relative_to(drive).as_posix() + "/")
    return sorted(found)

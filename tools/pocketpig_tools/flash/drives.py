"""Finds a board's drive by what is on it, so its name and the operating system do not matter."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import psutil

from pocketpig_tools.errors import Refusal
from pocketpig_tools.system.files import read_text

BOOT_OUT = "boot_out.txt"
BOOTLOADER_INFO = "INFO_UF2.TXT"
_SLOW_TO_ASK = {"afpfs", "autofs", "cifs", "fuse.sshfs", "nfs", "nfs4", "smbfs", "webdav"}


@dataclass(frozen=True)
class Board:
    id: str
    version: str
    chip: str = ""

    @property
    def version_numbers(self) -> tuple[int, ...]:
        return version_numbers(self.version)


def version_numbers(version: str) -> tuple[int, ...]:
    """(10, 3, 0) for "10.3.0-alpha.1"."""
    return tuple(int(number) for number in re.findall(r"[0-9]{1,9}", version.partition("-")[0]))


def mount_points() -> list[Path]:
    mounts = psutil.disk_partitions(all=True)  # Or else macOS 13's FAT drives are left out.
    return [Path(mount.mountpoint) for mount in mounts if mount.fstype not in _SLOW_TO_ASK]


def is_circuitpython(folder: Path) -> bool:
    return os.path.isfile(folder / BOOT_OUT)


def is_bootloader(folder: Path) -> bool:
    return os.path.isfile(folder / BOOTLOADER_INFO)


def find_drive(named: Path | None) -> Path:
    if named is not None:
        if not named.is_dir():
            raise Refusal(f"{named} is not a folder; is the board plugged in?")
        if not (is_circuitpython(named) or is_bootloader(named)):
            raise Refusal(f"{named} is not a CircuitPython drive: it has no {BOOT_OUT}")
        return named
    found = sorted({at for at in mount_points() if is_circuitpython(at) or is_bootloader(at)})
    if not found:
        raise Refusal(
            "no CircuitPython drive was found. A new Prop-Maker shows none until you hold BOOT "
            "while plugging it in (with a cell attached, hold BOOT and press Reset). Otherwise "
            "use a cable that carries data, or name the drive with --drive"
        )
    if len(found) > 1:
        raise Refusal(f"there is more than one board: {', '.join(map(str, found))}; use --drive")
    return found[0]


def read_board(drive: Path, assumed_id: str | None) -> Board:
    text = read_text(drive / BOOT_OUT)
    version = re.search(r"CircuitPython (\d+\.\d+\S*)", text)
    if not version:
        raise Refusal(f"{drive / BOOT_OUT} names no CircuitPython version; reset the board")
    found_id = re.search(r"Board ID:\s*([\w.-]+)", text)
    board_id = found_id[1] if found_id else assumed_id
    if board_id is None:
        raise Refusal(f"{drive / BOOT_OUT} names no board; say which with --board")
    chip = re.search(r"CircuitPython .* with (\S+)", text)
    return Board(board_id, version[1], chip[1] if chip else "")


def unique_id(drive: Path) -> str:
    """The chip's own, which tells two boards of one model apart. It is empty if not known."""
    found = re.search(rb"(?m)^UID:(\w+)", (drive / "boot_out.txt").read_bytes())
    return found[1].decode() if found else ""

"""Puts CircuitPython on a blank board, through its bootloader's drive."""

import os
import time
from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware import bundle, uf2
from pocketpig_tools.flash.drives import BOOTLOADER_INFO, Board, is_circuitpython, mount_points
from pocketpig_tools.flash.requirements import check_version
from pocketpig_tools.system.files import read_text, write_through

WAIT_SECONDS = 60.0


def chip_of(drive: Path) -> str:
    info = read_text(drive / BOOTLOADER_INFO)
    if "RP2350" in info or "RPI-RP2" in info:
        return "rp2350" if "RP2350" in info else "rp2040"
    raise Refusal(f"{drive} is the bootloader of a chip that is neither an RP2040 nor an RP2350")


def which_to_get(drive: Path, board_id: str | None) -> Refusal:
    chip = chip_of(drive)
    boards = [known for known in bundle.board_ids() if bundle.board_facts(known)["CHIP"] == chip]
    if board_id in bundle.board_ids() and board_id not in boards:
        return Refusal(
            f"{drive} is a blank {chip.upper()} board, and a {board_id} has another chip"
        )
    chosen = [board_id] if board_id else boards
    pages = " or ".join(f"https://circuitpython.org/board/{board}/" for board in chosen)
    return Refusal(
        f"{drive} is a blank {chip.upper()} board; get the CircuitPython 10.x UF2 from {pages} "
        "and run this again with --uf2 FILE"
    )


def checked_uf2(path: Path, chip: str, as_source: bool) -> bytes:
    data = path.read_bytes()
    blocks = uf2.blocks(data)
    if not blocks:
        raise Refusal(f"{path} is not a UF2 file")
    ours = [block for block in blocks if block.chip == chip]
    if not ours:
        other = (blocks[-1].chip or "other chip").upper()
        raise Refusal(f"{path} is for an {other}, and this board has an {chip.upper()}")
    if len(data) % uf2.BLOCK_BYTES or len(ours) < ours[0].total:
        raise Refusal(f"{path} is cut short; download it again")
    if version := uf2.version_in(data):
        boards = (known for known in bundle.board_ids() if uf2.is_for(data, known))
        check_version(Board(next(boards, ""), version), as_source)
    return data


def install_uf2(drive: Path, data: bytes) -> Path:
    """Returns the CircuitPython drive that appears."""

    def circuitpython_drives() -> set[Path]:
        beside = drive.parent / "CIRCUITPY"
        return {at.resolve() for at in (*mount_points(), drive, beside) if is_circuitpython(at)}

    others = circuitpython_drives()
    try:
        write_through(drive / "circuitpython.uf2", data)
    except OSError:
        # The drive vanishes as the last block lands, and that can be reported as a failure.
        time.sleep(1)
        if os.path.exists(drive / BOOTLOADER_INFO):
            raise
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        if new := circuitpython_drives() - others:
            return new.pop()
        time.sleep(0.2)
    raise Refusal("the UF2 was copied, but no CircuitPython drive appeared; mount it and run again")

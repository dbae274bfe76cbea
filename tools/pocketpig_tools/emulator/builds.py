"""The CircuitPython builds on this computer, and a drive flashed for one of them."""

import contextlib
import io
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import platformdirs

from pocketpig_tools import cli
from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware import bundle, uf2
from pocketpig_tools.flash.drives import version_numbers
from pocketpig_tools.simulator.simulator import settings_text

FOLDER = Path(platformdirs.user_cache_dir("pocketpig"))
NO_BUILD = f"no CircuitPython UF2 for an RP2040 board: set POCKETPIG_UF2, or put one in {FOLDER}"
CALL_STACK_BYTES = 1536


class Build(NamedTuple):
    uf2: Path
    board_id: str
    version: str

    def __str__(self) -> str:
        return f"{self.board_id}-{self.version}"


def find_builds() -> list[Build]:
    """The reference board first, and then the newest."""
    named = os.environ.get("POCKETPIG_UF2")
    paths = [Path(named)] if named else FOLDER.glob("*.uf2")
    builds = [build for path in paths if (build := _identify(path))]
    if named and not builds:
        raise Refusal(f"{named} is not CircuitPython for a supported RP2040 board")
    builds.sort(key=lambda build: version_numbers(build.version), reverse=True)
    return sorted(builds, key=lambda build: build.board_id != bundle.REFERENCE_BOARD)


def fresh_drive(drive: Path, build: Build, **settings: object) -> Path:
    """With 9.x's small call stack."""
    drive.mkdir(parents=True, exist_ok=True)
    boot_out = f"Adafruit CircuitPython {build.version}\r\nBoard ID:{build.board_id}\r\n"
    (drive / "boot_out.txt").write_text(boot_out)
    lines = settings_text(settings)
    (drive / "settings.toml").write_text(f"CIRCUITPY_PYSTACK_SIZE = {CALL_STACK_BYTES}\n{lines}")
    return drive


def flash_folder(
    drive: Path, build: Build, options: Sequence[str] = (), **settings: object
) -> Path:
    fresh_drive(drive, build, **settings)
    with (
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()) as said,
    ):
        if cli.main(["flash", "--drive", str(drive), *options]):
            raise Refusal(said.getvalue())
    return drive


def _identify(path: Path) -> Build | None:
    data = path.read_bytes()
    boards = [
        known for known in bundle.board_ids() if bundle.board_facts(known)["CHIP"] == "rp2040"
    ]
    board_id = next((known for known in boards if uf2.is_for(data, known)), None)
    version = uf2.version_in(data)
    return Build(path, board_id, version) if board_id and version else None

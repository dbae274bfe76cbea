"""Rewrites every generated file: the tables, the manual's table of pins, and the screens.

python -m pocketpig_tools.dev.regenerate; with --check it only says which are out of date.
"""

import re
import subprocess
import sys
from pathlib import Path

from pocketpig_tools.catalogue.kinds import KINDS
from pocketpig_tools.firmware import bundle

EMULATED = (bundle.REFERENCE_BOARD,)
"""The boards whose own build of CircuitPython has run the firmware on the emulator."""

HEADINGS = {"LED": "LEDs", "LED_POWER": "LED power", "SDA": "SDA", "SCL": "SCL"}


def pin_table() -> str:
    headings = [HEADINGS.get(role, role.capitalize()) for role in bundle.PIN_ROLES]
    rows = [["board id", *headings, "run on"], ["---"] * (len(headings) + 2)]
    for board_id in bundle.board_ids():
        facts = bundle.board_facts(board_id)
        pins = (facts[f"{role}_PIN"] for role in bundle.PIN_ROLES)
        tried = "emulator" if board_id in EMULATED else "simulator"
        rows.append([f"`{board_id}`", *("" if pin == "none" else pin for pin in pins), tried])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _generated() -> dict[Path, bytes]:
    files = {
        bundle.GAMES / name: content
        for kind in KINDS.values()
        for name, content in kind.built_in_files().items()
    }
    page = bundle.ROOT / "docs" / "other-builds.md"
    text = re.sub(r"\| board id.*\n(\|.*\n)+", lambda _: pin_table(), page.read_text("utf-8"))
    return files | {page: text.encode()}


def _main(only_check: bool) -> int:
    stale = {
        p: data for p, data in _generated().items() if not p.exists() or p.read_bytes() != data
    }
    for path, content in stale.items():
        print(f"{path} {'is out of date' if only_check else 'rewritten'}")
        if not only_check:
            path.write_bytes(content)
    screens = [sys.executable, "-m", "pytest", "-q", "host_tests/firmware/test_screens.py"]
    failed = subprocess.call(screens + ["--update-screens"] * (not only_check), cwd=bundle.ROOT)
    return int(failed or (only_check and bool(stale)))


if __name__ == "__main__":
    sys.exit(_main(only_check="--check" in sys.argv))

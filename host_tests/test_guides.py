"""Follows the guides for makers and contributors step by step, on a copy of the project."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from pocketpig_tools.firmware.bundle import ENTRY_POINTS, ROOT

pytestmark = pytest.mark.slow

CODE = r"\n\n```python\n(.*?)\n```"
PLAYING_LINKED = """
from pathlib import Path
from pocketpig.pictures.font import width_of
from pocketpig_tools.firmware import bundle
from pocketpig_tools.flash import libraries, linking
from support.drives import files_in
from support.player import Player
from support.screens import text_rows, written

def shown(number):
    return written(((16 - width_of(str(number))) // 2, str(number), "G"))

source, drive = bundle.files_for(bundle.REFERENCE_BOARD), Path("drive")
linked = linking.with_sums(linking.linked(source, libraries.names_in_libraries(source, drive)))
player = Player(START, prepare=lambda bench: setattr(
    bench, "drive", files_in(drive) | linked | {"settings.toml": bench.drive["settings.toml"]}
))
"""


class Clone:
    def __init__(self, folder):
        self.folder = folder
        for name in ("lib", "tools", "boards"):
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pyc*"))
        for name in (*ENTRY_POINTS, "pyproject.toml", "LICENSE"):
            shutil.copy(ROOT / name, folder)
        (folder / "drive/lib").mkdir(parents=True)
        (folder / "drive/boot_out.txt").write_text(
            "Adafruit CircuitPython 10.2.1 on 2026-05-12; x with rp2040\n"
            "Board ID:adafruit_feather_rp2040_prop_maker\n"
        )

    def follow(self, guide):
        """Returns how many steps there were."""
        text = (ROOT / guide).read_text("utf-8")
        copies = re.findall(r"Copy everything in `(\S+)` into the project's top folder", text)
        for folder in copies:
            shutil.copytree(ROOT / folder, self.folder, dirs_exist_ok=True)
        saves = re.findall(rf"(?s)Save this as `(\S+)`:{CODE}", text)
        for path, code in saves:
            (self.folder / path).write_text(code + "\n")
        edits = re.findall(rf"(?s)In `(\S+)`, replace `([^`]+)` with:{CODE}", text)
        for path, old, new in edits:
            self.edit(path, old, new)
        return len(copies + saves + edits)

    def edit(self, path, old, new):
        source = (self.folder / path).read_text("utf-8")
        assert source.count(old) == 1
        (self.folder / path).write_text(source.replace(old, new), "utf-8")

    def python(self, *words, status=0):
        folders = (self.folder / "lib", self.folder / "tools", ROOT / "host_tests")
        done = subprocess.run(
            [sys.executable, "-P", *words],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def pocketpig(self, *words, status=0):
        main = "import sys; from pocketpig_tools.cli import main; sys.exit(main())"
        return self.python("-c", main, *words, status=status)

    def play_linked(self, start, then):
        return self.python("-c", PLAYING_LINKED.replace("START", repr(start)) + then)


def test_adding_a_game(tmp_path):
    clone = Clone(tmp_path)
    assert clone.follow("CONTRIBUTING.md") == 4
    clone.python("-m", "ruff", "check", "lib", "tools")
    clone.python("-m", "mypy", "lib/pocketpig", "tools/pocketpig_tools/games/high_roll")
    then = "player.wait_for('high-roll-throw'); player.press('roll'); player.wait_for('over')"
    assert "'end'" in clone.play_linked("high-roll", then + "; print(player.records)")

    (tmp_path / "script").write_text("press roll\nwait 3\n" * 4)
    clone.pocketpig("play", "--game", "high-roll", "--script", "script", "--log", "log")
    assert "High Roll" in clone.pocketpig("review", "log")
    clone.pocketpig("web", "--out", "site")
    assert any(b"high_roll/judge" in file.read_bytes() for file in tmp_path.glob("site/*.*"))


def test_making_it_your_own(tmp_path):
    clone = Clone(tmp_path)
    assert clone.follow("docs/making.md") == 4
    shows = (
        "player.run(1); print(text_rows(player.screen) in map(shown, {}), player.events('error'))"
    )
    assert clone.play_linked("lucky", shows.format("range(1, 100)")) == "True []\n"

    screen = "lib/pocketpig/menu/lucky.py"
    clone.edit(screen, "import random", "from horoscope import Stars")
    clone.edit(screen, "random.randint(1, 99)", "Stars().low")  # The firmware has a `low` too.
    flash = ("flash", "--drive", "drive", "--backups", "backups")
    assert "lucky.py imports horoscope" in clone.pocketpig(*flash, status=1)
    (tmp_path / "drive/lib/horoscope.py").write_text("class Stars:\n    low = 42\n")
    assert clone.play_linked("lucky", shows.format([42])) == "True []\n"
    assert "Installed" in clone.pocketpig(*flash)
    assert '"/lib"]' in (tmp_path / "drive/code.py").read_text()

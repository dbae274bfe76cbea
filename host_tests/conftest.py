import os
import re
import sys
import uuid
from pathlib import Path

# `python -m pytest` puts the root on the path, where code.py would hide the module that pdb needs.
ROOT = Path(__file__).parent.parent
sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != ROOT.resolve()]
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command does, before NumPy loads.

import pytest  # noqa: E402
from hypothesis import settings  # noqa: E402

from pocketpig_tools import cli  # noqa: E402
from support.player import Player  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--update-screens", action="store_true", help="accept changed LED frames")


def pytest_terminal_summary(terminalreporter):
    ran = [*terminalreporter.getreports("passed"), *terminalreporter.getreports("failed")]
    if any("on_target" in report.nodeid for report in ran):
        from pocketpig_tools.emulator.rig import capped_heap
        from support.chip import BUILDS

        for build in BUILDS:
            free = capped_heap(build.uf2, build.board_id).free
            terminalreporter.line(f"{build} ran with {free:,} B of heap free as code.py starts")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    os.environ["POCKETPIG_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Not made until it is used, and never the user's own."""
    folder = tmp_path_factory.getbasetemp() / f"data-{uuid.uuid4().hex}"
    monkeypatch.setenv("POCKETPIG_DATA", str(folder))
    return folder


@pytest.fixture
def switch_on():
    """Makes simulated gadgets, and fails the test if one crashed when it should not have."""
    players = []

    def make(start=None, **options):
        players.append(Player(start, **options))
        return players[-1]

    yield make
    for player in players:
        player.simulator.power_off()
        assert player.may_crash or not player.events("error")


class Outcome:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    @property
    def refusal(self):
        """The one line that a refusal must be. Whether solving comes first depends on the cache."""
        said = re.sub(r"\A(Solving .*: \d+%\n)*", "", self.err)
        assert self.status != 0
        assert said.count("\n") == 1, self.err
        return said


@pytest.fixture
def pocketpig(capsys):
    def run(*words):
        capsys.readouterr()
        try:
            status = cli.main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run

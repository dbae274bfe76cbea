"""The app on a platform that is no board, and the modules that a closed mode leaves."""

import random
import subprocess
import sys
from types import SimpleNamespace

import pytest

from pocketpig.app.loop import App
from pocketpig.platform import Platform
from pocketpig.platform.files import Files
from pocketpig_tools.firmware import bundle
from pocketpig_tools.simulator.bench import Nvm
from pocketpig_tools.simulator.staging import journal_in
from support.player import pig_at


class InstalledFiles(Files):
    def open(self, path):
        return (bundle.FIRMWARE / path.removeprefix("/lib/pocketpig/")).open("rb")


def nothing(*_):
    return None


def test_the_app_plays_a_pass_at_a_time_on_any_platform(monkeypatch):
    # On a PC the modules of a closed mode are shared with other tests.
    monkeypatch.setattr("pocketpig.platform.modules.forget", nothing)
    frames, key_events, nvm = [], [], Nvm()

    def report_to(listener):
        while key_events:
            listener.key(*key_events.pop(0))

    app = App(
        Platform(
            display=SimpleNamespace(show=lambda frame, _: frames.append(frame), switch=nothing),
            buttons=SimpleNamespace(report_to=report_to),
            motion=SimpleNamespace(problem="", sample=nothing, switch=nothing),
            sound=SimpleNamespace(play=nothing, update=nothing),
            store=nvm,
            files=InstalledFiles(),
            port=SimpleNamespace(identity=("test", "00"), data=None, tell_console=nothing),
            random_below=random.Random(1).randrange,
            power=SimpleNamespace(woke_from_a_hang=False, keep_watch=nothing),
        ),
        last_error="",
    )
    for hold_is_down in (False, True, False, True, False):
        key_events.append((1, hold_is_down))
        assert all(0 <= app.step(20) <= 20 for _ in range(20))
    assert journal_in(nvm).unfinished
    assert len(set(frames)) > 4


def test_the_app_and_its_modes_need_no_hardware():
    script = (
        "import sys, pocketpig.app.loop, pocketpig.menu.front, pocketpig.games.pig.play;"
        "print([name for name in sys.modules if 'hardware' in name])"
    )
    result = subprocess.run([sys.executable, "-P", "-c", script], input=b"", capture_output=True)
    assert result.stdout.strip() == b"[]", result.stderr


def loaded(player):
    """But for the packages themselves."""
    modules = player.simulator.interpreter.modules
    return {name for name in modules if name.count(".") > 1}


@pytest.mark.parametrize(
    "entry", ["PIG", "BOOLEAN DICE", "PLAIN DICE", "RECORD", "SETTINGS", "TEST"]
)
def test_a_closed_mode_leaves_no_module_behind(switch_on, entry):
    player = switch_on()
    player.wait_for("menu")
    at_the_menu = loaded(player)
    player.open(entry, *["BEST"] * (entry in {"PIG", "BOOLEAN DICE"}))
    player.run(1)
    assert loaded(player) - at_the_menu
    player.to_menu()
    assert loaded(player) == at_the_menu


@pytest.mark.parametrize("broken", ["games/pig/play.py", "games/race/board.py"])
def test_a_mode_whose_import_fails_leaves_no_module_behind(switch_on, broken):
    def spoil(bench):
        bench.drive[f"lib/pocketpig/{broken}"] += b"\nraise KeyError('boom')\n"

    player, healthy = switch_on(nvm=pig_at(0, 0), prepare=spoil), switch_on()
    player.may_crash = True
    player.wait_for("menu")
    healthy.wait_for("menu")
    assert player.events("error")
    assert loaded(player) <= loaded(healthy)

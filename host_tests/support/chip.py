"""What the tests on the emulated chip share. Importing it skips them if there is no emulator."""

import shutil

import pytest

pytest.importorskip("rp2040py", reason="the emulator is not installed: pip install '.[emulator]'")

from pocketpig_tools.emulator.builds import NO_BUILD, find_builds, flash_folder
from pocketpig_tools.emulator.rig import Rig
from pocketpig_tools.firmware import bundle
from pocketpig_tools.simulator.bench import Nvm

BUILDS = find_builds()[:3]  # More would not fit in CI's time.
ON_TARGET = [
    pytest.mark.on_target,
    pytest.mark.skipif(not BUILDS, reason=NO_BUILD),
    pytest.mark.skipif(not shutil.which("mcopy"), reason="dosfstools and mtools are not installed"),
]

# Goes ahead of code.py, and runs `meddle` once, in the firmware's first rest.
AT_THE_FIRST_REST = """
import gc, microcontroller, sys, time

class Time:
    meddled = False

    def sleep(seconds):
        if microcontroller.watchdog.mode and not Time.meddled:
            Time.meddled = True
            meddle()
        time.sleep(seconds)

sys.modules["time"] = Time
"""


def flashed(folder, *options, build=None, **settings):
    return flash_folder(folder, build or BUILDS[0], [*map(str, options)], **settings)


def edit(monkeypatch, module, old, new):
    """Changes the firmware that `flash` installs."""
    path, files = f"lib/pocketpig/{module}", bundle.files_for(BUILDS[0].board_id)
    assert old in files[path]
    files[path] = files[path].replace(old, new)
    monkeypatch.setattr(bundle, "files_for", lambda _: dict(files))


def boot(drive, nvm=None, build=None, **options):
    build = build or BUILDS[0]
    return Rig(drive, build.uf2, build.board_id, bytes((nvm or Nvm()).content), **options)

"""A Prop-Maker's journal after so many games of Pig that the oldest have gone."""

import copy
import random
from functools import cache
from pathlib import Path

from pocketpig_tools.emulator.builds import Build
from pocketpig_tools.emulator.drive_image import OWNER, DriveImage
from pocketpig_tools.emulator.rig import Rig
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.simulator.bench import ArchiveFile, Nvm
from pocketpig_tools.simulator.staging import Stage

ARCHIVE_KB = 1024
SLOTS = 255  # The file does not begin on a sector.
LAST_SLOTS_PAGE = SLOTS - 2  # The first page goes in slot 1.


def full_journal(stop_short: bool = False) -> Stage:
    """nvm is nearly full too. If it must `stop_short`, the next game has it archived.

    That is in the last slot, which takes longest to seek to.
    """
    flash = _flash_before_each_game()
    return Stage(*copy.deepcopy(flash[LAST_SLOTS_PAGE][-1] if stop_short else flash[SLOTS][-6]))


def rig_with(stage: Stage, folder: Path, build: Build) -> Rig:
    drive = DriveImage.of(folder)
    assert stage.archive
    assert len(drive.slots()) == SLOTS
    drive.archive = stage.archive
    return Rig(bytes(drive.content), build.uf2, build.board_id, bytes(stage.nvm.content))


@cache
def _flash_before_each_game() -> dict[int, list[tuple[Nvm, ArchiveFile]]]:
    """On two of the pages."""
    archive, dice, pig = ArchiveFile(4096 * SLOTS, OWNER), random.Random(1), load_rules("pig")
    stage = Stage(archive=archive)
    flash: dict[int, list[tuple[Nvm, ArchiveFile]]] = {LAST_SLOTS_PAGE: [], SLOTS: []}
    while (page := stage.journal.label.page) <= SLOTS:
        if page in flash:
            flash[page].append(copy.deepcopy((stage.nvm, archive)))
        stage.whole_game(pig, dice)
    return flash

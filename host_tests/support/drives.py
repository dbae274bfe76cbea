"""Folders that stand for a board's drive."""

import random
import subprocess
from functools import cache

from pocketpig_tools.emulator.drive_image import DriveImage
from pocketpig_tools.firmware import bundle
from pocketpig_tools.flash import building, linking

SOURCE = bundle.files_for(bundle.REFERENCE_BOARD)


@cache
def linked_source():
    return linking.with_sums(linking.linked(SOURCE))


def installed():
    """What a plain `flash` puts on the reference board."""
    return building.with_pins(building.built(SOURCE), bundle.board_facts(bundle.REFERENCE_BOARD))


def for_the_simulator(drive):
    """It cannot run bytecode, so each linked file gets its source beside it."""
    units = {p: text for p, text in linked_source().items() if p.startswith(linking.FOLDER)}
    return files_in(drive) | units


def files_in(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def put(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def fragmented(scratch, files, kilobytes):
    """The image of a drive with these files, the first of them in the holes that others left."""
    dice, image = random.Random(1), scratch / "image"
    others = {f"{number:02}": bytes(dice.randrange(1, 14_000)) for number in range(30)}
    put(scratch / "others", others)
    put(scratch / "files", files)
    image.write_bytes(DriveImage.of(scratch / "others", kilobytes).content)
    subprocess.run(["mdel", "-i", image, "::?[13579]"], check=True)
    tops = dict.fromkeys(scratch / "files" / path.partition("/")[0] for path in files)
    subprocess.run(["mcopy", "-s", "-i", image, *tops, "::"], check=True)
    return image.read_bytes()

"""Finding a file's own sectors, on drives that mtools has written."""

import random
import shutil
import subprocess

import pytest

from pocketpig.hardware import fat
from support.drives import fragmented
from support.fat_image import PROGRAMS

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, PROGRAMS)), reason="FAT images need dosfstools and mtools"
)


@pytest.mark.parametrize("kilobytes", [508, 1024, 7168])
def test_it_finds_just_the_sectors_that_hold_nothing_else(tmp_path, kilobytes):
    content = random.Random(1).randbytes(200_000)
    drive = fragmented(tmp_path, {"GAMES.PIG": content}, kilobytes)
    inside = [at for at in range(0, len(drive), 4096) if drive[at : at + 4096] in content]
    found = list(fat.whole_sectors(drive, b"GAMES   PIG"))
    assert found == [(at, content.index(drive[at : at + 4096])) for at in inside]
    assert 20 < len(found) < 46
    assert fat.is_a_drive(drive)


def test_a_deleted_file_is_missing(tmp_path):
    fragmented(tmp_path, {"GAMES.PIG": bytes(50_000)}, 1024)
    subprocess.run(["mdel", "-i", tmp_path / "image", "::GAMES.PIG"], check=True)
    with pytest.raises(OSError, match="missing"):
        next(fat.whole_sectors((tmp_path / "image").read_bytes(), b"GAMES   PIG"))

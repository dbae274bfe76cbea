"""A FAT drive, shaped as CircuitPython formats one. Needs dosfstools and mtools."""

import subprocess
import tempfile
from binascii import crc32
from pathlib import Path
from typing import Self

from pocketpig.hardware import fat
from pocketpig.platform import STORE_SIZE
from pocketpig_tools.simulator.bench import ArchiveFile

OWNER = crc32(b"\xff" * 8)
"""The emulated chip's, from its serial number."""


class DriveImage:
    def __init__(self, content: bytes) -> None:
        self.content = bytearray(content)

    @classmethod
    def of(cls, folder: Path, kilobytes: int = 7 * 1024) -> Self:
        shape = ["-F16", "-s2"] if kilobytes > 4096 else ["-F12", "-s1"]
        with tempfile.TemporaryDirectory() as scratch:
            image = f"{scratch}/drive.img"
            for command in (
                ["mkfs.fat", "-C", "-a", "-f1", "-r512", *shape, image, str(kilobytes)],
                ["mcopy", "-s", "-i", image, *map(str, sorted(folder.iterdir())), "::"],
            ):
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            return cls(Path(image).read_bytes())

    def slots(self) -> list[int]:
        """Where each begins."""
        return [place for place, _ in fat.whole_sectors(self.content, b"GAMES   PIG")]

    @property
    def archive(self) -> ArchiveFile:
        """A copy of the slots."""
        archive = ArchiveFile(owner=OWNER)
        archive.content = bytearray().join(
            self.content[at : at + STORE_SIZE] for at in self.slots()
        )
        return archive

    @archive.setter
    def archive(self, archive: ArchiveFile) -> None:
        for slot, at in enumerate(self.slots()):
            self.content[at : at + STORE_SIZE] = archive.read(slot) or b""

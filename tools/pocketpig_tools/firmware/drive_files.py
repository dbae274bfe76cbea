"""The games on a drive that is only in memory, as the firmware will find them."""

import io
from typing import BinaryIO

from pocketpig.platform.files import HOUSE_GAMES, RECORD_ENDING, Files
from pocketpig_tools.firmware import bundle


class DriveFiles(Files):
    def __init__(self, drive: bundle.Files) -> None:
        self._drive = drive

    def open(self, path: str) -> BinaryIO:
        if path.lstrip("/") not in self._drive:
            raise FileNotFoundError(path)
        return io.BytesIO(self._drive[path.lstrip("/")])

    def house_games(self) -> list[str]:
        paths = ("/" + name for name in sorted(self._drive) if name.endswith(RECORD_ENDING))
        return [path.removesuffix(RECORD_ENDING) for path in paths if path.startswith(HOUSE_GAMES)]

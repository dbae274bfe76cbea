"""What the terminal gadget remembers between runs: its chip's id, its nvm and its archive.

Each run has a file to itself. Two runs that went on from one journal would give different games
the same name, so a second run at the same time is a second gadget.
"""

from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from pocketpig.records import keys
from pocketpig.records.settings import SETTINGS
from pocketpig_tools.play import memory_file
from pocketpig_tools.play.memory_file import Chip, Damaged, FromALaterRelease
from pocketpig_tools.simulator.bench import Bench, Nvm
from pocketpig_tools.simulator.staging import journal_in
from pocketpig_tools.system.files import replace_file

MOST_GADGETS = 100
ARCHIVE = ".pig"


class Memory:
    def __init__(self, folder: Path, bench: Bench) -> None:
        """Gives a new bench what is remembered. Whatever goes wrong, it can be played on."""
        self.notes: list[str] = []
        """For the user, who takes them from here."""
        self._folder, self._bench = folder, bench
        self._lock = ExitStack()
        self._path: Path | None = None
        self._saved: Chip | None = None
        self._archive_writes = 0
        self._failing = False
        try:
            self._recall(self._claim_a_file())
        except OSError as error:
            self._do_without(f"{error.filename or folder}: {error.strerror}")
        except FromALaterRelease:
            self._do_without(f"{folder} was written by a later release")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.close()

    def save(self) -> bool:
        """Returns whether the next run is sure not to contradict what the gadget has done."""
        chip = Chip(self._bench.uid, bytes(self._bench.nvm.content))
        archive = self._bench.archive
        if self._path is None or chip == self._saved:
            return True
        try:
            # As on a board, the archive is written first, and makes good a stop between the two.
            if archive.writes != self._archive_writes:
                replace_file(self._path.with_suffix(ARCHIVE), bytes(archive.content))
                self._archive_writes = archive.writes
            replace_file(self._path, memory_file.to_bytes(chip))
        except OSError as error:
            if not self._failing:
                self.notes.append(
                    f"Cannot write {self._path}: {error.strerror}. "
                    "Until it can be written, moves are neither remembered nor logged."
                )
            self._failing = True
            return False
        if self._failing:
            self.notes.append("Your moves are being remembered again.")
        self._saved, self._failing = chip, False
        return True

    def _claim_a_file(self) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        for number in range(1, MOST_GADGETS + 1):
            path = self._file_of(number)
            with suppress(Timeout):
                self._lock.enter_context(FileLock(path.with_suffix(".lock"), blocking=False))
                if number > 1:
                    self.notes.append(
                        f"Your gadget is in use in another window. This is gadget {number}, "
                        "which remembers games of its own."
                    )
                return path
        raise OSError(0, f"all {MOST_GADGETS} gadgets are in use")

    def _recall(self, path: Path) -> None:
        for left_by_a_kill in self._folder.glob(f".{path.stem}.*.part"):
            left_by_a_kill.unlink()
        try:
            chip = memory_file.from_bytes(path.read_bytes())
        except FileNotFoundError:
            chip = self._new_chip()
        except Damaged:
            names = (path.with_suffix(f".damaged-{number}") for number in count(1))
            kept = path.rename(next(name for name in names if not name.exists()))
            with suppress(FileNotFoundError):
                path.with_suffix(ARCHIVE).rename(f"{kept}{ARCHIVE}")
            self.notes.append(f"What was remembered is damaged, so this is a new gadget: {kept}")
            chip = self._new_chip()
        replace_file(path, memory_file.to_bytes(chip))  # To find out now if it cannot be done.
        with suppress(FileNotFoundError):
            self._bench.archive.content = bytearray(path.with_suffix(ARCHIVE).read_bytes())
        self._bench.uid, self._bench.nvm = chip.uid, Nvm(chip.nvm)
        self._path, self._saved = path, chip

    def _do_without(self, cause: str) -> None:
        self._lock.close()
        self._bench.nvm = Nvm(self._new_chip().nvm)
        self.notes = [f"This is a new gadget, and it will not be remembered. {cause}."]

    def _new_chip(self) -> Chip:
        """It has the first gadget's settings, if those can be read, and no games."""
        nvm = Nvm()
        with suppress(OSError, Damaged, FromALaterRelease):
            first = memory_file.from_bytes(self._file_of(1).read_bytes())
            values, journal = journal_in(Nvm(first.nvm)).values, journal_in(nvm)
            for key in (keys.SETTINGS + setting.number for setting in SETTINGS):
                journal.set(key, values[key])
        return Chip(self._bench.uid, bytes(nvm.content))

    def _file_of(self, number: int) -> Path:
        return self._folder / f"gadget-{number}.json"

"""The file that games are added to. It knows what it holds, so nothing goes in twice."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Self

from pocketpig.records.lines import to_line
from pocketpig_tools.errors import Refusal
from pocketpig_tools.records.reading import read_log
from pocketpig_tools.records.wire import NAME_KEYS, GameKey, Record, game_key, parse_line
from pocketpig_tools.system.file_kinds import LOG
from pocketpig_tools.system.files import check_output
from pocketpig_tools.system.shared_file import SharedFile, sole_writer
from pocketpig_tools.system.terminal import say
from pocketpig_tools.system.text import encoding_of

MOST_CHANGES_IN_A_ROW = 20


class LogFile:
    """If another program changes the file, it is read afresh and gets back what this one added."""

    def __init__(self, path: Path, person: str = "") -> None:
        """The games that begin in the file from now on are marked as `person`'s."""
        self.path = path
        self._person = person
        self.games_added = self.games_lost = 0
        self._file = SharedFile(path)
        self._encoding = "utf-8"
        self._events: defaultdict[GameKey, int] = defaultdict(int)  # A bit for each one held.
        self._last: dict[GameKey, int] = {}
        self._newest: tuple[GameKey | None, list[Record]] = (None, [])
        self._added: list[bytes] = []  # As lines, since a million dicts would not fit.
        self._own_records: list[Record] = []
        self._is_new = not path.exists()
        with ExitStack() as stack, self._writing():
            stack.enter_context(sole_writer(path))
            self._read()
            self._lock = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock, suppress(OSError):
            if self._is_new and not self.path.stat().st_size:
                os.unlink(os.path.realpath(self.path))

    def next_seq(self, game: GameKey) -> int:
        """The first event of the game that the file lacks."""
        held = self._events.get(game, 0)
        lowest_first = f"{held:b}"[::-1]
        return len(lowest_first) - len(lowest_first.lstrip("1"))

    def has(self, game: GameKey) -> bool:
        return game in self._events

    def is_closed(self, game: GameKey) -> bool:
        """Whether the game is here to its end, or its end is known to be lost."""
        return game in self._last and self.next_seq(game) > self._last[game]

    def so_far(self, game: GameKey) -> list[Record]:
        """The game's records, if it is the one that was written to last."""
        return self._newest[1] if self._newest[0] == game else []

    def add(self, record: Record) -> None:
        dated = record | {"date": datetime.now().astimezone().isoformat(timespec="seconds")}
        # An older `review` calls a move with an extra key illegal, but lets a start have one.
        if self._person and record.get("seq") == 0:
            dated[NAME_KEYS[0]] = self._person
        with self._writing():
            if self._file.has_changed():
                self._recover()
            if self._lacks(dated):
                self._added.append(self._write([dated]))
                self.games_added += record["event"] == "end"
                self.games_lost += bool(record.get("to_the_end"))

    def journals_of(self, board: str) -> set[str]:
        return {game.rpartition("-")[0] for owner, game in self._events if owner == board}

    def sync(self) -> None:
        """Afterwards, all that the log is said to hold is on disk in the file that `path` names."""
        with self._writing():
            for _ in range(MOST_CHANGES_IN_A_ROW):
                if self._file.has_changed():
                    self._recover()
                self._file.sync()
                if not self._file.has_changed():
                    return
            raise OSError("another program keeps changing it")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = error.strerror or error
            raise Refusal(
                f"cannot write {self.path}: {cause}. The gadget keeps what was not saved"
            ) from None

    def _recover(self) -> None:
        with suppress(FileNotFoundError):  # It is being changed again, which the next look finds.
            self._read()
        added = (parse_line(line.decode()) for line in self._added)
        if lost := [record for record in added if record and self._lacks(record)]:
            self._write(lost)
            say(f"{self.path} was changed or removed. This run's games have been put back in it.")

    def _lacks(self, record: Record) -> bool:
        game = game_key(record)
        if record["event"] == "record":
            return _undated(record) not in self._own_records
        return game is None or not self._events.get(game, 0) >> record["seq"] & 1

    def _write(self, records: list[Record]) -> bytes:
        lines = b"".join(map(to_line, records))
        self._file.append(lines.decode().encode(self._encoding))
        for record in records:
            self._note(record)
        return lines

    def _note(self, record: Record) -> None:
        if record["event"] == "record":
            self._own_records.append(_undated(record))
        elif game := game_key(record):
            self._newest = (game, self.so_far(game))
            self._newest[1].append(record)
            self._events[game] |= (1 << record.get("missing", 1)) - 1 << record["seq"]
            if record["event"] == "end" or record.get("to_the_end"):
                self._last[game] = record["seq"]

    def _read(self) -> None:
        self._events, self._last, self._newest = defaultdict(int), {}, (None, [])
        self._own_records = []
        check_output(self.path, kind=LOG)
        self._file.accept()
        if not self.path.is_file():
            return
        damaged: list[int] = []
        for record in read_log(self.path, damaged.append):
            self._note(record)
        self._prepare_to_append()
        if damaged:
            say(
                f"{self.path}, line {damaged[0]}: damaged ({len(damaged)} in all). "
                "What the gadget still has will be asked for again."
            )

    def _prepare_to_append(self) -> None:
        """New lines match the old ones, so a file saved by PowerShell stays readable."""
        with self.path.open("rb") as file:
            start = file.read(8)
            size = file.seek(0, os.SEEK_END)
            file.seek(max(0, size - 2))
            ending = file.read()
        self._encoding = encoding_of(start)
        newline = "\n".encode(self._encoding)
        if size and not ending.endswith((newline, "\r".encode(self._encoding))):
            self._file.append(bytes(size % len(newline)) + newline)
            say(f"The last line of {self.path} was cut off. New lines start after it.")


def _undated(record: Record) -> Record:
    return {key: value for key, value in record.items() if key != "date"}

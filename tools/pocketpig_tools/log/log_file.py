"""The file that games are added to. It knows what it holds, so nothing goes in twice."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Self

from pocketpig.records.lines import to_line
from pocketpig_tools.errors import Refusal
from pocketpig_tools.log.collection import lost_from, rest_of_gap
from pocketpig_tools.records.logs import Log
from pocketpig_tools.records.naming import names_by_seat, with_names
from pocketpig_tools.records.reading import read_log
from pocketpig_tools.records.wire import GameKey, Record, journal_of, number_of, parse_line
from pocketpig_tools.system.file_kinds import LOG
from pocketpig_tools.system.files import check_output
from pocketpig_tools.system.shared_file import SharedFile, sole_writer
from pocketpig_tools.system.terminal import say
from pocketpig_tools.system.text import encoding_of

MOST_CHANGES_IN_A_ROW = 20


class LogFile:
    """If another program changes the file, it is read afresh and gets back this run's games."""

    def __init__(self, path: Path, people: Sequence[str] = (), everything: bool = False) -> None:
        """The games that begin in the file from now on are marked as these `people`'s.

        With `everything`, it also wants the games that have been collected before.
        """
        self.path = path
        self._people, self.wants_everything = people, everything
        self._first_named, self._named_afresh = 0, 0
        self.games_added = self.games_lost = 0
        self._file = SharedFile(path)
        self._encoding = "utf-8"
        self._held = Log()
        self._given: list[bytes] = []  # In this run. As lines, since a million dicts would not fit.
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

    def name_only_games_from(self, number: int, has_been_dealt: bool) -> None:
        """Earlier games are other people's. If it `has_been_dealt`, it may have their names."""
        self._first_named, self._named_afresh = number, number * has_been_dealt

    def has(self, game: GameKey) -> bool:
        return bool(self._held.games_called(game))

    def wants_from(self, game: GameKey, was_collected: bool) -> int | None:
        """Always from the start: only comparing shows that it is the game that the file has."""
        is_damaged = any(each.first_missing() is not None for each in self._held.games_called(game))
        return 0 if self.wants_everything or is_damaged or not was_collected else None

    def journals_of(self, board: str) -> set[str]:
        return {journal_of(game.key[1]) for game in self._held.games if game.key[0] == board}

    def add(self, records: list[Record]) -> list[Record]:
        date = datetime.now().astimezone().isoformat(timespec="seconds")
        records = [record | {"date": date} for record in records]
        # An older `review` calls a move with an extra key illegal, but lets a start have one.
        if self._people and records[0].get("seq") == 0:
            records[0] = self._named(records[0])
        with self._writing():
            if self._file.has_changed():
                self._recover()
            new, lines = self._write_what_is_new(records)
        if new or "game" in records[0]:
            self._given.append(lines if new == records else b"".join(map(to_line, records)))
        self.games_added += sum(record["event"] == "end" for record in new)
        self.games_lost += sum("to_the_end" in record for record in new)
        return new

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

    def _named(self, start: Record) -> Record:
        number = number_of(start["game"])
        if number < self._first_named:
            return start
        corrected = int(time.time()) if number == self._named_afresh else 0
        return with_names(start, names_by_seat(start, self._people), corrected)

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
        lines = (line.decode() for lines in self._given for line in lines.splitlines())
        if self._write_what_is_new(filter(None, map(parse_line, lines)))[0]:
            say(f"{self.path} was changed or removed. This run's games have been put back in it.")

    def _write_what_is_new(self, records: Iterable[Record]) -> tuple[list[Record], bytes]:
        new = []
        for record in records:
            if needed := self._still_missing(record) if record["event"] == "gap" else record:
                new += self._held.add(needed)
        lines = b"".join(map(to_line, new))
        if lines:
            self._file.append(lines.decode().encode(self._encoding))
        return new, lines

    def _still_missing(self, gap: Record) -> Record | None:
        """The file may have heard live some of what the gadget has since lost, or all of it."""
        key = gap["board"], gap["game"]
        if not self.has(key):
            return gap
        seq = self._held.games_called(key)[-1].first_missing()
        if seq is None:
            return None
        return gap | lost_from(key, seq) if "to_the_end" in gap else rest_of_gap(gap, seq)

    def _read(self) -> None:
        self._held = Log()
        check_output(self.path, kind=LOG)
        self._file.accept()
        if not self.path.is_file():
            return
        damaged: list[int] = []
        for record in read_log(self.path, damaged.append):
            self._held.add(record)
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

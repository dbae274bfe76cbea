"""Reads the records in a log, however it was saved."""

import codecs
import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from pocketpig_tools.errors import Refusal
from pocketpig_tools.records.wire import LONGEST_LINE, RECORD_START, Record, records_in


def read_log(path: Path, on_damage: Callable[[int], None]) -> Iterator[Record]:
    """Every intact record. `on_damage` gets the number of each line that is torn or corrupt."""
    if path.is_char_device():
        raise Refusal(f"{path} is a device, not a log")
    damaged = 0
    with path.open("rb") as file:
        for number, line in numbered_lines(file):
            try:
                records, is_damaged = records_in(line)
            except Refusal as problem:
                raise Refusal(f"{path}, line {number}: {problem}") from None
            yield from records
            if is_damaged and number != damaged:
                on_damage(damaged := number)


def numbered_lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """Numbered lines, however they end. An overlong one comes in parts, cut between records."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8")("replace"), True)
    number, rest = 1, ""
    while block := file.read(LONGEST_LINE):
        # Records are ASCII, so this reads UTF-16 too, even where it is joined on to UTF-8.
        *lines, rest = (rest + decoder.decode(block.replace(b"\0", b""))).split("\n")
        yield from enumerate(lines, number)
        number += len(lines)
        if len(rest) > 2 * LONGEST_LINE:
            cut = rest.rfind(RECORD_START, -LONGEST_LINE)
            cut = cut if cut > 0 else -len(RECORD_START)
            yield number, rest[:cut]
            rest = rest[cut:]
    yield number, rest

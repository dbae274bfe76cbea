"""Turns many small modules into a few large ones, which load faster and take less memory."""

from collections.abc import Mapping
from typing import NamedTuple

from pocketpig_tools.firmware.linker import (
    constants,
    listing,
    names,
    parsing,
    pruning,
    symbols,
    units,
)
from pocketpig_tools.firmware.linker.program import Script


class Linked(NamedTuple):
    sources: dict[str, bytes]
    map: bytes
    """Where each line came from. docs/formats.md gives the layout."""


def link(sources: Mapping[str, bytes], script: Script) -> Linked:
    program = symbols.resolve(parsing.parsed(sources, script), script)
    constants.fold(program)
    program, entries = pruning.prune(program, script)
    new_names = names.new_names(program, script)
    linked, map_lines = {}, []
    for unit in units.joined(program, entries, script):
        source, places = listing.listed(unit, new_names)
        linked[unit.path] = source.encode()
        map_lines += places
    return Linked(linked, "\n".join([*map_lines, ""]).encode())

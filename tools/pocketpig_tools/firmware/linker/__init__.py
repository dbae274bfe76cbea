"""Turns many small modules into a few large ones, which load faster and take less memory.

This is whole-program optimisation on Python's syntax trees. Each step has a file:

1. `parsing` reads the modules, less their types and docstrings.
2. `symbols` gives each top-level name a spelling that is unique in the program, `module:name`.
3. `constants` puts constants' values where their names were (constant folding).
4. `pruning` drops what nothing uses (tree shaking).
5. `names` and `parameters` choose new names that cost the chip no memory (minification).
6. `units` joins the modules that always load together (bundling).
7. `listing` writes each unit as source, with a map back to the true files and lines.

Always true: a program that links does just what its source does, but for the names of classes and
attributes in Python's own error messages. Any other is refused, and `refusals.py` lists why.
"""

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
    constants.fold(program, script)
    program, entries = pruning.prune(program, script)
    new_names = names.new_names(program, script)
    linked, map_lines = {}, []
    for unit in units.joined(program, entries, script):
        source, places = listing.listed(unit, new_names)
        linked[unit.path] = source.encode()
        map_lines += places
    return Linked(linked, "\n".join([*map_lines, ""]).encode())

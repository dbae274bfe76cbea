"""Finds every way into the program, and drops the modules, functions and methods that none uses."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from pocketpig_tools.firmware.linker.program import (
    Definition,
    Module,
    Program,
    Script,
    bound_names,
    has_an_effect,
    names_quoted_in,
    plain,
    symbol,
)
from pocketpig_tools.firmware.linker.symbols import LateImport

Entries = dict[str, list[str]]
"""Each module that is imported while the program runs, and the names it must offer as spelled."""


def prune(program: Program, script: Script) -> tuple[Program, Entries]:
    search = _Search(program, script)
    for module in program.values():
        for node in [module.tree, *module.tree.body]:
            if isinstance(node, ast.Module | ast.ClassDef):
                node.body = [part for part in node.body if part not in search.unused]
    live = {name: module for name, module in program.items() if name in search.loaded}
    return live, search.entries


class _Search:
    """Marks all that can be reached from the entries.

    A definition waits, unread, until something that has been read uses its name. For a method, any
    attribute of that name will do, or the name in quotes.
    """

    def __init__(self, program: Program, script: Script) -> None:
        self.entries: Entries = {}
        self.loaded: set[str] = set()
        self._program = program
        self._used = set(script.called_back)
        self._quoted: set[str] = set()
        self._waiting: dict[str, list[tuple[Module, Definition]]] = defaultdict(list)
        self._unread: list[tuple[Module, ast.AST]] = []
        for name, offered in script.entries.items():
            self._enter(name, [*offered])
        while self._unread:
            while self._unread:
                self._read(*self._unread.pop())
            for name, offered in self._imported_by_name():
                self._enter(name, offered)
        self.unused = {node for waiting in self._waiting.values() for _, node in waiting}

    def _enter(self, module: str, offered: list[str]) -> None:
        self.entries[module] = sorted({*self.entries.get(module, ()), *offered})
        self._load(module)
        for name in offered:
            self._use(symbol(module, name))

    def _load(self, name: str) -> None:
        if name not in self.loaded:
            self.loaded.add(name)
            module = self._program[name]
            self._unread.append((module, module.tree))
            for imported in module.imports:
                self._load(imported)

    def _use(self, name: str) -> None:
        self._used.add(name)
        self._unread += self._waiting.pop(name, ())

    def _read(self, module: Module, node: ast.AST) -> None:
        match node:
            case ast.Name(name) | ast.Attribute(attr=name):
                self._use(name)
            case ast.Constant(str(text)):
                self._quoted.add(text)
                for name in names_quoted_in(text):
                    self._use(name)
            case LateImport():
                self._enter(node.names[0].name, [])
        has_members = isinstance(node, ast.Module | ast.ClassDef)
        for part in ast.iter_child_nodes(node):
            if has_members and isinstance(part, Definition) and not self._is_needed(part):
                self._waiting[part.name].append((module, part))
            else:
                self._unread.append((module, part))

    def _is_needed(self, definition: Definition) -> bool:
        """Python itself calls the likes of `__eq__`, and a decorator may keep what it is given."""
        name = definition.name
        return name in self._used or name.startswith("__") or has_an_effect(definition)

    def _imported_by_name(self) -> Iterator[tuple[str, list[str]]]:
        """Where a module's name and one of its own names are both in quotes."""
        for name in self._quoted & self._program.keys():
            defined = map(plain, bound_names(self._program[name].tree.body))
            if offered := [each for each in defined if each in self._quoted]:
                yield name, offered

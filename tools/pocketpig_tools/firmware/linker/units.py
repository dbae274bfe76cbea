"""Joins the modules that are always loaded together into units, which import from each other."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pocketpig_tools.firmware.linker.program import (
    Module,
    Program,
    Script,
    module_of,
    own_decorators,
    plain,
    run_at_once,
    symbol,
    unit_name,
)
from pocketpig_tools.firmware.linker.pruning import Entries
from pocketpig_tools.firmware.linker.refusals import Cannot
from pocketpig_tools.firmware.linker.symbols import LateImport


@dataclass
class Unit:
    """One linked file. It is named for the last of its modules, which imports the others."""

    name: str
    path: str
    modules: list[Module] = field(default_factory=list)
    imports: list[ast.stmt] = field(default_factory=list)
    offers: list[ast.stmt] = field(default_factory=list)
    """They give its exports their own names again, for code that looks them up by name."""


def joined(program: Program, entries: Entries, script: Script) -> list[Unit]:
    homes = _homes(program, entries, script)
    names = [*script.resident, *homes.values(), *filter(entries.get, entries)]
    units = {name: Unit(name, f"{script.folder}{unit_name(name)}.py") for name in names}
    for module in program.values():
        _respell_quoted_modules(module, program, script)
        if homes[module.name] not in script.resident:
            _check_that_it_registers_nothing(module, program)
        if module.tree.body:
            units[homes[module.name]].modules.append(module)
    units = {name: unit for name, unit in units.items() if unit.modules or entries.get(name)}
    importer = _Importer(program, homes)
    for unit in units.values():
        unit.offers = [
            ast.Assign([ast.Name(name, ast.Store())], ast.Name(symbol(unit.name, name)), lineno=1)
            for name in entries.get(unit.name, ())
        ]
        importer.connect(unit, unit.name in script.resident)
    return list(units.values())


def _respell_quoted_modules(module: Module, program: Program, script: Script) -> None:
    """The program imports and unloads some by name, or by how their names begin."""
    nodes = [*ast.walk(module.tree)]
    given_as_a_module = {
        argument
        for call in nodes
        if isinstance(call, ast.Call) and plain(ast.unparse(call.func)) in script.takes_module_names
        for argument in [*call.args, *(keyword.value for keyword in call.keywords)]
    }
    for node in nodes:
        match node:
            case ast.Constant(str(text)) if "." in text:
                if node in given_as_a_module and any(name.startswith(text) for name in program):
                    node.value = unit_name(text)
                elif text in program:
                    raise module.refusal(node, Cannot.QUOTE_A_MODULE, text)


def _check_that_it_registers_nothing(module: Module, program: Program) -> None:
    """As by `@screen` or `SCREENS.append(...)`, when those are another module's."""
    acts: list[ast.AST] = []
    for node in run_at_once(module.tree):
        match node:
            case ast.Expr(ast.Call(callee)):
                acts.append(callee)
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                acts.append(node.value)
            case ast.FunctionDef() | ast.ClassDef():
                acts += own_decorators(node)
    for part in (part for act in acts for part in ast.walk(act)):
        if isinstance(part, ast.Name) and module_of(part.id) in program.keys() - {module.name}:
            raise module.refusal(part, Cannot.REGISTER_LATE)


def _homes(program: Program, entries: Entries, script: Script) -> dict[str, str]:
    """Each module's unit. Modules belong together when the same entries load them."""
    loaders: dict[str, list[str]] = defaultdict(list)
    companions = {name for names in script.loaded_with.values() for name in names}
    for entry in [*script.resident, *sorted(entries.keys() - {*script.resident, *companions})]:
        for name in _loaded_with(entry, program):
            if not set(loaders[name]) & set(script.resident):
                loaders[name].append(entry)
    groups = defaultdict(list)
    for name in program:
        groups[tuple(loaders[name])].append(name)
    return {name: group[-1] for group in groups.values() for name in group}


def _loaded_with(entry: str, program: Program) -> set[str]:
    found, waiting = set(), [entry]
    while waiting:
        found.add(name := waiting.pop())
        waiting += set(program[name].imports) - found
    return found


class _Importer:
    """Writes the imports by which a unit gets the symbols that other units and libraries have."""

    def __init__(self, program: Program, homes: dict[str, str]) -> None:
        self._program, self._homes = program, homes
        self._resident: list[str] = []
        self._foreign: dict[str, str] = {}  # A resident unit that has imported each such symbol.

    def connect(self, unit: Unit, is_resident: bool) -> None:
        """Resident units must come first, in their order."""
        trees: list[ast.AST] = [*(module.tree for module in unit.modules), *unit.offers]
        nodes = [node for tree in trees for node in ast.walk(tree)]
        late_imports = [node for node in nodes if isinstance(node, LateImport)]
        uses = [node.id for node in nodes if isinstance(node, ast.Name) and module_of(node.id)]
        for late in late_imports:  # A use that a late import serves needs no import at the top.
            for alias in late.names[1:]:
                uses.remove(alias.name)
        loaded = [name for module in unit.modules for name in module.imports]
        unit.imports = self._imports(unit, loaded, uses)
        for late in late_imports:
            module, *symbols = (alias.name for alias in late.names)
            late.statements = self._imports(unit, [module], set(symbols) - set(uses))
        if is_resident:
            self._resident.append(unit.name)
            foreign = (name for name in uses if module_of(name) not in self._program)
            self._foreign = dict.fromkeys(foreign, unit.name) | self._foreign

    def _imports(self, unit: Unit, modules: list[str], symbols: Iterable[str]) -> list[ast.stmt]:
        """Importing a built-in module searches the drive, so it comes from a unit if it can."""
        homes = [self._homes[name] for name in self._with_code(modules)]
        loaded = {*homes, *self._resident[:1]}  # Only the first is sure to be loaded already.
        foreign = {name: home for name, home in self._foreign.items() if home in loaded}
        wanted: dict[str, list[str]] = {home: [] for home in homes if home not in self._resident}
        statements: list[ast.stmt] = []
        for name in sorted(set(symbols)):
            module = str(module_of(name))
            if home := self._homes.get(module) or foreign.get(name):
                wanted.setdefault(home, []).append(name)
            elif plain(name):
                statements.append(ast.ImportFrom(module, [ast.alias(plain(name), name)], 0))
            else:
                statements.append(ast.Import([ast.alias(module, name)]))
        wanted.pop(unit.name, None)
        for home, names in wanted.items():
            aliases = [ast.alias(name) for name in names]
            bare = ast.Import([ast.alias(unit_name(home))])
            statements.append(ast.ImportFrom(unit_name(home), aliases, 0) if aliases else bare)
        return statements

    def _with_code(self, modules: list[str]) -> Iterator[str]:
        """A module that is left with no statements stands for those that it imports."""
        for module in map(self._program.__getitem__, modules):
            yield from [module.name] if module.tree.body else self._with_code(module.imports)

"""Gives each symbol, attribute and parameter a name that takes little memory, or none."""

import ast
import builtins
import itertools
import keyword
import re
from collections import Counter
from collections.abc import Iterator

from pocketpig_tools.firmware.linker import parameters
from pocketpig_tools.firmware.linker.program import (
    Program,
    Script,
    bound_names,
    module_of,
    names_quoted_in,
    plain,
)
from pocketpig_tools.firmware.linker.refusals import Cannot

# Where each kind of node holds a name.
_NAME_FIELDS: dict[type[ast.AST], tuple[str, ...]] = {
    ast.Name: ("id",),
    ast.Attribute: ("attr",),
    ast.arg: ("arg",),
    ast.FunctionDef: ("name",),
    ast.ClassDef: ("name",),
    ast.ExceptHandler: ("name",),
    ast.alias: ("name", "asname"),
}
_PYTHONS_OWN = {*keyword.kwlist, *keyword.softkwlist, *dir(builtins), "self", "const"}
_EXCEPTIONS = {
    name
    for name, value in vars(builtins).items()
    if isinstance(value, type) and issubclass(value, BaseException)
}
_SHORT_WORD = re.compile("[a-z][a-z_]{0,9}")
_SHORT_CAPITALS = re.compile("[A-Z][A-Z_]{0,9}")


def new_names(program: Program, script: Script) -> dict[str, str]:
    """Each file of bytecode spells a name once, so names that more modules use get shorter ones."""
    passed_by_name = parameters.share_names(program)
    nodes = [node for module in program.values() for node in ast.walk(module.tree)]
    uses = Counter(name for module in program.values() for name in _names_in(module.tree))
    spelled_out = {*_PYTHONS_OWN, *itertools.chain(*script.entries.values()), *_spelled_out(nodes)}
    # A name must stay if unlinked code could know it, or if the program has it as text.
    staying = {*spelled_out, *passed_by_name, *script.foreign_names, *script.called_back}
    staying.update(_attributes_of_foreign_modules(nodes, program))
    own = {name for name in _defined(nodes) if name not in staying and not name.startswith("__")}
    exceptions = _names_of_exceptions(program, taken={*uses, *_PYTHONS_OWN})
    by_use = [name for name, _ in uses.most_common() if name not in exceptions]
    least_used_symbols = filter(module_of, reversed(by_use))
    borrowed = dict(zip(least_used_symbols, _names_to_borrow(nodes, staying), strict=False))
    others = [name for name in by_use if (module_of(name) or name in own) and name not in borrowed]
    in_use = {*uses, *exceptions.values(), *borrowed.values()}
    spare = _spare_names(script, spelled_out, in_use)
    return dict(zip(others, spare, strict=False)) | borrowed | exceptions


def rename(tree: ast.AST, names: dict[str, str]) -> None:
    for node in ast.walk(tree):
        for name_field in _NAME_FIELDS.get(type(node), ()):
            old = getattr(node, name_field)
            if not (isinstance(node, ast.alias) and name_field == "name" and not module_of(old)):
                setattr(node, name_field, names.get(old, old))
        if isinstance(node, ast.Nonlocal):
            node.names = [names.get(name, name) for name in node.names]


def _names_in(tree: ast.AST) -> list[str]:
    """Each once."""
    return [*dict.fromkeys(name for node in ast.walk(tree) for name in _names_of(node))]


def _names_of(node: ast.AST) -> Iterator[str]:
    return filter(None, (getattr(node, field) for field in _NAME_FIELDS.get(type(node), ())))


def _defined(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.arg(name) | ast.Attribute(attr=name, ctx=ast.Store()) | ast.FunctionDef(name):
                yield name
            case ast.ClassDef(name, body=body):
                yield from [name, *bound_names(body)]


def _spelled_out(nodes: list[ast.AST]) -> Iterator[str]:
    """As text, as a keyword or in an import, none of which renaming reaches."""
    for node in nodes:
        match node:
            case ast.Constant(str(text)):
                yield from names_quoted_in(text)
            case ast.keyword(str(name)) | ast.alias(name):
                yield name


def _attributes_of_foreign_modules(nodes: list[ast.AST], program: Program) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(owner), name) if _is_foreign(owner, program):
                yield name


def _names_of_exceptions(program: Program, taken: set[str]) -> dict[str, str]:
    """These stay as the source has them, since an error report gives them."""
    names: dict[str, str] = {}
    for module in program.values():
        for node in module.tree.body:
            if isinstance(node, ast.ClassDef) and {*map(ast.unparse, node.bases)} & {
                *_EXCEPTIONS,
                *names,
            }:
                if (name := plain(node.name)) in taken or name in names.values():
                    raise module.refusal(node, Cannot.SHARE_AN_EXCEPTIONS_NAME, name)
                names[node.name] = name
    return names


def _names_to_borrow(nodes: list[ast.AST], staying: set[str]) -> list[str]:
    """Those that the program has anyway, but only as attributes or as short texts.

    No variable is called by one, so a top-level name can be, at no cost in memory.
    """
    attributes, texts, variables = set(), set(), set(_PYTHONS_OWN)
    for node in nodes:
        match node:
            case ast.Attribute(attr=name):
                attributes.add(name)
            case ast.Constant(str(text)) if _SHORT_WORD.fullmatch(text):
                texts.add(text)
            case _:
                variables.update(plain(name) for name in _names_of(node))
    names = (attributes & staying | texts) - variables
    return sorted(name for name in names if not name.startswith("__"))


def _spare_names(script: Script, spelled_out: set[str], in_use: set[str]) -> Iterator[str]:
    """First those that cost no memory."""
    # CircuitPython stores a short text in its table of names, so using it as a name too is free.
    # No attribute of ours is looked up by a text in capitals, so these cannot be confused.
    capitals = {text for text in spelled_out if _SHORT_CAPITALS.fullmatch(text)}
    taken = (spelled_out - capitals) | in_use
    numbered = (f"_{number}" for number in itertools.count())
    free = sorted({*capitals, *script.free_names}, key=lambda name: (len(name), name))
    return (name for name in itertools.chain(free, numbered) if name not in taken)


def _is_foreign(name: str, program: Program) -> bool:
    return module_of(name) is not None and module_of(name) not in program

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
)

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
_SHORT_CAPITALS = re.compile("[A-Z][A-Z_]{0,9}")


def new_names(program: Program, script: Script) -> dict[str, str]:
    """A name is kept if unlinked code could know it. The most used get the shortest."""
    uses: Counter[str] = Counter()
    spoken = {*_PYTHONS_OWN, *itertools.chain(*script.entries.values())}
    defined, kept = (
        set[str](),
        {*script.foreign_names, *script.called_back, *parameters.share_names(program)},
    )
    for module in program.values():
        for node in ast.walk(module.tree):
            uses.update(_names_of(node))
            match node:
                case ast.arg(name) | ast.Attribute(attr=name, ctx=ast.Store()):
                    defined.add(name)
                case ast.ClassDef() | ast.FunctionDef():
                    inner = bound_names(node.body) if isinstance(node, ast.ClassDef) else ()
                    defined.update([node.name, *inner])
                case ast.Constant(str(name)) | ast.keyword(str(name)) | ast.alias(name):
                    spoken.add(name)
                case ast.Attribute(ast.Name(owner), name) if _is_foreign(owner, program):
                    kept.add(name)
    own = {name for name in defined - kept - spoken if not name.startswith("__")}
    renamed = [name for name, _ in uses.most_common() if module_of(name) or name in own]
    # The interpreter keeps short texts as names anyway, and nothing of ours is looked up by these.
    capitals = {text for text in spoken if _SHORT_CAPITALS.fullmatch(text)}
    taken = (spoken - capitals) | uses.keys()
    numbered = (f"_{number}" for number in itertools.count())
    spare = itertools.chain(sorted(capitals - {*script.free_names}), script.free_names, numbered)
    return dict(zip(renamed, (name for name in spare if name not in taken), strict=False))


def rename(tree: ast.AST, names: dict[str, str]) -> None:
    for node in ast.walk(tree):
        for name_field in _NAME_FIELDS.get(type(node), ()):
            old = getattr(node, name_field)
            if not (isinstance(node, ast.alias) and name_field == "name" and not module_of(old)):
                setattr(node, name_field, names.get(old, old))
        if isinstance(node, ast.Nonlocal):
            node.names = [names.get(name, name) for name in node.names]


def _names_of(node: ast.AST) -> Iterator[str]:
    return filter(None, (getattr(node, name) for name in _NAME_FIELDS.get(type(node), ())))


def _is_foreign(name: str, program: Program) -> bool:
    return module_of(name) is not None and module_of(name) not in program

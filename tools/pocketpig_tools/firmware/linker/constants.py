"""Puts the value of each constant where its name was, so that the name takes no memory."""

import ast
from collections import Counter

from pocketpig_tools.firmware.linker.program import Module, Program, Script, bound_names, symbol
from pocketpig_tools.firmware.linker.refusals import Cannot

_PURE_FUNCTIONS = {"len": len, "range": range}
_PURE_NODES = (
    *(ast.Constant, ast.Tuple, ast.BinOp, ast.UnaryOp, ast.Subscript, ast.Slice, ast.Call),
    *(ast.operator, ast.unaryop, ast.Load),
)


def fold(program: Program, script: Script) -> None:
    """The modules are in loading order, so a constant is known before any that is made of it."""
    values: dict[str, object] = {}
    for module in program.values():
        times_set = Counter(bound_names(module.tree.body))
        # Unlinked code needs these by name, so they must not count as set only once.
        times_set.update(symbol(module.name, name) for name in script.entries.get(module.name, ()))
        module.tree.body = [
            node for node in module.tree.body if not _note_constants(node, times_set, values)
        ]
    for module in program.values():
        _Folder(module, values).visit(module.tree)


def _note_constants(node: ast.stmt, times_set: Counter[str], values: dict[str, object]) -> bool:
    """Returns whether the statement does nothing but set constants."""
    if not isinstance(node, ast.Assign) or len(node.targets) > 1:
        return False
    known = values | _PURE_FUNCTIONS
    if not all(
        part.id in known if isinstance(part, ast.Name) else isinstance(part, _PURE_NODES)
        for part in ast.walk(node.value)
    ):
        return False
    found: dict[str, object] = {}
    try:
        exec(compile(ast.Module([node], []), "", "exec"), {"__builtins__": known}, found)
    except Exception:  # Then it fails on the chip as it would have, with its line.
        return False
    if not found or not all(times_set[n] == 1 and _is_constant(v) for n, v in found.items()):
        return False
    values.update(found)
    return True


def _is_constant(value: object) -> bool:
    """Not a float, which the chip works out to fewer digits."""
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    return isinstance(value, int | str | bytes)


class _Folder(ast.NodeTransformer):
    def __init__(self, module: Module, values: dict[str, object]) -> None:
        self._module, self._values = module, values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self._values:
            return node
        return ast.parse(repr(self._values[node.id]), mode="eval").body

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        names = {side.id for side in (node.left, *node.comparators) if isinstance(side, ast.Name)}
        if names & self._values.keys() and {ast.Is, ast.IsNot} & set(map(type, node.ops)):
            raise self._module.refusal(node, Cannot.COMPARE_CONSTANTS_BY_IDENTITY)
        return self.generic_visit(node)

    def visit_LateImport(self, node: ast.Import) -> ast.AST:
        node.names = [alias for alias in node.names if alias.name not in self._values]
        return node

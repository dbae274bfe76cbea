"""Writes a unit as source, with each module's statements as many lines apart as they were."""

import ast
from collections.abc import Iterator

from pocketpig_tools.firmware.linker.names import rename
from pocketpig_tools.firmware.linker.symbols import LateImport
from pocketpig_tools.firmware.linker.units import Unit


def listed(unit: Unit, names: dict[str, str]) -> tuple[str, list[str]]:
    """The source, and the map's entry for each module in it."""
    lines, entries = [_as_one_line(unit.imports, names)], []
    for module in unit.modules:
        before = len(lines)
        _Finisher(names).visit(module.tree)
        rename(module.tree, names)
        _drop_brackets(module.tree)
        numbers = _line_numbers(module.tree)
        for line in filter(None, ast.unparse(module.tree).split("\n")):
            if line.strip() not in {"else:", "finally:"}:
                lines += [""] * (before + next(numbers) - 1 - len(lines))
            lines.append(line)
        entries.append(f"{unit.path.removesuffix('.py')} {before + 1} {len(lines)} {module.path}")
    return "\n".join([*lines, _as_one_line(unit.offers, names), ""]), entries


def _as_one_line(statements: list[ast.stmt], names: dict[str, str]) -> str:
    for statement in statements:
        rename(statement, names)
    return "; ".join(map(ast.unparse, statements))


def _drop_brackets(tree: ast.AST) -> None:
    """MicroPython builds a tuple on the heap for `a, b = (c, d)`, and none for `a, b = c, d`."""
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Tuple()], ast.Tuple([_, _, *_])):
                node.value = ast.Name(ast.unparse(node.value)[1:-1])


def _line_numbers(node: ast.AST) -> Iterator[int]:
    """In the source, for each line that `ast.unparse` writes."""
    for part in ast.iter_child_nodes(node):
        if isinstance(part, ast.stmt | ast.ExceptHandler):
            yield from (decorator.lineno for decorator in getattr(part, "decorator_list", ()))
            yield part.lineno
            yield from _line_numbers(part)


class _Finisher(ast.NodeTransformer):
    """Writes out late imports, and gives `pass` to a block that has lost all its statements."""

    def __init__(self, names: dict[str, str]) -> None:
        self._names = names

    def visit(self, node: ast.AST) -> ast.AST | None:
        if isinstance(node, LateImport):
            line = _as_one_line(node.statements, self._names)
            return ast.copy_location(ast.Expr(ast.Name(line)), node) if line else None
        if not isinstance(node, ast.expr):
            self.generic_visit(node)
            if getattr(node, "body", None) == []:
                node.body = [ast.copy_location(ast.Pass(), node)]  # type: ignore[attr-defined]
        return node

"""Reads modules, less their types and docstrings, and refuses what cannot be linked."""

import ast
from collections.abc import Mapping

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.linker.program import Module, Program, Script

_SEE_EVERY_NAME = {"dir", "eval", "exec", "globals", "locals", "vars"}
_TELL_A_NAME = {"__class__", "__dict__", "__file__", "__module__", "__name__", "__qualname__"}
_TAKE_A_NAME = {"delattr", "getattr", "hasattr", "setattr"}


def parsed(sources: Mapping[str, bytes], script: Script) -> Program:
    """Each path begins with lib/."""
    program = {}
    for path, source in sorted(sources.items()):
        name = path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__")
        try:
            tree = ast.parse(source)
        except SyntaxError as error:
            raise Refusal(f"{path}, line {error.lineno}: {error.msg}") from None
        module = Module(name.replace("/", "."), path, tree)
        _Cleaner(module, module.name in script.looks_up_by_name).visit(tree)
        program[module.name] = module
    return program


class _Cleaner(ast.NodeTransformer):
    def __init__(self, module: Module, may_look_up: bool) -> None:
        self._module, self._may_look_up = module, may_look_up

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        match node:
            case ast.If(ast.Name("TYPE_CHECKING"), _, otherwise):
                return self._statements(otherwise)
            case (
                ast.Assign([ast.Name("TYPE_CHECKING")])
                | ast.ImportFrom("__future__")
                | ast.Expr(ast.Constant())
                | ast.AnnAssign(value=None)
            ):
                return []
            case ast.AnnAssign(target, _, ast.expr() as value):
                return self.visit(ast.copy_location(ast.Assign([target], value), node))
            case ast.Name("TYPE_CHECKING"):
                return ast.copy_location(ast.Constant(False), node)
            case ast.Call(ast.Name("const"), [value]):
                return self.visit(value)
            case ast.JoinedStr():
                return self.visit(_as_a_call_of_format(node))
            case ast.arg():
                node.annotation = None
            case ast.FunctionDef():
                node.returns = None
        if isinstance(node, ast.stmt | ast.expr) and (cause := self._fault_in(node)):
            raise self._module.refusal(node, cause)
        return self.generic_visit(node)

    def _statements(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        block = ast.Module(statements, [])
        self.generic_visit(block)
        return block.body

    def _fault_in(self, node: ast.AST) -> str | None:
        match node:
            case ast.Global():
                return "`global` would change only its own unit's copy of the name"
            case ast.ImportFrom(level=level, names=names) if level or names[0].name == "*":
                return "an import must spell out its module and its names"
            case ast.Match() | ast.AsyncFunctionDef():
                return "`match` and `async` are not supported"
            case ast.Name(name) | ast.Attribute(attr=name) if name in _TELL_A_NAME:
                return f"`{name}` would give a linked name"
            case ast.Call(ast.Name(name), [] | [_]) if name in _SEE_EVERY_NAME:
                return f"`{name}` would see linked names"
            case ast.Call(ast.Name("__import__")) if not self._may_look_up:
                return "`__import__` must be given a name that the linker knows of"
            case ast.Call(ast.Name(name), [_, wanted, *_]) if name in _TAKE_A_NAME:
                if not (isinstance(wanted, ast.Constant) or self._may_look_up):
                    return f"`{name}` needs its name in quotes"
        return None


def _as_a_call_of_format(text: ast.JoinedStr) -> ast.expr:
    """As MicroPython compiles it. Python would write quotes inside it that MicroPython refuses."""
    values: list[ast.expr] = []

    def template(parts: list[ast.expr]) -> str:
        written = ""
        for part in parts:
            match part:
                case ast.Constant(str(letters)):
                    written += letters.replace("{", "{{").replace("}", "}}")
                case ast.FormattedValue(value, conversion, form):
                    values.append(value)
                    written += "{" + (f"!{chr(conversion)}" if conversion > 0 else "")
                    written += (
                        f":{template(form.values)}}}" if isinstance(form, ast.JoinedStr) else "}"
                    )
        return written

    method = ast.Attribute(ast.Constant(template(text.values)), "format", ast.Load())
    return ast.fix_missing_locations(ast.copy_location(ast.Call(method, values, []), text))

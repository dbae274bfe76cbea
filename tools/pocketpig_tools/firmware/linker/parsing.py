"""Reads modules, less their types and docstrings, and refuses what cannot be linked."""

import ast
from collections.abc import Mapping

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.linker.program import Module, Program, Script
from pocketpig_tools.firmware.linker.refusals import Cannot

_SEE_EVERY_NAME = {"dir", "eval", "exec", "globals", "locals", "vars"}
_TELL_A_NAME = {"__class__", "__dict__", "__file__", "__module__", "__name__", "__qualname__"}
_TAKE_A_NAME = {"delattr", "getattr", "hasattr", "setattr"}
_QUOTED = ast.Constant | ast.Tuple | ast.List | ast.Load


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
        nodes = [*ast.walk(module.tree)]
        self._has_const = "from micropython import const" in {
            ast.unparse(node) for node in nodes if isinstance(node, ast.ImportFrom)
        }
        self._given_a_quoted_name = {
            node.func
            for node in nodes
            if isinstance(node, ast.Call)
            and node.args[1:]
            and isinstance(node.args[1], ast.Constant)
        }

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
            case ast.Call(ast.Name("const"), [value]) if self._has_const:
                return self.visit(value)
            case ast.Call(
                ast.Name("namedtuple") | ast.Attribute(attr="namedtuple"),
                [_, ast.Constant(str(fields))],
            ):
                # "a b" becomes ("a", "b"), since later steps look for each name as a whole text.
                names = fields.replace(",", " ").split()
                node.args[1] = ast.Tuple([*map(ast.Constant, names)], ast.Load())
                ast.fix_missing_locations(node)
            case ast.JoinedStr():
                return self.visit(_as_a_call_of_format(node))
            case ast.arg():
                node.annotation = None
            case ast.FunctionDef():
                node.returns = None
        if isinstance(node, ast.stmt | ast.expr) and (fault := self._fault_in(node)):
            raise self._module.refusal(node, *fault)
        return self.generic_visit(node)

    def _statements(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        block = ast.Module(statements, [])
        self.generic_visit(block)
        return block.body

    def _fault_in(self, node: ast.AST) -> tuple[Cannot, str] | None:
        match node:
            case ast.Global():
                return Cannot.USE_GLOBAL, ""
            case ast.ImportFrom(level=level, names=names) if level or names[0].name == "*":
                return Cannot.IMPORT_VAGUELY, ""
            case ast.Match() | ast.AsyncFunctionDef():
                return Cannot.USE_NEW_SYNTAX, ""
            case ast.Name(name) | ast.Attribute(attr=name) | ast.Constant(str(name)) if (
                name in _TELL_A_NAME
            ):
                return Cannot.TELL_A_NAME, name
            case ast.Call(ast.Name(name), [] | [_]) if name in _SEE_EVERY_NAME:
                return Cannot.SEE_ALL_NAMES, name
            case ast.Name("__import__") if not self._may_look_up:
                return Cannot.IMPORT_BY_NAME, ""
            case ast.Name(name) if name in _TAKE_A_NAME:
                if not (node in self._given_a_quoted_name or self._may_look_up):
                    return Cannot.WORK_OUT_A_NAME, name
            case ast.Call(ast.Name("namedtuple") | ast.Attribute(attr="namedtuple"), arguments):
                parts = (part for each in arguments for part in ast.walk(each))
                if len(arguments) != 2 or not all(isinstance(part, _QUOTED) for part in parts):
                    return Cannot.WORK_OUT_FIELDS, ""
            case ast.ImportFrom(names=names) if any(
                each.name == "namedtuple" and each.asname for each in names
            ):
                return Cannot.WORK_OUT_FIELDS, ""
            case ast.Call(ast.Name("type"), [_, _, _]):
                return Cannot.MAKE_A_CLASS_BY_CALL, ""
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                if any(isinstance(part, ast.NamedExpr) for part in ast.walk(node)):
                    return Cannot.ASSIGN_IN_A_COMPREHENSION, ""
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

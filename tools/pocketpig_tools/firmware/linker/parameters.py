"""Has all functions use the same few names for their parameters, since bytecode keeps each."""

import ast
import builtins
from collections.abc import Iterator

from pocketpig_tools.firmware.linker.program import (
    Definition,
    Module,
    Program,
    bound_names,
    definitions,
    own_decorators,
    parameters,
)
from pocketpig_tools.firmware.linker.refusals import Cannot


def share_names(program: Program) -> set[str]:
    """Returns the names that stay, because something is passed by them."""
    known = definitions(program)
    by_name = {name for module in program.values() for name in _passed_by_name(module, known)}
    for module in program.values():
        for function in _outermost_functions(module.tree):
            _rename_in(function, kept={*by_name, *dir(builtins), "self"})
    return by_name


def _passed_by_name(module: Module, known: dict[str, Definition]) -> Iterator[str]:
    """With `**`, that could be any parameter of the function that is called."""
    for call in ast.walk(module.tree):
        if isinstance(call, ast.Call):
            for keyword in call.keywords:
                if keyword.arg:
                    yield keyword.arg
                elif function := _function_run_by(call.func, known):
                    yield from parameters(function.args)
                else:
                    raise module.refusal(call, Cannot.UNPACK_KEYWORDS)


def _function_run_by(callee: ast.AST, known: dict[str, Definition]) -> ast.FunctionDef | None:
    """None unless that is certain. For a class it is `__init__`, which may be inherited."""
    definition = known.get(callee.id) if isinstance(callee, ast.Name) else None
    if definition is None or own_decorators(definition):
        return None
    if isinstance(definition, ast.FunctionDef):
        return definition
    makers = [name for name in bound_names(definition.body) if name in {"__init__", "__new__"}]
    if not makers and len(definition.bases) == 1:
        return _function_run_by(definition.bases[0], known)
    for method in definition.body:
        if isinstance(method, ast.FunctionDef) and makers == [method.name] == ["__init__"]:
            return None if own_decorators(method) else method
    return None


def _outermost_functions(node: ast.Module | ast.ClassDef) -> Iterator[ast.FunctionDef]:
    for part in node.body:
        if isinstance(part, ast.ClassDef):
            yield from _outermost_functions(part)
        elif isinstance(part, ast.FunctionDef):
            yield part


def _rename_in(function: ast.FunctionDef, kept: set[str]) -> None:
    """Its defaults and decorators belong to the scope outside it, and are left alone."""
    inner = [node for statement in function.body for node in ast.walk(statement)]
    arguments = [node for node in ast.iter_child_nodes(function.args) if isinstance(node, ast.arg)]
    arguments += [node for node in inner if isinstance(node, ast.arg)]
    for node in inner:  # A name that is bound in any other way keeps its spelling.
        if isinstance(node, ast.ClassDef):
            kept = kept | {*bound_names(node.body)}
        if isinstance(node, Definition | ast.ExceptHandler | ast.alias):
            kept = kept | {str(getattr(node, "asname", None) or node.name)}
    old = [name for name in dict.fromkeys(node.arg for node in arguments) if name not in kept]
    new = {name: f"_parameter_{number}" for number, name in enumerate(old)}
    for argument in arguments:
        argument.arg = new.get(argument.arg, argument.arg)
    for node in inner:
        if isinstance(node, ast.Name):
            node.id = new.get(node.id, node.id)
        elif isinstance(node, ast.Nonlocal):
            node.names = [new.get(name, name) for name in node.names]

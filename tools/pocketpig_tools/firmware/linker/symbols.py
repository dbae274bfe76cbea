"""Replaces each use of a top-level or imported name with its symbol, and takes out the imports.

An import within a function stays, as one `import` of its module and of the symbols that are used.
"""

import ast
import builtins
from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence

from pocketpig_tools.firmware.linker.program import (
    Module,
    Program,
    Script,
    bound_names,
    has_an_effect,
    module_of,
    parameters,
    plain,
    run_at_once,
    symbol,
)
from pocketpig_tools.firmware.linker.refusals import Cannot

_Import = ast.Import | ast.ImportFrom
_Scope = dict[str, str]  # What each name stands for. A local variable stands for itself.


class LateImport(ast.Import):
    """An import within a function. Its first name is the module, and the others are symbols."""

    statements: list[ast.stmt]
    """What it becomes once the units are known."""


def resolve(program: Program, script: Script) -> Program:
    """Returns the modules in an order in which they can be loaded."""
    for module in program.values():
        module.imports = [
            loaded
            for node in module.tree.body
            if isinstance(node, _Import)
            for loaded in _modules_loaded_by(node, program)
            if loaded != module.name
        ]
    for name, others in script.loaded_with.items():
        program[name].imports += others
    order = _loading_order(program, script)
    scopes: dict[str, _Scope] = {}
    resolvers = [_Resolver(program[name], program, scopes) for name in order]
    for resolver in resolvers:
        resolver.run()
    return {name: program[name] for name in order}


def _loading_order(program: Program, script: Script) -> list[str]:
    """Python's own: each module after those that it imports, and those in the order written."""
    order: dict[str, None] = {}

    def load(name: str, loading: list[str]) -> None:
        if name in loading:
            module, circle = program[name], " -> ".join([*loading[loading.index(name) :], name])
            raise module.refusal(module.tree.body[0], Cannot.IMPORT_IN_A_CIRCLE, circle)
        if name not in order:
            for imported in program[name].imports:
                load(imported, [*loading, name])
            order[name] = None

    for name in [*script.resident, *program]:
        load(name, [])
    return [*order]


def _modules_loaded_by(node: _Import, program: Program) -> Iterator[str]:
    for alias in node.names:
        parts = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
        packages = (".".join(parts[: end + 1]) for end in range(len(parts)))
        yield from (name for name in packages if name in program)


class _Resolver(ast.NodeTransformer):
    def __init__(self, module: Module, program: Program, scopes: dict[str, _Scope]) -> None:
        self._module, self._program, self._scopes = module, program, scopes
        self._packages = {name.partition(".")[0] for name in program}
        body = module.tree.body
        imports = [node for node in body if isinstance(node, _Import)]
        self._check_that_imports_come_first(body)
        self._check_that_none_is_used_and_then_set(body, outer_names=dir(builtins))
        body[:] = [node for node in body if node not in imports]
        top = scopes[module.name] = {name: symbol(module.name, name) for name in bound_names(body)}
        for node in imports:
            for name, meaning in self._meanings(node):
                if top.setdefault(name, meaning) != meaning:
                    raise module.refusal(node, Cannot.IMPORT_AND_SET, name)
        self._names = ChainMap(top)  # The scopes that the code being visited can see.
        self._outside_classes = self._names  # Those that a function defined here could see.
        self._late: dict[str, LateImport] = {}  # By each symbol or module that it binds.

    def run(self) -> None:
        self.visit(self._module.tree)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._use(node, self._names.get(node.id, node.id))

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = self._names.get(node.value.id, "") if isinstance(node.value, ast.Name) else ""
        if not self._is_own_module(owner):
            return self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            raise self._module.refusal(node, Cannot.SET_ANOTHER_MODULES_NAME)
        meaning = self._member(node, owner.removesuffix(":"), node.attr)
        if owner in self._late:
            self._late[meaning] = self._late[owner]
        return self._use(node, meaning)

    def visit_Import(self, node: _Import) -> list[ast.stmt]:
        """The plain imports at the top have gone, so this one is in a function or a `try`."""
        if not self._is_own(node):
            for alias in node.names:
                alias.asname = self._names[alias.asname or alias.name]
            return [node]
        is_in_a_function = len(self._outside_classes.maps) > 1
        if not is_in_a_function:
            raise self._module.refusal(node, Cannot.IMPORT_ON_CONDITION)
        late: list[ast.stmt] = []
        for name, meaning in self._meanings(node):
            loaded = meaning.removesuffix(":") if self._is_own_module(meaning) else node.module  # type: ignore[union-attr]
            self._names[name] = meaning
            self._late[meaning] = ast.copy_location(LateImport([ast.alias(str(loaded))]), node)
            late.append(self._late[meaning])
        return late

    visit_ImportFrom = visit_Import  # noqa: N815

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        node.name = node.name and self._names[node.name]
        return self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        body, node.body = node.body, []
        self.generic_visit(node)
        node.name = self._names[node.name]
        own = {name: name for name in bound_names(body)}
        self._check_that_none_is_used_and_then_set(body, [*self._names, *dir(builtins)])
        outer, self._names = self._names, self._outside_classes.new_child(own)
        node.body = self.generic_visit(ast.Module(body, [])).body  # type: ignore[attr-defined]
        self._names = outer
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.name = self._names[node.name]
        node.decorator_list = [self.visit(decorator) for decorator in node.decorator_list]
        self.visit(node.args)
        outer_late, self._late = self._late, dict(self._late)
        block = ast.Module(node.body, [])
        self._within(block, [*parameters(node.args), *bound_names(node.body)])
        node.body, self._late = block.body, outer_late
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self.visit(node.args)
        block = ast.Expression(node.body)
        self._within(block, parameters(node.args))
        node.body = block.body
        return node

    def visit_ListComp(self, node: ast.ListComp) -> ast.AST:
        first = node.generators[0]
        source, first.iter = self.visit(first.iter), ast.Constant(None)  # It is read from outside.
        self._within(node, [*bound_names([loop.target for loop in node.generators])])
        first.iter = source
        return node

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp  # type: ignore[assignment]  # noqa: N815

    def _check_that_imports_come_first(self, body: list[ast.stmt]) -> None:
        has_run = False
        for node in body:
            if has_run and isinstance(node, _Import) and self._is_own(node):
                raise self._module.refusal(node, Cannot.IMPORT_AFTER_RUNNING)
            has_run = has_run or has_an_effect(node)

    def _check_that_none_is_used_and_then_set(
        self, body: list[ast.stmt], outer_names: Iterable[str]
    ) -> None:
        """In a class or a module, a name has its outer meaning until it is set."""
        unset = {*bound_names(body)}.intersection(outer_names)
        for statement in body:
            for node in run_at_once(statement):
                is_read = isinstance(statement, ast.AugAssign) or isinstance(
                    getattr(node, "ctx", None), ast.Load
                )
                if isinstance(node, ast.Name) and node.id in unset and is_read:
                    raise self._module.refusal(node, Cannot.USE_BEFORE_SETTING, node.id)
            unset -= {*bound_names([statement])}

    def _within(self, node: ast.AST, variables: Sequence[str]) -> None:
        outer = self._names, self._outside_classes
        scope = self._outside_classes.new_child({name: name for name in variables})
        self._names = self._outside_classes = scope
        self.generic_visit(node)
        self._names, self._outside_classes = outer

    def _use(self, node: ast.Name | ast.Attribute, meaning: str) -> ast.Name:
        if self._is_own_module(meaning):
            raise self._module.refusal(node, Cannot.USE_A_MODULE_AS_A_VALUE)
        if meaning in self._late:
            self._late[meaning].names.append(ast.alias(meaning))
        return ast.copy_location(ast.Name(meaning, node.ctx), node)

    def _meanings(self, node: _Import) -> Iterator[tuple[str, str]]:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                meaning = self._member(node, str(node.module), alias.name)
            elif "." in alias.name or self._is_own(node):
                raise self._module.refusal(node, Cannot.IMPORT_A_WHOLE_MODULE)
            else:
                meaning = symbol(alias.name, "")
            yield alias.asname or alias.name, meaning

    def _member(self, node: ast.stmt | ast.expr, module: str, name: str) -> str:
        if f"{module}.{name}" in self._program:
            return symbol(f"{module}.{name}", "")
        if module.partition(".")[0] not in self._packages:
            return symbol(module, name)
        if name not in self._scopes.get(module, ()):
            raise self._module.refusal(node, Cannot.IMPORT_WHAT_IS_MISSING, name, module)
        return self._scopes[module][name]

    def _is_own(self, node: _Import) -> bool:
        name: str = getattr(node, "module", node.names[0].name)
        return name.partition(".")[0] in self._packages

    def _is_own_module(self, meaning: str) -> bool:
        return module_of(meaning) in self._program and not plain(meaning)

"""What the linker's steps share."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.linker.refusals import Cannot

Definition = ast.FunctionDef | ast.ClassDef
_PYTHONS_DECORATORS = re.compile(r"property|staticmethod|classmethod|\w+\.setter")


@dataclass(frozen=True)
class Script:
    """What the linker cannot learn from the code."""

    entries: Mapping[str, Sequence[str]]
    """The modules that unlinked code imports, and the names that it takes from each."""
    resident: Sequence[str]
    """Modules that are loaded in this order at every start, and stay."""
    folder: str = "lib/"
    """Where the units go, side by side."""
    loaded_with: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Modules to load with another, so that they cost no import later, and no file."""
    looks_up_by_name: Collection[str] = ()
    """Modules that may give `getattr` or `__import__` a name that is in quotes somewhere."""
    takes_module_names: Collection[str] = ("__import__",)
    """Functions that are given a module's name in quotes, or how some modules' names begin."""
    foreign_names: Collection[str] = ()
    """Attributes of objects that the program does not define."""
    called_back: Collection[str] = ()
    """Methods of the program's that only foreign code calls."""
    free_names: Collection[str] = ()
    """Names that cost no memory, because the interpreter has them already."""


@dataclass
class Module:
    name: str
    path: str
    tree: ast.Module
    imports: list[str] = field(default_factory=list)
    """The program's modules that loading this one loads."""

    def refusal(self, node: ast.stmt | ast.expr, cannot: Cannot, *details: str) -> Refusal:
        cause = cannot.value.format(*details)
        return Refusal(f"{self.path}, line {node.lineno}, cannot be linked: {cause}")


Program = dict[str, Module]


def symbol(module: str, name: str) -> str:
    """A top-level name that is unique in the whole program. With no name, the module itself."""
    return f"{module}:{name}"


def module_of(name: str) -> str | None:
    """None for what is no symbol: a local variable or a built-in."""
    module, colon, _ = name.partition(":")
    return module if colon else None


def plain(name: str) -> str:
    """As the source spells it."""
    return name.rpartition(":")[2]


def unit_name(module: str) -> str:
    """A unit is in no package, since importing one takes time and memory."""
    short = module.replace("pocketpig.", "p.").replace("p.hardware.", "p.hw.")
    return short.replace(".", "_")  # Long names fill the drive.


def bound_names(nodes: Sequence[ast.AST]) -> Iterator[str]:
    """Each name as often as these nodes bind it in their own scope."""
    for node in nodes:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name):
                yield name
                continue
            case ast.Lambda() | ast.comprehension():
                continue
            case ast.Name(name, ast.Store() | ast.Del()) | ast.ExceptHandler(name=str(name)):
                yield name
            case ast.alias(name, alias):
                yield alias or name
        yield from bound_names(list(ast.iter_child_nodes(node)))


def run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """The node and all its parts, but for the bodies of functions, which run only when called."""
    yield node
    match node:
        case ast.FunctionDef():
            parts: Iterable[ast.AST] = [*node.decorator_list, node.args]
        case ast.Lambda():
            parts = [node.args]
        case _:
            parts = ast.iter_child_nodes(node)
    for part in parts:
        yield from run_at_once(part)


def has_an_effect(statement: ast.stmt) -> bool:
    """Whether running it could do more than give a name a value."""
    for node in run_at_once(statement):
        match node:
            case ast.Call() | ast.Raise() | ast.AugAssign() | ast.ClassDef(keywords=[_, *_]):
                return True
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                return True
            case ast.FunctionDef() | ast.ClassDef() if own_decorators(node):
                return True
    return False


def own_decorators(definition: Definition) -> list[ast.expr]:
    """Those that are not Python's own, and so may do anything."""
    return [
        each
        for each in definition.decorator_list
        if not _PYTHONS_DECORATORS.fullmatch(ast.unparse(each))
    ]


def names_quoted_in(text: str) -> list[str]:
    """The attributes that a text could name, as in "pips" or "{0.pips}"."""
    fields = re.findall(r"{([^{}]*)", text)
    return [text, *(name for field in fields for name in re.findall(r"\.(\w+)", field))]


def definitions(program: Program) -> dict[str, Definition]:
    """The top-level functions and classes whose names mean nothing else, by symbol."""
    statements = [node for module in program.values() for node in module.tree.body]
    times_set = Counter(bound_names(statements))
    return {
        node.name: node
        for node in statements
        if isinstance(node, Definition) and times_set[node.name] == 1
    }


def parameters(arguments: ast.arguments) -> list[str]:
    """Its own, and not those of a lambda that is one's default."""
    return [node.arg for node in ast.iter_child_nodes(arguments) if isinstance(node, ast.arg)]

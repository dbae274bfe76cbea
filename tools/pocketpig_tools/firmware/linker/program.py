"""What the linker's steps share."""

import ast
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pocketpig_tools.errors import Refusal

Definition = ast.FunctionDef | ast.ClassDef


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
    foreign_names: Collection[str] = ()
    """Attributes of objects that the program does not define."""
    called_back: Collection[str] = ()
    """Methods of the program's that only foreign code calls."""
    free_names: Sequence[str] = ()
    """Names that cost no memory, because the interpreter has them already."""


@dataclass
class Module:
    name: str
    path: str
    tree: ast.Module
    imports: list[str] = field(default_factory=list)
    """The program's modules that loading this one loads."""

    def refusal(self, node: ast.stmt | ast.expr, cause: str) -> Refusal:
        return Refusal(f"{self.path}, line {node.lineno}, cannot be linked: {cause}")


Program = dict[str, Module]


def symbol(module: str, name: str) -> str:
    """A top-level name that is unique in the whole program. No name is the module itself."""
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
    return module.replace("pocketpig.", "p.").replace(".", "_")  # Long names fill the drive.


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


def parameters(function: ast.AST) -> list[str]:
    return [node.arg for node in ast.walk(function) if isinstance(node, ast.arg)]

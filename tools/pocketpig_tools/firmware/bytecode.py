"""Compiles the library to CircuitPython's bytecode, on the PC and offline.

The compiler is MicroPython's. Its output differs from CircuitPython's own in the first byte alone.
"""

import ast
import subprocess
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.bundle import Files

MICROPYTHON_HEADER = b"M\x06"
CIRCUITPYTHON_HEADER = b"C\x06"
MAJOR_VERSIONS = (9, 10)
"""The CircuitPythons that read this format. It changes only with the major version."""

MOST_SECONDS = 60
_PARSING = threading.Lock()  # Python 3.11's `ast.parse` can fail when two threads are in it.


class NoCompiler(Exception):
    """The compiler cannot run on this computer. The message says why."""


def compiled(files: Files) -> Files:
    """`files` with each module in lib/ as bytecode. Entry points and board files stay source."""
    compiler = working_compiler()
    modules = [path for path in files if path.startswith("lib/") and path.endswith(".py")]
    with ThreadPoolExecutor() as pool:
        bytecode = pool.map(lambda path: _compile(compiler, path, files[path]), modules)
        return {path: content for path, content in files.items() if path not in modules} | {
            path.removesuffix(".py") + ".mpy": content
            for path, content in zip(modules, bytecode, strict=True)
        }


def name_in_tracebacks(path: str) -> str:
    """A linked file goes by its module's name, which the chip has in memory anyway."""
    _, is_linked, name = path.rpartition("/linked/")
    return name.removesuffix(".py") if is_linked else path


def without_typing(source: bytes) -> bytes:
    """Takes out what only a type checker needs. Every other statement keeps its line number."""
    tree = ast.parse(source)
    lines = source.splitlines()
    mentions = [node for node in ast.walk(tree) if _is_the_flag(node)]
    guards = [node for node in tree.body if isinstance(node, ast.If) and _is_the_flag(node.test)]
    flag_is_needed = len(mentions) > len(guards) + 1
    for node in tree.body:
        if node in guards:  # The compiler drops the block, and keeps any `else`.
            lines[node.lineno - 1] = lines[node.lineno - 1].replace(b"TYPE_CHECKING", b"False", 1)
        elif _is_for_typing(node) or (_sets_the_flag(node) and not flag_is_needed):
            for index in range(node.lineno - 1, node.end_lineno or node.lineno):
                lines[index] = b""
    return b"\n".join(lines) + b"\n"


def with_constants(source: bytes) -> bytes:
    """Marks each private whole number as const(), so that it takes no memory on the chip."""
    tree = ast.parse(source)
    lines = source.splitlines()
    stores = Counter(
        node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    )
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Constant(int() as number)) if (
                name.startswith("_") and name.isupper() and stores[name] == 1
            ):
                lines[node.lineno - 1] = f"{name} = const({number})".encode()
            case ast.ImportFrom("micropython", [ast.alias("const")]):  # The compiler knows it.
                lines[node.lineno - 1] = b""
    return b"\n".join(lines) + b"\n"


def _is_the_flag(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "TYPE_CHECKING"


def _sets_the_flag(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign) and _is_the_flag(node.targets[0])


def _is_for_typing(node: ast.stmt) -> bool:
    """Adafruit's drivers try an import that fails on the chip, after a search of the drive."""
    if isinstance(node, ast.Try):
        first = node.body[0]
        return (
            isinstance(first, ast.ImportFrom)
            and first.module in {"types", "typing"}
            and not node.finalbody
            and all(isinstance(line, ast.Pass) for block in node.handlers for line in block.body)
        )
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"


def working_compiler() -> str:
    try:
        import mpy_cross
    except (ImportError, SystemExit):  # It exits when its program is missing.
        raise NoCompiler("mpy-cross is not installed") from None
    mpy_cross.fix_perms()
    compiler = str(mpy_cross.mpy_cross)
    try:
        _compile(compiler, "empty.py", b"")
    except Refusal:
        raise NoCompiler("mpy-cross fails") from None
    return compiler


@cache
def _compile(compiler: str, path: str, source: bytes) -> bytes:
    """Through files, because a pipe on Windows may change line ends in the bytecode."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            with _PARSING:
                Path(folder, "module.py").write_bytes(with_constants(without_typing(source)))
        except SyntaxError as error:
            raise Refusal(f"{path}, line {error.lineno}: {error.msg}") from None
        try:
            result = subprocess.run(
                [compiler, "-s", name_in_tracebacks(path), "module.py"],
                cwd=folder,
                input=b"",
                capture_output=True,
                timeout=MOST_SECONDS,
            )
        except OSError as error:
            raise NoCompiler(f"mpy-cross does not start ({error.strerror})") from None
        except subprocess.TimeoutExpired:
            raise NoCompiler("mpy-cross does not finish") from None
        if result.returncode:
            said = " ".join(result.stderr.decode(errors="replace").split())
            line_and_cause = said.rpartition('.py", ')[2]
            raise Refusal(f"{path} does not compile: {line_and_cause}")
        bytecode = Path(folder, "module.mpy").read_bytes()
    if not bytecode.startswith(MICROPYTHON_HEADER):
        raise NoCompiler("this mpy-cross writes another format")
    return CIRCUITPYTHON_HEADER + bytecode.removeprefix(MICROPYTHON_HEADER)

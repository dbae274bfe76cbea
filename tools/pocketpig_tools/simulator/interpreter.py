"""Runs a file from the simulated drive, with imports that see only what a board would."""

import __future__

import builtins
from collections.abc import Callable
from functools import cache
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from pocketpig_tools.firmware.bundle import board_facts
from pocketpig_tools.simulator.bench import Bench
from pocketpig_tools.simulator.stand_ins import built_in_modules, usb
from pocketpig_tools.simulator.stand_ins.drive import Drive


class Interpreter:
    """One run of CircuitPython's virtual machine. It shares no module with the PC or another."""

    def __init__(self, bench: Bench, output: Callable[[bytes], object] | None = None) -> None:
        """What is printed goes to `output`, or else to the console."""
        self._bench = bench
        self.modules: dict[str, ModuleType] = {}
        drive = Drive(bench)
        self._built_in = built_in_modules(bench) | drive.modules()
        implementation = SimpleNamespace(name="circuitpython", version=bench.version)
        self._path = ["/", "/lib"]
        self._built_in["sys"] = SimpleNamespace(
            modules=self.modules,
            implementation=implementation,
            path=self._path,
            platform=board_facts(bench.board_id)["CHIP"].upper(),
        )
        write = output or usb.Serial(bench.console).write
        self._builtins = vars(builtins) | {
            "__import__": self._import,
            "open": drive.open,
            "print": lambda *parts: write(" ".join(map(str, parts)).encode() + b"\r\n"),
        }

    def run(self, path: str) -> None:
        if path in self._bench.drive:
            self._execute(path, ModuleType("__main__"))

    def _execute(self, path: str, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        exec(_compiled(path, self._bench.drive[path]), vars(module))

    def _import(
        self,
        name: str,
        _globals: object = None,
        _locals: object = None,
        wanted: tuple[str, ...] | None = None,
        _level: int = 0,
    ) -> Any:
        if name in self._built_in:
            return self._built_in[name]
        module = self._load(name)
        for attribute in wanted or ():
            if not hasattr(module, attribute):
                self._load(f"{name}.{attribute}")
        return module if wanted else self.modules[name.partition(".")[0]]

    def _load(self, name: str) -> ModuleType:
        if name in self.modules:
            return self.modules[name]
        package, _, leaf = name.rpartition(".")
        parent = self._load(package) if package else None
        path = self._find(name)
        module = self.modules[name] = ModuleType(name)
        try:
            if path:
                self._execute(path, module)
        except BaseException:
            del self.modules[name]
            raise
        if parent:
            setattr(parent, leaf, module)
        return module

    def _find(self, name: str) -> str | None:
        """The module's file, or None for a folder that has no __init__.py."""
        drive = self._bench.drive
        for folder in self._path:
            stem = f"{folder}/{name.replace('.', '/')}".lstrip("/")
            for path in (f"{stem}/__init__.py", f"{stem}.py"):
                if path in drive:
                    return path
            if any(path.startswith(f"{stem}/") for path in drive):
                return None
        raise ImportError(f"no module named '{name}'")


@cache
def _compiled(path: str, source: bytes) -> CodeType:
    # CircuitPython never evaluates an annotation, and the drivers rely on that.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(source, f"CIRCUITPY/{path}", "exec", flags, dont_inherit=True)
    return code

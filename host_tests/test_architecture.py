"""The firmware stays within its layers, and within what every supported board has."""

import ast
import re
import subprocess
from graphlib import TopologicalSorter
from importlib import metadata

import mpy_cross
import pytest

from pocketpig_tools.firmware import bundle
from pocketpig_tools.firmware.board_pins import definition_of
from pocketpig_tools.simulator.stand_ins.pins import gpio_numbers

LAYERS = {"app": 1, "menu": 2, "games": 3, "modes": 4, "rules": 6, "platform": 6} | dict.fromkeys(
    ("pictures", "records", "input", "hardware"), 5
)
FOR_EVERY_LAYER = ("pocketpig.games.registry", "pocketpig.games.Kind")
BUILD_THE_BOARDS_PLATFORM = {
    f"lib/pocketpig/app/{module}.py" for module in ("main", "board", "recovery")
}
ALWAYS_BUILT_IN = {"__future__", "gc", "micropython"}
PURE = {"__future__", "collections", "micropython"}
NOT_DEVICES = PURE | {"array", "binascii", "gc", "json", "struct", "sys", "traceback", "zlib"}
SOURCES = {
    path: content.decode()
    for board in bundle.board_ids()
    for path, content in bundle.files_for(board).items()
    if path.endswith(".py") and not re.match(r"lib/(?!pocketpig/)", path)
}


def imports(source, *, for_typing=False):
    def walk(node):
        if (
            isinstance(node, ast.If)
            and ast.unparse(node.test) == "TYPE_CHECKING"
            and not for_typing
        ):
            return
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)
        for child in ast.iter_child_nodes(node):
            yield from walk(child)

    return list(walk(ast.parse(source)))


def layering_faults(package, source):
    for name in imports(source):
        top = name.partition(".")[0]
        allowed = {"rules": PURE, "platform": PURE | {"json", "os", "sys"}}.get(
            package, NOT_DEVICES
        )
        if top != "pocketpig" and package != "hardware" and top not in allowed:
            yield name
    for name in imports(source, for_typing=True):
        other = name.removeprefix("pocketpig.").partition(".")[0]
        is_upward = other != package and LAYERS.get(other, 99) <= LAYERS[package]
        if is_upward and not name.startswith(FOR_EVERY_LAYER):
            yield name


def board_stub(board_id):
    stubs = metadata.distribution("circuitpython-stubs")
    return stubs.locate_file(f"board_definitions/{board_id}/__init__.pyi").read_text()


def compiles_for_the_chip(source, tmp_path):
    (tmp_path / "module.py").write_text(source)
    quiet = {"stderr": subprocess.DEVNULL}
    return mpy_cross.run(str(tmp_path / "module.py"), **quiet).wait() == 0


@pytest.mark.parametrize("package", LAYERS)
def test_imports_point_down(package):
    files = {p: s for p, s in SOURCES.items() if p.startswith(f"lib/pocketpig/{package}/")}
    assert len(files) > 1
    assert [(p, name) for p, s in files.items() for name in layering_faults(package, s)] == []


def test_every_games_rules_are_pure():
    waiting = [path for path in SOURCES if re.fullmatch(r"lib/pocketpig/games/\w+/rules\.py", path)]
    assert len(waiting) >= 5
    for path in waiting:
        assert {name.partition(".")[0] for name in imports(SOURCES[path])} <= PURE | {"pocketpig"}
        for other in firmware_imports(SOURCES[path]):
            assert re.match("lib/pocketpig/(games|rules)/", other), f"{path} imports {other}"
            waiting += [other] * (other not in waiting)


def firmware_imports(source):
    """Each firmware module that a file names, if only for its types."""
    for name in imports(source, for_typing=True):
        stems = [module.replace(".", "/") for module in (name, name.rpartition(".")[0])]
        paths = [f"lib/{stem}{ending}" for stem in stems for ending in (".py", "/__init__.py")]
        yield from [path for path in paths if path in SOURCES][:1]


def test_only_the_code_that_builds_the_boards_platform_imports_hardware():
    importers = {
        path
        for path, source in SOURCES.items()
        if "/hardware/" not in path
        and any(name.startswith("pocketpig.hardware") for name in imports(source, for_typing=True))
    }
    assert importers == BUILD_THE_BOARDS_PLATFORM


def test_no_modules_import_each_other_in_a_circle():
    graph = {path: set(firmware_imports(source)) for path, source in SOURCES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(SOURCES)


def test_the_circle_check_sees_a_package_s_own_file():
    found = firmware_imports("from pocketpig.rules import HUMAN, match")
    assert list(found) == ["lib/pocketpig/rules/__init__.py", "lib/pocketpig/rules/match.py"]


def test_every_firmware_package_has_a_layer():
    assert {path.split("/")[2] for path in SOURCES if path.count("/") >= 3} == set(LAYERS)


@pytest.mark.parametrize(
    ("package", "line"),
    [
        ("rules", "import os"),
        ("pictures", "from pocketpig.records import keys"),
        ("modes", "import neopixel"),
        ("input", "from pocketpig import app"),
    ],
)
def test_the_layering_check_catches(package, line):
    assert list(layering_faults(package, line))


@pytest.mark.parametrize("board", bundle.board_ids())
def test_every_import_is_on_the_board(board):
    included = set(re.search(r"Included modules: (.*)", board_stub(board))[1].split(", "))
    available = included | ALWAYS_BUILT_IN | set(bundle.DRIVERS) | {"pocketpig"}
    used = {name.partition(".")[0] for source in SOURCES.values() for name in imports(source)}
    assert used - {"alarm", "code"} <= available  # boot.py imports code.py.
    assert "alarm" in available or bundle.board_facts(board)["CHIP"] != "rp2040"
    assert "typing" not in available


@pytest.mark.parametrize("board", bundle.board_ids())
def test_board_files_name_real_and_separate_pins(board):
    stub = board_stub(board)
    gpios = {name: int(gpio) for name, gpio in re.findall(r"(\w+): \S+Pin  # GPIO(\d+)", stub)}
    facts = bundle.board_facts(board)
    pins = [pin for role, pin in facts.items() if role.endswith("_PIN") and pin != "none"]
    assert len({gpios[pin] for pin in pins}) == len(pins) >= 6
    assert imports(SOURCES[f"boards/{board}.py"]) == []
    assert gpio_numbers(board) == gpios
    assert definition_of(board).is_i2c_pair(
        *(f"GPIO{gpios[facts[f'{r}_PIN']]}" for r in ("SDA", "SCL"))
    )


def test_the_chip_can_compile_every_file(tmp_path):
    assert [p for p, source in SOURCES.items() if not compiles_for_the_chip(source, tmp_path)] == []


def test_the_syntax_check_catches_match(tmp_path):
    assert not compiles_for_the_chip("match 1:\n    case 1:\n        pass\n", tmp_path)


def test_nothing_that_compiles_but_fails_or_blocks_on_the_chip():
    for path, source in SOURCES.items():
        for node in ast.walk(ast.parse(source)):
            assert not (isinstance(node, ast.Slice) and node.step), f"a stepped slice in {path}"
            is_next = isinstance(node, ast.Call) and ast.unparse(node.func) == "next"
            assert not (is_next and node.args[1:]), f"`next` with a default in {path}"
            name = getattr(node, "attr", None) or getattr(node, "id", None)
            assert name not in {"ljust", "rjust", "zfill", "bit_count", "removeprefix"}, path
            assert name != "print" or path == "boot.py", path  # That runs before USB starts.

"""The PC side stays within its layers."""

import ast
from pathlib import Path

import pytest

import pocketpig_tools

ROOT = Path(pocketpig_tools.__file__).parent
ANY_OTHER_GAME = "games/*"
LAYERS = [
    "dev emulator",
    "cli",
    "commands",
    "play web flash case",
    "simulator review log",
    "catalogue",
    ANY_OTHER_GAME,
    "games/pig",
    "games/race",
    "games/api",
    "firmware movement wording",
    "system",
    "records",
    "errors",
]
DEPTHS = {folder: depth for depth, layer in enumerate(LAYERS) for folder in layer.split()}


def depth_of(folder):
    return DEPTHS[
        ANY_OTHER_GAME if folder.startswith("games/") and folder not in DEPTHS else folder
    ]


def folder_of(parts):
    return "/".join(parts[: 2 if parts[0] == "games" else 1])


def upward_imports(folder, source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                package, *parts = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(
                    "."
                )
                other = folder_of(parts) if package == "pocketpig_tools" else folder
                if other != folder and depth_of(other) <= depth_of(folder):
                    yield other


def test_imports_point_down():
    files = [path for path in ROOT.rglob("*.py") if path.parent not in (ROOT, ROOT / "games")]
    faults = [
        (path.name, other)
        for path in [*files, ROOT / "cli.py", ROOT / "errors.py"]
        for other in upward_imports(
            folder_of(path.relative_to(ROOT).with_suffix("").parts), path.read_text("utf-8")
        )
    ]
    assert len(files) > 100
    assert faults == []


@pytest.mark.parametrize(
    "line", ["from pocketpig_tools.review import games", "import pocketpig_tools.play.script"]
)
def test_the_check_catches(line):
    assert list(upward_imports("log", line))


def test_a_new_game_may_build_on_pig_but_not_on_its_peers():
    source = "from pocketpig_tools.games import hog, pig, race"
    assert list(upward_imports("games/new", source)) == ["games/hog"]


def test_few_modules_lie_loose():
    assert {path.stem for path in ROOT.glob("*.py")} == {"__init__", "cli", "errors"}

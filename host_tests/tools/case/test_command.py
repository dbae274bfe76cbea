import re
import sys
from dataclasses import fields

import pytest
import trimesh
from PIL import Image

from pocketpig_tools.case.options import Options, flag

FILES = ["base.stl", "case.png", "cell-cover.stl", "grid.stl", "lid.stl"]


@pytest.fixture
def no_picture(monkeypatch):
    """Drawing takes most of the command's time."""
    monkeypatch.setattr("pocketpig_tools.case.picture.case_png", lambda _: b"\x89PNG")


@pytest.mark.slow
def test_it_writes_binary_stl_files_and_a_picture(pocketpig, tmp_path):
    folder = tmp_path / "new" / "my case"
    outcome = pocketpig("case", "--out", folder)
    assert (outcome.status, outcome.err) == (0, "")
    assert sorted(path.name for path in folder.iterdir()) == FILES
    for path in folder.glob("*.stl"):
        assert path.stat().st_size == 84 + 50 * len(trimesh.load(path).faces)
    with Image.open(folder / "case.png") as picture:
        assert picture.convert("L").histogram()[255] < 0.7 * picture.width * picture.height
    assert "Nobody has printed" in outcome.out
    assert "diffuser to 148.2 x 77.1 mm" in outcome.out


@pytest.mark.usefixtures("no_picture")
def test_a_second_run_with_other_sizes_replaces_the_files(pocketpig, tmp_path):
    pocketpig("case", "--out", tmp_path)
    before = trimesh.load(tmp_path / "base.stl").extents
    assert pocketpig("case", "--out", tmp_path, "--diffuser", "2,2mm").status == 0
    assert trimesh.load(tmp_path / "base.stl").extents - before == pytest.approx(
        [0, 0, 2], abs=1e-4
    )


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--wall", "1"], "--wall must be from 1.6 to 4 mm, not 1"),
        (["--clearance", "nan"], "--clearance must be from"),
        (["--wall", "thick"], "invalid millimetres value"),
        (["--button-thread", "24"], "--button-nut must be at least 2 mm more"),
        (["--cell-length", "90"], "the cell cover would run into the base"),
    ],
)
def test_sizes_that_cannot_work_are_refused_and_nothing_is_made(pocketpig, tmp_path, words, said):
    assert said in pocketpig("case", "--out", tmp_path / "case", *words).refusal
    assert not (tmp_path / "case").exists()


@pytest.mark.parametrize("name", ["lid.stl", "case.png"])
def test_another_kind_of_file_is_not_overwritten(pocketpig, tmp_path, name):
    (tmp_path / name).write_text("my notes")
    assert name in pocketpig("case", "--out", tmp_path).refusal
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my notes"]


def test_out_must_be_a_folder(pocketpig, tmp_path):
    (tmp_path / "case.stl").write_text("")
    assert "name a folder" in pocketpig("case", "--out", tmp_path / "case.stl").refusal


@pytest.mark.parametrize("library", ["manifold3d", "trimesh"])
def test_without_the_extra_it_says_what_to_install(pocketpig, tmp_path, monkeypatch, library):
    for name in [name for name in sys.modules if name.startswith("pocketpig_tools.case.")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, library, None)
    refusal = pocketpig("case", "--out", tmp_path).refusal
    assert "[case] extra" in refusal
    assert "pip install manifold3d trimesh" in refusal


def test_the_help_gives_every_option_with_its_default(pocketpig):
    said = " ".join(pocketpig("case", "--help").out.split())
    for size in fields(Options):
        assert re.search(rf"{flag(size.name)} MM [^(]*\(default {size.default:g}\)", said)


@pytest.mark.slow
def test_one_option_chooses_a_build_with_no_soldering(pocketpig, tmp_path):
    assert pocketpig("case", "--out", tmp_path, "--build", "neokey").status == 0
    assert {path.name for path in tmp_path.iterdir()} == {*FILES, "deck.stl", "names.stl"}

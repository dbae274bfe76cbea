import re
from pathlib import Path

import pytest
from PIL import Image

from pocketpig_tools.firmware.bundle import GAMES
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.games.pig.rules_keys import KEYS

GOOD = 'name = "Cochon d\'Été"\nfaces = [0, 2, 3]\ngoal = 12\n'
DIE = "faces = [0, 2, 3, 4, 5, 6]\ngoal = 10\n"
LAST = 'finish = "last-turn"\ngoal = 10\n'
PAIRS = "pairs = [[1, 0], [0, 4]]\ngoal = 10\ndice = 2\n"


@pytest.mark.parametrize(
    "content",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.encode("cp1252"),
        GOOD.replace("\n", "\r\n").encode(),
        GOOD.replace("goal", "Goal").replace("faces", "FACES").encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "mine.TOML").write_bytes(content)
    rules = load_rules(str(tmp_path / "mine.TOML"))
    assert (rules.name, rules.faces, rules.goal) == ("Cochon d'Été", (0, 2, 3), 12)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("faces = [0, 2]\ngaol = 10", "gaol: unknown key; did you mean goal?"),
        ("faces = [0, 2]", "goal: is missing"),
        ("faces = [0, 2]\ngoal = 251", "goal: must be a whole number from 1 to 250, not 251"),
        ('faces = [0, 2]\ngoal = "10"', "goal: must be a whole number"),
        ("faces = [0, 2]\ngoal = true", "goal: must be a whole number"),
        ("faces = [0, 2]\ngoal = 10\nGOAL = 9", "goal: is given twice"),
        ("faces = [0]\ngoal = 10", "faces: a die has 2 to 20 faces"),
        (f"faces = {[*range(21)]}\ngoal = 10", "faces: a die has 2 to 20 faces"),
        (DIE + "most_dice = 1", "most_dice: must be a whole number from 2 to 10"),
        (DIE + "most_dice = 5\nnudges = 1", "most_dice: does not go with nudges"),
        (DIE + "most_dice = 5\ndice = 2", "most_dice: does not go with dice = 2"),
        (DIE + "most_dice = 5\ndoubles = 2", "most_dice: does not go with doubles"),
        (DIE.replace("10", "121") + "nudges = 2", "goal: can be at most 120 with nudges = 2"),
        ('faces = [0, 2]\ngoal = 201\ndice = 2\ndouble_bust = "wipe"', "at most 200 with wipes"),
        ('faces = ["wipe", 2]\ngoal = 500', "goal: can be at most 200 with wipes, not 500"),
        ('faces = ["wipe", 2]\ngoal = 0', "goal: must be a whole number from 1 to 200"),
        (DIE.replace("10", "500") + "nudges = 3\nhead_start = 600", "at most 100 with nudges = 3"),
        (f"faces = {[*range(21)]}\ngoal = 10\nnudges = 1", "nudges: needs a six-sided die"),
        (DIE + "most_dice = 5\ndice = 3", "most_dice: does not go with dice = 3"),
        (DIE + "doubles = 1000", "doubles: needs two dice"),
        (LAST + "faces = [0, 1000]", "faces: can be at most 100 with last-turn"),
        (LAST + "faces = [0, 1000]\ndice = 2", "faces: can be at most 50 with last-turn"),
        (LAST + "faces = [0, 6]\ndice = 2\ndoubles = 1000", "doubles: can be at most 8 with"),
        (LAST + "faces = [0, 6]\ndice = 2\ndouble_bust = 1000", "points from 1 to 100 or"),
        (LAST + "pairs = [[0, 1], [1, 1000]]\ndice = 2", "row 2: can be at most 100 with"),
        (LAST + "faces = [0, 1]\nweights = [1, 2001]", "2,000 points for each bust, not 2,001"),
        (DIE + "nudges = 4", "nudges: must be a whole number from 0 to 3"),
        (DIE + "nudges = 1\ndice = 2", "nudges: does not go with dice = 2"),
        ("faces = [0, 2]\ngoal = 10\nnudges = 1", "nudges: needs a six-sided die"),
        (DIE + "weights = [1, 2]", "weights: needs one for each of the 6 faces, and has 2"),
        (DIE + "weights = [1, 1, 1, 1, 1, 0.5]", "weights: must be a whole number from 1"),
        (DIE + "weights = [9999, 1, 1, 1, 1, 1]", "fewer than one roll in 1,000 would score"),
        (DIE + "labels = [1, 2, 3, 4, 5, 6]", "labels: must be some text"),
        (DIE + 'labels = "abcdef"', "labels: must be a list"),
        (PAIRS + 'labels = ["a", "razorback hog"]', "labels: 'razorback hog' has 13 letters"),
        (PAIRS + "faces = [0, 2]", "pairs: does not go with faces"),
        (PAIRS + "doubles = 2", "pairs: does not go with doubles"),
        (PAIRS + 'double_bust = "wipe"', "pairs: does not go with double_bust"),
        (PAIRS + "most_dice = 3", "most_dice: does not go with pairs"),
        (PAIRS.replace("dice = 2", ""), "pairs: needs two dice"),
        (PAIRS.replace("[0, 4]", "[4]"), "pairs, row 2: needs one for each of the 2 faces"),
        (PAIRS.replace("[0, 4]", "4"), "pairs: must be a list of rows"),
        (PAIRS.replace("[1, 0], [0,", "[1, 1], [1,"), "pairs: no roll busts"),
        ("faces = [0, -1000]\ngoal = 10", "faces: must be a whole number"),
        ("faces = [0, 0]\ngoal = 10", "cannot end"),
        ("faces = [1, 2]\ngoal = 10", "cannot lose"),
        ("faces = [0, 0]\ngoal = 10\ndice = 2\ndouble_bust = 5", "cannot lose"),
        ("faces = [0, 2]\ngoal = 10\ndice = 3", "dice: must be"),
        ("faces = [0, 2]\ngoal = 10\ndoubles = 2", "doubles: needs two dice"),
        ('faces = [0, 2]\ngoal = 10\ndice = 2\ndouble_bust = "pop"', "double_bust: must be"),
        ("faces = [0, 2]\ngoal = 10\nhead_start = 10", "head_start: must be"),
        ('name = "\\u001b[2J"\nfaces = [0, 2]\ngoal = 10', "name: must not hold control"),
        ("name = Big Pig", "straight quotes"),
        ("[rules]\nfaces = [0, 2]", "no [sections]"),
    ],
)
def test_refusals_name_the_file_the_key_and_the_cause(pocketpig, tmp_path, text, said):
    (tmp_path / "mine.toml").write_text(text)
    refusal = pocketpig("solve", tmp_path / "mine.toml").refusal
    assert "mine.toml" in refusal
    assert said in refusal


def test_the_manuals_examples_are_sound_and_show_every_key(tmp_path):
    manual = (Path(__file__).parents[4] / "docs" / "house-rules.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?s)```toml\n(.*?)```", manual)
    kinds = set()
    for example in examples:
        (tmp_path / "mine.toml").write_text(example)
        kinds.add(load_rules(str(tmp_path / "mine.toml")).kind)
    assert kinds == {"pig", "hog", "nudge-pig"}
    assert set(re.findall(r"(?m)^(\w+) = ", "".join(examples))) == set(KEYS)


def test_solve_reports_on_a_file(pocketpig, tmp_path):
    (tmp_path / "mine.toml").write_text(GOOD.replace("Cochon", "$\\\\x$"), encoding="utf-8")
    out = pocketpig("solve", tmp_path / "mine.toml", "--plot", tmp_path / "plot.png").out
    assert all(words in out for words in ("edge", "fairest head start", "best plain rule: hold at"))
    assert Image.open(tmp_path / "plot.png").width > 500


def test_solve_says_if_passing_is_best(pocketpig, tmp_path):
    assert "passing" not in pocketpig("solve", "piglet").out
    (tmp_path / "a.toml").write_text('faces = ["wipe", 2, 1, 0]\nweights = [3, 1, 1, 1]\ngoal = 12')
    assert "passing would sometimes be the best move" in pocketpig("solve", tmp_path / "a.toml").out


def test_solve_pig(pocketpig, tmp_path):
    out = pocketpig("solve", "pig", "--report", "--out", tmp_path / "pig.table").out
    assert "0.530592725274" in out
    assert "fairest head start: 4 (first player wins 0.501595)" in out
    assert (tmp_path / "pig.table").read_bytes() == (GAMES / "pig.table").read_bytes()


def test_dump(pocketpig):
    lines = pocketpig("solve", "pig", "--dump").out.splitlines()
    assert (len(lines), lines[-1]) == (10_000, "99 99 R")
    assert lines[4149].startswith("41 49 " + "R" * 22 + "H" * 5 + "RH")
    assert sum(len(line.split()[2]) for line in lines) == 505_000


@pytest.mark.parametrize(("in_hand", "move"), [(0, "roll"), (26, "hold"), (27, "roll")])
def test_advise(pocketpig, in_hand, move):
    assert pocketpig("advise", "PIG", 41, 49, in_hand).out.splitlines()[0] == move


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("advise pig 100 0 0", "ME is out of range"),
        ("advise pig 0 -1 0", "OPPONENT is out of range"),
        ("advise pig 90 0 10", "reached the goal"),
        ("advise pig 90 0 500", "500 is not from 0 to 9;"),
        ("advise pig x 0 0", "invalid int"),
        ("advise skunk 0 0 0", "unknown game 'skunk'"),
        ("solve missing.toml", "missing.toml: No such file"),
        ("solve pig --out no/such/folder", "no folder"),
        ("solve pig --plot plot.svg", "end its name in .png"),
        ("fly", "invalid choice"),
    ],
)
def test_bad_input(pocketpig, words, said):
    assert said in pocketpig(*words.split()).refusal

"""`compare` with a file of the user's, the gadget's own names, and ranges."""

import re
import sys

import pytest

SMALL = "faces = [0, 2, 3, 4, 5, 6]\ngoal = 30\n"
HOG = "most_dice = 6"
HOLD_AT_9 = (
    "def holds(me, opponent, turn_total):\n    return turn_total >= 9 or me + turn_total >= 30"
)


@pytest.fixture
def compare(pocketpig, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*players, source=HOLD_AT_9, rules=""):
        (tmp_path / "mine.py").write_text(source)
        (tmp_path / "small.toml").write_text(SMALL + rules)
        return pocketpig("compare", "small.toml", *players)

    return run


def chances(out, player, against):
    return re.search(rf"(?m)^{player} +{against} +(.*)", out)[1].split()


OTHER_RULES = ["", *(f'finish = "{name}"' for name in ("last-turn", "even-turns", "exact"))]


@pytest.mark.parametrize("rules", [*OTHER_RULES, "nudges = 1", 'dice = 2\ndouble_bust = "wipe"'])
def test_a_file_that_holds_at_9_does_as_hold_at_9_does(compare, rules):
    out = compare("best", "mine.py", "hold-at-9", rules=rules).out
    assert chances(out, "mine.py", "best") == chances(out, "hold-at-9", "best")


@pytest.mark.parametrize("rules", OTHER_RULES)
def test_what_its_mistakes_cost_is_what_it_loses(compare, monkeypatch, rules):
    monkeypatch.setattr("pocketpig_tools.games.race.costs.HABITS_NAMED", 9)
    out = compare("best", "mine.py", rules=rules).out
    costs = [float(cost) for cost in re.findall(r"in all, .*: ([\d.]+)", out)]
    assert sum(costs) == pytest.approx(
        50 - 100 * float(chances(out, "mine.py", "best")[2]), abs=0.04
    )
    assert len(re.findall(r"at \d+ to \d+ with \d+ in hand it holds; rolling is better", out)) == 5


def test_hog(compare):
    out = compare(
        "best", "mine.py", "dice-2", source="dice = lambda a, b: 2", rules="most_dice = 6"
    ).out
    assert chances(out, "mine.py", "best") == chances(out, "dice-2", "best")
    assert "at 0 to 0 it throws 2 dice; throwing " in out


@pytest.mark.parametrize(
    ("source", "refusal"),
    [
        (
            "def holds(a, b, c):\n\n    return 1 / (c - 4) > 9",
            "line 3: in holds(me=0, opponent=0, turn_total=4), ZeroDiv",
        ),
        (
            "def holds(a, b, c):\n  if b == 7:\n    return 'no'\n  return False",
            "line 3: in holds(me=0, opponent=7, turn_total=2), it returned 'no'",
        ),
        ("def holds(a, b, c):\n    return 20", "line 2: in holds(me=0, opponent=0, turn_total=2)"),
        ("holds = lambda rounds_left: True", "this game has no rounds"),
        ("import os\nos._exit(0)", "mine.py: it ended the program"),
        (
            "\ndef holds(a):\n    pass",
            "line 2: holds(a) has the wrong parameters; write holds(me, opponent, turn_total), and",
        ),
        ("holds = lambda *_: next(iter(()))", "turn_total=2), StopIteration"),
        ("import sys\nsys.exit(3)", "line 2: SystemExit"),
        ("x = 1\ndef holds(", "mine.py, line 2: '(' was never closed"),
        ("def holds(a, b, c):\n    print(c > 9)", "line 1: holds never returns an answer"),
        ("holds = lambda a, b, c, d: True", "and may add rolls or rounds_left"),
        ("hold = 1", "must define holds(me, opponent, turn_total)"),
    ],
)
def test_a_faulty_file_gets_its_own_line(compare, source, refusal):
    assert refusal in compare("fair", "mine.py", source=source).refusal


COUNTS_ITS_ROLLS = """rolls = 0
def holds(me, opponent, turn_total):
    global rolls
    rolls = rolls % 5 + 1
    return rolls >= 5
"""


@pytest.mark.parametrize(
    ("source", "rules", "reason"),
    [
        (COUNTS_ITS_ROLLS, "", "remembers"),
        (COUNTS_ITS_ROLLS, "nudges = 1", "remembers"),
        ("seen = []\ndice = lambda a, b: seen.append(a) or 1 + (len(seen) > 9)", HOG, "remembers"),
        ("import random\nholds = lambda *_: random.random() < 0.5", "", "uses chance"),
        ("from random import *\nseed(1)\nholds = lambda *_: random() < 0.5", "", "uses chance"),
        ("import os\nholds = lambda *_: os.urandom(1)[0] < 99", "nudges = 1", "uses chance"),
        (
            "import random\nN = random.randint(9, 12)\nholds = lambda a, b, c: c > N",
            "",
            "uses chance",
        ),
        ("import random\ndice = lambda a, b: random.randint(1, 6)", HOG, "uses chance"),
    ],
)
def test_a_file_that_remembers_or_uses_chance_is_refused(compare, source, rules, reason):
    assert f"mine.py {reason}" in compare("best", "mine.py", source=source, rules=rules).refusal


@pytest.mark.parametrize(
    "head",
    [
        "def holds(turn_total, me, opponent):",
        "def holds(turn_total, mine, theirs):\n    me, opponent = mine, theirs",
        "def holds(a, b, c=0):\n    me, opponent, turn_total = a, b, c",
        "def holds(opponent, /, limit=9, *, turn_total, me, **more):\n    assert limit == 9",
        "def holds(*position):\n    me, opponent, turn_total = position",
        "import functools\n@functools.cache\ndef holds(opponent, turn_total, me):",
        "import random\nprint(random.random())\ndef holds(me, opponent, turn_total):",
        "import argparse\nargparse.ArgumentParser().parse_args()\n"
        "def holds(me, opponent, turn_total):",
        "from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\n"
        "class Careful:\n    enough: int = 9\ndef holds(me, opponent, turn_total):",
    ],
)
@pytest.mark.slow
def test_one_strategy_however_it_is_written(compare, head):
    body = "\n    return turn_total >= 9 + (opponent - me) // 4"
    plainly = compare("best", "mine.py", source="def holds(me, opponent, turn_total):" + body)
    assert compare("best", "mine.py", source=head + body).out == plainly.out != ""


def test_hog_s_parameters_are_given_by_name(compare):
    outs = {
        compare("best", "mine.py", source=f"dice = lambda {names}: 1 + me // 6", rules=HOG).out
        for names in ("me, opponent", "opponent, me", "me")
    }
    assert len(outs) == 1
    assert "mine.py" in outs.pop()


@pytest.mark.parametrize("sibling", ["limits", "parts.limits"])
def test_each_file_gets_its_own_siblings(compare, tmp_path, sibling):
    for folder, limit in (("a", 5), ("b", 12)):
        (tmp_path / folder / "parts").mkdir(parents=True)
        (tmp_path / folder / f"{sibling.replace('.', '/')}.py").write_text(f"ENOUGH = {limit}")
        (tmp_path / folder / "mine.py").write_text(
            f"from {sibling} import ENOUGH\nholds = lambda turn_total: turn_total >= ENOUGH"
        )
    out = compare("best", "a/mine.py", "b/mine.py", "hold-at-5", "hold-at-12").out
    assert chances(out, "a/mine.py", "best") == chances(out, "hold-at-5", "best")
    assert chances(out, "b/mine.py", "best") == chances(out, "hold-at-12", "best")
    assert not hasattr(sys.modules.get(sibling), "ENOUGH")


def test_with_a_last_turn_a_file_is_not_made_to_hold(compare):
    def holding_at(limit):
        source = f"holds = lambda turn_total: turn_total >= {limit}"
        return compare("best", "mine.py", source=source, rules='finish = "last-turn"')

    assert chances(holding_at(90).out, "mine.py", "best") > chances(
        holding_at(101).out, "mine.py", "best"
    )
    assert "at 29 to 0 it still rolls with 101 in hand" in holding_at(102).refusal


def test_a_file_that_always_holds_still_rolls_once(compare):
    out = compare("mine.py", "hold-at-1", "easy", source="holds = lambda *_: True").out
    assert chances(out, "mine.py", "easy") == chances(out, "hold-at-1", "easy")


def test_the_gadget_s_own_names(compare):
    out = compare("Fair", "easy", "hold-at-6").out
    assert chances(out, "fair", "easy") == chances(out, "hold-at-6", "easy")
    assert "ranked" not in out


def test_a_range_is_ranked_and_drawn(compare, tmp_path):
    out = compare("best", "hold-at-5..15", "--plot", "curve.png").out
    ranking = re.findall(r"(?m)^\d+ +(\S+) +([\d.]+) +\S+ against best$", out)
    assert (len(ranking), ranking[0]) == (12, ("best", "0.500000"))
    pair = compare("best", ranking[1][0]).out
    assert ranking[1][1] == chances(pair, ranking[1][0], "best")[2] > ranking[2][1]
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert "lower number" in compare("best", "hold-at-9..5").refusal


def test_a_class_is_ranked_whatever_it_hands_in(compare, tmp_path, monkeypatch):
    monkeypatch.setattr("pocketpig_tools.games.race.own_strategy.PATIENCE_SECONDS", 2)
    files = {
        "always": "holds = lambda *_: True",
        "-sam": "holds = lambda *_: True",
        "math": "holds = lambda turn_total: turn_total > 5",
        "王芳": "import math\nholds = lambda turn_total: turn_total > math.pi",
        "chatty": "def holds(turn_total):\n print(turn_total)\n if turn_total > 9:\n  return True",
        "endless": "def holds(turn_total):\n    while True: pass",
        "typo": "def holds(turn_total):\n    return turn_totl > 9",
    }
    for name, source in files.items():
        (tmp_path / f"{name}.py").write_text(source)
    (tmp_path / "ann.py.txt").write_text("holds = lambda turn_total: turn_total > 7")
    (tmp_path / "notes.docx").write_text("")
    handed_in = ["mine.py", *(path.name for path in tmp_path.iterdir() if path.name != "mine.py")]
    result = compare("best", "fair", *handed_in, "--plot", "class.png", "--csv", "class.csv")
    ranked = re.findall(r"(?m)^\d+ +(\S+) +[\d.]+ +\S+ against best$", result.out)
    assert (result.status, result.out.count("\n"), len(ranked), ranked[0]) == (1, 12, 9, "best")
    for words in (
        "endless.py, line 2: it took too long",
        "typo.py, line 2: in holds(me=0, opponent=0, turn_total=2), NameError",
        "notes.docx is not a strategy file",
    ):
        assert words in result.err
    assert (tmp_path / "class.csv").read_text().count("\n") == 1 + 9 * 8
    assert (tmp_path / "class.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("body", "rival", "chance"),
    [
        ("(rolls): return rolls >= 5", "best", "0.444107"),
        ("(turn_total): return 0.5 if turn_total else 0", "hold-at-10", None),
    ],
)
def test_rolls_and_chances_are_worked_out_exactly(pocketpig, tmp_path, body, rival, chance):
    (tmp_path / "a.py").write_text(f"def holds{body}")
    out = pocketpig("compare", "pig", tmp_path / "a.py", rival, "--csv").out
    assert out.splitlines()[1].endswith(chance or "0.143891")


@pytest.mark.parametrize("rules", ["nudges = 1", "most_rolls = 4", 'finish = "last-turn"'])
def test_a_file_that_counts_rolls_does_as_rolls_3_does(compare, rules):
    source = "holds = lambda rolls, me, turn_total: rolls >= 3 or me + turn_total >= 30"
    out = compare("best", "mine.py", "rolls-3", source=source, rules=rules).out
    assert chances(out, "mine.py", "best") == chances(out, "rolls-3", "best")


def test_in_a_game_of_rounds_a_file_may_go_by_the_lead_and_the_rounds_left(pocketpig, tmp_path):
    def compare(body, *others):
        (tmp_path / "a.py").write_text(
            f"holds = lambda me, opponent, turn_total, rounds_left: {body}"
        )
        return pocketpig(
            "compare", tmp_path / "r.toml", tmp_path / "a.py", "best", *others, "--csv"
        )

    (tmp_path / "r.toml").write_text("faces = [0, 0, 1, 2]\nrounds = 2")
    rows = [row.split(",") for row in compare("turn_total >= 2", "hold-at-2").out.splitlines()]
    mine, plain = (row[2:] for row in rows if row[1] == "best")
    assert mine == plain
    careful = compare("turn_total >= (2 if rounds_left > 1 or me >= opponent else 4)").out
    assert mine != careful.splitlines()[1].split(",")[2:]
    assert "only the lead counts" in compare("me + turn_total > 5").refusal

"""Every kind's wording keeps to what MicroPython has, because the browser runs it."""

import pytest

from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.pig.commentary import PigCommentary
from pocketpig_tools.web import wording
from support.in_micropython import faults
from support.player import BIG_PIG, PIG, TWO_DICE


@pytest.mark.parametrize("module", wording.modules())
def test_micropython_can_run(module):
    sources = wording.sources([module])
    assert module.replace(".", "/") + ".py" in sources
    assert [fault for path, source in sources.items() for fault in faults(path, source)] == []


@pytest.mark.parametrize(
    "source", [b"import abc", b"zip(a, b, strict=True)", b"[*a, b]", b"a.title()", b"a[::-1]"]
)
def test_the_check_catches(source):
    assert list(faults("module.py", source))


def test_words_kept_beside_their_kind_are_refused_by_name(monkeypatch):
    monkeypatch.setattr(PigCommentary, "__module__", "pocketpig_tools.games.pig.kind")
    with pytest.raises(Refusal, match=r"games\.pig\.kind.*a module of its own"):
        wording.check_commentaries()


def test_what_a_module_imports_is_held_to_the_same():
    assert "pocketpig_tools/errors.py" in wording.sources(["pocketpig_tools.records.wire"])


@pytest.mark.parametrize(
    ("rules", "extras"),
    [(PIG, []), (TWO_DICE, ["wipe your score"]), (BIG_PIG, ["2 times over", "score 25"])],
)
def test_a_lesson_in_pig_is_about_these_rules(rules, extras):
    start = {"rules": rules.to_record(), "first": 0, "opponent": "optimal"}
    lesson = " ".join(PigCommentary(start).lesson())
    assert [x for x in ("wipe your score", "2 times over", "score 25") if x in lesson] == extras


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({}, "A face scores its number: 2 to 6. A 1 is a bust"),
        ({"faces": [0, 2, 3, 4, 5, 50]}, "2, 3, 4, 5 or 50"),
        ({"faces": [-5, 2, 3, 4, 5, 6]}, "It also takes 5 off your score."),
        ({"faces": [0, -3, "wipe", 2, 5, 6]}, "A blank (1 in 6) also takes 3 off your score."),
        ({"faces": [0, 1, -2], "labels": ["MUD", "HAY", "WOLF"]}, "HAY scores 1. MUD or WOLF is"),
        ({"faces": [0, 1, -2], "labels": ["MUD", "HAY", "WOLF"]}, "WOLF also takes 2 off"),
        ({"weights": [1, 1, 1, 1, 1, 3]}, "5 12.5%, 6 37.5%"),
        ({"finish": "last-turn"}, "A tie goes to whoever got there first."),
        ({"head_start": 4}, "Those who do not start begin with 4 points."),
        (
            {"faces": [], "dice": 2, "labels": ["A", "B"], "pairs": [[5, 0], [0, -4]]},
            "score 5 for A+A. A+B or B+B is a bust: you lose your hand, and your turn ends. "
            "B+B also takes 4 off your score.",
        ),
    ],
)
def test_a_lesson_is_enough_to_play_by(keys, said):
    start = {"rules": PIG.to_record() | keys, "first": 0, "opponent": "optimal"}
    assert said in " ".join(PigCommentary(start).lesson())


def test_a_win_on_equal_scores_gives_its_reason():
    told = PigCommentary({"rules": PIG.to_record(), "first": 0, "opponent": "human"})
    ending = told.ending({"winner": 1, "scores": [102, 102]})
    assert ending == "Player 2 wins, 102 to 102, by getting there first!"

"""What the workshop's page asks, without a browser."""

import json

import pytest

from pocketpig_tools.web.workshop.desk import Desk

GAME = {"faces": "0 2 3", "goal": "12"}
HEADINGS = "name, hold at, add 1 for every, go for it at\n"


def ask(method, *arguments):
    return json.loads(Desk().ask(json.dumps([method, arguments])))


@pytest.mark.parametrize(
    "pasted",
    ["Smith, Ann\t4\t2\t9\n", "When\tName\tHold at\tAdd 1\tGo for it\n9:00\tSmith, Ann\t4\t2\t9"],
)
def test_rows_pasted_under_the_forms_headings(pasted):
    ranked = ask("ranked", GAME, HEADINGS + pasted, {})["answer"]
    assert [it["name"] for it in ranked["ranking"]] == ["best", "Smith, Ann"]
    tried = ask("tried", GAME, ["4", "2", "9"])["answer"]
    assert ranked["ranking"][1]["against_best"] == pytest.approx(tried["chance"])


def test_a_bad_position_is_told_by_the_names_of_its_boxes():
    position = {"me": 0, "opponent": 0, "turn": 2, "rolls": 0}
    assert "needs “Rolls so far”" in ask("advised", GAME | {"most_rolls": "3"}, position)["refusal"]

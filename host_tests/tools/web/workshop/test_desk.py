"""What the workshop's page asks, without a browser."""

import json
from base64 import b64encode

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
    tried = ask("tried", GAME, ["4", "2", "9", ""])["answer"]
    assert ranked["ranking"][1]["against_best"] == pytest.approx(tried["chance"])


def test_an_opened_spreadsheet_takes_typed_rows_and_keeps_its_faults_and_row_numbers():
    sheet = '7B\nWhen;Name;Hold at\n9:00;"Ann ""A"", B";4\n\n9:00;Ben;x\nCy;3;4\n9:00;Di;3;4\n'
    rows = ask("spreadsheet", "class.csv", b64encode(sheet.encode()).decode())["answer"]
    assert rows.startswith(HEADINGS)
    ranked = ask("ranked", GAME, rows + "Late, 4, 2, 9", {})["answer"]
    rules = {it["name"]: it["rule"] for it in ranked["ranking"]}
    assert rules == {"best": "", 'Ann "A", B': "rule-4", "Late": "rule-4-2-9"}
    whose = [fault.partition(":")[0].removeprefix("the class, ") for fault in ranked["faults"]]
    assert whose == ["row 5 (Ben)", "row 6 (3)", "row 7 (Di)"]


@pytest.mark.parametrize(
    "game", [{"faces": "0 2 3 4 5 6", "goal": "30", "nudges": "1"}, GAME | {"finish": "last-turn"}]
)
def test_a_rule_with_a_fourth_number_can_be_tried_and_ranked(game):
    numbers = ["9", "0", "0", "4"]
    tried = ask("tried", game, numbers)["answer"]
    assert tried["chance"] != ask("tried", game, ["9", "", "", ""])["answer"]["chance"]
    ranked = ask("ranked", game, HEADINGS + ", ".join(["Ann", *numbers]), {})["answer"]
    assert ranked["ranking"][1]["rule"] == "rule-9-0-0-4"
    assert ranked["ranking"][1]["against_best"] == pytest.approx(tried["chance"])


def test_a_bad_position_is_told_by_the_names_of_its_boxes():
    position = {"me": 0, "opponent": 0, "turn": 2, "rolls": 0}
    assert "needs “Rolls so far”" in ask("advised", GAME | {"most_rolls": "3"}, position)["refusal"]

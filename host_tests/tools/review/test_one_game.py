"""A game as the views are given it: from one person's side, step by step."""

import pytest

from pocketpig.games.boolean import rules as boolean
from pocketpig.games.pig.scoring import HOLD
from pocketpig.rules import HUMAN
from pocketpig_tools.records.naming import with_people
from pocketpig_tools.web import review_file
from support.family import HOG, NUDGE_PIG
from support.logs import as_log, game_records
from support.player import PIG

SIX, BUST = (5,), (0,)
BEN_WINS = game_records(PIG, [SIX, HOLD] + [SIX] * 17, level=HUMAN)
BEN_WINS[0] = with_people(BEN_WINS[0], ["Ann", "Ben"])


def test_player_two_reads_their_own_score_chart_and_story(reviewed):
    ann, ben = (reviewed(as_log(BEN_WINS)).game(1, seat) for seat in (0, 1))
    assert (ann["title"], ben["title"]) == (
        "Pig, against Ben: lost 6–102.",
        "Pig, against Ann: won 102–6.",
    )
    assert ben["chances"] == [100 - chance for chance in ann["chances"]]
    assert (ben["chances"][0], ben["chances"][-1]) == (47, 100)
    assert ben["story"][1] == "Ann rolls 6: 6 in hand. Ann banks 6, making 6."
    assert ben["steps"][2]["standing"] == ["Ann: 6 of 100", "You: 0 of 100"]
    assert ann["verdict"] == "You played fairly well, but were unlucky."
    assert ben["verdict"] == "You made costly mistakes, but were lucky."
    assert ann["worst"] == [1]
    assert 1 not in ben["worst"]


def test_a_step_has_the_chances_that_advise_gives(reviewed, pocketpig):
    step = reviewed(as_log(BEN_WINS)).game(1, 0)["steps"][1]
    lines = pocketpig("advise", "pig", 0, 0, 6).out.splitlines()[1:3]
    rolling, holding = (f"{float(line.split()[-1]):.1%}" for line in lines)
    assert step["moves"] == [
        {"words": "Rolling", "chance": rolling, "tags": "best"},
        {"words": "Holding", "chance": holding, "tags": "played"},
    ]


@pytest.mark.parametrize("rules", [PIG, HOG, NUDGE_PIG, boolean.Rules((0, 2, 4, 7, 8), True)])
def test_every_mistake_is_marked_graded_and_can_be_tried_again(reviewed, rules):
    report = reviewed(as_log(*(game_records(rules, number=n, level=HUMAN) for n in range(3))))
    for part in (part for person in report.people for part in person.parts):
        game = report.game(part.verdict.number, part.seat)
        assert len(game["steps"]) == len(game["chances"])
        grades = {step["at"]: step["grade"] for step in game["steps"] if step.get("grade")}
        assert grades == {
            made.step: "blunder"
            if made.cost >= 0.05
            else "mistake"
            if made.cost >= 0.01
            else "slip"
            for made in part.mistakes
        }
        for retry in game["retries"]:
            [played] = [move for move in retry["moves"] if "played" in move["tags"]]
            assert not played["is_best"]
            assert any(move["answer"].startswith("Right!") for move in retry["moves"])
    assert len(report.person("You")["retries"]) >= 1


def test_a_position_that_was_got_wrong_in_every_game_is_set_once(reviewed):
    games = [game_records(PIG, [SIX, HOLD] + [SIX] * 17, number=number) for number in range(4)]
    assert len(reviewed(as_log(*games)).person("You")["retries"]) == 1


def test_old_games_in_a_long_log_keep_their_chart_and_mistakes(all_three, monkeypatch):
    monkeypatch.setattr(review_file, "LATEST_IN_FULL", 1)
    out = all_three({"log": as_log(BEN_WINS, [r | {"game": "abc-2"} for r in BEN_WINS])})
    old, new = out.data("game-1-1"), out.data("game-2-1")
    assert [old[key] for key in ("chances", "worst")] == [new[key] for key in ("chances", "worst")]
    assert [step["remark"] for step in old["steps"]] == [
        step["remark"] for step in new["steps"] if step.get("grade")
    ]
    assert "--game 1" in old["explanation"]

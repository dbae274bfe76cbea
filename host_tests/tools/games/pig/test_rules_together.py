"""Particular places where two house rules meet."""

import io
import re

import pytest

from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import HOLD
from pocketpig.games.pig.table import PigTable
from pocketpig.rules import HUMAN
from pocketpig_tools.games.pig.commentary import PigCommentary
from pocketpig_tools.games.pig.packing import pack
from pocketpig_tools.games.pig.rules_file import SHORT_GAMES
from pocketpig_tools.games.pig.rules_keys import checked_rules
from pocketpig_tools.games.race.lettering import lettering
from pocketpig_tools.games.race.solution import solve
from pocketpig_tools.simulator.staging import Stage
from support.family import rules_with
from support.logs import as_log, game_records
from support.player import PIG, TO_MOVE
from support.random_rules import written

DIE = [0, 2, 3, 4, 5, 6]
SIX = (5,)


def in_rounds(**keys):
    return checked_rules({"name": "Rounds", "faces": DIE} | keys)


@pytest.mark.parametrize(
    "keys",
    [
        {"faces": [-50, 0, 1], "goal": 100},
        {"faces": ["wipe", 0, 1], "goal": 60, "finish": "even-turns"},
        {"faces": [0, 1], "weights": [998, 1], "goal": 11},
    ],
)
def test_a_game_that_would_all_but_never_end_is_refused(pocketpig, tmp_path, keys):
    refusal = pocketpig("solve", written(keys, tmp_path)).refusal
    assert "one player alone needs over 10,000 turns on average" in refusal


def test_such_a_game_in_a_log_still_opens(pocketpig, tmp_path):
    rules = Rules("Endless", [-50, 0, 1], 100)
    (tmp_path / "log").write_text(
        as_log(game_records(rules, [(2,), HOLD]), game_records(PIG, number=2))
    )
    outcome = pocketpig("review", tmp_path / "log")
    assert (outcome.status, "Endless" in outcome.out) == (0, True)
    assert "10,000 turns" in outcome.out + outcome.err


def test_a_head_start_that_cannot_be_made_up(pocketpig, tmp_path):
    keys = {"faces": [0, 1], "rounds": 1, "most_rolls": 2, "head_start": 9}
    assert "first player wins: 0.000000000000" in pocketpig("solve", written(keys, tmp_path)).out


def test_a_seat_that_could_never_score_is_refused_whoever_starts():
    rules = rules_with(faces=[0, 2, 4], goal=22, finish="exact")
    assert rules.why_not_from((0, 0, 20)) == ""
    assert rules.why_not_from((0, 0, 21)) == "no rolls lead from 21 to exactly 22"


def test_a_lost_position_is_rolled_and_never_held(pocketpig, tmp_path):
    path = written({"faces": DIE, "rounds": 5, "most_rolls": 3}, tmp_path)
    for in_hand, rolls in ((0, 0), (4, 1)):
        out = pocketpig("advise", path, 0, 70, in_hand, "--round", 5, "--rolls", rolls).out
        assert re.findall(r"(?m)^(roll|hold)$", out) == ["roll", "roll"]


def test_no_table_is_asked_whether_to_pass(monkeypatch):
    """Tables from before 1.4 say to hold with nothing in hand."""
    rules = rules_with(goal=20, most_rolls=3)
    table = PigTable(io.BytesIO(pack(solve(rules))), rules)
    monkeypatch.setattr(table, "says_yes", lambda *_: True)
    assert [table.holds_in(rules.new_game(0), in_hand) for in_hand in (0, 2)] == [False, True]


@pytest.mark.slow
def test_three_rolls_in_rounds_is_the_same_built_in_and_as_a_file(pocketpig, tmp_path):
    (file := tmp_path / "three.py").write_text("holds = lambda rolls: rolls >= 3")
    path = written({"faces": DIE, "rounds": 5}, tmp_path)
    out = pocketpig("compare", path, "best", "rolls-3", file, "--csv").out
    assert re.findall(r",best,.*,(.*)", out) == ["0.416268"] * 2


def test_only_a_final_score_is_one_to_beat():
    start, *events = game_records(in_rounds(rounds=2), [SIX, HOLD] * 3 + [SIX])
    commentary = PigCommentary(start)
    told = [commentary.tell(event) for event in events]
    assert ["score to beat" in words for words in told] == [False] * 5 + [True, False]
    assert "still to play" in told[4]
    assert "to beat" not in told[4]
    assert "1 more to beat 12" in told[6]


@pytest.mark.parametrize(
    ("turns", "rival", "scene"), [(2, 6, "pig-turn"), (3, 12, "pig-chase"), (3, 40, "pig-beaten")]
)
def test_the_gadget_says_to_roll_on_only_where_that_can_win(switch_on, turns, rival, scene):
    rules, stage = in_rounds(rounds=2, most_rolls=3), Stage()
    mover = turns % 2
    scores = (rival, 5) if mover else (5, rival)
    stage.position(rules, (turns, 1, mover, *scores, 2, 1), level=HUMAN)
    player = switch_on(nvm=stage.nvm)
    player.wait_for(*TO_MOVE, "pig-chase", "pig-beaten")
    assert player.scene == scene


@pytest.mark.parametrize("name", SHORT_GAMES)
def test_every_command_knows_the_games_to_50(pocketpig, tmp_path, name):
    position = (10, 20) if name.startswith("hog") else (10, 20, 5)
    assert "chance of winning" in pocketpig("advise", name, *position).out
    assert "to 50: each player's chance" in pocketpig("compare", name, "best", "easy").out
    (script := tmp_path / "script").write_text("press roll\n")
    assert ' to 50"' in pocketpig("play", "--game", name, "--script", script, "--seed", 1).out


def test_a_house_game_called_big_does_not_hide_big_pig(pocketpig, tmp_path):
    path = written({"name": "Big", "faces": [0, 1], "goal": 3}, tmp_path)
    (script := tmp_path / "script").write_text("press roll\n")
    for name, opens in (("big-pig", '"Big Pig"'), ("big", '"Big"')):
        assert opens in pocketpig("play", "--rules", path, "--game", name, "--script", script).out


def test_a_name_that_no_font_has_is_spelled_in_latin_letters(monkeypatch):
    assert lettering(["Ζωή"]) == (["Ζωή"], ["DejaVu Sans"])
    monkeypatch.setattr(
        "pocketpig_tools.games.race.lettering._family_with",
        lambda letter: "DejaVu Sans" if letter.isascii() else None,
    )
    assert lettering(["王芳.py"])[0] == ["WangFang.py"]

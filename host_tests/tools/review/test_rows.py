"""Games share a row of the record only if they had the same rules and the same opponent."""

from pocketpig.games.boolean import rules as boolean
from pocketpig.games.boolean.rules import fair_deal
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import HOLD
from pocketpig.rules.match import STAND_IN
from support.logs import as_log, game_records

TO_12, TO_13 = (Rules("Mine", [0, 2, 3, 4, 5, 6], goal) for goal in (12, 13))
SIX = (5,)


def test_a_game_that_fair_finished_is_no_win_over_the_optimal_player(all_three):
    moves = [SIX, HOLD, STAND_IN, SIX, HOLD, SIX]
    games = game_records(TO_12, moves), game_records(TO_12, [SIX, SIX], number=2)
    outputs = all_three({"log": as_log(*games)})
    assert [row["opponent"] for row in outputs.rows] == ["optimal then hold-at-2", "optimal"]
    assert [(row["result"], row["flaw"]) for row in outputs.rows] == [("won", "")] * 2
    assert "FAIR finished the game" in outputs.terminal


def test_two_sets_of_rules_with_one_name_have_a_row_each(reviewed):
    rules = [TO_12, TO_13, TO_12, *(boolean.Rules(fair_deal(n), False) for n in (0, 1))]
    report = reviewed(as_log(*(game_records(r, number=n) for n, r in enumerate(rules))))
    rows = {name: won + lost + drawn for name, _, won, lost, drawn in report.people[0].record()}
    assert rows == {"Mine (goal 12)": 2, "Mine (goal 13)": 1, "Boolean dice": 2}

"""Rounds, a limit on rolls, penalties, and endings that go with setbacks."""

import io
import random
from functools import cache

import pytest

from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import HOLD
from pocketpig.games.pig.table import PigTable
from pocketpig.rules.chance import throw
from pocketpig_tools.games.pig.packing import pack
from pocketpig_tools.games.pig.rules_keys import BadRules, checked_rules
from pocketpig_tools.games.race.judge import position_in
from pocketpig_tools.games.race.matchup import chances_of
from pocketpig_tools.games.race.solution import solve
from pocketpig_tools.games.race.strategies import Strategies
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.review.report import Report
from support.logs import as_log, game_records
from support.player import TO_MOVE, pig_at

PIG = {"name": "Mine", "faces": [0, 2, 3, 4, 5, 6]}
SMALL = [
    {"goal": 20, "most_rolls": 3},
    {"goal": 20, "faces": [-5, 2, 3, 4, 5, 6]},
    {"goal": 12, "faces": [-1, 0, 2, 4], "finish": "exact"},
    {"goal": 12, "faces": ["wipe", 0, 2, 5], "finish": "even-turns"},
    {"rounds": 2, "faces": [0, 0, 1, 3], "head_start": 1},
    {"rounds": 3, "most_rolls": 3},
]


def rules_with(keys):
    return checked_rules(PIG | keys)


@pytest.mark.parametrize(
    ("keys", "first_player_wins"),
    [
        ({"goal": 100, "most_rolls": 3}, 0.543682406891),
        ({"goal": 100, "most_rolls": 4}, 0.539959370967),
        ({"goal": 100, "dice": 2, "double_bust": -25}, 0.523954231058),
        ({"goal": 100, "dice": 2, "double_bust": "wipe", "finish": "last-turn"}, 0.518401077056),
        ({"rounds": 1}, 0.319891774390),
        ({"rounds": 2}, 0.362552195279),
        ({"rounds": 5, "most_rolls": 3}, 0.478697198307),
        pytest.param({"rounds": 5}, 0.408459526678, marks=pytest.mark.slow),
        pytest.param({"rounds": 10}, 0.431554641298, marks=pytest.mark.slow),
        pytest.param(
            {"goal": 100, "faces": [-5, 2, 3, 4, 5, 6]}, 0.518644373199, marks=pytest.mark.slow
        ),
    ],
    ids=str,
)
def test_the_known_values(keys, first_player_wins):
    solution = solve(rules_with(keys))
    assert solution.first_player_wins == pytest.approx(first_player_wins, abs=1e-9)
    assert len(pack(solution)) < 24_000


@pytest.mark.parametrize("keys", SMALL, ids=str)
def test_the_table_plays_the_best_move_and_the_rules_are_stored_whole(keys):
    rules, dice, decisions = rules_with(keys), random.Random(1), 0
    assert vars(Rules.from_numbers(rules.to_numbers())) == vars(rules)
    assert vars(Rules.from_record(rules.to_record())) == vars(rules)
    solution = solve(rules)
    table = PigTable(io.BytesIO(pack(solution)), rules)
    for first in (0, 1) * 60:
        game = rules.new_game(first)
        while not game.over:
            assert game.could_be_at(game.snapshot())
            chances = solution.advisor.chances(position_in(game, solution.race))
            if game.turn_total:
                move = "hold" if table.holds_in(game, game.turn_total) else "roll"
                assert chances.cost(move) < 1e-9
                decisions += 1
            roll = throw(game.rolling(), rules.chance_outcomes(), dice.randrange)
            game.apply(HOLD if game.turn_total and dice.random() < 0.3 else roll)
    assert decisions > 200


@pytest.mark.parametrize("keys", SMALL, ids=str)
def test_best_against_itself_gets_the_solved_value(keys):
    strategies = Strategies(rules_with(keys))
    found = chances_of(strategies.race, strategies.optimal, strategies.optimal)
    assert found.going_first == pytest.approx(strategies.solution.first_player_wins, abs=1e-8)


def test_a_plain_player_in_rounds_against_a_walk_through_the_firmwares_game():
    rules = rules_with({"rounds": 2, "most_rolls": 3, "faces": [0, 1, 3]})

    @cache
    def chance(snapshot):
        def after(move):
            game.restore(snapshot)
            game.over = False
            game.apply(move)
            return {0: 1, 1: 0, None: 0.5}[game.winner] if game.over else chance(game.snapshot())

        game = rules.new_game(0)
        game.restore(snapshot)
        if game.turn_total >= (2, 4)[game.player] and not game.loses_by_holding(game.turn_total):
            return after(HOLD)
        return sum(after((face,)) for face in range(3)) / 3

    strategies = Strategies(rules)
    found = chances_of(strategies.race, strategies.plain([2]), strategies.plain([4]))
    assert found.going_first == pytest.approx(chance(rules.new_game(0).snapshot()))


def test_a_draw_is_worth_a_half_in_a_review(tmp_path):
    moves = [(3,), HOLD, (1,), (1,), HOLD]
    (tmp_path / "log").write_text(as_log(game_records(rules_with({"rounds": 1}), moves)))
    [game] = Report(load_log(tmp_path / "log")).verdicts
    assert (game.part(0).outcome(), sum(game.part(0).rounded_split(1))) == (
        "drawn",
        pytest.approx(50),
    )


@pytest.mark.parametrize("keys", SMALL, ids=str)
@pytest.mark.parametrize("seats", ["you,best", "you,fair,best,you"])
@pytest.mark.slow
def test_played_with_hints_logged_and_reviewed(pocketpig, tmp_path, keys, seats):
    lines = (f"{key} = {value!r}" for key, value in (PIG | keys).items())
    (tmp_path / "a.toml").write_text("\n".join(lines))
    (tmp_path / "script").write_text(
        ("press roll\nwait 1\n" * 2 + "long nudge\npress hold\nwait 8\n") * 16
    )
    game = ("--rules", tmp_path / "a.toml", "--game", "mine", "--seats", seats, "--seed", 1)
    out = pocketpig("play", *game, "--script", tmp_path / "script", "--log", tmp_path / "log").out
    assert ('"event":"end"' in out, '"event":"error"' in out) == (True, False)
    review = pocketpig("review", tmp_path / "log", "--html", tmp_path / "page.html")
    assert (review.status, "illegal" in review.out) == (0, False)
    assert ("luck was worth" in review.out) == (seats == "you,best")


def test_the_rolls_left_are_on_show_and_outlast_a_power_cut(switch_on):
    stage_rules = rules_with({"goal": 100, "most_rolls": 3})
    player = switch_on(nvm=pig_at(0, 0, rules=stage_rules, level=0))
    for left in (3, 2, 1):
        player.power_cycle()
        player.wait_for(*TO_MOVE)
        assert player.screen.split()[5].count("Y") == left
        player.roll(4)
    assert player.events("hold")[0].items() >= {"banked": 12, "by": "most_rolls"}.items()


@pytest.mark.parametrize("keys", SMALL[::2], ids=str)
def test_solve_and_advise_answer(pocketpig, tmp_path, keys):
    lines = (f"{key} = {value!r}" for key, value in (PIG | keys).items())
    (rules := tmp_path / "a.toml").write_text("\n".join(lines))
    assert "best plain rule" in pocketpig("solve", rules, "--plot", tmp_path / "a.png").out
    assert "RH" in pocketpig("solve", rules, "--dump").out
    options = ["--rolls", 1] * ("most_rolls" in keys) + ["--round", 1] * ("rounds" in keys)
    if options:
        assert f"needs {options[0]}" in pocketpig("advise", rules, 2, 4, 2).refusal
    lines = pocketpig("advise", rules, 2, 4, 2, *options).out.split("if you went second")[0]
    rolling = float(lines.split("by rolling: ")[1].split()[0])
    faces = [float(line.split()[-1]) for line in lines.splitlines() if line.startswith("after")]
    assert sum(faces) / len(faces) == pytest.approx(rolling, abs=1e-6)
    others = pocketpig("solve", rules).out, pocketpig("compare", rules, "best", "fair").out
    assert {"draw counts as half" in out for out in (lines, *others)} == {"rounds" in keys}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"faces": ["wipe", 2]}, "rounds: does not go with wipes"),
        ({"faces": [-1, 2]}, "rounds: does not go with penalties"),
        ({"most_dice": 3}, "rounds: does not go with most_dice"),
        ({"rounds": 21}, "from 1 to 20"),
        ({"faces": [0, *range(2, 21)]}, "add or lower most_rolls"),
    ],
)
def test_what_does_not_go_with_rounds(keys, cause):
    with pytest.raises(BadRules, match=cause):
        rules_with({"rounds": 3} | keys)

"""Other endings, and wipes on any roll, from the rules file to the review."""

import io
import random
import re
from pathlib import Path

import numpy as np
import pytest

from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import HOLD
from pocketpig.games.pig.table import MARK, PigTable
from pocketpig.modes import table_file
from pocketpig.pictures import font
from pocketpig.rules import HUMAN, Seat
from pocketpig_tools.catalogue.house_games import house_files
from pocketpig_tools.games.pig.packing import pack
from pocketpig_tools.games.pig.rules_keys import BadRules
from pocketpig_tools.games.race.solution import solve
from pocketpig_tools.simulator.staging import Stage
from support.family import rules_with
from support.player import pig_at
from support.screens import text_rows, written
from support.solved import gains_by_holding

EXAMPLES = Path(__file__).parents[4] / "examples"
ENDINGS = ("last-turn", "even-turns", "exact")
D20 = [0, *range(2, 21)]
BIG = {"dice": 2, "double_bust": 25, "doubles": 2}
SEVENS = [
    [0 if a + b == 7 else "wipe" if a + b == 2 else a + b for a in range(1, 7)] for b in range(1, 7)
]


@pytest.mark.parametrize(
    ("keys", "first_player_wins"),
    [
        ({"finish": "last-turn"}, 0.527952323750),
        ({"finish": "even-turns"}, 0.456420429651),
        ({"finish": "exact"}, 0.524352928136),
        ({"finish": "last-turn", "goal": 20}, 0.541833363491),
        ({"finish": "even-turns", "goal": 20}, 0.410392963714),
        ({"finish": "exact", "goal": 20}, 0.542102601273),
        ({"finish": "last-turn"} | BIG, 0.532107606001),
        ({"faces": ["wipe", 0, *range(3, 11)], "goal": 50}, 0.545081122629),
    ],
)
def test_the_known_values(keys, first_player_wins):
    assert solve(rules_with(**keys)).first_player_wins == pytest.approx(first_player_wins, abs=1e-9)


def test_an_exact_finish_that_few_rolls_land_on():
    # Only the 1 can land, once in 9,999 rolls, and the starter has the first try.
    rules = rules_with(faces=[0, 1, 5], weights=[1, 1, 9997], goal=1, finish="exact")
    assert solve(rules).first_player_wins == pytest.approx(1 / (2 - 1 / 9999), abs=1e-11)
    rules = rules_with(faces=[0, 10, 2, 999], weights=[3, 1999, 1, 100], goal=8, finish="exact")
    one_short = 0.5 + solve(rules).edges[0, 6, 6]
    assert one_short == pytest.approx(1 / (2 - 1 / 2103), abs=1e-11)


def test_a_wipe_among_the_pairs():
    rules = Rules.from_record({"name": "Sevens", "dice": 2, "pairs": SEVENS, "goal": 100})
    assert vars(Rules.from_numbers(rules.to_numbers())) == vars(rules)
    assert solve(rules).first_player_wins == pytest.approx(0.526592953192, abs=1e-9)


@pytest.mark.parametrize(
    ("finish", "holds_from"), [("last-turn", 120), ("even-turns", 108), ("exact", None)]
)
@pytest.mark.slow
def test_the_table_is_small_and_gives_every_best_move(finish, holds_from):
    rules = rules_with(finish=finish)
    solution = solve(rules)
    table = PigTable(io.BytesIO(packed := pack(solution)), rules)
    assert len(packed) <= 10_000
    assert holds_from is None or table.switches(95, 95) == [holds_from - 95]
    for sheet, side in (table, solution.race.sides[0]), (table.going_last, solution.race.sides[-1]):
        length = rules.goal if side.goes_last else solution.race.most_in_hand
        gains = gains_by_holding(solution, side)
        for me in range(0, rules.goal - 1, 3):
            for other in range(rules.goal - 1):
                switches = sheet.switches(me, other)
                for total in range(me + 1, length - (finish == "exact")):
                    holds = sum(switch <= total - me for switch in switches) % 2
                    assert holds == (gains[me, other, total - me] > 1e-13)
    with pytest.raises(table_file.BadTable, match="needs newer firmware"):
        table_file.check(io.BytesIO(packed), MARK, rules.strategy_key())


def plainly_solved(faces, goal, furthest):
    """A last turn's chances by value iteration: at the start, and where holding is better."""
    chase = [1.0]
    for need in range(1, furthest + max(faces) + 1):
        chase.append(sum(chase[max(0, need - face)] for face in faces if face) / len(faces))
    opening, gains = np.full((goal, goal), 0.5), [face for face in faces if face]
    holding = 1 - np.array(chase)[(np.arange(len(chase) - 1) + 1 - np.c_[:goal]).clip(0)]
    for _ in range(80):
        holding[:, :goal] = 1 - opening
        best = np.tile(holding, (goal, 1, 1))
        rolling = best.copy()
        for total in reversed(range(furthest)):
            scoring = best[..., total + np.array(gains)].sum(axis=-1)
            rolling[..., total] = (scoring + faces.count(0) * (1 - opening.T)) / len(faces)
            best[..., total] = np.maximum(best[..., total], rolling[..., total])
        opening = rolling[range(goal), :, range(goal)]
    return opening, holding > rolling


@pytest.mark.parametrize(
    ("faces", "goal"), [(D20, 1), (D20, 12), ([0, 1, 1, 1, 1, 7, *[100] * 5], 4)]
)
@pytest.mark.slow
def test_turns_that_go_far_past_the_goal(faces, goal):
    rules = rules_with(faces=faces, goal=goal, finish="last-turn")
    opening, holds = plainly_solved(faces, goal, furthest=1200)
    assert 0.5 + solve(rules).edges[0] == pytest.approx(opening, abs=1e-9)
    table = PigTable(io.BytesIO(packed := pack(solve(rules))), rules)
    for me, other in np.ndindex(goal, goal):
        read = [table.says_yes(me, other, total - me) for total in range(goal, 1200)]
        assert read == holds[me, other, goal:1200].tolist()
    with pytest.raises(table_file.BadTable, match="needs newer firmware"):
        table_file.check(io.BytesIO(packed), MARK, rules.strategy_key(), newest=2)


@pytest.mark.slow
def test_the_gadget_plays_a_d20_with_a_last_turn(pocketpig, tmp_path):
    (tmp_path / "a.toml").write_text(f'faces = {D20}\ngoal = 5\nfinish = "last-turn"')
    (tmp_path / "script").write_text("long hold\nwait 90\npress roll\nwait 2\n" * 12)
    game = ("--rules", tmp_path / "a.toml", "--game", "a", "--seats", "you,best", "--seed", 1)
    out = pocketpig("play", *game, "--script", tmp_path / "script").out
    assert max(map(int, re.findall(r'"banked":(\d+)', out))) > 255
    assert '"event":"error"' not in out


def played(finish, scores, *moves, first=0, player=0):
    """A roll is given by its pips."""
    game = rules_with(finish=finish).new_game(first, [0] * len(scores))
    game.restore((player, *scores, 0))
    for move in moves:
        game.apply(HOLD if move == "hold" else (move - 1,))
    return game


@pytest.mark.parametrize(
    ("game", "winner", "scores"),
    [
        (lambda: played("last-turn", [98, 0], 6), None, [98, 0]),
        (lambda: played("last-turn", [98, 0], 6, 1), None, [98, 0]),
        (lambda: played("last-turn", [98, 0], 6, "hold", 1), 0, [104, 0]),
        (lambda: played("last-turn", [98, 98], 6, "hold", 6), None, [104, 98]),
        (lambda: played("last-turn", [98, 98], 6, "hold", 6, "hold"), 0, [104, 104]),
        (lambda: played("last-turn", [98, 98], 6, "hold", 6, 2), 1, [104, 106]),
        (lambda: played("last-turn", [98] * 3, 2, "hold", 6), None, [100, 98, 98]),
        (
            lambda: played("last-turn", [98] * 3, 2, "hold", 6, "hold", 6, "hold"),
            1,
            [100, 104, 104],
        ),
        (lambda: played("last-turn", [98] * 3, 2, "hold", 1, 3, player=1), 0, [101, 100, 98]),
        (lambda: played("even-turns", [98, 98], 2, player=1), 1, [98, 100]),
        (lambda: played("even-turns", [98, 98], 2, player=1, first=1), None, [98, 98]),
        (lambda: played("even-turns", [98] * 3, 2, "hold", 1, player=1), 1, [98, 100, 98]),
        (lambda: played("exact", [94, 0], 6), 0, [100, 0]),
    ],
)
def test_who_wins(game, winner, scores):
    assert (game().winner, game().scores) == (winner, scores)


@pytest.mark.parametrize("pips", [4, 6])
def test_too_many_is_a_bust_and_so_is_a_dead_end(pips):
    game = played("exact", [95, 0], pips)
    assert (game.player, game.scores, game.turn_total) == (1, [95, 0], 0)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"finish": "exact", "most_dice": 3}, "finish: does not go with most_dice"),
        ({"finish": "last-turn", "nudges": 1}, "finish: does not go with nudges"),
        ({"finish": "exact", "most_rolls": 2}, "most_rolls: does not go with finish"),
        ({"rounds": 3}, "rounds: does not go with goal"),
        ({"nudges": 1, "faces": [-1, 2, 3, 4, 5, 6]}, "nudges: does not go with penalties"),
        ({"most_dice": 3, "faces": ["wipe", 2]}, "most_dice: does not go with wipes"),
        ({"dice": 2, "faces": ["wipe", 2]}, "in double_bust or in pairs"),
        ({"finish": "exact", "faces": [0, 3]}, "goal: no rolls lead from 0 to exactly 100"),
        ({"finish": "exact", "head_start": 99}, "head_start: no rolls lead from 99"),
        ({"finish": "last"}, 'finish: must be one of "first", "last-turn"'),
        ({"max_rolls": 3}, "did you mean most_rolls"),
        ({"dice": 3}, "What cannot be written"),
        ({"players": 4}, "--seats"),
    ],
)
def test_what_is_refused(keys, cause):
    with pytest.raises(BadRules, match=cause):
        rules_with(**keys)


def test_an_unseen_character_is_named(pocketpig, tmp_path):
    (tmp_path / "a.toml").write_text("goal\N{NO-BREAK SPACE}= 30", encoding="utf-8")
    assert "no-break space" in pocketpig("solve", tmp_path / "a.toml").refusal


def test_a_seat_that_could_not_finish_is_refused(pocketpig, switch_on, tmp_path):
    (tmp_path / "script").touch()
    rules = ("--rules", EXAMPLES / "exact.toml", "--game", "Exact Pig")
    outcome = pocketpig("play", *rules, "--seats", "you,you+99", "--script", tmp_path / "script")
    assert "no rolls lead from 99" in outcome.refusal
    files = house_files({"house": rules_with(goal=20, finish="exact")})
    player = switch_on(
        "house", settings={"SEATS": "you,you+19"}, prepare=lambda b: b.drive.update(files)
    )
    player.wait_for("menu")
    assert "no rolls lead from 19" in player.notices


@pytest.mark.parametrize(
    ("finish", "scores", "words"),
    [("last-turn", (90, 112), ["LAST GO", "BEAT 112"]), ("exact", (93, 0), ["JUST 7 MORE"])],
)
def test_the_leds_say_what_is_needed(switch_on, finish, scores, words):
    player = switch_on(nvm=pig_at(*scores, rules=rules_with(finish=finish), level=HUMAN))
    player.wait_for("pig-start")
    shown = {text_rows(screen) for screen, _ in player.screens_during(6)}
    for word in words:
        assert shown >= {written((-x, word, "Y")) for x in range(font.width_of(word) - 15)}


@pytest.mark.parametrize("finish", ENDINGS)
@pytest.mark.parametrize("seats", ["you,best", "you,fair,best,you"])
@pytest.mark.slow
def test_played_with_hints_logged_and_reviewed(pocketpig, tmp_path, finish, seats):
    (tmp_path / "a.toml").write_text(f'faces = [0, 2, 3, 4, 5, 6]\ngoal = 20\nfinish = "{finish}"')
    turn = "press roll\nwait 1\n" * 3 + "long nudge\npress hold\nwait 8\n"
    (tmp_path / "script").write_text(turn * 25)
    game = ("--rules", tmp_path / "a.toml", "--game", "a", "--seats", seats, "--seed", 1)
    out = pocketpig("play", *game, "--script", tmp_path / "script", "--log", tmp_path / "log").out
    assert out.count('"event":"end"') > 1
    assert '"event":"error"' not in out
    review = pocketpig("review", tmp_path / "log", "--html", tmp_path / "page.html")
    assert (review.status, "illegal" in review.out) == (0, False)
    assert ("luck was worth" in review.out) == (seats == "you,best")


@pytest.mark.parametrize("finish", ENDINGS)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_resumes_from_any_position(finish, players):
    stage, dice = Stage(), random.Random(players)
    for _ in range(10):
        match = stage.begin(rules_with(goal=20, finish=finish), seats=[Seat(0, 0)] * players)
        while not match.game.over:
            assert match.game.could_be_at(match.game.snapshot())
            assert Stage(stage.nvm).recorder.unfinished().checkpoint() == match.checkpoint()
            stage.recorder.play(match, HOLD if dice.random() < 0.2 else (dice.randrange(6),))


@pytest.mark.parametrize(
    ("position", "advice"),
    [
        (("last-turn", 95, 95, 24), "roll\n"),
        (("last-turn", 95, 95, 25), "hold\n"),
        (("last-turn", 95, 95, 500), "hold\n"),
        (("last-turn", 95, 120, 25), "roll\n"),
        (("even-turns", 95, 95, 13), "if you went first:\nhold\n"),
        (("even-turns", 95, 120, 0), "if you went second:\nroll\n"),
    ],
)
def test_advice(pocketpig, position, advice):
    assert pocketpig("advise", EXAMPLES / f"{position[0]}.toml", *position[1:]).out.startswith(
        advice
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("faces = [0, 5]\ngoal = 5", "always to roll on"),
        ("faces = [0, 5]\ngoal = 5\nmost_dice = 3", "always to throw 1 die"),
        ("faces = [0, 1]\ngoal = 10", None),
    ],
)
def test_solve_says_when_there_is_nothing_to_decide(pocketpig, tmp_path, text, said):
    (tmp_path / "a.toml").write_text(text)
    out = pocketpig("solve", tmp_path / "a.toml").out
    assert said in out if said else "nothing to decide" not in out

import csv
import io
from itertools import permutations, product
from math import prod

import numpy as np
import pytest

from pocketpig.games.hog.table import HogTable
from pocketpig.games.nudge_pig.rules import ACCEPT, NUDGE
from pocketpig.games.nudge_pig.table import NudgeTable
from pocketpig.games.pig.scoring import HOLD
from pocketpig.games.pig.table import PigTable
from pocketpig.rules.chance import Choice
from pocketpig_tools.catalogue.kinds import KINDS
from pocketpig_tools.games.pig.rules_file import load_rules

READERS = {"pig": PigTable, "hog": HogTable, "nudge-pig": NudgeTable}
SMALL_GAMES = {
    "weights": "faces = [0, 1, 3]\nweights = [2, 3, 1]\ngoal = 7\nhead_start = 2",
    "wipes": 'faces = [0, 1, 2]\ndice = 2\ndouble_bust = "wipe"\ngoal = 9',
    "pairs": "pairs = [[1, 0], [2, 5]]\ndice = 2\ngoal = 8",
    "hog": "faces = [0, 1, 4]\nmost_dice = 3\ngoal = 11\nhead_start = 1",
    "nudges": "faces = [0, 0, 1, 2, 3, 4]\nnudges = 2\ngoal = 6\nhead_start = 1",
    "exact": 'faces = [0, 2, 3]\ngoal = 9\nhead_start = 2\nfinish = "exact"',
    "last-turn": 'faces = [0, 1, 3]\ngoal = 6\nhead_start = 1\nfinish = "last-turn"',
    "even-turns": 'faces = [0, 1, 3]\ngoal = 6\nhead_start = 1\nfinish = "even-turns"',
}


def compared(pocketpig, *words):
    rows = csv.reader(io.StringIO(pocketpig("compare", *words, "--csv").out))
    assert next(rows) == ["player", "against", "going_first", "going_second", "tossed_for"]
    return {(one, other): [*map(float, chances)] for one, other, *chances in rows}


def choice_of(name, game, rolls, table):
    """What a named player does, written out move by move."""
    rules, (me, other, in_hand) = game.rules, game.position()
    number = None if name == "optimal" else int(name.rpartition("-")[2])
    if rules.kind == "hog":
        return Choice((), number or table.dice(me, other))
    nudges = [game.nudges_in_play()] if rules.kind == "nudge-pig" else []
    if nudges and game.on_offer() is not None:
        points = rules.faces[game.on_offer()]
        plainly = in_hand > 0 or me + points >= rules.goal
        spends = plainly if number else table.nudges(*nudges, points, me, other, in_hand)
        return Choice(NUDGE if spends else ACCEPT, 0)
    counted = rolls if name.startswith("rolls") else in_hand
    if not number:
        holds = (
            table.holds(*nudges, me, other, in_hand) if nudges else table.holds_in(game, in_hand)
        )
    else:
        holds = other < rules.goal and (counted >= number or me + in_hand >= rules.goal)
    return Choice(HOLD, 0) if holds else game.rolling()


def played_out(rules, names, first, table):
    """The first name's chance, from every state that the firmware's own game can reach."""
    game = rules.new_game(first)
    states, steps = {(game.snapshot(), 0): 0}, []
    queue = list(states)
    for place, (snapshot, rolls) in enumerate(queue):
        game = rules.new_game(first)
        game.restore(snapshot)
        mover = game.player
        choice = choice_of(names[mover], game, rolls, table)
        total = sum(way.weight for way in rules.chance_outcomes()) ** choice.dice
        for dice in product(rules.chance_outcomes(), repeat=choice.dice):
            game = rules.new_game(first)
            game.restore(snapshot)
            game.apply(choice.move + tuple(die.number for die in dice))
            if game.last_roll and (rules.kind != "nudge-pig" or game.on_offer() is None):
                game.last_roll = ()  # It is only for show, and would multiply the states.
            counts = game.player == mover and names[mover].startswith("rolls")
            state = (game.snapshot(), rolls + bool(dice) if counts else 0)
            if not game.over and states.setdefault(state, len(states)) == len(queue):
                queue.append(state)
            chance = prod(die.weight for die in dice) / total
            steps.append((place, None if game.over else states[state], chance, game.winner))
    matrix, wins = np.eye(len(states)), np.zeros(len(states))
    for place, following, chance, winner in steps:
        if following is None:
            wins[place] += chance * (winner == 0)
        else:
            matrix[place, following] -= chance
    return np.linalg.solve(matrix, wins)[0]


def test_the_known_figures_for_pig(pocketpig):
    found = compared(pocketpig, "pig", "optimal", "Hold At 20", "hold-at-25", "keep-pace", "rolls5")
    assert len(found) == 20
    assert found["optimal", "hold-at-20"][::2] == [0.571498, 0.539920]
    assert found["optimal", "hold-at-25"][::2] == [0.551274, 0.521069]
    assert found["optimal", "keep-pace"][::2] == [0.535053, 0.504610]
    assert found["hold-at-20", "hold-at-25"][2] == 0.488276
    assert found["rolls-5", "hold-at-20"][2] == 0.477807


@pytest.mark.parametrize("game", SMALL_GAMES)
def test_against_the_firmwares_game_played_out(pocketpig, tmp_path, game):
    (path := tmp_path / "small.toml").write_text(SMALL_GAMES[game])
    rules = load_rules(str(path))
    table = READERS[rules.kind](io.BytesIO(KINDS[rules.kind].table_of(rules)), rules)
    names = ["optimal", *(["dice-1", "dice-3"] if game == "hog" else ["hold-at-4", "rolls-2"])]
    found = compared(pocketpig, path, *names)
    for pair in permutations(names, 2):
        expected = [played_out(rules, pair, first, table) for first in (0, 1)]
        assert found[pair] == pytest.approx([*expected, sum(expected) / 2], abs=6e-7)


@pytest.mark.parametrize("game", SMALL_GAMES)
def test_the_report_names_the_best_plain_rule_and_it_does_not_win(pocketpig, tmp_path, game):
    (path := tmp_path / "small.toml").write_text(SMALL_GAMES[game])
    form, most = ("dice", 3) if game == "hog" else ("hold-at", load_rules(str(path)).goal)
    best = max(
        compared(pocketpig, path, f"{form}-{number}", "optimal")[f"{form}-{number}", "optimal"][2]
        for number in range(1, most + 1)
    )
    assert f"which wins {best:.6f} against" in pocketpig("solve", path).out
    assert best <= 0.5


def test_the_table_and_the_spreadsheet_agree(pocketpig, tmp_path):
    for _ in range(2):
        out = pocketpig("compare", "hog", "optimal", "optimal", "--csv", tmp_path / "a.csv").out
    cells = ["optimal", "optimal", "0.530665", "0.469335", "0.500000"]
    assert out.splitlines()[2].split() == cells
    assert (tmp_path / "a.csv").read_text().splitlines()[1:] == [",".join(cells)]


def test_players_who_never_finish_are_refused(pocketpig, tmp_path):
    (tmp_path / "slow.toml").write_text("faces = [0, 1]\nweights = [998, 1]\ngoal = 9")
    refusal = pocketpig("compare", tmp_path / "slow.toml", "hold-at-120", "rolls-200").refusal
    assert "all but never end" in refusal


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("pig optimal", "at least two players"),
        ("pig optimal worst", "its players are optimal, hold-at-N, rolls-N, keep-pace"),
        ("pig optimal dice-3", "'dice-3' cannot play Pig"),
        ("pig optimal hold-at-0", "from 1 to 250"),
        ("pig optimal hold-at-N", "cannot play Pig"),
        ("piglet optimal keep-pace", "'keep-pace' cannot play Piglet"),
        ("hog optimal hold-at-20", "its players are optimal, dice-N"),
        ("hog optimal dice-11", "from 1 to 10"),
        ("boolean optimal optimal", "no strategies to compare"),
    ],
)
def test_bad_input(pocketpig, words, said):
    assert said in pocketpig("compare", *words.split()).refusal

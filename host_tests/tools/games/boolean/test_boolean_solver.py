import io
import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np
import pytest
from scipy.optimize import linprog

from pocketpig.games.boolean.cubes import DICE, oriented
from pocketpig.games.boolean.matrix_game import row_weights
from pocketpig.games.boolean.plans import greedy, plans
from pocketpig.games.boolean.player import choose_nudges
from pocketpig.games.boolean.rules import DONE, ROLL, Rules
from pocketpig.games.boolean.table import WIN, BooleanTable, table_name
from pocketpig.rules import EASY, MEDIUM, OPTIMAL
from pocketpig_tools.firmware.bundle import GAMES
from pocketpig_tools.games.boolean.names import the_rest
from pocketpig_tools.games.boolean.packing import fair_games, pack, unpack
from pocketpig_tools.games.boolean.roll_classes import roll_classes
from pocketpig_tools.games.boolean.simplex import solve_matrix
from pocketpig_tools.games.boolean.solver import START, score_gadget, score_policy, solve_deal
from support.generators import result_of

pytestmark = pytest.mark.slow

UNFAIR = (0, 2, 4, 6, 9)


def committed(deal):
    return (GAMES / table_name(deal)).read_bytes()


class SolvedTable:
    """The solver's values behind the reader's interface, for a deal that has no table."""

    def __init__(self, values):
        self.values = np.rint(values * 1e6).astype(int).tolist()

    def value(self, mine, my_nudges, theirs, their_nudges, have_blank):
        return self.values[not have_blank][4 * mine + my_nudges][4 * theirs + their_nudges]


def simulated_score(deal, table, levels, games):
    """Player 0's, through the firmware's rules and players."""
    dice, total = random.Random(1), 0.0
    for _ in range(games):
        game, mirror = Rules(deal, False).new_game(0), Rules(deal, False).new_game(0)
        while not game.over:
            game.apply((ROLL, *(dice.randrange(24) for _ in range(10))))
            for name in ("sets", "open", "nudges", "rolled", "paths"):
                setattr(mirror, name, getattr(game, name)[::-1])
            seats = zip((mirror, game), levels, strict=True)
            for nudges in [
                result_of(choose_nudges(*seat, table, dice.randrange)) for seat in seats
            ]:
                game.apply((DONE, *nudges))
        total += 0.5 if game.winner is None else 1 - game.winner
    return total / games


def test_the_value_of_an_unfair_deal(pocketpig):
    assert pocketpig("solve", "boolean", "--deal", "0,2a,3c,4a,6").out.endswith(": 0.442392714\n")


def test_that_value_against_a_simulation():
    values = solve_deal(UNFAIR)
    score = simulated_score(UNFAIR, SolvedTable(values), (OPTIMAL, OPTIMAL), 2500)
    assert score == pytest.approx(values[0, START, START], abs=0.025)  # 2.5 standard errors.


def test_the_measured_player_against_a_simulation():
    deal = fair_games()[1]
    exact = score_gadget(deal, unpack(deal, committed(deal)), greedy)[0, START, START]
    table = BooleanTable(io.BytesIO(committed(deal)), deal)
    assert simulated_score(deal, table, (OPTIMAL, MEDIUM), 1500) == pytest.approx(exact, abs=0.03)
    assert exact > 0.54


def test_two_simple_players_against_a_simulation():
    exact = score_policy(UNFAIR, greedy, lambda options, _: options[0])[0, START, START]
    assert simulated_score(UNFAIR, None, (MEDIUM, EASY), 2500) == pytest.approx(exact, abs=0.025)
    assert exact > 0.55


@pytest.mark.parametrize("deal", fair_games(), ids=table_name)
def test_the_committed_table_is_the_solvers_and_is_hard_to_exploit(deal):
    values = solve_deal(deal)
    assert pack(deal, values) == committed(deal)
    believed = unpack(deal, committed(deal))
    assert np.abs(believed - values * WIN).max() <= 0.500001
    gain = 100 * (values - score_gadget(deal, believed, None))
    assert values[0, START, START] == pytest.approx(0.5, abs=1e-11)
    assert gain[:, START, START].max() <= 0.02
    assert -1e-9 < gain.min() <= gain.max() <= 0.5


def test_six_tables_in_400_kb():
    sizes = [path.stat().st_size for path in GAMES.glob("boolean-*")]
    assert len(sizes) == len(fair_games()) == 6
    assert sum(sizes) <= 400_000


@pytest.mark.parametrize("dice", [UNFAIR, the_rest(UNFAIR)])
def test_roll_classes_against_every_roll_of_real_cubes(dice):
    poses = [Counter(tuple(oriented(DICE[die], n)) for n in range(24)).items() for die in dice]
    chances = Counter()
    for roll in product(*poses):
        options = tuple(sorted(plans([list(cube) for cube, _ in roll], 3)))
        chances[options] += Fraction(prod(ways for _, ways in roll), 24**5)
    assert {roll.plans: roll.chance for roll in roll_classes(dice)} == chances
    assert len(chances) <= 14


def test_the_compiled_simplex_matches_scipy_and_chooses_as_the_firmware_does():
    dice, mix = np.random.default_rng(2), np.empty(11)
    for trial in range(3000):
        rows, columns = dice.integers(1, 12, 2)
        payoff = dice.integers(0, (3, 20, 1023)[trial % 3], (rows, columns))
        value = solve_matrix(payoff.astype(float), rows, columns, 1.0, mix)
        weights = np.array(result_of(row_weights(payoff.tolist())), float)
        assert mix[:rows] == pytest.approx(weights / weights.sum(), abs=1e-7)
        if trial < 150:
            best = linprog(np.ones(rows), -(payoff + 1).T, -np.ones(columns))
            assert value == pytest.approx(1 / best.fun - 1, abs=1e-6)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("solve boolean --deal 0,2a,3c,4a,7", "no die called '7'"),
        ("solve boolean --deal 0,2a,2A,4a,6", "2a is named twice"),
        ("solve boolean --deal 0,1", "name 5 dice"),
        ("puzzle --without 2 5", "no die called '2'"),
        ("puzzle --without 5 5", "5 is named twice"),
    ],
)
def test_bad_die_names_get_the_list(pocketpig, words, said):
    refusal = pocketpig(*words.split()).refusal
    assert said in refusal
    assert "0, 1, 2a, 2o, 3c, 3s, 4a, 4o, 5, 6" in refusal

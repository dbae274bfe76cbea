import io
import random

import numpy as np
import pytest
from scipy.optimize import linprog

from pocketpig.games.boolean.cubes import DICE, count, oriented, tipped
from pocketpig.games.boolean.matrix_game import row_weights
from pocketpig.games.boolean.plans import plans
from pocketpig.games.boolean.player import choose_nudges
from pocketpig.games.boolean.rules import DONE, NUDGE, ROLL, Rules
from pocketpig.games.boolean.table import BooleanTable, table_name
from pocketpig.rules import EASY, MEDIUM, OPTIMAL
from pocketpig_tools.firmware.bundle import GAMES
from support.generators import result_of

DEAL = (0, 2, 4, 7, 8)


def rolled_game(dice):
    game = Rules(DEAL, False).new_game(0)
    game.restore((0, dice.randrange(2), dice.randint(1, 63), dice.randint(1, 63), 3, 3))
    game.apply((ROLL, *(dice.randrange(24) for _ in range(10))))
    return game


def by_brute_force(cubes, nudges):
    """The least cost of each (final, lowest, highest) count, trying every quarter turn."""
    frontier = {(tuple(map(tuple, cubes)), count(cubes), count(cubes))}
    cheapest = {}
    for cost in range(nudges + 1):
        following = set()
        for hand, low, high in frontier:
            cheapest.setdefault((count(hand), low, high), cost)
            for die in range(5 if cost < nudges else 0):
                for side in range(4):
                    after = (*hand[:die], tuple(tipped(list(hand[die]), side)), *hand[die + 1 :])
                    following.add((after, min(low, count(after)), max(high, count(after))))
        frontier = following
    return sorted((cost, *outcome) for outcome, cost in cheapest.items())


def test_the_plans_are_all_that_real_cubes_allow_and_their_nudges_carry_them_out():
    dice = random.Random(1)
    for _ in range(150):
        cubes = [oriented(die, dice.randrange(24)) for die in dice.sample(DICE, 5)]
        nudges = dice.choice((0, 1, 2, 3, 3, 3))
        found = plans(cubes, nudges)
        assert sorted(found) == by_brute_force(cubes, nudges)
        for plan, moves in found.items():
            hand, path = cubes[:], [count(cubes)]
            for die, side in zip(moves[::2], moves[1::2], strict=True):
                hand[die] = tipped(hand[die], side)
                path.append(count(hand))
            assert (len(path) - 1, path[-1], min(path), max(path)) == plan


def test_matrix_games_match_linear_programming():
    dice = np.random.default_rng(1)
    for trial in range(200):
        payoff = dice.integers(0, 3 if trial % 2 else 1023, dice.integers(1, 12, 2))
        weights = np.array(result_of(row_weights(payoff.tolist())), float)
        best = linprog(np.ones(len(payoff)), -(payoff + 1).T, -np.ones(payoff.shape[1]))
        assert weights.min() >= 0
        assert (weights / weights.sum() @ payoff).min() == pytest.approx(1 / best.fun - 1, abs=1e-6)


def test_the_opponent_cannot_see_your_nudges():
    table = BooleanTable(io.BytesIO((GAMES / table_name(DEAL)).read_bytes()), DEAL)
    dice = random.Random(2)
    for seed in range(200):
        game = rolled_game(dice)
        before = result_of(choose_nudges(game, OPTIMAL, table, random.Random(seed).randrange))
        game.apply((NUDGE, dice.randrange(5), dice.randrange(4)))
        game.apply((DONE,))
        assert (
            result_of(choose_nudges(game, OPTIMAL, table, random.Random(seed).randrange)) == before
        )


def test_the_easier_levels():
    dice = random.Random(3)
    for _ in range(200):
        game = rolled_game(dice)
        assert result_of(choose_nudges(game, EASY, None, dice.randrange)) == ()
        reaching = [plan[0] for plan in plans(game.rolled[1], 3) if game.open[1] >> plan[1] & 1]
        nudges = result_of(choose_nudges(game, MEDIUM, None, dice.randrange))
        game.apply((DONE,))
        turn = next(e for e in game.apply((DONE, *nudges)) if e["event"] == "turn")
        assert len(nudges) // 2 == min(reaching, default=0)
        assert (turn["crossed"][1] is not None) == bool(reaching)

import io
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pocketpig.opponents.pig_table import PigTable
from pocketpig.rules.pig import BUST, WIPE, Rules
from pocketpig_tools.files import cache_folder
from pocketpig_tools.pig import solution as solution_module
from pocketpig_tools.pig.hold_at import best_hold_at
from pocketpig_tools.pig.packing import pack
from pocketpig_tools.pig.rules_file import load_rules
from pocketpig_tools.pig.solution import solve
from support.player import PIG


@st.composite
def house_rules(draw):
    faces = [0, draw(st.integers(1, 4)), *draw(st.lists(st.integers(0, 9), max_size=10))]
    goal = draw(st.integers(1, 7))
    two_dice = draw(st.sampled_from([(), (2, BUST, 1), (2, WIPE, 2), (2, WIPE, 1), (2, 3, 3)]))
    return Rules("generated", faces, goal, *two_dice, head_start=draw(st.integers(0, goal - 1)))


def brute_force(rules, fixed=(None, None)):
    """Value iteration on every (player, me, other, in hand), straight from the firmware's game.

    A player with a `fixed` policy follows it, and any other does its best. Returns player 0's
    chance in each state, and the chance after rolling and after holding.
    """
    goal = rules.goal
    states = [s for s in product((0, 1), *[range(goal)] * 3) if s[1] + s[3] < goal]
    index = {state: at for at, state in enumerate(states)}

    def after(state, move):
        game = rules.new_game(state[0])
        game.scores = [state[1], state[2]][:: 1 - 2 * state[0]]
        game.turn_total = state[3]
        game.apply(move)
        return len(states) + game.winner if game.over else index[game.player, *game.position()]

    rolls = list(product(range(len(rules.faces)), repeat=rules.dice))
    kinds = {rules.outcome(roll): roll for roll in rolls}
    chances = np.array([sum(rules.outcome(r) == kind for r in rolls) for kind in kinds]) / len(
        rolls
    )
    rolled = np.array([[after(state, roll) for roll in kinds.values()] for state in states])
    held = np.array([after(state, (20,)) for state in states])
    sign = np.array([1 - 2 * state[0] for state in states])
    free = np.array([fixed[s[0]] is None and s[3] > 0 for s in states])
    forced = np.array([bool(fixed[s[0]] and fixed[s[0]](*s[1:])) for s in states])
    values = np.array([0.5] * len(states) + [1.0, 0.0])
    for _ in range(200_000):
        rolling, holding = values[rolled] @ chances, values[held]
        new = np.where(forced | free & (sign * holding > sign * rolling), holding, rolling)
        change, values[:-2] = np.abs(new - values[:-2]).max(), (new + values[:-2]) / 2
        if change < 1e-15:
            return {s: (values[at], rolling[at], holding[at]) for s, at in index.items()}
    raise AssertionError("the brute-force solver did not settle")


@pytest.mark.parametrize(
    ("name", "chance"),
    [
        ("pig", 0.530592725274),
        ("two-dice", 0.519558893861),
        ("big-pig", 0.535963070534),
        ("piglet", 0.522479407949),
    ],
)
def test_the_first_players_chance(name, chance):
    assert solve(load_rules(name)).first_player_wins == pytest.approx(chance, abs=1e-12)


def test_neller_and_pressers_piglet_to_two():
    solution = solve(Rules("Piglet", [0, 1], 2))
    states = [(0, 0, 0), (0, 0, 1), (0, 1, 0), (0, 1, 1), (1, 0, 0), (1, 1, 0)]
    chances = [max(solution.chances(*state)) for state in states]
    assert chances == pytest.approx([4 / 7, 5 / 7, 2 / 5, 3 / 5, 4 / 5, 2 / 3], abs=1e-14)


@pytest.mark.parametrize(
    ("limit", "going_first", "by_toss"), [(20, 0.571498, 0.539920), (25, 0.551274, 0.521069)]
)
def test_the_optimal_player_against_hold_at(limit, going_first, by_toss):
    plain = best_hold_at(solve(PIG), among=[limit])
    assert (1 - plain.going_second, 1 - plain.overall) == pytest.approx(
        (going_first, by_toss), abs=1e-6
    )


def test_the_optimal_player_against_keep_pace_and_end_race():
    me, other, reached = np.ogrid[:100, :100, :100]
    keep_pace = (reached - me >= 21 + np.floor((other - me) / 8 + 0.5)) & (me < 71) & (other < 71)
    policies = np.array([solve(PIG).holds, keep_pace])
    opening = np.full((2, 100, 100), 0.5)  # [policy to move, its score, the other's]
    for total in range(198, -1, -1):
        own = np.arange(max(0, total - 99), min(total, 99) + 1)
        rival, at = total - own, np.arange(len(own))
        # A turn's value is `a + b * (value of a bust)`; both halves go through it together.
        turn = np.zeros((106, 2, 2, len(own)))
        turn[100:, 0] = 1
        for score in range(99, -1, -1):
            rolled = turn[score + 2 : score + 7].sum(axis=0) / 6 + [[[0]], [[1 / 6]]]
            banked = [1 - opening[::-1, rival, score], np.zeros((2, len(own)))]
            turn[score] = np.where(policies[:, own, rival, score], banked, rolled)
        a, b = np.moveaxis(turn[own, :, :, at], 0, -1)
        their_a, their_b = a[::-1, ::-1], b[::-1, ::-1]
        opening[:, own, rival] = (a + b * (1 - their_a - their_b)) / (1 - b * their_b)
    by_toss = (opening[0, 0, 0] + 1 - opening[1, 0, 0]) / 2
    assert (opening[0, 0, 0], by_toss) == pytest.approx((0.535053, 0.504610), abs=1e-6)


def test_the_closest_decision_and_how_often_one_threshold_is_wrong():
    solution = solve(PIG)
    has_points = np.arange(100) > np.arange(100)[:, None, None]
    gaps = np.abs(solution.rolling - (1 - solution.opening))[
        np.broadcast_to(has_points, (100,) * 3)
    ]
    assert gaps.min() == pytest.approx(2.7e-8, rel=0.05)
    assert (np.logical_or.accumulate(solution.holds, axis=2) != solution.holds).sum() == 19_093
    assert np.diff(solution.holds).sum(axis=2).max() == 4


@settings(max_examples=30)
@given(house_rules())
def test_generated_rules_match_brute_force(rules):
    solution = solve(rules)
    table = PigTable(io.BytesIO(pack(solution)), rules)
    pass_gain = 0
    for (player, *state), (_, rolling, holding) in brute_force(rules).items():
        if player == 0:
            assert solution.chances(*state) == pytest.approx((rolling, holding), abs=1e-12)
            assert table.holds(*state) == (state[2] > 0 and holding > rolling + 1e-12)
            pass_gain = max(pass_gain, 0 if state[2] else holding - rolling)
    assert bool(solution.best_pass()) == (pass_gain > 1e-12)


@settings(max_examples=8)
@given(house_rules())
def test_the_best_hold_at_matches_brute_force(rules):
    solution, ahead = solve(rules), rules.head_start
    rates = []
    for limit in range(1, rules.goal + 1):
        policies = (
            lambda *s, n=limit: s[2] >= n,
            lambda *s: solution.holds[s[0], s[1], s[0] + s[2]],
        )
        values = brute_force(rules, policies)
        rates.append((values[0, 0, ahead, 0][0] + values[1, 0, ahead, 0][0]) / 2)
    best = best_hold_at(solution)
    assert best.overall == pytest.approx(max(rates), abs=1e-9)
    assert rates[best.limit - 1] == pytest.approx(max(rates), abs=1e-9)


def test_solutions_are_cached_by_their_rules_and_a_bad_cache_is_ignored(monkeypatch, tmp_path):
    monkeypatch.setenv("POCKETPIG_CACHE", str(tmp_path))
    first = solve(Rules("one name", [0, 3, 4], 20))
    with monkeypatch.context() as patch:
        patch.setattr(solution_module, "solve_openings", None)
        assert (solve(Rules("another", [0, 3, 4], 20, head_start=2)).opening == first.opening).all()
    [stored] = (cache_folder() / "solutions").iterdir()
    stored.write_bytes(stored.read_bytes()[:-8] + bytes(8))
    assert (solve(first.rules).opening == first.opening).all()

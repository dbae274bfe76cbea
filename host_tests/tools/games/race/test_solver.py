import io
from collections import Counter
from contextlib import suppress
from itertools import islice, product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import BUST, HOLD, WIPE
from pocketpig.games.pig.table import PigTable
from pocketpig_tools.catalogue.kinds import KINDS
from pocketpig_tools.games.pig.packing import pack
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.games.pig.rules_keys import BadRules, checked_rules
from pocketpig_tools.games.race import solution as solution_module
from pocketpig_tools.games.race.matchup import best_of
from pocketpig_tools.games.race.solution import solve
from pocketpig_tools.games.race.strategies import Strategies
from pocketpig_tools.system.files import cache_folder
from support.player import PIG
from support.solved import gain_by_holding, gains_by_holding, rolling_and_holding


@st.composite
def house_rules(draw):
    faces = [0, draw(st.integers(1, 4)), *draw(st.lists(st.integers(0, 9), max_size=10))]
    goal = draw(st.integers(1, 7))
    two_dice = draw(st.sampled_from([(), (2, BUST, 1), (2, WIPE, 2), (2, WIPE, 1), (2, 3, 3)]))
    return Rules("generated", faces, goal, *two_dice, head_start=draw(st.integers(0, goal - 1)))


def long_game(seed):
    """Mostly busts and wipes, with as high a goal as is allowed: thousands of turns."""
    random = Random(seed)
    faces = [0] * random.randint(2, 6) + random.choice([[1], [1], [1, 1], [1, 2], [1, 3]])
    keys = {"faces": faces, "dice": 2, "double_bust": random.choice(["wipe", "wipe", -2])}
    for goal in range(30, 0, -1):
        with suppress(BadRules):
            return checked_rules(keys | {"goal": goal}, "generated")
    raise AssertionError(f"no goal is allowed with {keys}")


def best_hold_at(rules, among):
    strategies = Strategies(rules)
    return best_of(strategies.race, strategies.plain, among, strategies.optimal, lambda _: None)


def played_out(rules, policies):
    """Player 0's chance with the starter tossed for, straight from the firmware's game.

    The chances of going from turn to turn are squared until every game is over. Nothing is
    subtracted, so this stays accurate however long that takes.
    """
    rolls = list(product(range(len(rules.faces)), repeat=rules.dice))
    kinds = {rules.outcome(roll): roll for roll in rolls}
    counts = Counter(map(rules.outcome, rolls))
    throws = [(roll, counts[kind] / len(rolls)) for kind, roll in kinds.items()]
    states = [0, 1, *(rules.new_game(first).snapshot() for first in (0, 1))]  # winners come first
    index = {state: at for at, state in enumerate(states)}
    steps = Counter({(0, 0): 1.0, (1, 1): 1.0})
    for start in islice(states, 2, None):
        in_hand = Counter({0: 1.0})
        while in_hand:
            total = min(in_hand)
            so_far, game = in_hand.pop(total), rules.new_game(0)
            game.restore((*start[:3], total))
            holds = total and policies[game.player](*game.position())
            for move, chance in [(HOLD, 1)] if holds else throws:
                game = rules.new_game(0)
                game.restore((*start[:3], total))
                game.apply(move)
                if game.turn_total:
                    in_hand[game.turn_total] += so_far * chance
                    continue
                end = game.winner if game.over else game.snapshot()
                if index.setdefault(end, len(states)) == len(states):
                    states.append(end)
                steps[index[start], index[end]] += so_far * chance
    matrix = np.zeros((len(states), len(states)))
    matrix[tuple(zip(*steps, strict=True))] = list(steps.values())
    while matrix[2:4, 2:].sum() > 1e-13:
        matrix = matrix @ matrix
        matrix /= matrix.sum(axis=1, keepdims=True)
    return matrix[2:4, 0].mean()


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
    chances = [max(rolling_and_holding(solution, *state)) for state in states]
    assert chances == pytest.approx([4 / 7, 5 / 7, 2 / 5, 3 / 5, 4 / 5, 2 / 3], abs=1e-14)


@pytest.mark.parametrize(
    ("limit", "going_first", "by_toss"), [(20, 0.571498, 0.539920), (25, 0.551274, 0.521069)]
)
def test_the_optimal_player_against_hold_at(limit, going_first, by_toss):
    _, plain = best_hold_at(PIG, among=[limit])
    assert (1 - plain.going_second, 1 - plain.tossed_for) == pytest.approx(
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
    me, _, in_hand = np.indices((100,) * 3)
    gains = gains_by_holding(solution, solution.race.first_side)
    gaps = np.abs(gains[(in_hand > 0) & (me + in_hand < 100)])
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
            assert rolling_and_holding(solution, *state) == pytest.approx(
                (rolling, holding), abs=1e-12
            )
            assert table.says_yes(*state) == (state[2] > 0 and holding > rolling + 1e-12)
            assert gain_by_holding(solution, *state) == pytest.approx(holding - rolling, abs=1e-12)
            pass_gain = max(pass_gain, 0 if state[2] else holding - rolling)
    assert any("passing" in remark for remark in KINDS["pig"].answers(rules).remarks()) == (
        pass_gain > 1e-12
    )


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
    number, best = best_hold_at(rules, range(1, rules.goal + 1))
    assert best.tossed_for == pytest.approx(max(rates), abs=1e-9)
    assert rates[number - 1] == pytest.approx(max(rates), abs=1e-9)


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.slow
def test_no_plain_rule_beats_the_table(seed):
    rules = long_game(seed)
    solution = solve(rules)
    table = PigTable(io.BytesIO(pack(solution)), rules)
    rates = {
        limit: played_out(rules, (lambda *s, n=limit: s[2] >= n, table.says_yes))
        for limit in (1, 2, 3, 5, rules.goal)
    }
    assert max(rates.values()) < 0.5 + 1e-9
    number, best = best_hold_at(rules, among=list(rates))
    assert (best.tossed_for, rates[number]) == pytest.approx([max(rates.values())] * 2, abs=1e-8)


def test_solutions_are_cached_by_their_rules_and_a_bad_cache_is_ignored(monkeypatch, tmp_path):
    monkeypatch.setenv("POCKETPIG_CACHE", str(tmp_path))
    first = solve(Rules("one name", [0, 3, 4], 20))
    with monkeypatch.context() as patch:
        patch.setattr(solution_module, "solve_edges", None)
        assert (solve(Rules("another", [0, 3, 4], 20, head_start=2)).edges == first.edges).all()
    [stored] = cache_folder().iterdir()
    stored.write_bytes(stored.read_bytes()[:-8] + bytes(8))
    assert (solve(first.rules).edges == first.edges).all()

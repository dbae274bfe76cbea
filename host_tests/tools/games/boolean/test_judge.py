"""The judge of Boolean dice, against payoffs found by playing the rules and solved by SciPy."""

import copy
import random
from itertools import islice, product

import numpy as np
import pytest
from scipy.optimize import linprog

from pocketpig.games.boolean.coach import best_plan
from pocketpig.games.boolean.plans import Plan, plans
from pocketpig.games.boolean.player import choose_nudges, payoffs
from pocketpig.games.boolean.rules import DONE, HINT, NUDGE, ROLL, Game, Rules
from pocketpig.games.boolean.table import WIN, BooleanTable, table_name
from pocketpig.rules import HUMAN, OPTIMAL
from pocketpig.rules.match import ABANDON
from pocketpig_tools.firmware.bundle import GAMES
from pocketpig_tools.games.boolean.decisions import Nudging
from pocketpig_tools.games.boolean.turn_values import Turn
from support.generators import result_of
from support.logs import as_log, game_records

DEAL = (0, 2, 4, 7, 8)
A_ROLL = (ROLL,) + (0,) * 10
"""Two dots against four."""


@pytest.fixture(scope="module")
def table():
    with (GAMES / table_name(DEAL)).open("rb") as file:
        yield BooleanTable(file, DEAL)


def positions(count):
    dice = random.Random(5)
    for _ in range(count):
        game = Game(Rules(DEAL, False), 0)
        numbers = [dice.randrange(1, 64), dice.randrange(1, 64)]
        game.restore((dice.randrange(2), dice.randrange(2), *numbers, 2, dice.randrange(4)))
        game.apply((ROLL, *(dice.randrange(24) for _ in range(10))))
        yield game


def options(game, player):
    return list(plans(game.rolled[player], game.nudges[player]).values())


def played(game, *nudges):
    game = copy.deepcopy(game)
    for _ in nudges:
        game.apply((DONE, *nudges[game.player]))
    return game


def chance(table, game):
    return table.value(
        game.open[0], game.nudges[0], game.open[1], game.nudges[1], 0 in game.sets[0]
    )


def payoff_by_play(table, game):
    mine, theirs = options(game, 0), options(game, 1)
    return np.array([[chance(table, played(game, a, b)) for b in theirs] for a in mine])


def cost_of(table, game, player, nudges, in_view):
    return Turn(game, table, 1, in_view).judge(player, played(game, *nudges).paths).cost * WIN


def against_optimal_mixes(payoff):
    """The game's value, and the least and most that each row makes against any optimal mix."""
    rows, columns = payoff.shape
    bounds = np.c_[payoff, -np.ones(rows)], np.zeros(rows), [[1] * columns + [0]], [1]
    value = linprog([0] * columns + [1], *bounds).fun
    optimal = payoff, np.full(rows, value + 1e-7), [[1] * columns], [1]
    return value, [(linprog(row, *optimal).fun, -linprog(-row, *optimal).fun) for row in payoff]


def needs_a_mix(table, game):
    theirs, mine = (list(plans(game.rolled[p], game.nudges[p])) for p in (0, 1))
    has_blank = 0 in game.sets[1]
    payoff = np.array(result_of(payoffs(table, mine, theirs, game.open, game.nudges, has_blank)))
    return payoff.min(axis=1).max() + 4 < payoff.max(axis=0).min()


@pytest.fixture(scope="module")
def mixed_positions(table):
    found = list(islice((game for game in positions(5000) if needs_a_mix(table, game)), 8))
    assert len(found) == 8
    return found


def test_a_hidden_plan_costs_what_it_gives_up_against_an_optimal_mix(table, mixed_positions):
    mistakes = 0
    for game in [*mixed_positions, *positions(10)]:
        payoff = payoff_by_play(table, game)
        value, ranges = against_optimal_mixes(payoff)
        for nudges, (least, most) in zip(options(game, 0), ranges, strict=True):
            cost = cost_of(table, game, 0, (nudges, ()), in_view=False)
            mistakes += cost > 0
            if cost:
                assert max(1, value - most) - 1e-3 < cost < value - least + 1e-3
            else:
                assert value - most < 1.001
    assert mistakes > 30


def test_nothing_that_the_optimal_player_does_is_a_mistake(table, mixed_positions):
    dice = random.Random(1)
    for game in [*mixed_positions * 20, *positions(100)]:
        nudges = result_of(choose_nudges(game, OPTIMAL, table, dice.randrange))
        assert not game.nudges[1] or not cost_of(table, game, 1, ((), nudges), in_view=False)


def test_in_view_the_first_expects_the_best_reply_and_the_second_has_seen_the_first(
    table, mixed_positions
):
    for game in [*mixed_positions[:3], *positions(12)]:
        first, second = game.leader, 1 - game.leader
        payoff = payoff_by_play(table, game)
        firsts = WIN - payoff.T if first else payoff
        for (row, opening), (column, reply) in product(
            enumerate(options(game, first)), enumerate(options(game, second))
        ):
            nudges = (reply, opening) if first else (opening, reply)
            shortfalls = {
                first: firsts.min(axis=1).max() - firsts[row].min(),
                second: firsts[row, column] - firsts[row].min(),
            }
            for player, shortfall in shortfalls.items():
                if game.nudges[player]:
                    cost = cost_of(table, game, player, nudges, in_view=True)
                    assert cost == pytest.approx(shortfall if shortfall > 1 else 0)


@pytest.mark.parametrize("in_view", [False, True])
def test_following_the_gadgets_hint_is_never_a_mistake(table, mixed_positions, in_view):
    for game in copy.deepcopy([*mixed_positions, *positions(60)]):
        game.rules.take_turns = in_view
        turn = Turn(game, table, 1, in_view)
        for _ in range(2 if in_view else 1):
            player = game.player
            game.apply((DONE, *result_of(best_plan(game, table))[1]))
            decision = turn.judge(player, game.paths)
            assert decision is None or not decision.cost


def test_no_way_of_nudging_beats_the_plans_that_it_is_measured_by(table):
    single = list(product(range(5), range(2)))
    for game in positions(3):
        turn, efficient = Turn(game, table, 1, True), plans(game.rolled[0], 2)
        for first, second in product(single, single):
            decision = turn.judge(0, played(game, first + second, ()).paths)
            assert decision.cost >= 0
            assert not decision.cost or decision.best in efficient


def test_a_wasted_nudge_is_priced_and_named_in_all_three(all_three, table):
    turn = [A_ROLL, (NUDGE, 0, 0), (DONE,), (DONE,)]
    out = all_three({"log": as_log(game_records(Rules(DEAL, False), [*turn, ABANDON]))})
    [row] = out.rows
    assert (row["decisions"], row["optimal"], row["habit"]) == ("1", "0", "wasting nudges")
    assert 1 < float(row["given_up"]) < 50
    for text in (out.terminal, out.page_text, row["worst_mistake"]):
        assert "in turn 1, with 2 dots against 4, you spent 1 nudge to end on 2; " in text


def test_each_of_two_people_has_their_own_and_a_turn_without_nudges_is_no_decision(reviewed):
    spends_all = [A_ROLL, (DONE,), *[(NUDGE, 4, 0)] * 3, (DONE,)]
    moves = [*spends_all, A_ROLL, (DONE,), (DONE,), ABANDON]
    [verdict] = reviewed(as_log(game_records(Rules(DEAL, True), moves, level=HUMAN))).verdicts
    assert [verdict.part(seat).decisions for seat in (0, 1)] == [2, 1]
    assert [mistake.habit() for mistake in verdict.part(1).mistakes] == ["wasting nudges"]


def test_a_hint_is_counted_for_whoever_asked_and_is_no_turn(reviewed):
    moves = [A_ROLL, HINT, (DONE,), HINT, HINT, (DONE,), ABANDON]
    report = reviewed(as_log(game_records(Rules(DEAL, True), moves, level=HUMAN)))
    [verdict] = report.verdicts
    assert [verdict.part(seat).hints for seat in (0, 1)] == [1, 2]
    assert [verdict.part(seat).decisions for seat in (0, 1)] == [1, 1]
    assert report.story(1)[1].count("asks for a hint") == 3


def test_one_game_has_its_decisions_under_their_turns(pocketpig, tmp_path):
    (tmp_path / "log").write_text(as_log(game_records(Rules(DEAL, False))))
    lines = pocketpig("review", tmp_path / "log", "--game", 1).out.splitlines()
    second = next(at for at, line in enumerate(lines) if line.startswith("  Turn 2:"))
    assert lines[second - 1].startswith("    in turn 1, with ")


def test_an_unfair_deal_is_told_with_a_note(reviewed):
    [verdict] = reviewed(as_log(game_records(Rules((0, 2, 4, 6, 9), False)))).verdicts
    assert (verdict.part(0).decisions, verdict.flaw, "unfair deal" in verdict.note) == (0, "", True)


@pytest.mark.parametrize(
    ("chosen", "best", "words", "habit"),
    [
        (
            Plan(0, 3, 3, 3),
            Plan(2, 3, 2, 3),
            "kept the roll; spending 2 nudges to end on 3 by way of 2",
            "saving nudges when it is time to spend them",
        ),
        (
            Plan(2, 5, 3, 5),
            Plan(0, 3, 3, 3),
            "spent 2 nudges to end on 5; keeping the roll",
            "spending nudges too freely",
        ),
        (
            Plan(1, 4, 3, 4),
            Plan(1, 2, 2, 3),
            "spent 1 nudge to end on 4; spending 1 nudge to end on 2",
            "nudging to the wrong count",
        ),
    ],
)
def test_a_mistake_in_words(chosen, best, words, habit):
    mistake = Nudging(0, 6, (3, 2), {chosen: 0, best: 0.031 * WIN}, chosen)
    mistake.best = best
    assert mistake.in_words() == (
        f"in turn 7, with 3 dots against 2, you {words} was better by 3.10 percentage points"
    )
    assert mistake.habit() == habit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import BUST, HINT, HOLD, WIPE
from pocketpig.rules import IllegalMove, against
from pocketpig.rules.match import ABANDON, Match
from support.player import BIG_PIG, PIG, TWO_DICE


@st.composite
def games(draw):
    faces = [0, *draw(st.lists(st.integers(0, 30), min_size=1, max_size=11))]
    goal, dice = draw(st.integers(1, 200)), draw(st.integers(1, 2))
    double_bust = draw(st.sampled_from([BUST, WIPE, 25]))
    head_start = draw(st.integers(0, goal - 1))
    rules = Rules(draw(st.text(max_size=8)), faces, goal, dice, double_bust, 2, head_start)
    roll = st.tuples(*[st.integers(0, len(faces) - 1)] * dice)
    return rules, draw(st.lists(roll | roll | st.just(HOLD) | st.just(HINT), max_size=80))


def played(rules, *moves, first=0):
    game = rules.new_game(first)
    for move in moves:
        game.apply(move)
    return game


@pytest.mark.parametrize(
    ("rules", "roll", "outcome"),
    [
        (PIG, (0,), BUST),
        (PIG, (5,), 6),
        (TWO_DICE, (0, 3), BUST),
        (TWO_DICE, (0, 0), WIPE),
        (TWO_DICE, (2, 2), 6),
        (BIG_PIG, (0, 0), 25),
        (BIG_PIG, (2, 2), 12),
        (BIG_PIG, (2, 3), 7),
        (Rules("same points", [0, 4, 4], 50, 2, BUST, 3), (1, 2), 24),
    ],
)
def test_outcomes(rules, roll, outcome):
    assert rules.outcome(roll) == outcome


def test_a_bust_loses_the_turn_total_and_a_wipe_the_score():
    banked = [(5, 4), HOLD, HOLD, (5, 5)]
    assert played(TWO_DICE, *banked, (0, 1)).scores == [11, 0]
    assert played(TWO_DICE, *banked, (0, 0)).scores == [0, 0]


def test_reaching_the_goal_wins_without_a_hold():
    game = played(Rules("short", [0, 5], 10), (1,), (1,))
    assert (game.over, game.winner, game.scores) == (True, 0, [10, 0])


def test_the_head_start_goes_to_whoever_is_second():
    assert played(Rules("ahead", [0, 5], 10, head_start=4), first=1).scores == [4, 0]


@pytest.mark.parametrize("move", [(6,), (-1,), (1, 1), ()])
def test_impossible_rolls_are_refused(move):
    with pytest.raises(IllegalMove):
        played(PIG, move)


def test_nothing_follows_the_end():
    match = Match(PIG, against(1), 0)
    match.apply(ABANDON)
    for move in (HOLD, ABANDON):
        with pytest.raises(IllegalMove):
            match.apply(move)


@given(games())
def test_only_the_mover_scores_and_only_a_winner_reaches_the_goal(case):
    rules, moves = case
    game = rules.new_game(0)
    for move in moves:
        mover, other = game.player, game.scores[1 - game.player]
        game.apply(move)
        assert game.scores[1 - mover] == other
        assert game.over == (game.scores[mover] >= rules.goal)
        if game.over:
            break
        assert game.scores[game.player] + game.turn_total < rules.goal


@given(games())
def test_a_game_restored_at_any_point_goes_on_the_same(case):
    rules, moves = case
    match = Match(rules, against(1), 1)
    for move in moves:
        if match.game.over:
            break
        twin = Match.from_numbers(match.to_numbers())
        twin.restore(match.checkpoint())
        assert twin.apply(move) == match.apply(move)
    assert Rules.from_record(rules.to_record()).to_numbers() == rules.to_numbers()

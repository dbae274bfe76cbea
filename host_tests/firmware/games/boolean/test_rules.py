from collections import Counter
from itertools import combinations, product

import pytest

from pocketpig.games.boolean.cubes import DICE, NAMES, oriented, tipped
from pocketpig.games.boolean.rules import DONE, FAIR_DEALS, NUDGE, ROLL, Rules, fair_deal
from pocketpig.rules import IllegalMove

DEAL = (0, 2, 4, 7, 8)  # 0 2a 3c 4o 5, against 1 2o 3s 4a 6
NORMALS = [(0, 0, 1), (0, 1, 0), (1, 0, 0), (0, -1, 0), (-1, 0, 0), (0, 0, -1)]


def poses(cube):
    return [oriented(list(cube), pose) for pose in range(24)]


def game_with(counts, *, still_open=(63, 63), nudges=(3, 3), take_turns=False):
    game = Rules(DEAL, take_turns).new_game(0)
    game.open, game.nudges = list(still_open), list(nudges)
    roll(game, counts)
    return game


def roll(game, counts):
    move = [ROLL]
    for dice, count in zip(game.sets, counts, strict=True):
        for at, die in enumerate(dice):
            move.append([cube[0] for cube in poses(DICE[die])].index(at >= 5 - count))
    game.apply(tuple(move))


def nudge(game, step):
    """One nudge that changes the mover's count by `step`."""
    for die, cube in enumerate(game.cubes[game.player]):
        for side in range(4):
            if cube[1 + side] - cube[0] == step:
                return game.apply((NUDGE, die, side))
    raise AssertionError("no die can do that")


def end_turn(game):
    events = []
    while game.cubes:
        events = game.apply((DONE,))
    return {event["event"]: event for event in events}


def test_the_ten_dice_are_all_the_ways_to_dot_a_cube():
    every_way = {min(map(tuple, poses(cube))) for cube in product((0, 1), repeat=6)}
    assert sorted(min(map(tuple, poses(die))) for die in DICE) == sorted(every_way)
    assert [sum(die) for die in DICE] == [int(name[0]) for name in NAMES]


def test_the_names_say_where_the_dots_are():
    def opposite_pairs(name, face):
        die = DICE[NAMES.index(name)]
        return sum(die[a] == die[b] == face for a, b in ((0, 5), (1, 3), (2, 4)))

    assert [opposite_pairs(name, 1) for name in ("2a", "2o", "3c", "3s")] == [0, 1, 0, 1]
    assert [opposite_pairs(name, 0) for name in ("4a", "4o")] == [0, 1]


def test_the_orientations_are_the_24_rotations_and_no_mirror_image():
    turned = poses(NORMALS)
    assert len({tuple(cube) for cube in turned}) == 24
    for top, north, east, *_ in turned:
        cross = tuple(east[a] * north[b] - east[b] * north[a] for a, b in ((1, 2), (2, 0), (0, 1)))
        assert cross == top


@pytest.mark.parametrize("side", range(4))
def test_a_nudge_is_a_quarter_turn(side):
    once = tipped(NORMALS, side)
    assert once in poses(NORMALS)
    assert once[0] == NORMALS[1 + side]
    assert tipped(once, side)[0] == NORMALS[5]
    assert tipped(once, (side + 2) % 4) == NORMALS


def test_a_second_nudge_starts_where_the_first_left_the_die():
    game = Rules((1, 2, 3, 4, 5), False).new_game(0)
    game.apply((ROLL, 20, *[0] * 9))  # Die 1 lies on its dot.
    counts = [game.apply((NUDGE, 0, 1))[0]["count"] for _ in range(2)]
    assert counts == [4, 5]


def test_the_deals_are_exactly_the_fair_splits():
    def dots(dice):
        return sorted(sum(DICE[die]) for die in dice)

    fair = [
        deal
        for deal in combinations(range(10), 5)
        if sorted(6 - n for n in dots(deal)) == dots(set(range(10)) - set(deal))
    ]
    assert Counter(map(fair_deal, range(FAIR_DEALS))) == Counter(fair)


def test_an_open_count_is_crossed_out_unasked_and_a_closed_one_is_not():
    game = game_with((2, 3), still_open=(63, 0b110111))
    assert end_turn(game)["turn"] == {"event": "turn", "crossed": [2, None], "swap": None}
    assert game.open == [0b111011, 0b110111]


def test_only_the_final_count_is_crossed_out():
    game = game_with((1, 4))
    nudge(game, +1)
    assert end_turn(game)["turn"]["crossed"] == [2, 4]


def test_equal_rolls_swap_the_sets_but_not_numbers_or_nudges():
    game = game_with((2, 2), still_open=(0b000111, 63), nudges=(1, 3))
    assert end_turn(game)["turn"]["swap"] == 2
    assert (game.sets[1], game.open[0], game.nudges) == (DEAL, 0b000011, [1, 3])


def test_a_nudge_cannot_avoid_a_swap():
    game = game_with((2, 2))
    nudge(game, +1)
    assert end_turn(game)["turn"]["swap"] == 2


def test_passing_through_a_count_forces_a_swap():
    game = game_with((2, 3))
    nudge(game, +1)
    nudge(game, -1)
    assert end_turn(game)["turn"] == {"event": "turn", "crossed": [2, 3], "swap": 3}


@pytest.mark.parametrize("leader", [0, 1])
def test_who_nudges_first_does_not_matter(leader):
    game = Rules(DEAL, True).new_game(leader)
    roll(game, (1, 3))
    for _ in range(2):
        step = -1 if game.player else +1
        nudge(game, step)
        nudge(game, -step)
        events = game.apply((DONE,))
    assert events[-1] == {"event": "turn", "crossed": [1, 3], "swap": 2}


@pytest.mark.parametrize(("take_turns", "leaders"), [(True, [1, 0]), (False, [0, 0])])
def test_only_two_people_take_turns_to_go_first(take_turns, leaders):
    game = game_with((1, 3), take_turns=take_turns)
    for leader in leaders:
        end_turn(game)
        assert game.player == leader
        roll(game, (1, 3))


@pytest.mark.parametrize("move", [(NUDGE, 1, 0), (DONE, 1, 0)])
def test_a_nudge_with_none_left_changes_nothing(move):
    game = game_with((2, 3), nudges=(0, 3))
    before = repr(vars(game))
    with pytest.raises(IllegalMove, match="no nudges"):
        game.apply(move)
    assert repr(vars(game)) == before


def test_nudges_wait_for_the_roll_and_a_roll_for_the_end_of_the_turn():
    with pytest.raises(IllegalMove):
        Rules(DEAL, False).new_game(0).apply((NUDGE, 0, 0))
    with pytest.raises(IllegalMove):
        roll(game_with((1, 2)), (1, 2))


@pytest.mark.parametrize(
    ("still_open", "nudges", "winner", "by"),
    [
        ((0b100, 0b1001), (0, 3), 0, "numbers"),
        ((0b101, 0b1000), (3, 0), 1, "numbers"),
        ((0b100, 0b1000), (1, 2), 1, "nudges"),
        ((0b100, 0b1000), (2, 2), None, "draw"),
    ],
)
def test_endings(still_open, nudges, winner, by):
    game = game_with((2, 3), still_open=still_open, nudges=nudges)
    assert end_turn(game)["end"] == {"event": "end", "winner": winner, "by": by}


def test_the_blank_set_never_shows_five_and_the_other_never_none():
    assert {cube[0] for cube in poses(DICE[0])} == {0}
    assert {cube[0] for cube in poses(DICE[9])} == {1}
    assert all((0 in deal) != (9 in deal) for deal in map(fair_deal, range(FAIR_DEALS)))

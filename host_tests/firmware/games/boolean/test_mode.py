import copy
import io
import random

import numpy as np
import pytest
from scipy.optimize import linprog

from pocketpig.games.boolean.coach import best_plan
from pocketpig.games.boolean.plans import plans
from pocketpig.games.boolean.rules import DONE, ROLL, Rules
from pocketpig.games.boolean.table import BooleanTable, table_name
from pocketpig.rules import HUMAN, MEDIUM, OPTIMAL
from pocketpig_tools.firmware.bundle import GAMES
from pocketpig_tools.games.boolean.names import parse_dice
from pocketpig_tools.games.boolean.packing import is_fair
from pocketpig_tools.simulator.staging import Stage
from support.generators import result_of
from support.screens import text_rows, written

DEAL = (0, 2, 4, 6, 8)
THREE_TO_FOUR = (ROLL, 0, 0, 0, 8, *[0] * 6)  # Player 0 shows 3 dots, and player 1 shows 4.


def rolled(switch_on, still_open=(63, 63), nudges=(3, 3), level=MEDIUM):
    rules = Rules(DEAL, level == HUMAN)
    player = switch_on(
        nvm=Stage().position(rules, (0, 0, *still_open, *nudges), level, [THREE_TO_FOUR])
    )
    player.wait_for("boolean-turn")
    return player


@pytest.mark.parametrize(
    ("seed", "label", "opponent"),
    [
        (0, "BEST", "optimal"),
        (1, "FAIR", "greedy"),
        (2, "EASY", "never-nudges"),
        (3, "2P", "human"),
    ],
)
def test_a_whole_game_against_each_opponent(switch_on, seed, label, opponent):
    player = switch_on(seed=seed)
    player.open("BOOLEAN DICE", label)
    assert player.play_out()["by"] in {"numbers", "nudges", "draw"}
    player.press("roll")
    player.wait_for("boolean-roll")
    starts = player.events("start")
    assert [start["opponent"] for start in starts] == [opponent] * 2
    assert all(is_fair(parse_dice(start["rules"]["deal"], 5)) for start in starts)
    assert bool(player.moves(1)) == (label in {"BEST", "FAIR"})


def test_one_shake_rolls_both_sets(switch_on):
    player = switch_on("boolean")
    player.wait_for("boolean-roll")
    player.shake()
    assert [len(roll["orientations"]) for roll in player.events("roll")] == [10]


def test_choosing_a_die_and_a_side(switch_on):
    player = rolled(switch_on)
    player.press("roll", "nudge")
    player.wait_for("boolean-die")
    player.long_press("hold")
    player.press("nudge")
    [nudge] = player.events("nudge")
    assert (nudge["die"], nudge["side"], nudge["nudges_left"]) == ("2a", "east", 2)


def test_backing_out_spends_nothing_even_with_double_presses(switch_on):
    player = rolled(switch_on)
    before = player.screen
    player.press("nudge", "nudge")
    player.wait_for("boolean-die")
    player.press("hold", "hold")
    player.run(1)
    assert player.events("nudge", "done") == []
    assert player.screen == before


def test_a_nudge_with_none_left_is_refused_visibly(switch_on):
    player = rolled(switch_on, nudges=(0, 3))
    before = player.screen
    player.press("nudge")
    assert "R" in player.screen
    player.until(lambda: player.screen == before, 4)
    assert player.events("nudge") == []


def test_the_opponents_nudges_come_only_after_you_end_your_turn(switch_on):
    player = rolled(switch_on, still_open=(63, 0b001100))
    player.run(5)
    assert player.events("nudge") == []
    player.press("hold")
    player.wait_for("boolean-roll")
    assert [r["event"] for r in player.records[1:]] == ["done", "nudge", "done", "turn"]


def test_a_double_press_does_not_end_the_second_persons_turn(switch_on):
    player = rolled(switch_on, level=HUMAN)
    player.press("hold", "hold")
    player.run(3)
    assert len(player.events("done")) == 1


def test_a_power_cut_in_mid_turn_keeps_the_nudge(switch_on):
    player = rolled(switch_on)
    player.press("nudge")
    player.wait_for("boolean-die")
    player.press("nudge")
    player.wait_for("boolean-turn")
    screen = player.screen
    player.power_cycle()
    player.wait_for("boolean-turn")
    assert player.screen == screen


def test_a_double_press_on_resume_does_not_end_the_turn(switch_on):
    player = rolled(switch_on)
    player.to_menu()
    player.press("hold", "hold")
    player.run(2)
    assert (player.scene, player.events("done")) == ("boolean-turn", [])


@pytest.mark.parametrize("die", range(1, 5))
def test_once_the_die_is_chosen_two_presses_change_the_count(switch_on, die):
    player = rolled(switch_on)
    player.press(*["roll"] * die, "nudge")
    player.wait_for("boolean-die")
    player.press("nudge")
    assert player.events("nudge")[0]["count"] in {2, 4}


def test_roll_picks_each_die_from_left_to_right(switch_on):
    player, cursors = rolled(switch_on), set()
    assert "Y" not in player.screen[:-16]
    for place in range(5):
        player.press("roll")
        cursor = player.screen.split()[4 * (place % 2)][2 * place]
        assert (cursor == "R") == ("cannot change that die" in player.caption)
        cursors.add(cursor)
    assert cursors == {"Y", "R"}


@pytest.mark.parametrize("picks", range(6))
def test_an_offer_opens_on_a_change_and_shows_its_die_which_is_the_picked_one_if_it_can(
    switch_on, picks
):
    player = rolled(switch_on)
    player.press(*["roll"] * picks)
    before, is_stuck = player.screen, "cannot change" in player.caption
    player.press("nudge")
    assert "Y" in player.screen[:-16]
    assert (player.screen == before) == (picks > 0 and not is_stuck)
    player.wait_for("boolean-die")
    assert "makes your count" in player.caption


def test_the_swap_is_told_before_the_first_roll_and_the_dice_stay_while_you_think(switch_on):
    player = switch_on("boolean")
    player.wait_for("boolean-roll")
    player.run(0.1)
    assert text_rows(player.screen) == written((0, "EQUAL", "W"))
    player.roll()
    player.wait_for("boolean-turn")
    player.run(0.1)
    dice = player.screen
    shown = player.screens_during(7)
    assert sum(seconds for screen, seconds in shown if screen == dice) > 2.8
    assert not any("GGGG" in screen[-16:] for screen, _ in shown)


def test_the_open_numbers_are_shown_as_numerals_before_the_roll_and_while_you_think(switch_on):
    mine, theirs = written((0, "0", "C"), (6, "5", "R")), written((13, "3", "O"))
    player = switch_on(nvm=Stage().position(Rules(DEAL, False), (0, 0, 0b100001, 0b1000, 3, 3)))
    player.wait_for("boolean-roll")
    shown = [text_rows(screen) for screen, _ in player.screens_during(22)]
    assert (shown[1:3], theirs in shown) == ([written((0, "NEED", "C")), mine], True)
    player.roll()
    player.wait_for("boolean-turn")
    assert mine in [text_rows(screen) for screen, _ in player.screens_during(20)]


def test_a_hint_is_logged_and_leads_to_its_nudge(switch_on):
    # Only a 2 is left to cross out, and the count is 3.
    player = rolled(switch_on, still_open=(0b000100, 63), level=OPTIMAL)
    player.long_press("nudge")
    player.run(0.2)
    assert "make your count 2" in player.caption
    player.run(1.5)
    player.press("nudge")
    player.wait_for("boolean-die")
    player.press("nudge")
    player.wait_for("boolean-turn")
    player.long_press("nudge")
    player.run(0.2)
    assert "end the turn" in player.caption
    player.run(1.5)
    player.press("hold")
    player.wait_for("over")
    assert (len(player.events("hint")), player.events("end")[0]["winner"]) == (2, 0)


def test_a_hint_is_a_plan_of_the_optimal_mix():
    table = BooleanTable(io.BytesIO((GAMES / table_name(DEAL)).read_bytes()), DEAL)
    dice, mixed = random.Random(1), 0
    for _ in range(300):
        game = Rules(DEAL, False).new_game(0)
        game.restore((0, dice.randrange(2), dice.randint(1, 63), dice.randint(1, 63), 3, 2))
        game.apply((ROLL, *(dice.randrange(24) for _ in range(10))))
        plan, _, percent = result_of(best_plan(game, table))
        mine, theirs = (sorted(plans(game.cubes[side], game.nudges[side])) for side in (0, 1))
        payoff = np.array([[chance_after(game, table, a, b) for b in theirs] for a in mine])
        their_mix = linprog(-np.ones(len(theirs)), payoff + 1, np.ones(len(mine))).x
        against_that = payoff @ their_mix / their_mix.sum()
        assert against_that[mine.index(plan)] == pytest.approx(against_that.max(), abs=1e-6)
        mixed += percent < 100
    assert mixed > 0


def chance_after(game, table, *chosen):
    """Player 0's, by playing both plans through the rules."""
    game = copy.deepcopy(game)
    for side, plan in enumerate(chosen):
        game.apply((DONE, *plans(game.cubes[side], game.nudges[side])[plan]))
    (mine, theirs), (my_nudges, their_nudges) = game.open, game.nudges
    return table.value(mine, my_nudges, theirs, their_nudges, 0 in game.sets[0])

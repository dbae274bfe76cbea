"""Hog, Nudge Pig and uneven dice, played through the real loop."""

import pytest

from pocketpig.records import keys
from pocketpig.records.settings import COACH, COACH_MISTAKES
from pocketpig.rules import EASY, HUMAN, MEDIUM, OPTIMAL
from pocketpig.rules.seats import parse_seats
from pocketpig_tools.catalogue.house_games import house_files
from pocketpig_tools.simulator.staging import Stage
from support.family import HOG, NUDGE_PIG, TUMBLING_PIGS, nudge_pig_at, rules_with
from support.player import pig_at

CHOOSING, WAITING = "hog-choosing", "nudge-pig-waiting"


def throw(player, *faces):
    player.wait_for(CHOOSING)
    player.load_dice(*faces)
    player.press("roll")
    player.run(0.5)


def says_oops(player, seconds):
    return any(
        "R" in screen[:16] and screen.count("R") > 25
        for screen, _ in player.screens_during(seconds)
    )


def test_each_seat_starts_from_its_last_choice_even_after_a_power_cut(switch_on):
    player = switch_on(nvm=pig_at(0, 0, rules=HOG, level=HUMAN))
    for presses in (["hold"] * 6, ["nudge"] * 7):
        player.wait_for(CHOOSING)
        player.press(*presses)
        throw(player)
    player.power_cycle()
    throw(player)
    player.wait_for(CHOOSING)
    player.shake()
    player.until(lambda: len(player.events("roll")) == 4)
    assert [len(roll["dice"]) for roll in player.events("roll")] == [1, 10, 1, 10]


@pytest.mark.parametrize(("level", "dice"), [(OPTIMAL, 6), (MEDIUM, 5), (EASY, 2)])
def test_hogs_opponents(switch_on, level, dice):
    player = switch_on(nvm=pig_at(0, 0, rules=HOG, level=level, player=1))
    player.until(lambda: player.events("roll"))
    assert len(player.events("roll")[0]["dice"]) == dice


def test_all_ten_dice_are_shown(switch_on):
    player = switch_on(nvm=pig_at(0, 0, rules=HOG))
    player.wait_for(CHOOSING)
    player.press(*["nudge"] * 5)
    throw(player, 6, 6, 6, 6, 6, 2, 2, 2, 2, 3)
    still = [screen for screen, seconds in player.screens_during(3) if seconds > 0.6]
    assert [screen.count("W") for screen in still] == [30, 11]


def test_hogs_hint_and_coach(switch_on):
    player = switch_on(nvm=pig_at(99, 0, rules=HOG))
    player.journal.set(keys.SETTINGS + COACH, COACH_MISTAKES + 1)
    player.power_cycle()
    player.wait_for(CHOOSING)
    player.long_press("nudge")
    assert player.caption == "The best move: 1 die"
    throw(player, 1, 2, 3, 4, 5)
    assert says_oops(player, 4)


def test_a_shake_neither_nudges_nor_accepts(switch_on):
    player = switch_on(nvm=nudge_pig_at(0, 0, 10))
    player.roll(1)
    player.shake()
    player.press("roll")
    player.power_cycle()
    player.wait_for(WAITING)
    assert player.moves(0) == ["roll"]
    player.press("hold")
    player.wait_for("opponent")
    assert len(player.events("accept")) == 1


def test_the_nudges_left_are_on_show(switch_on):
    player = switch_on(nvm=nudge_pig_at(0, 0, 10, nudges=(2, 3), level=HUMAN, face=1))
    player.wait_for(WAITING)
    assert player.screen.split()[5] == "Y.Y........Y.Y.Y"
    player.press("nudge")
    player.wait_for("pig-turn")
    assert player.screen.split()[5] == "Y..........Y.Y.Y"


@pytest.mark.parametrize(
    ("level", "in_hand", "move"),
    [(OPTIMAL, 19, "accept"), (OPTIMAL, 20, "nudge"), (MEDIUM, 2, "nudge"), (EASY, 2, "nudge")],
)
def test_when_the_gadget_nudges(switch_on, level, in_hand, move):
    player = switch_on(nvm=nudge_pig_at(0, 0, in_hand, level=level, player=1, face=1))
    player.until(lambda: player.events("accept", "nudge"))
    assert player.events("accept", "nudge")[0]["event"] == move


@pytest.mark.parametrize(
    ("in_hand", "hint", "flagged"),
    [(4, "accept", True), (19, "accept", False), (30, "nudge", False)],
)
def test_the_hint_and_the_coach_on_a_bust(switch_on, in_hand, hint, flagged):
    player = switch_on(nvm=nudge_pig_at(0, 0, in_hand, face=1))
    player.journal.set(keys.SETTINGS + COACH, COACH_MISTAKES + 1)
    player.power_cycle()
    player.wait_for(WAITING)
    player.long_press("nudge")
    assert player.caption == f"The best move: {hint}"
    player.press("nudge")
    assert says_oops(player, 2) == flagged


def test_a_nudge_wins(switch_on):
    player = switch_on(nvm=nudge_pig_at(90, 0, 5, face=1))
    player.wait_for(WAITING)
    player.press("nudge")
    player.wait_for("over")
    assert player.events("end")[0]["scores"] == [100, 0]


@pytest.mark.parametrize(
    "rules",
    [
        rules_with(goal=30, most_dice=3, labels=[*"ABCDEF"], weights=[1, 2, 3, 4, 5, 6]),
        rules_with(goal=200, most_dice=4, faces=[0, *range(2, 20), 999]),
        rules_with(goal=30, nudges=2, labels=["OH NO", *"BCDE", "猪"]),
        rules_with(goal=99, nudges=3, faces=[0, 0, 0, 9, 40, 100]),
        rules_with(goal=250, faces=[0, *range(2, 21)], dice=2),
        HOG.of(rules_with(goal=30), 10),
        NUDGE_PIG.of(rules_with(goal=30), 1),
        TUMBLING_PIGS,
    ],
)
@pytest.mark.slow
def test_house_games_are_played_to_the_end_by_four(switch_on, rules):
    stage = Stage()
    stage.begin(rules, seats=parse_seats("you,best,fair,easy", rules))
    files = house_files({"house": rules})
    player = switch_on(nvm=stage.nvm, prepare=lambda bench: bench.drive.update(files))
    while not player.events("end"):
        player.wait_for(CHOOSING, WAITING, "pig-start", "pig-turn", "over", most_seconds=200)
        player.press({WAITING: "nudge", "pig-turn": "hold"}.get(player.scene, "roll"))
    assert max(player.events("end")[0]["scores"]) >= rules.goal
    assert player.notices == ""

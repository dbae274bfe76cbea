import random

import pytest

from pocketpig.games.plain_dice import board as plain_faces
from pocketpig.games.plain_dice.rules import KINDS, Handful
from pocketpig_tools.movement import motion
from support.player import TO_MOVE, pig_at


def with_setting(switch_on, setting, choice, nvm=None):
    """Change a setting through its menu, then cut the power."""
    player = switch_on("settings", nvm=nvm)
    player.open(setting, choice)
    player.bench.drive["settings.toml"] = b""
    player.power_cycle()
    return player


@pytest.mark.parametrize("kind", KINDS)
def test_plain_dice_show_all_their_faces_and_fit_their_pages(kind):
    dice, seen = random.Random(1), set()
    for _ in range(400):
        handful = Handful(kind, 5, dice.randrange)
        handful.roll()
        seen.update(values := handful.rolls[0])
        assert [die for page in plain_faces.pages(kind, values) for die in page] == [0, 1, 2, 3, 4]
    assert seen == (set(range(1, int(kind[1:]) + 1)) if kind[0] == "D" else {0, 1})


def test_hold_keeps_the_chosen_die_and_earlier_rolls_come_back(switch_on):
    player = switch_on("dice")
    player.roll(2, 5)
    first = player.screen
    player.press("nudge", "nudge", "hold")
    player.roll(6)
    second = player.screen
    reference = switch_on("dice")
    reference.roll(6, 5)
    assert second.split()[:5] == reference.screen.split()[:5]
    player.long_press("hold")
    player.run(0.8)
    assert player.screen == first


def test_the_choice_of_plain_dice_is_kept(switch_on):
    player = switch_on("dice")
    player.wait_for("dice")
    player.long_press("nudge")
    player.open("D20", "X3")
    chosen = player.screen
    player.power_cycle()
    player.wait_for("dice")
    untouched = switch_on("dice")
    untouched.wait_for("dice")
    assert player.screen == chosen != untouched.screen


def test_brightness(switch_on):
    player = with_setting(switch_on, "LIGHT", "4")
    player.run(2)
    assert max(player.simulator.wire) == 56


def test_a_setting_that_is_only_looked_at_is_not_kept(switch_on):
    player = switch_on("settings")
    player.open("LIGHT")
    player.press("roll")
    assert max(player.simulator.wire) == 56
    player.to_menu()
    assert max(player.simulator.wire) == 32


@pytest.mark.parametrize(("choice", "rolls"), [("NORMAL", 0), ("GENTLE", 1)])
def test_shake_sensitivity(switch_on, choice, rolls):
    player = with_setting(switch_on, "SHAKE", choice, pig_at(0, 0))
    player.wait_for(*TO_MOVE)
    player.simulator.start_moving(motion.shake(1.5, peak_g=0.45))
    player.run(2.5)
    assert len(player.moves(0)) == rolls


def test_the_opponents_pace(switch_on):
    def turn_ms(choice):
        player = with_setting(switch_on, "PACE", choice, pig_at(0, 0, player=1))
        player.load_dice(*[6] * 4)
        player.wait_for("opponent")
        start = player.simulator.now
        player.wait_for(*TO_MOVE)
        return player.simulator.now - start

    assert turn_ms("FAST") < turn_ms("NORMAL") < turn_ms("SLOW")


@pytest.mark.parametrize(("choice", "heard"), [("ON", {1800, 1319, 392, 2093}), ("OFF", set())])
def test_sound_for_rattle_bank_bust_and_win(switch_on, choice, heard):
    player, tones = with_setting(switch_on, "SOUND", choice, pig_at(92, 0)), []
    player.bench.on_tone = tones.append
    player.roll(3)
    player.load_dice(1)
    player.press("hold")
    player.roll(6)
    player.run(4)
    assert set(tones) & {1800, 1319, 392, 2093} == heard
    assert tones[-1:] in ([], [0])


def test_the_spirit_level_follows_the_tilt(switch_on):
    player = switch_on("self-test")
    player.wait_for("test-picture")
    player.press("roll", "roll", "hold")
    assert player.scene == "test-buttons"
    player.press("nudge")
    player.wait_for("test-level")
    assert player.screen.split()[3][7:9] == "GG"
    player.simulator.start_moving(lambda _: (5, 0, 8))
    player.run(0.3)
    assert player.screen.split()[3][12:14] == "WW"


def test_plain_dice_are_put_in_words_for_a_host(switch_on):
    player = switch_on("dice")
    player.roll(2, 5)
    player.press("nudge", "nudge", "hold")
    assert player.caption == "2 + [5] (kept) = 7"

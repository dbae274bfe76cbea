import re

import pytest

from pocketpig.menu.entries import entries
from pocketpig.platform.files import DRIVE
from pocketpig_tools.catalogue.kinds import KINDS, SCENES
from pocketpig_tools.firmware.bundle import ROOT
from pocketpig_tools.wording.key_help import meaning_of


def roll_times(window):
    return [ms for ms, line in window.told if line.startswith("You roll")]


def test_each_press_of_space_is_one_roll_as_prompt_as_r(terminal):
    space, r = (
        terminal("--seed", 1, "--game", "pig", steps=[key, 0.8] * 4) for key in ("space", "r")
    )
    assert len(roll_times(space)) == 4
    assert roll_times(space) == roll_times(r)


def test_a_hold_is_told_once(terminal):
    window = terminal("--seed", 1, "--game", "pig", steps=["space", 0.8, "h", 4])
    assert window.story.count("You bank") == 1


def test_space_at_the_menu_starts_pig_and_marks_whose_turn_it_is(terminal):
    assert "▶ You: 0 of 100" in terminal(steps=["space", 4]).screen


def test_space_does_nothing_where_a_shake_would_not(terminal):
    assert "TEST: try the LEDs" in terminal(steps=["n", 1, "space", 4]).screen


def test_s_is_a_shake_that_the_sensor_feels(terminal):
    assert len(roll_times(terminal("--game", "pig", steps=["s", 2]))) == 1


def test_four_seats_and_the_goal_fit(terminal):
    window = terminal("--seats", "you, YOU+20,best,easy")
    for words in ("The first to 100 wins", "Player 2: 20 of 100", "Gadget 4: 0 of 100", "quit"):
        assert words in window.screen
    assert "A 1 is a bust: you lose your hand" in window.story


def test_boolean_dice_are_put_into_words(terminal):
    window = terminal("--seed", 1, "--game", "boolean", steps=["space", 5])
    for words in ("Cross out 0 to 5", "The dice show", "You need 0 1 2 3 4 5", "quit"):
        assert words in window.screen
    assert "can never make 0" in window.story


def test_plain_dice_stay_in_the_story(terminal):
    window = terminal("--game", "dice", steps=["space", 1, "n", 1, "space", 1])
    assert window.story.count("Plain dice: 4 + 4 = 8") == 2


def test_every_entry_of_the_menu_is_explained():
    labels = [entry.label for entry in entries(DRIVE)]
    kinds = [kind.commentary for kind in KINDS.values()]
    assert [label for label in labels if not meaning_of(label, kinds, {})] == []


@pytest.mark.parametrize("scene", SCENES)
def test_the_help_of_every_scene_fits(scene):
    assert len(SCENES[scene].title) <= 34
    assert max(map(len, SCENES[scene][1:])) <= 19


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--seats", "you"), "2 to 4 seats"),
        (("--seats", ""), "a seat is you, best, fair or easy"),
        (("--seats", 'you,best"'), "a seat is you, best, fair or easy"),
        (("--seats", "best,you"), "first seat must be a person"),
        (("--seats", "you,you,you", "--game", "boolean"), "has 2 seats"),
        (("--seats", "you+5,you", "--game", "boolean"), "no head starts"),
        (("--seats", "you,you", "--game", "dice"), "--seats is for a game"),
    ],
)
def test_bad_seats_are_refused(pocketpig, tmp_path, options, said):
    (tmp_path / "script").write_text("")
    assert said in pocketpig("play", "--script", tmp_path / "script", *options).refusal


def test_a_house_game_is_described_and_its_target_told(terminal):
    rules = ("--rules", ROOT / "examples/exact.toml", "--seed", 1)
    menu = terminal(*rules, steps=["r", 0.3] * 4).screen
    assert "EXACT PIG: a die of 6 sides, where a 1 busts. Land exactly on 100 to win" in menu
    window = terminal(*rules, "--game", "Exact Pig", steps=["r", 1.5])
    in_hand, more = re.search(r"(\d+) in hand; exactly (\d+) more", window.story).groups()
    assert int(in_hand) + int(more) == 100


def test_the_standing_is_put_away_at_the_menu(terminal):
    assert "of 100" not in terminal("--game", "pig", steps=["r", 1, "R", 2]).screen


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("pig", "rolling 54.3%, holding 49.8%. In this turn the best player would hold with 21"),
        ("hog", "Your chance of winning: "),
        ("boolean", "Keeping the roll: "),
    ],
)
def test_a_hint_says_why(terminal, game, said):
    steps = ["space", 3] * (game != "hog") + ["N", 1.5]
    assert said in terminal("--seed", 1, "--game", game, steps=steps).story


def test_quitting_says_how_it_went(terminal, tmp_path):
    (tmp_path / "four.toml").write_text("faces = [0, 2, 3, 4, 5, 6]\ngoal = 4")
    won = terminal("--rules", tmp_path / "four.toml", "--game", "four", steps=["r", 2]).printed
    assert won.startswith("You won 1 and lost 0 of four, against BEST.\nOver 1 game, luck was")
    left = terminal("--fresh", "--game", "pig", steps=["r", 2]).printed
    assert left == "Unfinished: You: 0 of 100; The gadget: 0 of 100.\n"

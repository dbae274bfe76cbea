"""What a newcomer needs from the LEDs, and what forgives their slips."""

import json
import random

import pytest

from pocketpig.games.boolean.cubes import count, tipped
from pocketpig.games.boolean.rules import FAIR_DEALS, ROLL, Rules, fair_deal
from pocketpig.menu.entries import entries
from pocketpig.pictures import font
from pocketpig.pictures.canvas import WIDTH
from pocketpig.rules import HUMAN, MEDIUM
from pocketpig.rules.match import STAND_IN
from pocketpig_tools.catalogue.house_games import house_files
from pocketpig_tools.firmware import bundle
from pocketpig_tools.firmware.drive_files import DriveFiles
from pocketpig_tools.simulator.staging import Stage
from support.family import HOG, nudge_pig_at, rules_with
from support.player import TO_MOVE, pig_at
from support.screens import text_rows, written

PLACES = ["GGGG..wwww..wwww", "wwww..GGGG..wwww", "wwww..wwww..GGGG"]
MENU = [
    *("PIG", "TWO-DICE PIG", "BIG PIG", "PIGLET", "BOOLEAN DICE", "HOG", "NUDGE PIG"),
    *("PLAIN DICE", "RECORD", "SETTINGS", "TEST"),
]


def boolean_at(dice, deal=0, still_open=63):
    roll = (ROLL, *(dice.randrange(24) for _ in range(10)))
    rules = Rules(fair_deal(deal), False)
    return Stage().position(rules, (0, 0, still_open, 63, 3, 3), MEDIUM, [roll])


@pytest.mark.parametrize(
    ("start", "scene", "buttons"),
    [
        (lambda: None, "menu", [0, 1]),
        (lambda: pig_at(0, 0), "pig-start", [0]),
        (lambda: pig_at(10, 0, 5), "pig-turn", [0, 1]),
        (lambda: pig_at(10, 0, rules=HOG), "hog-choosing", [0, 1, 2]),
        (lambda: nudge_pig_at(10, 0, 5, face=1), "nudge-pig-waiting", [1, 2]),
        (lambda: boolean_at(random.Random(1)), "boolean-turn", [1, 2]),
    ],
)
def test_left_waiting_it_shows_each_button_that_would_act(switch_on, start, scene, buttons):
    player = switch_on(nvm=start())
    player.wait_for(scene)

    def prompted(seconds):
        rows = {screen[-WIDTH:] for screen, _ in player.screens_during(seconds)}
        return [button for button, row in enumerate(PLACES) if row in rows]

    assert prompted(2.5) == []
    assert prompted(15) == buttons


def test_a_press_during_a_prompt_acts_at_once(switch_on):
    player = switch_on(nvm=pig_at(10, 0, 5))
    player.until(lambda: player.screen.endswith(PLACES[1]))
    player.roll(4)
    assert player.events("roll")[0]["turn_total"] == 9


def test_a_shake_at_the_menu_starts_the_game_on_show_unless_that_would_abandon_one(switch_on):
    player = switch_on()
    player.step_to("PIGLET")
    player.shake()
    player.wait_for("pig-start")
    [start] = player.events("start")
    assert (start["rules"]["name"], start["opponent"], player.moves(0)) == ("Piglet", "optimal", [])
    player.to_menu()
    player.step_to("HOG")
    player.shake()
    player.run(2)
    assert (player.scene, player.events("end")) == ("menu", [])
    player.step_to("RESUME")
    player.shake()
    player.wait_for("pig-start")
    assert len(player.events("start")) == 1


def shows(player, text, colour, seconds):
    """Whether the whole of a word comes by, scrolled or not."""
    shown = {text_rows(screen) for screen, _ in player.screens_during(seconds)}
    places = range(min(0, WIDTH - font.width_of(text)), WIDTH)
    return sum(written((x, text, colour)) in shown for x in places) >= 1 + (places[0] < 0)


def chasing(switch_on, in_hand):
    rules = rules_with(finish="last-turn")
    player = switch_on(nvm=pig_at(83, 111, in_hand, rules=rules, level=HUMAN))
    player.wait_for(*TO_MOVE)
    return player


def test_a_last_turn_shows_the_target_throughout_and_never_prompts_a_hold(switch_on):
    assert shows(chasing(switch_on, 0), "BEAT 111", "Y", 4)
    assert shows(chasing(switch_on, 12), "17 MORE", "Y", 5)
    player = chasing(switch_on, 12)
    assert text_rows(player.screen).count("Y") == written((0, "-17", "Y")).count("Y")
    assert not any(screen.endswith(PLACES[1]) for screen, _ in player.screens_during(15))


@pytest.mark.parametrize("takes_it_back", [True, False])
def test_a_hold_that_loses_at_once_is_warned_of(switch_on, takes_it_back):
    player = chasing(switch_on, 28)
    player.press("hold")
    assert shows(player, "LOSE", "R", 0.3)
    assert shows(player, "UNDO", "Y", 0.8)
    player.press(*["roll"] * takes_it_back)
    player.run(4)
    assert [end["winner"] for end in player.events("end")] == [1] * (not takes_it_back)


def test_a_hold_offers_undo_in_a_word_and_any_other_button_goes_on(switch_on):
    for button, holds in (("nudge", 0), ("roll", 1)):
        player = switch_on(nvm=pig_at(10, 0, 5, level=HUMAN))
        player.wait_for(*TO_MOVE)
        player.press("hold")
        assert shows(player, "UNDO", "Y", 1.4)
        player.press(button)
        assert (len(player.events("hold")), player.events("roll")) == (holds, [])


def test_the_prompts_of_a_game_teach_the_way_to_the_menu(switch_on):
    player = switch_on(nvm=pig_at(10, 0, 5))
    player.wait_for(*TO_MOVE)
    assert shows(player, "mENU", "C", 8)  # Its narrow M makes it fit.


@pytest.mark.parametrize("button", ["roll", "hold"])
def test_whoever_taps_to_hurry_the_gadget_sees_the_result(switch_on, button):
    player = switch_on(nvm=pig_at(0, 96, player=1))
    player.load_dice(6)
    for _ in range(16):
        player.press(button)
        player.run(0.4)
    assert (len(player.events("end")), player.events("start")) == (1, [])
    player.wait_for("over", most_seconds=1.5)
    assert player.caption == "Best moves: 0 of 0"
    player.press(button)
    player.until(lambda: player.events("start"), 1)


@pytest.mark.parametrize("delay", [0, 0.3, 1])
@pytest.mark.parametrize("first", ["hint", "scores"])
@pytest.mark.parametrize(
    ("start", "move"),
    [(lambda: pig_at(10, 0, 5), "hold"), (lambda: boolean_at(random.Random(1)), "done")],
)
def test_a_press_acts_whatever_is_on_show(switch_on, start, move, first, delay):
    player = switch_on(nvm=start())
    player.wait_for("pig-turn", "boolean-turn")
    if first == "hint":
        player.long_press("nudge")
    else:
        player.press("nudge" if move == "hold" else "roll")
    player.run(delay)
    player.press("hold")
    player.until(lambda: player.events(move), 2)


def test_a_press_while_the_coach_thinks_is_kept(switch_on):
    player = switch_on(nvm=boolean_at(random.Random(1)))
    player.wait_for("boolean-turn")
    player.simulator.set_button("nudge", True)
    player.run(0.6)
    player.simulator.set_button("hold", True)
    player.run(0.12)  # The long Nudge has just acted.
    player.simulator.set_button("hold", False)
    player.until(lambda: player.events("done"), 1)
    assert len(player.events("hint")) == 1


def test_each_count_that_a_nudge_can_make_is_offered_once_with_the_useful_first(switch_on):
    for dice in map(random.Random, range(8)):
        nvm = boolean_at(dice, dice.randrange(FAIR_DEALS), dice.randrange(1, 64))
        game = Stage(nvm).recorder.unfinished().game
        hand, now = game.cubes[0], game.paths[0][0]
        counts = {now - cube[0] + face for cube in hand for face in cube[1:5]}
        player, offered = switch_on(nvm=nvm), []
        player.wait_for("boolean-turn")
        player.press("nudge")
        player.wait_for("boolean-die")
        for _ in range(len(counts) + 1):
            offered.append(int(player.caption.split(",")[0][-1]))
            player.press("roll")
        uses = [(n == now, not game.open[0] >> n & 1) for n in offered[:-1]]
        assert (sorted(offered[:-1]), offered[-1]) == (sorted(counts), offered[0])
        assert uses == sorted(uses)


def test_a_number_that_the_dice_cannot_make_is_said_to_be_so(switch_on):
    player = switch_on(nvm=boolean_at(random.Random(1), still_open=0b100000))
    player.wait_for("boolean-turn")
    shown = {text_rows(screen) for screen, _ in player.screens_during(18)}
    assert {written((0, "5", "R")), written((0, "THESE", "C"))} <= shown


def test_a_shake_that_does_not_roll_is_explained_once(switch_on):
    player = switch_on(nvm=pig_at(0, 0))
    player.wait_for(*TO_MOVE)
    player.shake(0.35)
    player.run(1)
    player.shake()
    assert ([its["text"] for its in player.events("missed")], player.moves(0)) == (
        ["short"],
        ["roll"],
    )


def test_whoever_taps_on_does_not_roll_for_the_next_person(switch_on):
    player = switch_on(nvm=pig_at(41, 49, level=HUMAN))
    player.wait_for(*TO_MOVE)
    player.load_dice(4, 1)
    for _ in range(10):
        player.press("roll")
        player.run(0.8)
    assert (player.moves(0), player.moves(1)) == (["roll", "roll"], [])
    player.wait_for("pig-start", most_seconds=1.1)
    for screen, _ in player.screens_during(20):
        assert "C" not in text_rows(screen)
        assert "O" in text_rows(screen) or "o" in text_rows(screen)


@pytest.mark.parametrize(
    ("start", "scene", "move"),
    [
        (lambda: pig_at(10, 0, 2), "pig-turn", "hold"),
        (lambda: nudge_pig_at(10, 0, 5, face=1), "nudge-pig-waiting", "accept"),
    ],
)
@pytest.mark.parametrize("then", ["nudge", "hold", "roll"])
def test_only_nudge_takes_a_hold_back(switch_on, start, scene, move, then):
    player = switch_on(nvm=start())
    player.wait_for(scene)
    player.press("hold")
    player.run(0.3)
    player.press(then)
    player.run(2.3)
    made = [record["event"] for record in player.records if record.get("player") == 0]
    assert (made, player.scene) == (([], scene) if then == "nudge" else ([move], "opponent"))


def test_two_presses_of_nudge_change_the_count_and_to_a_needed_one_if_they_can(switch_on):
    for dice in map(random.Random, range(20)):
        still_open = dice.randrange(1, 64)
        nvm = boolean_at(dice, dice.randrange(FAIR_DEALS), still_open)
        hand = Stage(nvm).recorder.unfinished().game.cubes[0]
        player = switch_on(nvm=nvm)
        for scene in ("boolean-turn", "boolean-die"):
            player.wait_for(scene)
            player.press("nudge")
        within_reach = {
            count(hand) - cube[0] + tipped(cube, side)[0] for cube in hand for side in range(4)
        } - {count(hand)}
        needed = {number for number in within_reach if still_open >> number & 1}
        assert player.events("nudge")[0]["count"] in (needed or within_reach)


def test_hog_remembers_dice_that_were_chosen_and_not_thrown(switch_on):
    player = switch_on("hog")
    player.wait_for("hog-choosing")
    player.press("nudge", "nudge")
    player.power_cycle()
    player.wait_for("hog-choosing")
    assert player.caption == "7 dice"


def test_what_the_gadget_banks_in_hog_can_be_read(switch_on):
    player = switch_on(nvm=pig_at(0, 0, rules=HOG, level=MEDIUM, player=1))
    player.load_dice(6, 6, 6, 6, 6)
    banked = written((5, "+30", "O"))
    assert sum(s for screen, s in player.screens_during(6) if text_rows(screen) == banked) > 0.75


def test_play_shows_levels_and_a_head_start_left_from_before(switch_on):
    player = switch_on()
    player.open("PIG", "MORE", "HEAD START", "P2", "+20")
    player.to_menu()
    player.open("PIG", "MORE")
    assert text_rows(player.screen)[4 * WIDTH :].strip(".") == "C.C.GGG.V.V"


def test_entries_keep_their_places_and_each_has_a_picture():
    drive = bundle.files_for(bundle.REFERENCE_BOARD)
    assert [entry.label for entry in entries(DriveFiles(drive))] == MENU
    drive |= house_files({"mine": rules_with(goal=5)})
    assert all(entry.icon for entry in entries(DriveFiles(drive)))


def play(pocketpig, tmp_path, script, *options):
    (tmp_path / "script").write_text(script)
    return pocketpig("play", "--script", tmp_path / "script", "--seed", 1, *options)


def events_in(outcome):
    return [record for record in map(json.loads, outcome.out.splitlines()) if "seq" in record]


@pytest.mark.parametrize("name", ["Nudge Pig", "nudge-pig", '"NUDGE PIG"'])
def test_a_script_chooses_by_name(pocketpig, tmp_path, name):
    [start] = events_in(play(pocketpig, tmp_path, f"choose {name}\nchoose easy"))
    assert (start["kind"], start["opponent"]) == ("nudge-pig", "hold-at-10")


def test_a_script_that_chooses_what_is_not_there_is_told_what_is(pocketpig, tmp_path):
    assert ", ".join(MENU) in play(pocketpig, tmp_path, "choose chess").refusal


@pytest.mark.parametrize(("line", "holds"), [("press nudge", 1), ("take back", 0), ("", 1)])
def test_a_script_takes_a_hold_back_only_by_saying_so(pocketpig, tmp_path, line, holds):
    played = play(pocketpig, tmp_path, f"press roll\nwait 1\npress hold\n{line}", "--game", "pig")
    assert [record["event"] for record in events_in(played)].count("hold") == holds


def test_a_head_start_beyond_the_goal_is_logged_as_it_is_played(pocketpig, tmp_path):
    played = play(pocketpig, tmp_path, "", "--game", "piglet", "--seats", "you,you+20")
    assert events_in(played)[0]["head_starts"] == [0, 9]


@pytest.mark.parametrize("rules", [rules_with(goal=17), Rules(fair_deal(0), False)])
def test_a_game_against_best_can_be_finished_without_its_table(switch_on, rules):
    def lose_tables(bench):
        bench.drive = {path: data for path, data in bench.drive.items() if ".table" not in path}

    stage = Stage()
    stage.begin(rules, level=1)
    player = switch_on(nvm=stage.nvm, prepare=lose_tables)
    assert player.play_out()["event"] == "end"
    assert "FAIR finishes this game" in player.notices
    assert not any(player.journal.values[16:34])
    assert len(player.events("stand-in")) == 1


def test_a_stand_in_is_remembered_past_a_checkpoint():
    stage = Stage()
    match = stage.begin(rules_with(goal=17), level=1)
    for move in [STAND_IN] + [(0,)] * 400:
        stage.recorder.play(match, move)
    assert Stage(stage.nvm).recorder.unfinished().has_stand_in


def go_on(player, how, gap):
    """For twelve seconds, as someone does who has not noticed that their turn is over."""
    end = player.simulator.now + 12
    while player.simulator.now < end:
        player.shake() if how == "shake" else player.press(how)
        player.run(gap)


@pytest.mark.parametrize(
    ("how", "gap"), [("shake", 0.3), ("shake", 1), ("roll", 0.1), ("roll", 1.4)]
)
@pytest.mark.parametrize(
    ("start", "dice", "events"),
    [
        (lambda: pig_at(41, 49, level=HUMAN), [1], ["roll"]),
        (lambda: pig_at(98, 49, level=HUMAN), [6], ["roll", "end"]),
        (lambda: pig_at(41, 49), [1, 1], ["roll", "roll"]),
        (lambda: pig_at(10, 0, rules=HOG), [1] * 15, ["roll", "roll"]),
    ],
    ids=["to a person", "to a rematch", "past the gadget", "past the gadget in Hog"],
)
def test_going_on_takes_nobodys_turn(switch_on, start, dice, events, how, gap):
    player = switch_on(nvm=start())
    player.wait_for(*TO_MOVE, "hog-choosing")
    player.load_dice(*dice)
    go_on(player, how, gap)
    assert [record["event"] for record in player.records if "seq" in record] == events
    player.wait_for(*TO_MOVE, "hog-choosing", "over", most_seconds=2)


def test_tapping_hold_on_does_not_end_the_other_persons_turn_in_boolean_dice(switch_on):
    roll = (ROLL, *range(10))
    rules = Rules(fair_deal(0), True)
    player = switch_on(nvm=Stage().position(rules, (0, 0, 63, 63, 3, 3), HUMAN, [roll]))
    player.wait_for("boolean-turn")
    go_on(player, "hold", 1.1)
    assert len(player.events("done")) == 1
    player.press("hold")
    assert text_rows(player.screen) == written((0, "STOP", "Y"))


@pytest.mark.parametrize("text", ["MENU", "TO 50", "MORE", "GAME", "SWAP"])
def test_a_text_that_is_one_column_too_wide_is_made_to_fit(text):
    assert (font.width_of(text), font.width_of(font.fitted(text))) == (WIDTH + 1, WIDTH)


def test_a_short_game_says_so_and_abandoning_says_which_game(switch_on):
    player = switch_on(nvm=pig_at(10, 0, 5))
    player.wait_for(*TO_MOVE)
    player.to_menu()
    player.open("PIG")
    player.open("TO 50")
    assert (player.caption, text_rows(player.screen)) == ("BEST", written((0, "GOAL IS", "G")))
    player.press("hold")
    shown = [text_rows(screen) for screen, _ in player.screens_during(1)]
    words = [written((2, "END", "R")), written((2, "OLD", "R")), written((0, "GAmE", "R"))]
    assert list(dict.fromkeys(shown)) == words
    assert shows(player, "UNDO", "Y", 0.3)  # With a second left to do so.

import pytest

from pocketpig.games.pig.rules import Rules
from pocketpig.games.race import board as pig_board
from pocketpig.pictures import font
from pocketpig.pictures.canvas import Canvas
from pocketpig.records import keys
from pocketpig.rules import EASY, HUMAN, MEDIUM
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.games.race.solution import solve
from pocketpig_tools.movement import motion
from support.player import BUILT_IN, PIG, TO_MOVE, TWO_DICE, pig_at
from support.screens import text_rows, written
from support.solved import rolling_and_holding

BUST_FACE = "r.R.r"


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_whole_game_in_which_every_move_of_the_opponents_is_optimal(switch_on, name):
    player, rules = switch_on(name), load_rules(name)
    end = player.play_out(hold_at=rules.goal // 5)
    solution, game = solve(rules), rules.new_game(0)
    for event in player.events("roll", "hold"):
        if game.player == 1:
            rolling, holding = rolling_and_holding(solution, *game.position())
            assert (event["event"] == "hold") == (holding > rolling + 1e-12)
        game.apply(tuple(face - 1 for face in event.get("dice", [21])))
    assert game.winner == end["winner"]
    assert "hold" in player.moves(1)


@pytest.mark.parametrize(("level", "banked"), [(MEDIUM, 20), (EASY, 10)])
def test_the_weaker_opponents_hold_at_their_numbers(switch_on, level, banked):
    player = switch_on(nvm=pig_at(0, 0, level=level, player=1))
    player.load_dice(*[2] * 10)
    player.wait_for(*TO_MOVE)
    assert player.events("hold")[0]["banked"] == banked


@pytest.mark.parametrize(
    ("labels", "name", "opponent"),
    [
        (("PIG", "BEST"), "Pig", "optimal"),
        (("TWO-DICE PIG", "FAIR"), "Two-Dice Pig", "hold-at-20"),
        (("BIG PIG", "2P"), "Big Pig", "human"),
    ],
)
def test_the_menu_is_game_then_opponent(switch_on, labels, name, opponent):
    player = switch_on()
    player.open(*labels)
    player.wait_for(*TO_MOVE)
    [start] = player.events("start")
    assert (start["rules"]["name"], start["opponent"]) == (name, opponent)


def test_one_press_gives_a_rematch_and_the_starter_alternates(switch_on):
    player = switch_on("piglet")
    for _ in range(3):
        player.play_out(hold_at=2)
        player.press("hold")
        player.run(0.2)
    assert [start["first"] for start in player.events("start")] == [0, 1, 0, 1]


def test_the_dice_tumble_while_you_shake_and_land_when_you_stop(switch_on):
    player = switch_on("pig")
    player.wait_for(*TO_MOVE)
    player.load_dice(6)
    player.simulator.start_moving(motion.shake(3))
    assert len(player.screens_during(3)) > 20
    assert player.moves(0) == []
    player.run(0.4)
    assert [row[:5] for row in player.screen.split()[:5]] == ["WcccW", "ccccc"] * 2 + ["WcccW"]
    assert player.screen.split()[0].endswith("CCC")


@pytest.mark.parametrize("gap", [0.06, 0.2, 0.4])
@pytest.mark.parametrize("button", ["roll", "hold"])
@pytest.mark.parametrize("level", [HUMAN, MEDIUM])
def test_a_double_press_is_one_move(switch_on, button, gap, level):
    player = switch_on(nvm=pig_at(0, 0, 5, level=level))
    player.wait_for(*TO_MOVE)
    player.load_dice(3, 1)
    for _ in range(2):
        player.simulator.set_button(button, True)
        player.run(0.06)
        player.simulator.set_button(button, False)
        player.run(gap)
    player.run(8)
    assert player.moves(0) == [button]
    assert level != HUMAN or player.moves(1) == []


def test_hold_with_nothing_in_hand_does_nothing_and_long_hold_passes(switch_on):
    player = switch_on("pig")
    player.wait_for(*TO_MOVE)
    player.press("hold")
    assert player.moves(0) == []
    player.long_press("hold")
    assert (player.scene, player.moves(0)) == ("warning", [])
    player.run(2.4)
    assert player.events("hold")[0]["banked"] == 0


def test_a_press_hurries_the_opponent_and_is_no_move(switch_on):
    def seconds_for_its_turn(presses):
        player = switch_on(nvm=pig_at(0, 0, player=1))
        player.load_dice(*[3] * 7)
        player.wait_for("opponent")
        player.press(*presses)
        player.wait_for(*TO_MOVE)
        took = player.simulator.now
        player.run(2)
        assert player.moves(0) == []
        return took

    assert seconds_for_its_turn(["roll", "hold", "roll"]) < seconds_for_its_turn([]) / 2


@pytest.mark.parametrize("spill", ["shake", "press"])
@pytest.mark.parametrize("level", [HUMAN, MEDIUM])
def test_input_begun_before_your_turn_is_not_your_move(switch_on, spill, level):
    player = switch_on(nvm=pig_at(0, 0, level=level, player=1))
    player.load_dice(1)
    if level == HUMAN:
        player.roll()
    player.until(lambda: player.moves(1))
    player.run(1.2 if level == HUMAN else 0.6)
    if spill == "shake":
        player.simulator.start_moving(motion.shake(3))
    else:
        player.simulator.set_button("roll", True)
    assert player.scene not in TO_MOVE
    player.run(0.6)
    player.simulator.set_button("roll", False)
    player.run(7)
    assert player.moves(0) == []
    player.shake()
    assert player.moves(0) == ["roll"]


def test_shaking_without_end_rolls_nothing_and_the_next_shake_does(switch_on):
    player = switch_on(nvm=pig_at(0, 0))
    player.wait_for(*TO_MOVE)
    player.shake(30)
    assert player.moves(0) == []
    assert player.scene in TO_MOVE
    player.shake()
    assert player.moves(0) == ["roll"]


def test_shaking_on_after_a_win_starts_no_rematch(switch_on):
    player = switch_on(nvm=pig_at(98, 0))
    player.roll(6)
    player.shake(5)
    player.wait_for("over", most_seconds=2)
    assert player.events("start") == []


@pytest.mark.parametrize(("mover", "least"), [(0, 1.2), (1, 0.6)])
def test_the_bust_stays_long_enough_to_see_even_in_a_hurry(switch_on, mover, least):
    player = switch_on(nvm=pig_at(0, 0, player=mover))
    player.load_dice(1)
    player.wait_for(*TO_MOVE, "opponent")
    player.press("roll")
    assert sum(s for screen, s in player.screens_during(2.2) if BUST_FACE in screen) >= least - 0.05


def test_a_roll_is_stored_before_it_is_shown(switch_on):
    player = switch_on(nvm=pig_at(10, 0, 15, level=HUMAN))
    player.wait_for(*TO_MOVE)
    player.load_dice(1)
    player.press("roll")
    at_first_sight = []
    player.simulator.on_frame = lambda: (
        BUST_FACE in player.screen and at_first_sight.append(player.bench.nvm.content[:])
    )
    player.run(1)
    player.simulator.on_frame = lambda: None
    player.simulator.power_off()
    player.bench.nvm.content = at_first_sight[0]
    player.power_cycle()
    player.roll(4)
    assert player.events("roll")[-1] | {"player": 1, "turn_total": 4} == player.events("roll")[-1]


@pytest.mark.parametrize("leave", ["power", "menu"])
def test_a_game_resumes_where_it_stood(switch_on, leave):
    player = switch_on("two-dice")
    player.roll(3, 5)
    screen = player.screen
    if leave == "power":
        player.power_cycle()
    else:
        player.to_menu()
        player.open("PLAIN DICE")  # Plain dice in between do not end the game.
        player.wait_for("dice")
        player.to_menu()
        player.open("RESUME")
    player.wait_for("pig-turn")
    assert player.screen == screen
    player.press("hold")
    player.run(1.9)
    assert (player.events("hold")[0]["banked"], player.events("hold")[0]["seq"]) == (8, 2)


def test_a_new_game_abandons_the_old_and_that_is_no_loss(switch_on):
    player = switch_on("pig")
    player.roll(3)
    player.to_menu()
    player.open("PIG", "BEST")
    player.until(lambda: len(player.events("start")) == 2)
    assert player.events("end")[0]["by"] == "abandoned"
    assert player.journal.values[keys.tally(0, 1, 1)] == 0


def test_whose_turn_it_is_shows_without_colour(switch_on):
    shapes = set()
    for mover in (0, 1):
        player = switch_on(nvm=pig_at(20, 20, 9, level=HUMAN, player=mover, rules=TWO_DICE))
        player.wait_for("pig-turn")
        shapes.add(tuple(colour != (0, 0, 0) for colour in player.simulator.frame))
    assert len(shapes) == 2


def coached(switch_on, choice, in_hand):
    nvm = pig_at(0, 0, in_hand, rules=PIG)
    player = switch_on(nvm=nvm)
    player.journal.set(keys.SETTINGS + 3, 1 + choice)
    player.wait_for("pig-turn")
    return player


@pytest.mark.parametrize(("choice", "hints"), [(0, 0), (1, 1)])
def test_hints_are_logged_unless_the_coach_is_off(switch_on, choice, hints):
    player = coached(switch_on, choice, 21)
    player.long_press("nudge")
    assert len(player.events("hint")) == hints
    assert player.screen.startswith("G.G") == bool(hints)  # The H of HOLD.


@pytest.mark.parametrize(
    ("choice", "in_hand", "button", "flagged"),
    [
        (2, 10, "hold", True),
        (2, 21, "hold", False),
        (2, 22, "roll", True),
        (1, 10, "hold", False),
        (2, 19, "hold", True),
        (2, 20, "hold", False),
        (2, 21, "roll", False),
    ],
)
def test_the_sign_after_a_mistake(switch_on, choice, in_hand, button, flagged):
    player = coached(switch_on, choice, in_hand)
    player.load_dice(3, 3, 3, 3)
    player.press(button)
    shown = [text_rows(screen) for screen, _ in player.screens_during(3.9)]
    assert (written((0, "OOPS", "R")) in shown) == flagged


@pytest.mark.parametrize("moment", range(8))
def test_long_roll_leaves_at_any_moment_of_the_opponents_turn(switch_on, moment):
    player = switch_on(nvm=pig_at(0, 0, player=1))
    player.load_dice(2, 1)
    player.wait_for("opponent")
    player.run(0.25 * moment)
    player.long_press("roll")
    assert player.scene == "menu"


def test_a_double_press_in_the_menu_does_not_abandon_a_game(switch_on):
    player = switch_on("pig")
    player.roll(3)
    player.to_menu()
    player.press("roll", "hold", "hold")
    player.run(2)
    assert (player.scene, player.events("end")) == ("list", [])


@pytest.mark.parametrize("button", ["roll", "hold", "nudge"])
@pytest.mark.parametrize("late", [0.1, 1.25])
def test_a_press_takes_a_pass_back_and_is_no_move_even_doubled(switch_on, button, late):
    player = switch_on(nvm=pig_at(12, 30))
    player.wait_for("pig-start")
    before = player.screen
    player.long_press("hold")
    player.run(late)
    player.press(button, button, seconds=0.15)
    player.run(2)
    assert (player.moves(0), player.scene, player.screen) == ([], "pig-start", before)


def test_a_press_takes_back_abandoning_a_game(switch_on):
    player = switch_on("pig")
    player.roll(3)
    player.to_menu()
    player.open("BIG PIG", "EASY")
    assert player.scene == "warning"
    player.press("nudge")
    player.open("RESUME")
    player.wait_for("pig-turn")
    assert (len(player.events("start")), player.events("end")) == (1, [])


def test_a_script_sits_out_a_warning_unless_it_takes_it_back(pocketpig, tmp_path):
    def passes(script):
        (tmp_path / "script").write_text(script)
        out = pocketpig("play", "--game", "pig", "--seed", 1, "--script", tmp_path / "script").out
        return '"banked":0' in out

    assert passes("long hold\npress nudge")
    assert not passes("long hold\ntake back\nwait 5")


@pytest.mark.parametrize("mover", [0, 1])
def test_both_exact_scores_are_on_show_as_each_turn_starts(switch_on, mover):
    player = switch_on(nvm=pig_at(41, 49, player=mover))
    player.wait_for("pig-start", "opponent")
    assert text_rows(player.screen) == written((0, "41", "Cc"[mover]), (9, "49", "oO"[mover]))


def test_scores_too_wide_to_share_the_screen_take_turns(switch_on):
    player = switch_on(nvm=pig_at(188, 99, rules=Rules("long", [0, 5], 200), level=HUMAN))
    player.wait_for("pig-start")
    shown = [text_rows(screen) for screen, _ in player.screens_during(4)]
    assert shown == [written((0, "P1", "C")), written((0, "188", "C")), written((9, "99", "o"))]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("goal", [2, 10, 100, 200])
def test_a_bar_is_never_full_before_the_goal(players, goal):
    def bar(score, at_risk=0):
        canvas = Canvas()
        pig_board.race(canvas, [score] + [0] * (players - 1), goal, 0, at_risk)
        return canvas.pixels[96 : 112 if players == 2 else 104].decode()

    assert all(bar(score).endswith(".w") for score in range(goal))
    assert bar(0, goal - 1).endswith(".w")
    assert bar(1).startswith("WC")
    assert set(bar(goal)) == set("WC")


@pytest.mark.parametrize(("faces", "face"), [([1, 2, 3, 4, 5, 0], 6), ([1, 2, 0, 4, 5, 6], 3)])
def test_a_bust_is_drawn_as_the_face_that_came_up(switch_on, faces, face):
    player = switch_on(nvm=pig_at(0, 0, rules=Rules("six", faces, 50), level=HUMAN))
    player.roll(face)
    assert "".join(row[:5] for row in player.screen.split()[:5]).count("R") == face


def test_the_die_stirs_at_a_shake_too_short_to_roll_and_settles_back(switch_on):
    player = switch_on(nvm=pig_at(10, 10, 8))
    player.wait_for("pig-turn")
    before = player.screen
    player.simulator.start_moving(motion.shake(0.3))
    shown = [screen for screen, _ in player.screens_during(1.5)]
    assert len(shown) > 2
    assert (shown[-1], player.moves(0)) == (before, [])


@pytest.mark.parametrize(("label", "spelled"), [("Éar", "EAR"), ("snout", "SNOUT"), ("猪", None)])
def test_a_label_is_spelled_out_if_the_leds_can(switch_on, label, spelled):
    rules = Rules("labelled", [0, 4], 50, labels=["NO", label])
    player = switch_on(nvm=pig_at(0, 0, rules=rules, level=HUMAN))
    player.roll(2)
    shown = [text_rows(screen) for screen, _ in player.screens_during(1.7)]
    if spelled:
        assert written((16 - min(16, font.width_of(spelled)), spelled, "C")) == shown[0]
        assert written((16 - font.width_of(spelled), spelled, "C")) in shown
        assert shown[-1] == written((13, "4", "C"))
    else:
        assert [screen.count("W") for screen in shown] == [4]

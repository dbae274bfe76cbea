import pytest

from pocketpig.games.boolean import rules as boolean
from pocketpig.games.pig import rules as pig
from pocketpig.records import keys
from pocketpig.rules import EASY, HUMAN, MEDIUM, OPTIMAL, Seat
from pocketpig.rules.seats import parse_seats
from pocketpig_tools.catalogue.kinds import commentary_of
from pocketpig_tools.games.race.solution import solve
from pocketpig_tools.simulator.staging import Stage
from pocketpig_tools.wording.words import Narrator
from support.player import PIG, TO_MOVE
from support.screens import text_rows, written


def seated(switch_on, seats, snapshot):
    stage = Stage()
    stage.position(PIG, snapshot, seats=parse_seats(seats, PIG))
    return switch_on(nvm=stage.nvm)


def test_seats_are_set_up_on_the_leds_and_remembered_for_other_games(switch_on):
    player = switch_on()
    player.open("PIG", "MORE", "WHO", "YOU", "EASY", "BEST", "HEAD START", "P2", "+20", "PLAY")
    player.wait_for(*TO_MOVE)
    [start] = player.events("start")
    assert start["seats"] == ["human", "human", "hold-at-10", "best"]
    assert start["head_starts"] == [0, 20, 0, 0]
    player.power_cycle()
    player.wait_for(*TO_MOVE)
    player.to_menu()
    player.open("PIGLET", "MORE", "PLAY")
    player.until(lambda: len(player.events("start")) == 2)
    assert player.events("start")[1]["head_starts"] == [0, 2, 0, 0]


def test_two_seats_with_a_head_start_and_going_back(switch_on):
    player = switch_on()
    player.open("PIG", "MORE", "WHO")
    player.wait_for("list")
    player.press("nudge")
    player.open("WHO", "BEST", "NONE", "HEAD START", "P1", "+30", "PLAY")
    player.wait_for(*TO_MOVE)
    [start] = player.events("start")
    assert (start["opponent"], start["head_starts"]) == ("optimal", [30, 0])


def test_boolean_dice_offer_no_more_seats(switch_on):
    player = switch_on()
    with pytest.raises(LookupError):
        player.open("BOOLEAN DICE", "MORE")


def test_the_starter_rotates_and_a_head_start_stays_with_its_seat(switch_on):
    player = switch_on("piglet", settings={"SEATS": "you,you+4,best"})
    for _ in range(3):
        player.play_out(hold_at=2)
        player.press("hold")
        player.run(0.2)
    starts = player.events("start")
    assert [start["first"] for start in starts] == [0, 1, 2, 0]
    for start in starts:
        narrator = Narrator(commentary_of)
        assert "optimal" not in narrator.tell(start)
        assert narrator.standing()[1] == "Player 2: 4 of 10"
    assert player.journal.values[keys.UNCOUNTED] == 3


def test_four_seats_take_turns_and_resume_after_a_power_cut(switch_on):
    player = seated(switch_on, "you,easy,you,fair", (0, 10, 20, 30, 40, 0))
    player.roll(4)
    player.load_dice(6, 6)
    player.press("hold")
    player.wait_for("pig-start")
    assert text_rows(player.screen) == written((0, "P3", "V"), (9, "30", "V"))
    screen = player.screen
    player.power_cycle()
    player.wait_for("pig-start")
    assert player.screen == screen
    player.roll(1, 6, 6, 6, 6)
    player.wait_for("pig-start")
    assert player.events("hold")[-1]["scores"] == [14, 32, 30, 64]


def test_among_three_the_gadget_plays_its_table_against_the_leader(switch_on):
    player = seated(switch_on, "you,you,best", (2, 0, 70, 10, 0))
    player.load_dice(*[2] * 45)
    player.wait_for("pig-start", "over")
    holds = solve(PIG).holds[10, 70, 10:]
    assert player.events("hold")[0]["banked"] == next(n for n in range(2, 90, 2) if holds[n]) > 24


def test_among_three_the_coach_claims_nothing_exact(switch_on):
    player = seated(switch_on, "you,you,you", (0, 0, 0, 0, 5, 4))
    player.journal.set(keys.SETTINGS + 3, 3)
    player.wait_for("pig-turn")
    player.long_press("nudge")
    assert player.caption == "A good guess: roll"
    player.press("hold")
    assert not any("R" in screen for screen, _ in player.screens_during(3))


def test_nudge_shows_every_score(switch_on):
    player = seated(switch_on, "you,you,you", (0, 10, 20, 30, 0))
    player.wait_for("pig-start")
    player.press("nudge")
    shown = [text_rows(screen) for screen, _ in player.screens_during(2)]
    assert shown == [written((0, "10", "C"), (9, "20", "O")), written((0, "30", "V"))]


def test_seats_as_people_write_them():
    assert parse_seats(" You, you + 20,FAIR,easy", pig.Rules) == (
        Seat(HUMAN, 0),
        Seat(HUMAN, 20),
        Seat(MEDIUM, 0),
        Seat(EASY, 0),
    )
    assert parse_seats("you,best", boolean.Rules)[1].level == OPTIMAL


@pytest.mark.parametrize(
    ("text", "rules", "said"),
    [
        ("you", pig.Rules, "2 to 4 seats, not 1"),
        ("you,you,you", boolean.Rules, "2 seats, not 3"),
        ("best,you", pig.Rules, "first seat"),
        ("you,clever", pig.Rules, "not 'clever'"),
        ("you+x,best", pig.Rules, "head start is"),
        ("you+2,best", boolean.Rules, "no head starts"),
    ],
)
def test_bad_seats(text, rules, said):
    with pytest.raises(ValueError, match=said):
        parse_seats(text, rules)


def test_bad_seats_in_the_settings_are_said_and_the_game_is_played(switch_on):
    player = switch_on("pig", settings={"SEATS": "you,clever"})
    player.wait_for(*TO_MOVE)
    assert "POCKETPIG_SEATS: a seat is" in player.notices

"""Hog, Nudge Pig and uneven dice, in words and in the review."""

import pytest

from pocketpig.games.nudge_pig.rules import ACCEPT, NUDGE
from pocketpig.games.pig.scoring import HINT
from pocketpig.rules.seats import parse_seats
from pocketpig_tools.catalogue.kinds import commentary_of
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.review.report import Report
from pocketpig_tools.wording.words import Narrator
from support.family import HOG, NUDGE_PIG, TUMBLING_PIGS, rules_with
from support.logs import as_log, game_records

ONE, SIX = (0,), (5,)


@pytest.fixture
def log(tmp_path):
    def write(*games):
        (tmp_path / "log").write_text(as_log(*games))
        return tmp_path / "log"

    return write


def verdicts(path):
    return Report(load_log(path)).verdicts


@pytest.mark.parametrize(
    ("rules", "start"),
    [(HOG, 0.530664924549), (NUDGE_PIG, 0.530436096553), (TUMBLING_PIGS, 0.532820290549)],
)
def test_the_start_luck_and_skill_add_up_to_the_result(log, rules, start):
    games = [game_records(rules, number=number, first=number % 2) for number in range(1, 5)]
    for number, verdict in enumerate(verdicts(log(*games)), 1):
        assert verdict.split[0] == pytest.approx(1 - start if number % 2 else start)
        assert sum(verdict.split) == pytest.approx(int(verdict.result == "won"))
        assert verdict.part(0).decisions > 0


def test_a_mistake_in_hog(log):
    [verdict] = verdicts(log(game_records(HOG, [HINT, SIX * 10, ONE * 6, SIX * 7])))
    assert (verdict.result, verdict.part(0).hints) == ("won", 1)
    words = [mistake.in_words() for mistake in verdict.mistakes]
    assert any("at 0 to 0, you threw 10 dice; throwing 6 was better by" in each for each in words)
    assert verdict.split[2] < 0 < verdict.split[1]


@pytest.mark.parametrize(
    ("moves", "habit"),
    [([ONE, NUDGE], "spending a nudge on too little"), ([SIX] * 9 + [ONE, ACCEPT], "saving a")],
)
def test_a_mistake_on_a_bust(log, moves, habit):
    [verdict] = verdicts(log(game_records(NUDGE_PIG, moves)))
    [mistake] = verdict.mistakes
    assert mistake.habit().startswith(habit)


@pytest.mark.parametrize("rules", [HOG, NUDGE_PIG])
def test_no_chances_are_claimed_among_three(log, rules):
    seats = parse_seats("you,best,easy", rules)
    [verdict] = verdicts(log(game_records(rules, seats=seats)))
    assert (verdict.split, verdict.part(0).decisions, verdict.score.count("–")) == ((), 0, 2)


def test_the_fairness_test_goes_by_the_weights(log, pocketpig):
    rules = rules_with(most_dice=10, weights=[1, 1, 1, 1, 1, 5], goal=20)
    as_weighted, even = (0, 1, 2, 3, 4, 5, 5, 5, 5, 5), (0, 1, 2, 3, 4, 5)
    for throw, finding in ((as_weighted, "look fair"), (even, "look uneven")):
        out = pocketpig("review", log(game_records(rules, [throw] * 60))).out
        assert "weighted 1:1:1:1:1:5" in out
        assert finding in out


@pytest.mark.parametrize(
    ("rules", "moves", "last_words"),
    [
        (HOG, [(1, 5)], "You throw 2 dice (2, 6): 8 banked, making 8."),
        (HOG, [ONE, ONE], "The gadget throws 1 die (1): no score."),
        (NUDGE_PIG, [SIX, ONE], "You roll 1: nudge it, or lose the turn with 6 in hand?"),
        (NUDGE_PIG, [SIX, ONE, NUDGE], "You nudge it over to 5: 11 in hand."),
        (NUDGE_PIG, [ONE, ACCEPT], "You accept it: the turn is lost."),
        (TUMBLING_PIGS, [(2, 4)], "You roll BACK and SNOUT: 15 in hand."),
    ],
)
def test_narration(rules, moves, last_words):
    narrator = Narrator(commentary_of)
    assert [narrator.tell(record) for record in game_records(rules, moves)][-1] == last_words

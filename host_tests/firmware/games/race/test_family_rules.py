"""Uneven dice, Hog and Nudge Pig."""

from collections import Counter

import pytest

from pocketpig.games.hog import rules as hog
from pocketpig.games.nudge_pig import rules as nudge_pig
from pocketpig.games.nudge_pig.rules import ACCEPT, NUDGE
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import HINT, HOLD
from pocketpig.rules import IllegalMove
from pocketpig.rules.chance import Choice, throw
from pocketpig_tools.games.pig.rules_keys import checked_rules
from support.family import HOG, NUDGE_PIG, TUMBLING_PIGS, rules_with

ONE, SIX = (0,), (5,)
LABELS = ["Côté", "\u2710", "\u03e8", "a b", "E", "F"]  # Two have the codes of stored marks.


def played(rules, *moves, seats=2):
    game = rules.new_game(0, [0] * seats)
    for move in moves:
        game.apply(move)
    return game


@pytest.mark.parametrize(
    "rules",
    [
        TUMBLING_PIGS,
        rules_with(weights=[1000, 1, 1, 1, 1, 9999]),
        rules_with(labels=LABELS),
        rules_with(most_dice=3, labels=LABELS, weights=[1, 2, 3, 4, 5, 6], head_start=2),
        rules_with(nudges=3, labels=LABELS, weights=[1, 2, 3, 4, 5, 6], head_start=2),
        rules_with(faces=[*range(20)], goal=250),
        checked_rules({"name": "x", "goal": 9, "dice": 2, "pairs": [[0, 1], [2, 3]]}),
    ],
)
def test_rules_come_back_from_the_journal_the_drive_and_a_log(rules):
    kind, record = type(rules), rules.to_record()
    stored = kind.from_numbers(rules.to_numbers()), kind.from_record(record), checked_rules(record)
    for twin in stored:
        assert (type(twin), vars(twin)) == (kind, vars(rules))
        assert twin.is_within_limits()


def test_labels_do_not_change_the_strategy_and_weights_do():
    plain = rules_with().strategy_key()
    assert rules_with(labels=LABELS, weights=[2] * 6, nudges=0).strategy_key() == plain
    assert rules_with(weights=[1, 1, 1, 1, 1, 3]).strategy_key() != plain


@pytest.mark.parametrize(
    "change",
    [{"weights": [1]}, {"weights": [0] * 6}, {"labels": [1] * 6}, {"dice": 1}, {"pairs": [[0, 1]]}],
)
def test_damaged_records_are_beyond_the_limits(change):
    assert not Rules.from_record(TUMBLING_PIGS.to_record() | change).is_within_limits()


def test_each_face_has_as_many_tickets_as_its_weight():
    outcomes = TUMBLING_PIGS.chance_outcomes()
    tickets = iter(range(1000))
    thrown = Counter(throw(Choice((), 1000), outcomes, lambda _: next(tickets)))
    assert [thrown[face] for face in range(6)] == [349, 302, 224, 88, 30, 7]


@pytest.mark.parametrize(
    ("rules", "face", "text"),
    [
        (rules_with(), 0, "1"),
        (rules_with(faces=[1, 2, 3, 4, 5, 0]), 5, "6"),
        (rules_with(faces=[0, 1]), 0, "a bust"),
        (rules_with(faces=[0, 50]), 1, "50"),
        (TUMBLING_PIGS, 4, "SNOUT"),
    ],
)
def test_what_a_face_is_called(rules, face, text):
    assert rules.face_text(face) == text


def test_pairs_score_and_bust():
    assert played(TUMBLING_PIGS, (4, 4), (0, 0)).turn_total == 41
    assert played(TUMBLING_PIGS, (4, 4), (0, 1)).player == 1


def test_a_throw_of_hog_is_the_whole_turn():
    game = played(HOG, (1, 2, 5), (5, 5, 5, 0), seats=3)
    assert (game.scores, game.player) == ([11, 0, 0], 2)
    assert played(HOG, SIX * 10, ONE, SIX * 7).winner == 0
    assert HOG.weaker_opponents() == ("dice-5", "dice-2")


@pytest.mark.parametrize("move", [HOLD, (), SIX * 11, (6,)])
def test_what_hog_refuses(move):
    with pytest.raises(IllegalMove):
        played(HOG, move)


def test_twenty_sided_dice_are_not_taken_for_other_moves():
    rules = hog.Rules.of(rules_with(faces=[*range(20)]), 2)
    assert played(rules, (rules.chance_outcomes()[19].number,)).scores == [19, 0]


def test_a_bust_waits_for_a_nudge_while_there_is_one():
    game = played(NUDGE_PIG, SIX, ONE, HINT)
    assert (game.player, game.turn_total, game.on_offer()) == (0, 6, 4)
    with pytest.raises(IllegalMove):
        game.apply(SIX)
    game.apply(NUDGE)
    assert (game.turn_total, game.nudges, game.on_offer()) == (11, [0, 1], None)
    assert game.apply(ONE)[0]["result"] == "bust"


def test_accepting_keeps_the_nudge_and_loses_the_turn():
    game = played(NUDGE_PIG, SIX, ONE, ACCEPT)
    assert (game.player, game.scores, game.nudges) == (1, [0, 0], [1, 1])
    with pytest.raises(IllegalMove):
        game.apply(NUDGE)


def test_a_nudge_can_win():
    assert played(rules_with(nudges=1, goal=5), ONE, NUDGE).winner == 0


def test_the_bottom_face_is_out_of_reach():
    rules = nudge_pig.Rules.of(rules_with(faces=[0, 0, 0, 0, 0, 6]), 1)
    assert [rules.nudged(face) for face in range(6)] == [None, 5, 5, 5, 5, None]
    assert played(rules, ONE).player == 1

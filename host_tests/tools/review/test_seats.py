"""Head starts, more than two seats, and rules that cannot be solved."""

import random

import pytest

from pocketpig.games.boolean import rules as boolean
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import HINT
from pocketpig.rules import EASY, HUMAN, OPTIMAL, Seat
from pocketpig_tools.games.race import solution
from pocketpig_tools.games.race.solution import solve
from pocketpig_tools.simulator.staging import Stage, casual_moves
from support.logs import as_log, game_records
from support.player import PIG

SIX, BUST = (5,), (0,)
FOUR = (Seat(HUMAN, 0), Seat(OPTIMAL, 0), Seat(HUMAN, 90), Seat(EASY, 0))
THIRD_SEAT_WINS = game_records(PIG, [SIX, BUST, BUST, HINT, SIX, SIX], seats=FOUR)


def staged(seats, games):
    """The records of games played through the firmware's recorder, whose starter rotates."""
    recorder, dice = Stage().recorder, random.Random(2)
    for number in range(games):
        match = recorder.begin(PIG, seats, take_turns=True)
        events = [match.start_event()]
        for move in casual_moves(match, dice):
            events += recorder.play(match, move)
        envelope = {"board": "00", "game": f"abc-{number}"}
        yield [event | envelope | {"seq": seq} for seq, event in enumerate(events)]


def test_a_head_start_is_in_the_starting_chance_and_apart_in_the_record(reviewed):
    games = staged((Seat(HUMAN, 20), Seat(OPTIMAL, 5)), 2)
    report = reviewed(as_log(*games, game_records(PIG, number=9)))
    opening = 0.5 + solve(PIG).edges[0]
    starts = [verdict.split[0] for verdict in report.verdicts[:2]]
    assert starts == pytest.approx([opening[20, 5], 1 - opening[5, 20]])
    for verdict in report.verdicts:
        assert sum(verdict.split) == pytest.approx(float(verdict.result == "won"), abs=1e-11)
    assert [(row[1], sum(row[2:])) for row in report.people[0].record()] == [
        ("BEST", 1),
        ("BEST +5 (you +20)", 2),
    ]


@pytest.mark.parametrize("seats", [FOUR[:3], FOUR])
def test_every_person_is_credited_with_their_own_wins(reviewed, seats):
    games = list(staged([seat._replace(head_start=0) for seat in seats], 12))
    report = reviewed(as_log(*games))
    winners = [game[-1]["winner"] for game in games]
    assert [(person.parts[0].seat, person.record()[0][2:]) for person in report.people] == [
        (seat, (winners.count(seat), 12 - winners.count(seat), 0)) for seat in (0, 2)
    ]
    assert not any(v.chances or v.split or v.part(0).decisions or v.flaw for v in report.verdicts)


def test_four_seats_are_told_and_nothing_is_called_optimal(all_three):
    out = all_three({"log": as_log(THIRD_SEAT_WINS)})
    for text in (out.terminal, out.page_text):
        assert "lost to player 3" in text
        assert "0–0–102–0" in text
        assert "Player 3 wins" in text
        assert "no exact chances" in text
    for text in (out.terminal, str(out.data("game-1-0"))):
        assert not [word for word in ("optimal", "%", "luck") if word in text.lower()]
    [row] = out.rows
    assert (row["winning_seat"], row["hints"], row["hints_3"]) == ("3", "0", "1")
    assert (row["seats"], row["start"]) == ("human, best, human, hold-at-10", "")


def test_four_seats_are_still_checked(reviewed):
    game = [r | {"player": 3} if r["seq"] == 3 else r for r in THIRD_SEAT_WINS]
    report = reviewed(as_log(game))
    assert (report.verdicts[0].result, report.people) == ("illegal", [])


def test_a_head_start_in_a_game_that_has_none_is_illegal(reviewed):
    rules, seats = boolean.Rules((0, 2, 4, 7, 8), False), (Seat(HUMAN, 1), Seat(OPTIMAL, 0))
    assert "no head starts" in reviewed(as_log(game_records(rules, seats=seats))).verdicts[0].flaw


def test_rules_that_cannot_be_solved_are_tried_once_and_noted(all_three, monkeypatch):
    tries = []

    def give_up(rules, _):
        tries.append(rules)
        raise ArithmeticError("it did not settle")

    monkeypatch.setattr(solution, "solve_edges", give_up)
    rules = Rules("Hard", [0, 0, 7], 13)
    out = all_three({"log": as_log(*(game_records(rules, [(2,)] * 2, number=n) for n in (1, 2)))})
    for text in (out.terminal, out.page_text, out.rows[1]["note"]):
        assert "its rules cannot be solved: it did not settle" in text
    assert [(row["result"], row["score"]) for row in out.rows] == [("won", "14 to 0")] * 2
    assert len(tries) == 1

"""Whose games, whose mistakes and whose habits."""

import pytest

from pocketpig.games.pig.scoring import HINT, HOLD
from pocketpig.rules import HUMAN, Seat
from pocketpig.rules.match import ABANDON
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.records.naming import with_people
from pocketpig_tools.records.reading import read_log
from support.logs import as_log, game_records
from support.player import PIG

SIX, BUST = (5,), (0,)
TIMID = [SIX, HOLD, BUST] * 16 + [SIX]
"""The first seat holds on every 6, and wins."""
RECKLESS = [SIX] * 6 + [BUST] + [SIX] * 17
"""The first seat rolls on 24, 30 and 36, and loses."""
RELEASED_COLUMNS = (
    "number date board id game opponent result flaw score decisions optimal hints start luck skill "
    "worst_mistake"
)


def game(moves, number, person=None, **options):
    start, *rest = game_records(PIG, moves, number=number, **options)
    return as_log([start if person is None else start | {"person": person}, *rest])


def worst_mistakes(report, name):
    return [retry["mistake"] for retry in report.person(name)["retries"]]


def test_names_keep_people_apart_in_one_file(reviewed):
    report = reviewed(game(TIMID, 1, "Ann") + game(RECKLESS, 2, "Ben") + game(TIMID, 3, " ann"))
    ann, ben = report.people
    assert (ann.name, ann.record()) == ("Ann", [("Pig", "BEST", 2, 0, 0)])
    assert (ben.name, ben.record()) == ("Ben", [("Pig", "BEST", 0, 1, 0)])
    assert [(s.games, s.decisions, s.accuracy) for _, s in ben.accuracy_over_time()] == [
        ("2", 6, 0.5)
    ]
    assert [run.games for _, run in ann.accuracy_over_time()] == ["1", "3"]
    assert all("you held" in line for line in worst_mistakes(report, "Ann"))
    assert [line[:40] for line in worst_mistakes(report, "Ben")] == [
        f"Game 2: at 0 to 0 with {total} in hand, you r" for total in (36, 30, 24)
    ]
    assert ann.costliest_habit().startswith("Holding too early when ahead: 30 times in 2 games")
    assert ben.costliest_habit().startswith("Rolling on too long when level: 3 times in 1 game")


def test_without_names_files_keep_them_apart_in_all_three(all_three):
    out = all_three({"ann.jsonl": game(TIMID, 1), "ben.jsonl": game(RECKLESS, 2)})
    assert "ann.jsonl – Costliest habit\n  Holding too early" in out.terminal
    assert "ben.jsonl – Costliest habit\n  Rolling on too long" in out.terminal
    anns, bens = (str(out.data(f"person-{place}")) for place in (0, 1))
    assert ("with 6 in hand" in anns, "with 36 in hand" in anns) == (True, False)
    assert ("with 6 in hand" in bens, "with 36 in hand" in bens) == (False, True)
    assert [(row["player"], row["habit"]) for row in out.rows] == [
        ("ann.jsonl", "holding too early when ahead"),
        ("ben.jsonl", "rolling on too long when level"),
    ]
    assert list(out.rows[0])[:16] == RELEASED_COLUMNS.split()


def test_logs_of_one_name_in_two_folders_are_two_people(all_three):
    rows = all_three({"a/games.jsonl": game(TIMID, 1), "b/games.jsonl": game(TIMID, 2)}).rows
    assert rows[0]["player"] != rows[1]["player"]


def test_one_name_in_two_files_is_one_person(all_three):
    out = all_three({"a": game(TIMID, 1, "Zoë"), "b": game(TIMID, 2, "Zoe\u0308")})
    assert out.terminal.count("– Record") == 1


@pytest.mark.parametrize(
    ("first", "second", "owner", "noted"),
    [(None, None, "a", False), (None, "Ben", "Ben", False), ("Ann", "Ben", "Ann", True)],
)
def test_a_game_in_two_files_counts_once(all_three, first, second, owner, noted):
    [row] = all_three({"a": game(TIMID, 1, first), "b": game(TIMID, 1, second)}).rows
    assert (row["player"], row["result"], "Ben's" in row["note"]) == (owner, "won", noted)


def test_player_twos_mistakes_and_hints_are_not_yours(all_three, reviewed):
    log = game([SIX, BUST, SIX, HINT, HOLD, *[SIX] * 4, HOLD, ABANDON], 1, level=HUMAN)
    out = all_three({"log": log})
    [row] = out.rows
    assert [row[key] for key in ("decisions", "optimal", "hints", "habit")] == ["5", "5", "0", ""]
    assert [row[f"{key}_2"] for key in ("decisions", "optimal", "hints")] == ["1", "0", "1"]
    assert (row["worst_mistake"], "you held" in row["worst_mistake_2"]) == ("", True)
    assert "Player 2 – Worst mistakes" in out.terminal
    assert "You – Worst mistakes" not in out.terminal
    assert "Every decision was optimal (5)" in out.data("game-1-0")["figures"][0]
    assert "0 of 1 decisions were optimal" in out.data("game-1-1")["figures"][0]
    assert worst_mistakes(reviewed(log), "You") == []


def test_one_seats_loss_is_the_others_win(reviewed):
    you, other = reviewed(game(RECKLESS, 1, "Ann", level=HUMAN)).people
    assert you.record() == [("Pig", "a person", 0, 1, 0)]
    assert (other.name, other.record()) == ("Player 2 with Ann", [("Pig", "Ann", 1, 0, 0)])


def test_the_costliest_habit_is_not_the_commonest(reviewed):
    slightly_long = [SIX] * 4 + [BUST, BUST]
    moves = [*[SIX, *slightly_long] * 3, BUST, *[SIX] * 4, HOLD, (1,), HOLD, ABANDON]
    report = reviewed(game(moves, 1) + game([BUST, *[SIX] * 15, HOLD, *[SIX] * 16, HOLD], 2))
    assert report.people[0].costliest_habit().startswith("Holding too early when behind: 2 times")


def test_a_name_stays_text_in_all_three(all_three):
    name = "=1+1<img src=x>[red]\x1b[2J"
    out = all_three({"log": game(TIMID, 1, name, level=HUMAN) + game(TIMID, 2, ["no", "text"])})
    assert "=1+1<img src=x>[red]\\x1b[2J – Record" in out.terminal
    assert "\x1b" not in out.terminal + out.page
    assert "<img" not in out.page
    assert [row["player"] for row in out.rows] == ["'=1+1<img src=x>[red]\\x1b[2J", "log"]


def test_play_names_only_each_games_start(pocketpig, tmp_path):
    log, script = tmp_path / "log", tmp_path / "script"
    script.write_text("wait 3\npress hold\nwait 3\npress roll\nwait 3\n")
    for name in ('Zoë "Z"', "Ben"):
        pocketpig("play", "--game", "pig", "--script", script, "--log", log, "--player", name)
    records = list(read_log(log, pytest.fail))
    assert len(records) > 2
    named = [(record["event"], record["person"]) for record in records if "person" in record]
    assert named == [("start", 'Zoë "Z"'), ("start", "Ben")]


@pytest.mark.parametrize(
    ("name", "said"), [(" ", "needs a name"), ("x" * 61, "61 letters"), ("a\x1b", "control")]
)
def test_a_bad_name_is_refused_before_anything_is_written(pocketpig, tmp_path, name, said):
    words = ("--out", tmp_path / "log", "--port", tmp_path / "no-port", "--player", name)
    assert said in pocketpig("log", *words).refusal
    assert not (tmp_path / "log").exists()


def test_a_name_needs_a_log(pocketpig):
    assert "needs --log" in pocketpig("play", "--player", "Ann").refusal


def test_a_named_person_is_one_person_in_any_seat(reviewed):
    games = [game_records(PIG, number=number, level=HUMAN) for number in (1, 2)]
    games[0][0] |= {"person": "Ann", "person_2": "Bo"}
    games[1][0] |= {"person": "BO", "person_2": "ann"}
    report = reviewed(as_log(*games))
    wins = sum(game[-1]["winner"] == seat for seat, game in enumerate(games))
    assert [(person.name, person.record()) for person in report.people] == [
        ("Ann", [("Pig", "Bo", wins, 2 - wins, 0)]),
        ("Bo", [("Pig", "Ann", 2 - wins, wins, 0)]),
    ]


def test_the_table_counts_wins_and_head_to_head_in_games_for_any_number(reviewed):
    three = (Seat(HUMAN, 0), Seat(HUMAN, 0), Seat(HUMAN, 0))
    games = [
        game_records(PIG, [SIX] * 17, number=1, level=HUMAN),
        game_records(PIG, [BUST, BUST] + [SIX] * 17, number=2, seats=three),
        game_records(PIG, [BUST] + [SIX] * 17, number=3),
        game_records(PIG, [SIX, ABANDON], number=4, level=HUMAN),
    ]
    for records, people in zip(games, ["AB", "BAC", "A", "CB"], strict=True):
        records[0] = with_people(records[0], people)
    table = reviewed(as_log(*games)).overview()["people"]
    assert [(its["name"], its["games"], its["wins"], its["head_to_head"]) for its in table] == [
        ("A", 3, 1, "1–0 v B, 0–1 v BEST, 0–1 v C"),
        ("B", 2, 0, "0–1 v A, 0–1 v C"),
        ("C", 1, 1, "1–0 v A, 1–0 v B"),
    ]


def test_each_player_goes_to_the_next_persons_seat(pocketpig, tmp_path):
    log, script = tmp_path / "log", tmp_path / "script"
    script.write_text("press roll")
    people = ("--player", "Ann", "--player", "Ben", "--player", "Cat")
    pocketpig("play", "--seats", "you,best,you", "--script", script, "--log", log, *people)
    assert load_log(log).games[0].names == ["Ann", "", "Ben", ""]
    assert "given twice" in pocketpig("log", "--player", "Ann", "--player", "ANN").refusal

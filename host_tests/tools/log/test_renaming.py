"""`pocketpig name`."""

import pytest

from pocketpig.rules import HUMAN
from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.records.naming import with_people
from support.logs import as_log, game_records
from support.player import PIG

GAMES = [game_records(PIG, number=n, level=HUMAN if n < 3 else 1) for n in range(1, 5)]
GAMES = [[with_people(start, ["Anm"]), *rest] for start, *rest in GAMES]


def names_in(*paths):
    return [game.names[:2] for game in load_log(*paths).in_time()]


@pytest.fixture
def log(tmp_path):
    (tmp_path / "log").write_bytes(as_log(*GAMES).encode())
    return tmp_path / "log"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_the_first_lines_of_those_games_change(pocketpig, log, encoding):
    before = as_log(*GAMES) + 'a note\n{"event":"torn'
    log.write_text(before, encoding, newline="\r\n")
    out = pocketpig("name", log, "2-3", "Ann", "Zoë").out
    assert out == "1 game: Ann, Zoë\n1 game: Ann\n"
    assert names_in(log) == [["Anm", ""], ["Ann", "Zoë"], ["Ann", ""], ["Anm", ""]]
    lines = zip(before.splitlines(), log.read_text("utf-8").splitlines(), strict=True)
    assert ['"start"' in old for old, new in lines if old != new] == [True, True]


def test_a_correction_outlasts_an_old_copy_and_the_latest_stands(pocketpig, log, tmp_path):
    copies = []
    for name in ("Ann", "Cat"):
        copies.append(tmp_path / f"before {name}")
        copies[-1].write_bytes(log.read_bytes())
        pocketpig("name", log, "1,2-4", name)
    assert names_in(*copies, log) == names_in(log, *copies) == [["Cat", ""]] * 4
    assert "also logged" not in pocketpig("review", *copies, log).out


def test_games_go_by_the_numbers_of_review_even_with_one_id(pocketpig, log):
    twin = [r | {"game": "abc-1", "date": "2020-01-01T00:00:00+00:00"} for r in GAMES[2]]
    log.write_text(as_log(GAMES[0], twin))
    pocketpig("name", log, 1, "Ben")
    assert [(game.names[0], len(game.events)) for game in load_log(log).games] == [
        ("Anm", len(GAMES[0])),
        ("Ben", len(twin)),
    ]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("5", "Ann"), "has games 1 to 4"),
        (("0-2", "Ann"), "no game 0"),
        (("3-1", "Ann"), "write 3, or 3-7"),
        (("Ann", "Ben"), "write 3, or 3-7"),
        (("3-4", "Ann", "Ben"), "only 1 played"),
        (("1", "Ann", "ann"), "given twice"),
        (("1", " "), "not blank"),
    ],
)
def test_a_refusal_changes_nothing(pocketpig, log, words, said):
    assert said in pocketpig("name", log, *words).refusal
    assert log.read_text() == as_log(*GAMES)


def test_a_log_that_is_being_added_to_is_left_alone(pocketpig, log):
    with LogFile(log):
        assert "another pocketpig" in pocketpig("name", log, 1, "Ann").refusal

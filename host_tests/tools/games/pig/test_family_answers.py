"""`solve` and `advise` for Hog, Nudge Pig and uneven dice."""

import pytest
from PIL import Image

from pocketpig_tools.firmware.bundle import GAMES
from pocketpig_tools.games.race.solution import solve
from support.family import TUMBLING_PIGS_FILE, rules_with


@pytest.mark.parametrize(
    ("keys", "first_player_wins"),
    [
        ({"weights": [1, 1, 1, 1, 1, 3]}, 0.538668969198),
        ({"most_dice": 10, "goal": 10}, 0.667983786137),
        ({"nudges": 1, "goal": 20}, 0.817786704168),
        ({"nudges": 2}, 0.534263664981),
        ({"nudges": 3}, 0.552565664367),
    ],
)
@pytest.mark.slow
def test_known_values(keys, first_player_wins):
    rules = rules_with(**keys)
    found = solve(rules).first_player_wins
    assert found == pytest.approx(first_player_wins, abs=1e-12)


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("hog", "0.530664924549\ntable size: 994 bytes\nopening throw: 6 dice"),
        ("nudge-pig", "first player wins: 0.530436096553"),
    ],
)
@pytest.mark.slow
def test_solve_a_built_in_game(pocketpig, tmp_path, game, said):
    table, plot = tmp_path / "game.table", tmp_path / "plot.png"
    assert said in pocketpig("solve", game, "--out", table, "--plot", plot).out
    assert table.read_bytes() == (GAMES / f"{game}.table").read_bytes()
    assert Image.open(plot).width > 500


@pytest.mark.slow
def test_solve_tumbling_pigs(pocketpig):
    assert "first player wins: 0.532820290549" in pocketpig("solve", TUMBLING_PIGS_FILE).out


def test_dumps(pocketpig):
    lines = pocketpig("solve", "hog", "--dump").out.splitlines()
    assert (len(lines), lines[0], lines[-1]) == (10_000, "0 0 6", "99 99 1")
    lines = pocketpig("solve", "nudge-pig", "--dump").out.splitlines()
    assert lines[4149].startswith("0 0 41 49 " + "R" * 22 + "H" * 5 + "RH")
    assert lines[30_000] == f"1 1 0 0 {'R' * 100} {'A' * 20}{'N' * 80}"


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        ("hog 0 0", ["throw 6 dice", "chance of winning with 6 dice: 0.530664924549"]),
        ("hog 99 0 0", ["throw 1 die"]),
        ("nudge-pig 0 0 19", ["roll", "on a bust that a nudge would turn into 5: accept"]),
        ("nudge-pig 0 0 20", ["roll", "on a bust that a nudge would turn into 5: nudge"]),
        ("nudge-pig 41 49 26 --nudges 0 0", ["hold"]),
    ],
)
def test_advise(pocketpig, words, lines):
    out = pocketpig("advise", *words.split()).out.splitlines()
    assert out[0] == lines[0]
    assert set(lines) <= set(out)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("hog 0 0 5", "Hog has no turn total"),
        ("hog 0 100", "OPPONENT is out of range"),
        ("pig 0 0", "TURN is missing"),
        ("pig 0 0 0 --nudges 1 1", "--nudges is only for nudge-pig"),
        ("nudge-pig 0 0 0 --nudges 2 0", "--nudges is out of range"),
    ],
)
def test_bad_advice(pocketpig, words, said):
    assert said in pocketpig("advise", *words.split()).refusal

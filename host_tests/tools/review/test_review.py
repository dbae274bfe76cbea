import csv
import json
from html.parser import HTMLParser

import pytest
from scipy.stats import chi2

from pocketpig.games.boolean import rules as boolean
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import HINT, HOLD
from pocketpig.rules import HUMAN
from pocketpig.rules.match import ABANDON
from pocketpig_tools.review.fairness import chi_squared_tail
from support.logs import as_log, game_records
from support.player import PIG, TWO_DICE

BOOLEAN = boolean.Rules((0, 2, 4, 7, 8), False)
GAMES = [game_records(rules, number=n) for n, rules in enumerate((PIG, BOOLEAN, PIG), 1)]
CLEAN = as_log(*GAMES)


def changed(game, seq, **fields):
    return [record | fields if record["seq"] == seq else record for record in game]


@pytest.mark.parametrize("rules", [PIG, TWO_DICE, Rules("ahead", [0, 3, 5], 30, head_start=7)])
def test_luck_and_skill_add_up_to_the_result(reviewed, rules):
    games = [game_records(rules, number=n, first=n % 2, level=n % 4) for n in range(20)]
    for verdict in reviewed(as_log(*games)).verdicts:
        assert sum(verdict.split) == pytest.approx(float(verdict.result == "won"), abs=1e-11)
        assert sum(verdict.part(0).rounded_split(1)) == pytest.approx(
            100 * (verdict.result == "won")
        )


def test_a_mistake_is_priced_and_put_in_words(reviewed, pocketpig):
    to_41, to_49 = [(5,)] * 6 + [(4,), HOLD], [(5,)] * 7 + [(3,), (2,), HOLD]
    moves = [*to_41, *to_49, *[(5,)] * 4, (2,), HINT, HOLD, ABANDON]
    [verdict] = reviewed(as_log(game_records(PIG, moves))).verdicts
    rolling, holding = (
        float(line.split()[-1])
        for line in pocketpig("advise", "pig", 41, 49, 27).out.splitlines()[1:3]
    )
    mistake = verdict.mistakes[-1]
    assert mistake.cost == pytest.approx(rolling - holding, abs=1e-11)
    assert mistake.in_words() == (
        "at 41 to 49 with 27 in hand, you held; rolling was better by 0.02 percentage points"
    )
    assert (
        verdict.result,
        verdict.part(0).decisions,
        verdict.part(0).optimal,
        verdict.part(0).hints,
    ) == (
        "abandoned",
        12,
        7,
        1,
    )


def test_a_mistake_of_the_other_players_is_your_skill(reviewed):
    [verdict] = reviewed(
        as_log(game_records(Rules("r", [0, 5], 10), [HOLD, (1,), (1,)], first=1, level=HUMAN))
    ).verdicts
    assert verdict.split[2] == pytest.approx(verdict.mistakes[0].cost)
    assert verdict.mistakes[0].player == 1


def test_boolean_dice_get_a_story_and_a_chance_for_each_turn(reviewed):
    report = reviewed(CLEAN)
    verdict, story = report.verdicts[1], report.story(2, with_decisions=False)
    turns = sum(record["event"] == "turn" for record in GAMES[1])
    assert len(story) == len(verdict.chances) == turns + 1
    assert (verdict.chances[0], verdict.chances[-1]) == (0.5, verdict.result == "won")


@pytest.mark.parametrize(
    ("game", "result", "said"),
    [
        (changed(GAMES[0], 1, dice=[7]), "illegal", "cannot roll that"),
        (changed(GAMES[0], 1, dice="x"), "illegal", "not a move"),
        (changed(GAMES[0], 1, player=1), "illegal", "event 1 is not what the rules give"),
        (changed(GAMES[0], len(GAMES[0]) - 1, winner=5), "illegal", "not what the rules give"),
        (changed(GAMES[0], 0, rules={"faces": [0, 1], "goal": 10**9}), "illegal", "goal"),
        (changed(GAMES[0], 0, rules=None), "illegal", "start cannot be played"),
        (
            changed(GAMES[0], 1, event="gap", missing=1, position=[0, 500, 0, 0]),
            "illegal",
            "event 1",
        ),
        ([*GAMES[0], GAMES[0][1] | {"seq": 999}], "illegal", "after its end"),
        (GAMES[0][:9], "incomplete", "stops after event 8"),
        (GAMES[0][:3] + GAMES[0][4:], "incomplete", "event 3 is missing"),
        (GAMES[0][1:], "incomplete", "start is missing"),
    ],
)
def test_a_bad_game_is_flagged_and_the_rest_are_reviewed(reviewed, game, result, said):
    first, *rest = reviewed(as_log(game, *GAMES[1:])).verdicts
    assert (first.result, [verdict.flaw for verdict in rest]) == (result, ["", ""])
    assert said in first.flaw


def test_a_corrupt_line_is_never_passed_as_play(reviewed):
    report = reviewed(CLEAN.replace('"turn_total":', '"turn_total":1', 1))
    assert (report.damaged_lines, report.verdicts[0].result) == ([2], "incomplete")


@pytest.mark.parametrize(
    "kept",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace("\n", "\n\n  \n").encode(),
        CLEAN.replace("\n", "\nAuto-reload is on {\n\x1b]0;🐍code.py\x1b\\").encode() + b"\xff\xfe",
        CLEAN.encode() + CLEAN.encode("utf-8-sig"),
        CLEAN.rstrip().encode() * 2,
        as_log(GAMES[0], GAMES[1][:9]).encode() + as_log(GAMES[1][5:], GAMES[2]).encode("utf-16"),
        as_log(GAMES[0]).encode("utf-16") + as_log(*GAMES[1:]).encode(),
        "\n".join(
            json.dumps(json.loads(line), sort_keys=True) for line in CLEAN.splitlines()
        ).encode(),
    ],
    ids=[
        "bom",
        "powershell",
        "utf-16",
        "blanks",
        "noise",
        "joined",
        "on a line",
        "mixed",
        "mixed the other way",
        "through jq",
    ],
)
def test_logs_as_people_keep_them_read_the_same(pocketpig, tmp_path, kept):
    (tmp_path / "clean").write_text(CLEAN)
    (tmp_path / "kept").write_bytes(kept)
    assert (
        pocketpig("review", tmp_path / "kept").out
        == pocketpig("review", tmp_path / "clean").out
        != ""
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN.replace('"v":1', '"v":2'), "line 1: format version 2 is newer"),
        ("", "holds no games"),
    ],
    ids=["newer", "empty"],
)
def test_refusals(pocketpig, tmp_path, text, said):
    (tmp_path / "log").write_text(text)
    assert said in pocketpig("review", tmp_path / "log").refusal


def test_a_report_cannot_replace_its_log(pocketpig, tmp_path):
    (tmp_path / "log").write_text(CLEAN)
    assert "named twice" in pocketpig("review", tmp_path / "log", "--csv", tmp_path / "log").refusal
    (tmp_path / "other").write_text(CLEAN)
    assert "is a log" in pocketpig("review", "--html", tmp_path / "log", tmp_path / "other").refusal
    assert (tmp_path / "log").read_text() == CLEAN


def test_games_from_several_logs_are_in_order_of_time(pocketpig, tmp_path):
    earlier = [record | {"date": "2026-01-01T13:00:00+05:00"} for record in GAMES[1]]
    (tmp_path / "a").write_text(as_log(GAMES[0]))
    (tmp_path / "b").write_text(as_log(earlier))
    assert " 1  b       Boolean dice" in pocketpig("review", tmp_path / "a", tmp_path / "b").out


def test_text_stays_text_in_all_three(pocketpig, tmp_path):
    name = "=1+1<img src=x>[red]\x1b[2J"
    (tmp_path / "log").write_text(as_log(game_records(Rules(name, [0, 5], 10))))
    out = pocketpig(
        "review", tmp_path / "log", "--html", tmp_path / "h", "--csv", tmp_path / "c"
    ).out
    assert "=1+1<img src=x>[red]\\x1b[2J" in out
    with (tmp_path / "c").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["game"].startswith("'=1+1")
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.feed((tmp_path / "h").read_text(encoding="utf-8"))
    assert not {"img", "src", "href"} & set(tags)


def test_one_game_move_by_move(pocketpig, tmp_path):
    (tmp_path / "log").write_text(CLEAN)
    assert "rolling was right" in pocketpig("review", tmp_path / "log", "--game", 1).out
    assert "games 1 to 3" in pocketpig("review", tmp_path / "log", "--game", 4).refusal


def test_across_games(reviewed):
    report = reviewed(as_log(*(game_records(PIG, number=n, level=1 + n % 2) for n in range(16))))
    assert [(row[1], sum(row[2:])) for row in report.people[0].record()] == [
        ("BEST", 8),
        ("FAIR", 8),
    ]
    assert [run.games for _, run in report.people[0].accuracy_over_time()][:2] == [
        "1–2",
        "3–4",
    ]
    assert all("look fair" in finding for finding in report.dice())
    loaded = reviewed(as_log(*(game_records(PIG, [(5,)] * 17, number=n) for n in range(3))))
    assert "look uneven" in loaded.dice()[0]


@pytest.mark.parametrize("freedom", [1, 2, 5, 11, 23])
def test_the_chi_squared_tail_matches_scipy(freedom):
    for value in (0, 0.5, 7, 40, 9000):
        assert chi_squared_tail(value, freedom) == pytest.approx(chi2.sf(value, freedom), abs=1e-12)


def test_only_a_game_that_others_followed_is_flagged_for_stopping(all_three):
    stopped, going_on = (game_records(PIG, number=number)[:9] for number in (1, 2))
    outputs = all_three({"log": as_log(stopped, going_on)})
    assert "Game 1 is incomplete" in outputs.terminal
    assert "Game 2 is" not in outputs.terminal
    assert "2 games, 1 flagged" in outputs.page
    assert "Pig, against BEST: in progress" in outputs.data("game-2-0")["title"]
    assert [(row["result"], row["opponent"]) for row in outputs.rows] == [
        ("incomplete", "optimal")
    ] * 2


def test_one_game_is_told_whole(pocketpig, tmp_path):
    rules = Rules("Ten", [0, 2, 3, 4, 5, 6], 10)
    (tmp_path / "log").write_text(as_log(game_records(rules, [(3,), HOLD, (0,), (5,)])))
    told = pocketpig("review", tmp_path / "log", "--game", 1).out.partition("Move by move\n")[2]
    assert [line.strip().partition(" was ")[0] for line in told.splitlines()] == [
        "Ten, against BEST. You start.",
        "You roll 4: 4 in hand. You bank 4, making 4.",
        "at 0 to 0 with 4 in hand, you held; rolling",
        "The gadget rolls 1: the turn is lost.",
        "You roll 6: 6 in hand. You win, 10 to 0!",
    ]

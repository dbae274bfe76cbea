"""What users have stored must open in every later release. Add samples; never change one."""

import io
import json
from itertools import permutations
from pathlib import Path

import pytest

from pocketpig.games import registry
from pocketpig.games.boolean.table import BooleanTable
from pocketpig.games.hog.table import HogTable
from pocketpig.games.nudge_pig.table import NudgeTable
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.table import PigTable
from pocketpig.records import keys
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.records.reading import read_log
from pocketpig_tools.records.wire import command
from pocketpig_tools.review import own_record
from pocketpig_tools.review.report import Report
from pocketpig_tools.simulator.bench import Nvm
from pocketpig_tools.simulator.staging import journal_in
from support.journals import archive_of, position_in

SAMPLES = Path(__file__).with_name("samples")


def test_log_version_1():
    report = Report(load_log(SAMPLES / "log-1.jsonl"))
    assert report.damaged_lines == []
    assert [(game.name, game.result, game.score) for game in report.verdicts] == [
        ("Pig", "lost", "73–101"),
        ("Boolean dice", "lost", "5–6"),
        ("Two-Dice Pig", "lost", "0–108"),
        ("Big Pig", "incomplete", "7–0"),
    ]


def test_a_log_whose_names_were_corrected_keeps_them_beside_the_uncorrected_one():
    for names in permutations(("log-1.jsonl", "log-1-corrected.jsonl")):
        games = load_log(*(SAMPLES / name for name in names)).games
        assert [game.names[0] for game in games] == ["Zoë", "Zoë", "", ""]


def test_journal_version_1_resumes_and_holds_the_games_of_that_log(switch_on):
    player = switch_on(seed=11, nvm=Nvm((SAMPLES / "journal-1.nvm").read_bytes()))
    player.wait_for("pig-turn")
    for number in (1, 2, 3, 4):
        player.simulator.send(command("send", journal="8f4d3f", number=number, **{"from": 0}))
        player.until(lambda number=number: len(player.events("sent")) == number)
    logged = list(read_log(SAMPLES / "log-1.jsonl", print))
    for record in logged:
        del record["date"]
    assert [r for r in player.records if r["event"] not in {"hello", "sent"}] == logged
    assert max(player.simulator.wire) == 56
    assert player.journal.values[keys.tally(1, 1, 1)] == 1


def test_tables_and_rules_version_1():
    rules = Rules.from_record(json.loads((SAMPLES / "rules-1.json").read_bytes())["rules"])
    pig = PigTable(io.BytesIO((SAMPLES / "pig-1.table").read_bytes()), rules)
    assert pig.switches(41, 49) == [22, 27, 28, 57]
    boolean = BooleanTable(io.BytesIO((SAMPLES / "boolean-1.table").read_bytes()), (0, 2, 4, 7, 8))
    assert boolean.value(0b000100, 3, 63, 0, True) > 1000 > 20 > boolean.value(63, 0, 4, 3, False)
    assert load_rules(str(SAMPLES / "rules-1.toml")).outcome((0, 0)) == 25


def test_journal_version_1_with_seats_and_head_starts(switch_on):
    player = switch_on(nvm=Nvm((SAMPLES / "journal-1-seats.nvm").read_bytes()))
    player.wait_for("pig-turn")
    player.press("hold")
    player.run(1.9)
    assert player.events("hold")[0]["scores"] == [9, 20, 0, 0]
    player.to_menu()
    player.open("PIG", "MORE", "PLAY")
    player.until(lambda: player.events("start"))
    assert player.events("start")[0]["seats"] == ["human", "human", "hold-at-10", "best"]


def test_hog_nudge_pig_and_uneven_dice_version_1():
    journal = journal_in(Nvm((SAMPLES / "journal-1-family.nvm").read_bytes()))
    readers = {"hog-1": HogTable, "nudge-pig-1": NudgeTable, "uneven-1": PigTable}
    tables, scores = [], []
    for number, (name, reader) in enumerate(readers.items(), 1):
        record = json.loads((SAMPLES / f"{name}.json").read_bytes())
        rules = registry.of_record(record).rules_class().from_record(record["rules"])
        stored = position_in(journal, number)
        assert vars(rules) == vars(stored.rules) == vars(load_rules(str(SAMPLES / f"{name}.toml")))
        tables.append(reader(io.BytesIO((SAMPLES / f"{name}.table").read_bytes()), rules))
        scores.append(stored.game.scores)
    assert scores == [[25, 33], [31, 29], [34, 0]]
    hog, nudge_pig, uneven = tables
    assert (hog.dice(0, 0), hog.dice(29, 0)) == (6, 1)
    assert [nudge_pig.nudges((1, 0), 6, 0, 0, in_hand) for in_hand in (6, 7)] == [False, True]
    assert not uneven.says_yes(0, 0, 29)
    report = Report(load_log(SAMPLES / "log-1-family.jsonl"))
    assert [game.score for game in report.verdicts] == ["25–33", "31–29", "34–0"]


def test_a_version_1_journal_that_its_game_had_outgrown_plays_on(switch_on):
    player = switch_on(nvm=Nvm((SAMPLES / "journal-1-overflowing.nvm").read_bytes()))
    for _ in range(4):
        player.wait_for("hog-choosing")
        player.press("roll")
        player.wait_for("busy")
    player.until(lambda: len(player.events("roll")) == 4)
    assert player.events("roll")[0]["scores"][1:] == [30, 40, 30]


def test_journal_version_2_and_a_log_with_the_gadgets_record():
    journal = journal_in(Nvm((SAMPLES / "journal-2.nvm").read_bytes()))
    scores = [position_in(journal, number).game.scores for number in (1, 2, 3, 4)]
    assert scores == [[22, 22], [5, 15], [23, 16], [0, 15]]
    *games, record = read_log(SAMPLES / "log-1-record.jsonl", print)
    assert [event["scores"] for event in games if event["event"] == "end"] == scores
    assert [row[1:] for row in own_record.rows_of([record])] == [("Pig", "BEST", 2, 2, 0)]


@pytest.mark.parametrize(("name", "switches"), [("even-turns-2", [[20], []]), ("wipe-2", [[], []])])
def test_tables_and_rules_version_2(name, switches):
    rules = Rules.from_record(json.loads((SAMPLES / f"{name}.json").read_bytes())["rules"])
    assert vars(rules) == vars(load_rules(str(SAMPLES / f"{name}.toml")))
    table = PigTable(io.BytesIO((SAMPLES / f"{name}.table").read_bytes()), rules)
    assert [table.switches(0, 0), table.going_last.switches(0, 0)] == switches


def test_journal_version_3_and_its_archive():
    nvm, archive = (SAMPLES / f"journal-3.{ending}" for ending in ("nvm", "pig"))
    journal = journal_in(Nvm(nvm.read_bytes()), archive_of(archive.read_bytes()))
    games = [position_in(journal, number) for number in range(journal.oldest, journal.newest + 1)]
    lengths = [84, 272, 71, 172, 56, 83, 87, 148, 75, 440, 94, 83, 62, 99, 133, 344, 203]
    assert [match.events for match in games] == lengths
    assert [match.game.over for match in games] == [True] * 16 + [False]
    assert games[-1].has_stand_in


@pytest.mark.parametrize(
    ("name", "games", "events"),
    [("journal-3-pig", (197, 433), 20_004), ("journal-4", (1, 27), 2425)],
)
def test_a_ring_of_version_3_that_has_come_round_and_a_restored_one_of_version_4(
    name, games, events
):
    nvm, archive = (SAMPLES / f"{name}.{ending}" for ending in ("nvm", "pig"))
    journal = journal_in(Nvm(nvm.read_bytes()), archive_of(archive.read_bytes()))
    assert (journal.oldest, journal.newest) == games
    matches = [position_in(journal, number) for number in range(games[0], games[1] + 1)]
    assert sum(match.events for match in matches) == events
    assert [match.game.over for match in matches] == [True] * (len(matches) - 1) + [False]
    copied = [len(game.events) for game in load_log(archive).games][:-1]
    assert copied == [match.events for match in matches[: len(copied)]] != []


def test_a_table_of_version_3():
    rules = load_rules(str(SAMPLES / "last-turn-3.toml"))
    table = PigTable(io.BytesIO((SAMPLES / "last-turn-3.table").read_bytes()), rules)
    assert table.switches(0, 0) == [500]


def test_rounds_limits_on_rolls_and_penalties_version_3_and_a_name_for_each_seat():
    journal = journal_in(Nvm((SAMPLES / "journal-3-classroom.nvm").read_bytes()))
    report = Report(load_log(SAMPLES / "log-1-classroom.jsonl"))
    for number, name in enumerate(("rounds-3", "penalty-3"), 1):
        rules = Rules.from_record(json.loads((SAMPLES / f"{name}.json").read_bytes())["rules"])
        stored = position_in(journal, number)
        assert vars(rules) == vars(stored.rules) == vars(load_rules(str(SAMPLES / f"{name}.toml")))
        assert report.verdicts[number].score == "–".join(map(str, stored.game.scores))
        table = PigTable(io.BytesIO((SAMPLES / f"{name}.table").read_bytes()), rules)
        game = rules.new_game(0)
        game.rolls, game.scores = 2, [15, 0]
        assert [table.holds_in(game, total) for total in (10, 13)] == [False, True]
    assert (report.flawed, report.verdicts[0].names[:2]) == ([], ("Ann", "Zoë"))

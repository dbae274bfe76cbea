"""The contract that every registered kind of game must meet, and the example that proves it."""

import csv
import importlib
import random
import sys

import pytest

from pocketpig.games import registry
from pocketpig.modes import catalogue
from pocketpig.platform.files import GAMES
from pocketpig.records import keys
from pocketpig.rules import OPTIMAL, IllegalMove, Seat
from pocketpig.rules.chance import throw
from pocketpig.rules.match import Match
from pocketpig_tools.catalogue import kinds
from pocketpig_tools.catalogue.kinds import JUDGES, SCENES, commentary_of
from pocketpig_tools.firmware import bundle
from pocketpig_tools.firmware.drive_files import DriveFiles
from pocketpig_tools.games.api.kind import Kind
from pocketpig_tools.log.collector import Collector
from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.review.replay import start_match
from pocketpig_tools.simulator.staging import Stage
from pocketpig_tools.wording.words import Narrator

EXAMPLE = bundle.ROOT / "examples/new_game"
EVERY_KIND = [*kinds.KINDS, "high-roll"]
LONG_GAMES = {"pig", "boolean", "hog", "nudge-pig"}
NOT_ITS_TURN = {"", "busy", "opponent", "slip"}


@pytest.fixture(autouse=True)
def example_kind(monkeypatch):
    """As if its files were in the product, with its line in each registry."""
    files = dict(bundle._library())
    for folder in ("lib/pocketpig/games", "tools/pocketpig_tools/games"):
        games = importlib.import_module(folder.partition("/")[2].replace("/", "."))
        monkeypatch.setattr(games, "__path__", [*games.__path__, str(EXAMPLE / folder)])
    for path in EXAMPLE.glob("lib/**/*.py"):
        files[f"lib/pocketpig/games/high_roll/{path.name}"] = path.read_bytes()
    listed = b"from pocketpig.games import high_roll\nKINDS.append(high_roll.KIND)\n"
    files["lib/pocketpig/games/registry.py"] += listed
    monkeypatch.setattr(bundle, "_library", lambda: files)
    registry.KINDS.append(importlib.import_module("pocketpig.games.high_roll").KIND)
    kinds.register("pocketpig_tools.games.high_roll.kind")
    yield
    registry.KINDS.pop()
    for scene in kinds.KINDS.pop("high-roll").scenes:
        del kinds.SCENES[scene]
    for name in [name for name in sys.modules if "high_roll" in name]:
        del sys.modules[name]


def press_at_random(player, dice, until):
    """Returns the scenes that it met."""
    scenes = set()
    while True:
        player.until(lambda: until() or player.scene not in NOT_ITS_TURN, 120)
        if until():
            return scenes
        scenes.add(player.scene)
        player.press(dice.choices(("roll", "hold", "nudge"), (6, 3, 1))[0])


def collect(player, path):
    with LogFile(path) as log:
        collector = Collector(log, commentary_of, lambda _: None)
        while not (collector.caught_up and player.journal.values[keys.COLLECTED]):
            assert player.simulator.now < 5000
            player.simulator.run(0.5)
            sent = player.simulator.receive()
            player.simulator.send(collector.exchange(sent, player.simulator.now))


def of_the_game(records):
    """Without what differs between an event that is live and one that is sent again."""
    return [
        {key: value for key, value in record.items() if key not in {"ms", "date"}}
        for record in records
        if "seq" in record
    ]


def test_both_sides_register_the_same_kinds_and_no_two_share_a_key():
    assert [kind.name for kind in registry.KINDS] == list(kinds.KINDS) == EVERY_KIND
    shared = [keys.JOURNAL_ID, keys.COLLECTED, keys.SAFE_MODE_RESETS, keys.UNCOUNTED]
    used = [*shared, keys.PLAIN_DICE, *range(keys.SETTINGS, keys.SETTINGS + 8)]
    for number in range(keys.MOST_KINDS):
        used += [keys.tally(number, level, won) for level in (1, 2, 3) for won in (0, 1, None)]
        used += [keys.next_starter(number), *(keys.own(number, place) for place in range(6))]
    assert len(set(used)) == len(used)
    assert max(used) < keys.COUNT
    numbers = [kind.number for kind in registry.KINDS]
    assert len(set(numbers) & set(range(keys.MOST_KINDS))) == len(numbers)


@pytest.mark.parametrize("name", EVERY_KIND)
def test_played_cut_off_resumed_resent_narrated_and_reviewed(switch_on, pocketpig, tmp_path, name):
    player, dice = switch_on(), random.Random(1)
    player.open(registry.by_name(name).games[0].label, "BEST")
    player.until(lambda: player.events("start"))
    moves_before_the_cut = 6 if name in LONG_GAMES else 0
    scenes = press_at_random(
        player, dice, lambda: len(of_the_game(player.records)) > moves_before_the_cut
    )
    player.until(lambda: player.scene not in NOT_ITS_TURN)
    player.power_cycle()
    scenes |= press_at_random(player, dice, lambda: player.events("end"))
    player.wait_for("over")
    live, [end] = of_the_game(player.records), player.events("end")
    assert [record["seq"] for record in live] == list(range(len(live)))
    assert scenes - {"undo"} <= kinds.KINDS[name].scenes.keys() <= SCENES.keys()
    tally = keys.tally(registry.by_name(name).number, OPTIMAL, end["winner"])
    assert player.journal.values[tally] == 1

    collect(player, tmp_path / "log")
    [logged] = load_log(tmp_path / "log").games
    envelope = {key: end[key] for key in ("board", "game")}
    assert [logged.events[seq] | envelope | {"seq": seq} for seq in logged.events] == live

    narrator = Narrator(commentary_of)
    told = [narrator.tell(record) for record in live]
    has_solver = type(kinds.KINDS[name]).solve is not Kind.solve
    assert live[0]["opponent"] == ("optimal" if has_solver else "best")
    assert "against" in told[0]
    assert all(words for words, record in zip(told, live, strict=True) if record["event"] != "done")
    assert len(narrator.standing()) == 2
    assert 3 <= len(narrator.lesson()) <= 6

    outputs = ("--html", tmp_path / "page.html", "--csv", tmp_path / "games.csv")
    out = pocketpig("review", tmp_path / "log", *outputs).out
    with (tmp_path / "games.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert row["result"] == {0: "won", 1: "lost", None: "drawn"}[end["winner"]]
    assert row["game"] in out
    assert row["game"] in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert " rolls: " in out

    check_the_rules(start_match(logged, JUDGES).rules)


@pytest.mark.slow
@pytest.mark.parametrize("name", EVERY_KIND)
def test_a_game_s_files_are_installed_and_can_be_found_from_its_rules(name):
    drive = DriveFiles(bundle.files_for(bundle.REFERENCE_BOARD))
    for file_name, content in kinds.KINDS[name].built_in_files().items():
        path = GAMES + file_name
        assert drive.open(path).read() == content
        if path.endswith(".json"):
            rules = catalogue.rules_at(path.removesuffix(".json"), drive)
            assert catalogue.path_of(rules, drive) == path.removesuffix(".json")


def check_the_rules(rules):
    """Any legal play by any number of seats can be stored, read back, and told from its events."""
    dice = random.Random(1)
    for players in rules.players:
        stage = Stage()
        match = stage.begin(rules, seats=[Seat(level, 0) for level in range(players)])
        twin = Match.from_numbers(match.to_numbers())
        assert twin.start_event() == match.start_event()
        for _ in range(300):
            choice = dice.choice(match.game.legal_moves())
            move = throw(choice, rules.chance_outcomes(), dice.randrange)
            events = stage.recorder.play(match, move)
            assert twin.apply(twin.game.move_behind(events[0])) == events
            assert {event["event"] for event in events} <= {*match.game.events, "end"}
            if match.game.over:
                with pytest.raises(IllegalMove):
                    match.apply(move)
                break
            if match.game.can_snapshot:
                assert match.game.could_be_at(match.game.snapshot())
                twin = Match.from_numbers(match.to_numbers())
                twin.restore(match.checkpoint())
        resumed = Stage(stage.nvm).recorder.unfinished()
        assert resumed is None if match.game.over else resumed.checkpoint() == match.checkpoint()


def test_the_example_kind_is_in_the_record_and_play_knows_it(pocketpig, tmp_path):
    (tmp_path / "script").write_text("press roll\nwait 3\n" * 120)
    log = tmp_path / "log"
    pocketpig(
        "play", "--game", "High Roll", "--script", tmp_path / "script", "--log", log, "--seed", 1
    )
    assert "The loaded die weighted 3:2:1" in (out := pocketpig("review", log).out)
    assert "look fair" in out
    assert "no solver" in pocketpig("solve", "high-roll").refusal
    assert "no advice" in pocketpig("advise", "high-roll", 0, 0, 0).refusal


def test_no_product_file_knows_the_example_kind():
    root = bundle.ROOT
    sources = [*root.glob("lib/**/*.py"), *root.glob("tools/**/*.py")]
    assert sources
    assert [path for path in sources if "high_roll" in path.read_text(encoding="utf-8")] == []

import json
import shutil
from pathlib import Path

import pytest

from pocketpig.records import keys
from pocketpig.records.settings import PACE
from pocketpig_tools.play import memory
from pocketpig_tools.play.memory import Memory
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.simulator.bench import Nvm
from pocketpig_tools.simulator.simulator import new_bench
from pocketpig_tools.simulator.staging import journal_in

SAMPLE = Path(__file__).parents[2] / "samples" / "gadget-1.json"
ROLL = ["r", 1]
PIG = ("--game", "pig")
PACE_KEY = keys.SETTINGS + PACE


@pytest.fixture
def folder(data_folder):
    return data_folder / "terminal"


@pytest.fixture
def sample(folder):
    """Fast pace, one win over the best player, and 8 in hand in a second game of Pig."""
    folder.mkdir(parents=True)
    return Path(shutil.copyfile(SAMPLE, folder / SAMPLE.name))


def logged(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def fail_to_write(monkeypatch):
    def replace_file(path, _):
        raise PermissionError(13, "Permission denied", str(path))

    monkeypatch.setattr(memory, "replace_file", replace_file)


def test_version_1_opens_whole(terminal, sample):
    window = terminal(steps=ROLL)
    assert window.bench.uid.hex() == json.loads(SAMPLE.read_text())["board"]
    assert window.journal.values[PACE_KEY] == 3
    assert window.journal.values[keys.tally(0, 1, 0)] == 1
    assert "unfinished game" in window.story
    assert window.story.endswith("8 in hand. You roll 4: 12 in hand.")


@pytest.mark.parametrize("again", [(), PIG, ("--seats", "you,best")])
def test_a_game_goes_on_in_the_next_run(terminal, again):
    terminal(*PIG, steps=ROLL)
    window = terminal(*again, steps=ROLL)
    assert "8 in hand" in window.story
    assert window.journal.newest == 1


def test_boolean_dice_go_on_too(terminal):
    terminal("--game", "boolean", steps=ROLL)
    assert terminal("--game", "boolean", steps=ROLL).journal.newest == 1


@pytest.mark.parametrize("option", [("--fresh",), ("--seed", 0)])
def test_what_neither_reads_nor_changes_it(terminal, sample, option):
    window = terminal(*PIG, *option, steps=ROLL)
    assert (window.journal.newest, window.journal.values[PACE_KEY]) == (1, 0)
    assert list(sample.parent.iterdir()) == [sample]
    assert sample.read_bytes() == SAMPLE.read_bytes()


def test_nor_does_a_script(pocketpig, tmp_path, data_folder):
    (tmp_path / "script").write_text("shake")
    assert '"roll"' in pocketpig("play", *PIG, "--script", tmp_path / "script").out
    assert not data_folder.exists()


@pytest.mark.parametrize(
    ("other", "opening"),
    [(("--game", "piglet"), "Piglet"), (("--seats", "you,you"), "between two people")],
)
def test_another_game_abandons_it_only_from_the_first_key(
    terminal, sample, tmp_path, other, opening
):
    log = tmp_path / "log"
    looked = terminal(*other, "--log", log, steps=[5])
    assert opening in looked.story
    assert "abandons your unfinished game" in looked.screen
    assert json.loads(sample.read_text()) == json.loads(SAMPLE.read_text())
    assert not log.exists()

    assert "earlier game is abandoned" in terminal(*other, "--log", log, steps=["n", 5]).story
    assert [record.get("by") for record in logged(log)].count("abandoned") == 1
    assert opening in terminal().story


def test_another_mode_leaves_the_game_alone(terminal, sample):
    assert terminal("--game", "dice", steps=ROLL).journal.unfinished


def test_a_full_journal_does_not_stand_in_the_way_of_a_game(terminal, folder):
    bench = new_bench()
    with Memory(folder, bench) as remembered:
        journal = journal_in(bench.nvm)
        journal.set(keys.UNCOUNTED, 1)
        while journal.has_room(60):
            journal.set(keys.UNCOUNTED, journal.values[keys.UNCOUNTED] + 1)
        remembered.save()
    assert "You roll" in terminal(*PIG, steps=ROLL).story


def test_a_house_game_goes_on_without_its_rules_file(terminal, tmp_path):
    (rules := tmp_path / "mine.toml").write_text("faces = [0, 2, 2, 2, 2, 2]\ngoal = 20")
    terminal("--rules", rules, "--game", "mine", steps=ROLL)
    rules.unlink()
    assert "The gadget rolls" in terminal(steps=["h", 6]).story


def test_a_game_over_three_runs_is_logged_once_and_told_once(terminal, pocketpig, tmp_path):
    log = tmp_path / "log"
    terminal(*PIG, "--log", log, steps=ROLL)
    terminal(steps=ROLL)
    assert terminal("--log", log, steps=ROLL).story.count("You roll") == 3
    assert [record["seq"] for record in logged(log)] == [0, 1, 2, 3]
    assert "Games (1)" in pocketpig("review", log).out


def test_each_move_is_on_disk_at_once(terminal, folder, tmp_path):
    """So a kill loses nothing."""
    copy, first = tmp_path / "copy", folder / "gadget-1.json"
    terminal(*PIG, steps=["r", 0.6, lambda: shutil.copyfile(first, copy), 0.4, *ROLL])
    shutil.copyfile(copy, first)
    (litter := folder / ".gadget-1.json.77.part").write_text("{")
    assert terminal().story.endswith("4 in hand.")
    assert not litter.exists()


def test_a_second_run_at_once_is_a_second_gadget_with_the_same_settings(terminal, sample, folder):
    first = new_bench()
    with Memory(folder, first):
        second = terminal(*PIG, steps=ROLL)
        assert "gadget 2" in second.story
        assert second.bench.uid != first.uid
        assert (second.journal.newest, second.journal.values[PACE_KEY]) == (1, 3)
        assert terminal().story.count("4 in hand") == 1
    assert terminal().bench.uid == first.uid


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text[:100],
        lambda text: "[1]",
        lambda text: text.replace('"nvm": "U', '"nvm": "V'),
        lambda text: text.replace('"version": 1', '"version": "1"'),
    ],
)
def test_a_damaged_file_is_kept_aside(sample, folder, damage):
    for number in (1, 2):
        sample.write_text(damaged := damage(SAMPLE.read_text()))
        with Memory(folder, bench := new_bench()) as remembered:
            assert "damaged" in remembered.notes[0]
        assert bench.nvm.content == Nvm().content
        assert (folder / f"gadget-1.damaged-{number}").read_text() == damaged


def test_a_later_releases_file_is_left_as_it_is(terminal, sample):
    sample.write_text(later := '{"version": 2}')
    assert "later release" in terminal(*PIG, steps=ROLL).story
    assert sample.read_text() == later


def test_a_read_only_folder_gives_another_board_with_the_settings(terminal, sample, monkeypatch):
    fail_to_write(monkeypatch)
    window = terminal(*PIG, steps=ROLL)
    assert "will not be remembered" in window.story
    assert window.bench.uid.hex() not in sample.read_text()
    assert (window.journal.newest, window.journal.values[PACE_KEY]) == (1, 3)


def test_a_file_in_place_of_the_folder_does_not_stop_play(terminal, data_folder):
    data_folder.write_text("")
    story = terminal(*PIG, steps=ROLL).story
    assert "will not be remembered" in story
    assert "You roll" in story


def test_a_move_is_not_logged_until_it_is_saved(terminal, tmp_path, monkeypatch):
    log, lengths = tmp_path / "log", []
    with monkeypatch.context() as broken:
        steps = [lambda: fail_to_write(broken), *ROLL, *ROLL]
        steps += [lambda: lengths.append(len(logged(log))), broken.undo, 1]
        story = terminal(*PIG, "--log", log, steps=steps).story
    assert [*lengths, len(logged(log))] == [1, 3]
    assert story.count("Cannot write") == story.count("remembered again") == 1


def test_a_player_gets_only_the_games_that_begin_in_their_run(terminal, tmp_path):
    log, rules = tmp_path / "log", tmp_path / "eight.toml"
    rules.write_text("faces = [0, 2, 3, 4, 5, 6]\ngoal = 8")
    game = ("--rules", rules, "--game", "eight")
    terminal(*game, steps=["r", 2, "r", 2])  # Finished, with no log.
    terminal(*game, "--seats", "you,you", "--log", log, "--player", "Ann")  # Dealt, and not begun.
    terminal(*game, "--seats", "you,you", "--log", log, "--player", "Ben", steps=["r", 2])
    terminal(*game, "--seats", "you,you", "--log", log, "--player", "Cat", steps=["r", 2])
    games = load_log(log).games
    assert [(game.names[0], game.first_missing()) for game in games] == [("", None), ("Ben", None)]

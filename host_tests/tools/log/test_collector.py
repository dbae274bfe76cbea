import os
import random
import re
import sys
import time
from itertools import count
from pathlib import Path

import pytest

from pocketpig.games.boolean import rules as boolean
from pocketpig.games.pig.scoring import HOLD
from pocketpig.records import keys
from pocketpig.records.recorder import Recorder
from pocketpig.rules import OPTIMAL
from pocketpig_tools.catalogue.kinds import commentary_of
from pocketpig_tools.dev.bad_cable import BadCable
from pocketpig_tools.errors import Refusal
from pocketpig_tools.log.collector import Collector
from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.records.reading import read_log
from pocketpig_tools.review import own_record
from pocketpig_tools.simulator.bench import ArchiveFile, UsbPort
from pocketpig_tools.simulator.staging import Stage
from pocketpig_tools.simulator.stand_ins.usb import Serial
from pocketpig_tools.system import disk, shared_file
from support.journals import archive_of, events_in
from support.player import PIG


class Gadget(Stage):
    def __init__(self, games, slots=0, nvm=None, archive=None, seed=1):
        self.usb = UsbPort(connected=False)
        serial = Serial(self.usb)
        serial.timeout = 0
        super().__init__(nvm, ArchiveFile(4096 * slots) if slots else archive, serial)
        dice = random.Random(seed)
        for number in range(games):
            self.whole_game(boolean.Rules((0, 2, 4, 7, 8), False) if number == 1 else PIG, dice)

    def collect(self, path, passes=6000, spoil=lambda data: data, during=lambda _: None, **options):
        told = []
        self.usb.connected = True
        try:
            with LogFile(path, **options) as log:
                collector = Collector(log, commentary_of, told.append)
                for step in range(passes):
                    during(step)
                    self.link.update()
                    self.usb.to_gadget += collector.exchange(spoil(self.usb.take()), step / 50)
        finally:
            self.usb.connected = False
            self.link.update()
        return told


@pytest.fixture
def _by_events(monkeypatch):
    """A gadget of another release is not asked for pages, so its games come bit by bit."""
    monkeypatch.setattr("pocketpig.records.link.VERSION", "1.2.0")


def records(path):
    found = [(r["game"], r["seq"], r["event"]) for r in read_log(path, lambda _: None)]
    assert len(set(found)) == len(found)
    return found


def ends(path):
    return [game for game, _, event in records(path) if event == "end"]


def test_stored_games_come_first_and_then_live_play_in_words(tmp_path):
    gadget = Gadget(3)

    def play(step):
        if step == 5:
            gadget.recorder.play(gadget.begin(PIG, OPTIMAL, take_turns=False), (4,))

    told = gadget.collect(tmp_path / "log", during=play)
    assert ends(tmp_path / "log") == ["abcdef-1", "abcdef-2", "abcdef-3"]
    assert told[-1] == "You roll 5: 5 in hand."
    assert gadget.journal.values[keys.COLLECTED] == 3


@pytest.mark.parametrize("forget", [False, True])
@pytest.mark.usefixtures("_by_events")
def test_each_game_is_there_once_however_often_it_restarts(tmp_path, forget):
    gadget = Gadget(2)
    gadget.collect(tmp_path / "whole")
    gadget = Gadget(2)
    for passes in range(30, 1000, 37):
        gadget.collect(tmp_path / "log", passes=passes)
        if forget:
            gadget.journal.set(keys.COLLECTED, 0)
    assert records(tmp_path / "log") == records(tmp_path / "whole")


def test_a_lost_last_line_is_asked_for_again(tmp_path):
    gadget = Gadget(0)
    match = gadget.begin(PIG, OPTIMAL)
    gadget.collect(
        tmp_path / "log",
        passes=400,
        during=lambda step: step == 100 and gadget.recorder.play(match, (4,)),
        spoil=lambda data: data.replace(b"[5]", b"[6]") if b'"ms"' in data else data,
    )
    assert [record.get("dice") for record in read_log(tmp_path / "log", print)] == [None, [5]]


def test_dropped_games_are_counted_and_the_gadget_s_own_record_is_kept(tmp_path, pocketpig):
    gadget, path = Gadget(114), tmp_path / "log"
    dropped = gadget.journal.oldest - 1
    gadget.usb.connected = True
    with LogFile(path) as log:
        collector = Collector(log, commentary_of, print)
        for step in range(2000):
            gadget.link.update()
            gadget.usb.to_gadget += collector.exchange(gadget.usb.take(), step / 50)
        collector.log_the_record()
        collector.log_the_record()
    assert (log.games_lost, log.games_added) == (dropped, 114 - dropped)
    assert 0 < dropped <= 114 - 15
    assert path.read_text().count('"event":"record"') == 1
    out = pocketpig("review", path).out
    won, lost = (gadget.journal.values[keys.tally(0, OPTIMAL, winner)] for winner in (0, 1))
    assert won + lost == 113
    assert re.search(rf"Pig +BEST +{won} +{lost} +0", out)
    assert [line for line in out.splitlines() if "drop" in line] == [
        f"  Games that the gadget dropped before they were collected: {dropped}."
    ]


def test_a_gadget_that_was_wiped_is_noticed(tmp_path):
    Gadget(1).collect(tmp_path / "log", passes=400)
    wiped = Gadget(0)
    wiped.journal.values[keys.JOURNAL_ID] = 7
    assert "memory was wiped" in wiped.collect(tmp_path / "log", passes=10)[-1]


@pytest.mark.parametrize("meddle", [Path.unlink, lambda path: path.write_bytes(b"")])
@pytest.mark.parametrize("appends", [5, 100])
def test_a_log_that_goes_between_the_check_and_the_append(tmp_path, monkeypatch, meddle, appends):
    Gadget(3).collect(tmp_path / "whole")
    path, append, calls = tmp_path / "log", shared_file.SharedFile.append, count()

    def meddle_and_append(file, data):
        if next(calls) == appends:
            meddle(path)
        append(file, data)

    monkeypatch.setattr(shared_file.SharedFile, "append", meddle_and_append)
    Gadget(3).collect(path)
    assert sorted(records(path)) == sorted(records(tmp_path / "whole"))


def test_a_game_that_outgrew_the_journal_has_a_gap_and_an_end(tmp_path, pocketpig):
    gadget = Gadget(0)
    match = gadget.begin(PIG, OPTIMAL)
    for move in [(3,), HOLD] + [(4,), (0,)] * 7000 + [(5,)] * 17:
        gadget.recorder.play(match, move)
    gadget.collect(tmp_path / "log", passes=9000)
    assert [event for _, _, event in records(tmp_path / "log")][:3] == ["start", "gap", "roll"]
    assert "did not fit in the gadget" in pocketpig("review", tmp_path / "log").out


def test_a_game_is_safe_only_once_it_is_on_disk(tmp_path, monkeypatch):
    gadget = Gadget(1)

    def full(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(Refusal, match="No space left"):
            gadget.collect(tmp_path / "log")
    assert gadget.collect(tmp_path / "other", passes=4)
    assert gadget.journal.values[keys.COLLECTED] == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's always-full device")
def test_a_full_disk(tmp_path):
    gadget = Gadget(1)
    (tmp_path / "full").symlink_to("/dev/full")
    with pytest.raises(Refusal, match="No space left"):
        gadget.collect(tmp_path / "full")
    gadget.collect(tmp_path / "log")
    assert ends(tmp_path / "log") == ["abcdef-1"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_whose_last_line_was_cut_off(tmp_path, capsys, pocketpig, encoding):
    gadget, path = Gadget(1), tmp_path / "log"
    gadget.collect(path, passes=40)
    path.write_bytes(path.read_text().encode(encoding)[:-31])
    gadget.collect(path)
    assert "cut off" in capsys.readouterr().err
    assert "incomplete" not in pocketpig("review", path).out


def test_a_file_that_is_no_log_or_is_in_use_is_left_alone(tmp_path):
    (tmp_path / "diary").write_text("Dear diary")
    with pytest.raises(Refusal, match="other than a log"):
        LogFile(tmp_path / "diary")
    assert (tmp_path / "diary").read_text() == "Dear diary"
    with LogFile(tmp_path / "log"):
        (tmp_path / "log").unlink()
        with pytest.raises(Refusal, match="another pocketpig"):
            LogFile(tmp_path / "log")
    with LogFile(tmp_path / "log"):
        pass


@pytest.mark.slow
def test_disconnects_corruption_and_power_cuts_lose_and_double_nothing(tmp_path):
    cable = BadCable(tmp_path / "log", "piglet", seed=1)
    cable.play(25)
    assert cable.faults(25) == []
    assert cable.mishaps["corruptions"] > 10
    assert cable.mishaps["disconnects"] > 1


def test_a_game_that_outgrows_the_journal_after_its_start_was_logged(tmp_path, pocketpig):
    gadget = Gadget(0)
    match = gadget.begin(PIG, OPTIMAL)
    gadget.recorder.play(match, (3,))
    gadget.collect(tmp_path / "log", passes=100)
    for move in [HOLD] + [(4,), (0,)] * 7000 + [(5,)] * 17:
        gadget.recorder.play(match, move)
    gadget.collect(tmp_path / "log", passes=9000)
    assert records(tmp_path / "log")[2] == ("abcdef-1", 2, "gap")
    assert "did not fit in the gadget" in pocketpig("review", tmp_path / "log").out


def test_live_play_is_told_in_a_game_resumed_after_a_power_cut(tmp_path):
    gadget = Gadget(0)
    gadget.begin(PIG, OPTIMAL)
    gadget.recorder = Recorder(gadget.journal, gadget.link)
    match = gadget.recorder.unfinished()
    told = gadget.collect(
        tmp_path / "log",
        passes=60,
        during=lambda step: step == 50 and gadget.recorder.play(match, (4,)),
    )
    assert told[-1] == "You roll 5: 5 in hand."


def test_a_log_damaged_after_its_game_was_safe_is_mended_and_another_log_gets_no_copy(tmp_path):
    gadget, path = Gadget(1), tmp_path / "log"
    gadget.collect(path)
    whole = records(path)
    path.write_bytes(path.read_bytes()[:-30])
    gadget.collect(path)
    gadget.collect(tmp_path / "other")
    assert (records(path), (tmp_path / "other").exists()) == (whole, False)


def save_a_copy(path, data):
    path.with_name("copy").write_bytes(data)
    path.with_name("copy").replace(path)


MEDDLING = {
    "deleted": lambda path: path.unlink(),
    "renamed": lambda path: path.rename(path.with_name("old")),
    "replaced": lambda path: save_a_copy(path, path.read_bytes()),
    "replaced by an older copy": lambda path: save_a_copy(path, path.read_bytes()[:3000]),
    "emptied": lambda path: path.write_bytes(b""),
    "saved as UTF-16": lambda path: path.write_text(path.read_text(), encoding="utf-16"),
}


@pytest.mark.parametrize("meddle", MEDDLING.values(), ids=MEDDLING)
@pytest.mark.parametrize("when", [1, 60, 500])
@pytest.mark.usefixtures("_by_events")
def test_a_game_is_safe_only_in_the_file_that_the_path_names_now(tmp_path, meddle, when):
    Gadget(3).collect(tmp_path / "whole")
    gadget, path = Gadget(3), tmp_path / "log"
    gadget.collect(path, passes=40)  # So the first game begins in an earlier run.
    gadget.collect(path, during=lambda step: step == when and meddle(path))
    assert gadget.journal.values[keys.COLLECTED] == 3
    assert sorted(records(path)) == sorted(records(tmp_path / "whole"))


@pytest.mark.usefixtures("_by_events")
def test_a_log_deleted_in_the_moment_before_a_game_is_called_safe(tmp_path, monkeypatch):
    gadget, path = Gadget(1), tmp_path / "log"
    gadget.collect(path, passes=40)
    begun, sync = records(path), shared_file.SharedFile.sync

    def sync_and_delete(file):
        sync(file)
        if ends(path):
            monkeypatch.undo()
            path.unlink()

    def check(_):
        if gadget.journal.values[keys.COLLECTED]:
            assert set(begun) < set(records(path))
            raise StopIteration

    monkeypatch.setattr(shared_file.SharedFile, "sync", sync_and_delete)
    with pytest.raises(StopIteration):
        gadget.collect(path, during=check)


@pytest.mark.usefixtures("_by_events")
def test_a_log_replaced_by_something_else_is_not_written_and_the_gadget_keeps_its_game(tmp_path):
    gadget, path = Gadget(1), tmp_path / "log"
    with pytest.raises(Refusal, match="other than a log"):
        gadget.collect(path, during=lambda step: step == 30 and save_a_copy(path, b"Dear diary"))
    assert (path.read_text(), gadget.journal.values[keys.COLLECTED]) == ("Dear diary", 0)


@pytest.mark.parametrize("denials", [3, 1000])
@pytest.mark.usefixtures("_by_events")
def test_a_log_that_another_program_holds_open_as_on_windows(tmp_path, monkeypatch, denials):
    gadget, left, real = Gadget(1), iter(range(denials)), shared_file.FileIO

    def held_open(*arguments):
        if next(left, None) is not None:
            raise PermissionError(13, "Permission denied")
        return real(*arguments)

    def hold(step):
        if step == 30:
            monkeypatch.setattr(shared_file, "FileIO", held_open)

    monkeypatch.setattr(time, "sleep", lambda _: None)
    if denials > disk._BUSY_TRIES:
        with pytest.raises(Refusal, match="The gadget keeps"):
            gadget.collect(tmp_path / "log", during=hold)
    else:
        gadget.collect(tmp_path / "log", during=hold)
    assert gadget.journal.values[keys.COLLECTED] == len(ends(tmp_path / "log")) == (denials == 3)


def test_everything_fetches_what_is_still_stored_and_notes_no_gap_for_the_rest(tmp_path):
    gadget = Gadget(40)
    gadget.journal.set(keys.COLLECTED, 40)
    assert gadget.journal.oldest > 1
    for _ in range(2):
        gadget.collect(tmp_path / "log", everything=True)
    assert ends(tmp_path / "log") == [f"abcdef-{n}" for n in range(gadget.journal.oldest, 41)]
    assert "gap" not in {event for _, _, event in records(tmp_path / "log")}


def test_it_does_not_hang_up_before_the_gadget_knows_that_its_games_are_safe(tmp_path):
    gadget = Gadget(1)
    gadget.usb.connected = True
    with LogFile(tmp_path / "log") as log:
        collector = Collector(log, commentary_of, lambda _: None)
        for _ in range(6000):
            gadget.link.update()
            gadget.usb.to_gadget += collector.exchange(gadget.usb.take(), 0)
            if collector.may_hang_up():
                break
    assert (collector.may_hang_up(), gadget.journal.values[keys.COLLECTED]) == (True, 1)


def as_logged(path):
    envelope = ("board", "game", "seq", "date")
    return [{key: r[key] for key in r if key not in envelope} for r in read_log(path, print)]


@pytest.mark.parametrize("firmware", [None, "9.9.9"], ids=["by pages", "by events"])
def test_archived_games_and_a_long_one_come_whole(tmp_path, monkeypatch, firmware):
    gadget, dice = Gadget(3, slots=5), random.Random(1)
    match = gadget.begin(PIG, OPTIMAL)
    for move in [(4,), (0,)] * 5000:
        gadget.recorder.play(match, move)
    gadget.whole_game(PIG, dice)
    assert gadget.journal.label.page == 2
    if firmware:
        monkeypatch.setattr("pocketpig.records.link.VERSION", firmware)
    gadget.collect(tmp_path / "log", passes=25_000 if firmware else 400)
    stored = [event for number in range(1, 6) for event in events_in(gadget.journal, number)]
    assert as_logged(tmp_path / "log") == stored


@pytest.mark.slow
@pytest.mark.parametrize("firmware", ["", "1.2.0"], ids=["by pages", "by events"])
def test_no_pass_searches_the_whole_archive(tmp_path, monkeypatch, firmware):
    """A tap on a keypad would be missed meanwhile."""
    gadget, dice, reads = Gadget(1, slots=40), random.Random(1), [0]
    match = gadget.begin(PIG, OPTIMAL)
    while gadget.journal.label.page < 20:
        gadget.recorder.play(match, (1 + dice.randrange(5),))
        gadget.recorder.play(match, (0,))
        match = gadget.begin(PIG, OPTIMAL) if match.events > 2000 else match
    gadget.journal.set(keys.COLLECTED, gadget.journal.first - 2)
    if firmware:
        monkeypatch.setattr("pocketpig.records.link.VERSION", firmware)
    read = ArchiveFile.read

    def counted(*arguments):
        reads[-1] += 1
        return read(*arguments)

    monkeypatch.setattr(ArchiveFile, "read", counted)
    gadget.collect(tmp_path / "log", passes=100, during=lambda _: reads.append(0))
    assert sum(reads) > 18
    assert max(reads) <= 10


def test_pages_come_whole_through_a_bad_cable_while_more_are_turned(tmp_path):
    gadget, dice = Gadget(230, slots=9), random.Random(1)

    def spoil(data):
        return data[1:] if dice.random() < 0.03 else data

    def play_on(step):
        if step % 30 == 0 and step < 600:
            gadget.whole_game(PIG, dice)

    gadget.collect(tmp_path / "log", spoil=spoil, during=play_on)
    assert ends(tmp_path / "log") == [f"abcdef-{number}" for number in range(1, 251)]
    assert "gap" not in {event for _, _, event in records(tmp_path / "log")}


def test_when_the_file_is_deleted_the_games_that_went_with_it_are_counted(tmp_path):
    gadget = Gadget(130, slots=5)
    gadget.archive.content[:] = bytes(5 * 4096)
    told, went = gadget.collect(tmp_path / "log"), gadget.journal.first - 1
    assert f"Games that the gadget could not keep, noted as gaps: {went}." in told
    assert len(ends(tmp_path / "log")) == 130 - went < 60


def games_in(*paths):
    return [(game.key[1], game.events) for game in load_log(*paths).games]


def test_games_played_after_the_drive_was_restored_are_not_taken_for_old_ones(tmp_path, pocketpig):
    first = Gadget(40, slots=5)
    backup = bytes(first.archive.content)
    first.collect(tmp_path / "log")
    old = games_in(tmp_path / "log")
    restored = Gadget(10, archive=archive_of(backup), seed=2)
    told = restored.collect(tmp_path / "log")
    last_archived = restored.journal.newest - 10
    assert any(f"After its game {last_archived} it was restored" in words for words in told)
    games = games_in(tmp_path / "log")
    assert (games[:40], len(games), len(dict(games))) == (old, 50, 50)
    assert "Flagged" not in pocketpig("review", tmp_path / "log").out


def test_the_gadgets_own_record_is_not_counted_again_after_a_restore(tmp_path):
    first, records = Gadget(40, slots=5), []
    for gadget in (first, Gadget(10, archive=archive_of(first.archive.content), seed=2)):
        gadget.usb.connected = True
        gadget.link.update()
        gadget.link.update()
        with LogFile(tmp_path / "log") as log:
            collector = Collector(log, commentary_of, lambda _: None)
            for _ in range(3):
                gadget.link.update()
                collector.exchange(gadget.usb.take(), 0)
            collector.log_the_record()
        records.append(sum(map(sum, collector.hello["record"].values())))
    rows = own_record.rows_of(load_log(tmp_path / "log").own_records)
    assert sum(sum(row[3:]) for row in rows) == max(records)


@pytest.mark.parametrize("firmware", [None, "1.3.0"], ids=["by pages", "by events"])
def test_two_games_with_one_id_are_both_kept(tmp_path, monkeypatch, pocketpig, firmware):
    """As when all of the flash is put back as it was."""
    if firmware:
        monkeypatch.setattr("pocketpig.records.link.VERSION", firmware)
    for seed, name in ((1, "Ann"), (2, "Ben")):
        for log in ("both", name, "both"):
            Gadget(3, seed=seed).collect(tmp_path / log, people=[name])
    apart = games_in(tmp_path / "Ann") + games_in(tmp_path / "Ben")
    assert games_in(tmp_path / "both") == games_in(tmp_path / "Ann", tmp_path / "Ben") == apart
    assert games_in(*(tmp_path / name for name in ("both", "Ben", "Ann"))) == apart
    games = load_log(tmp_path / "both").games
    assert [(game.names[0], game.other_name) for game in games] == [("Ann", "")] * 3 + [
        ("Ben", "")
    ] * 3
    assert "Flagged" not in pocketpig("review", tmp_path / "both").out


def test_a_page_that_was_fetched_while_open_is_fetched_again_once_it_is_archived(tmp_path):
    gadget, dice = Gadget(3, slots=5), random.Random(1)

    def play_unheard(step):
        if step == 1000:
            for _ in range(45):
                gadget.whole_game(PIG, dice)

    gadget.collect(tmp_path / "log", during=play_unheard)
    assert ends(tmp_path / "log") == [f"abcdef-{number}" for number in range(1, 49)]


def test_a_log_is_never_written_without_its_lock(tmp_path, monkeypatch, pocketpig):
    (tmp_path / "cache").write_text("A file, so that no folder can be made here.")
    monkeypatch.setenv("POCKETPIG_CACHE", str(tmp_path / "cache"))
    assert "cannot lock" in pocketpig("log", "--out", tmp_path / "log").refusal
    assert not (tmp_path / "log").exists()


@pytest.mark.parametrize("offset", [0, 1536])
def test_a_copy_of_the_archive_is_reviewed_alone_or_with_a_log(tmp_path, pocketpig, offset):
    """A file need not begin on a flash sector."""
    gadget = Gadget(50, slots=5)
    gadget = Gadget(50, archive=gadget.archive, seed=2)
    (tmp_path / "GAMES.PIG").write_bytes(bytes(offset) + gadget.archive.content)
    gadget.collect(tmp_path / "log")
    archived, logged = games_in(tmp_path / "GAMES.PIG"), games_in(tmp_path / "log")
    assert 50 < len(archived) < len(logged)
    assert archived[:-1] == logged[: len(archived) - 1]
    assert games_in(tmp_path / "GAMES.PIG", tmp_path / "log") == logged
    outcome = pocketpig("review", tmp_path / "GAMES.PIG")
    assert f"20 of {len(archived)})" in outcome.out
    assert "the newest may be on the gadget still" in outcome.err

"""Every game is kept, wherever the power goes."""

import random
import re
from pathlib import Path

import pytest

from pocketpig.games.boolean import rules as boolean
from pocketpig.games.boolean.rules import FAIR_DEALS, fair_deal
from pocketpig.games.pig.scoring import HOLD
from pocketpig.platform import STORE_SIZE
from pocketpig.records import keys
from pocketpig.records.page import MOST_EARLIER_IDS
from pocketpig.rules import OPTIMAL
from pocketpig.rules.match import ABANDON, ABANDONED
from pocketpig_tools.simulator.bench import ArchiveFile, Nvm
from pocketpig_tools.simulator.staging import Stage, casual_moves, journal_in
from support.family import HOG, NUDGE_PIG, TUMBLING_PIGS, rules_with
from support.journals import archive_of, contents, events_in, play, torn_by_an_erase
from support.player import PIG, TO_MOVE, pig_at

SAMPLES = Path(__file__).parents[2] / "samples"
OLD_JOURNALS = sorted(path.name for path in SAMPLES.glob("journal-[123]*.nvm"))
PICO_W_SLOTS = 10


def staged(slots, sample=None):
    """A sample's own archive comes with it, if it has one."""
    file = (SAMPLES / (sample or "none")).with_suffix(".pig")
    archive = archive_of(file.read_bytes() if file.exists() else bytes(slots * STORE_SIZE))
    return Stage(sample and Nvm((SAMPLES / sample).read_bytes()), archive)


def any_deal(dice):
    return boolean.Rules(fair_deal(dice.randrange(FAIR_DEALS)), False)


def watch_the_erases(stage):
    """Each is the flash before it, the slot or None for nvm, and what is then programmed."""
    erases = []

    def flash():
        return bytes(stage.nvm.content), bytes(stage.archive.content)

    def on_nvm(old, new):
        if old[-28:-4] != new[-28:-4]:
            erases.append((flash(), None, new))

    stage.nvm.before_write = on_nvm
    stage.archive.before_write = lambda slot, new: erases.append((flash(), slot, new))
    return erases


def cuts_in(erase, dice):
    (nvm, archive), slot, new = erase
    if slot is None:
        return [(image, archive) for image in torn_by_an_erase(nvm, new, dice)]
    start, end = slot * STORE_SIZE, (slot + 1) * STORE_SIZE
    images = torn_by_an_erase(archive[start:end], new, dice)
    return [(nvm, archive[:start] + image + archive[end:]) for image in images]


def what_matters(nvm, archive, from_game=1):
    values, games = contents(nvm, archive)
    del values[keys.FIRST_ARCHIVED - 1 : keys.SOON_TO_GO]
    return values, [game for game in games if game[0] >= from_game]


def cuts_in_recovering(nvm, archive, dice):
    stage = Stage(Nvm(nvm), archive_of(archive))
    erases = watch_the_erases(stage)
    stage.journal.make_whole()
    return [flash for erase in erases for flash in cuts_in(erase, dice)]


@pytest.mark.parametrize("sample", [None, *OLD_JOURNALS])
def test_no_cut_in_turning_a_page_or_in_recovering_from_one_loses_anything(sample):
    stage, dice = staged(4, sample), random.Random(1)
    stage.journal.make_whole()
    erases = watch_the_erases(stage)
    while not stage.nvm.erases:
        play(stage, any_deal(dice), dice)
    *to_slots, of_nvm = erases[: [slot for _, slot, _ in erases].index(None) + 1]
    kept_from = stage.journal.oldest  # A full archive gives up its oldest page.
    before = what_matters(*erases[0][0], kept_from)
    cuts = [cut for erase in to_slots for cut in cuts_in(erase, dice)[::2]] + cuts_in(of_nvm, dice)
    for nvm, archive in cuts + cuts_in_recovering(*cuts[-8], dice)[::3]:
        assert what_matters(nvm, archive, kept_from) == before


@pytest.mark.parametrize("sample", ["journal-3.nvm", "journal-3-pig.nvm"])
@pytest.mark.slow
def test_a_cut_that_version_3_had_yet_to_mend_loses_nothing_at_any_step(sample):
    """Its spare has what nvm had when it was last rewritten."""
    dice, archive = random.Random(1), bytes(staged(0, sample).archive.content)
    before = what_matters(archive[:STORE_SIZE], archive)
    blank = b"\xff" * STORE_SIZE
    kept_from = before[1][len(before[1]) // 2][0]
    before = what_matters(archive[:STORE_SIZE], archive, kept_from)
    for nvm, flash in [(blank, archive), *cuts_in_recovering(blank, archive, dice)[::2]]:
        assert what_matters(nvm, flash, kept_from) == before


@pytest.mark.parametrize("sample", ["journal-3.nvm", "journal-3-pig.nvm"])
@pytest.mark.slow
def test_version_3s_pages_go_oldest_first_as_new_ones_come(sample):
    stage, dice = staged(0, sample), random.Random(1)
    games = contents(stage.nvm.content, stage.archive.content)[1]
    stage.recorder.play(stage.recorder.unfinished(), ABANDON)
    games[-1][1].append(dict(ABANDONED))
    while stage.archive.writes < 6:
        games.append((len(games) + games[0][0], play(stage, any_deal(dice), dice)))
        kept = contents(stage.nvm.content, stage.archive.content)[1][1:]
        assert kept == games[-len(kept) :]


def test_many_hints_and_then_abandoning_harm_no_other_game():
    stage, dice, played = staged(4), random.Random(1), []
    while stage.journal.label.page < 2:
        match = stage.begin(any_deal(dice), OPTIMAL)
        events = [match.start_event()]
        for move in [(boolean.ROLL, *[0] * 10), *[boolean.HINT] * 25, ABANDON]:
            events += stage.recorder.play(match, move)
        played += [events, play(stage, PIG, dice)]
    assert contents(stage.nvm.content, stage.archive.content)[1] == list(enumerate(played, 1))


def test_whole_nvm_is_believed_whatever_file_is_put_on_the_drive():
    stage, dice = staged(4), random.Random(1)
    while stage.journal.label.page < 3:
        play(stage, any_deal(dice), dice)
    fresh = staged(4)
    fresh.journal.values[keys.JOURNAL_ID] = 7
    played = [play(fresh, PIG, dice) for _ in range(5)]
    assert contents(fresh.nvm.content, stage.archive.content)[1] == list(enumerate(played, 1))

    # Nor does the other journal's higher page number mislead it after a cut.
    fresh = Stage(fresh.nvm, stage.archive)
    while not fresh.journal.label.page:
        played.append(play(fresh, PIG, dice))
    kept = contents(b"\xff" * STORE_SIZE, fresh.archive.content)[1]
    assert kept[:-1] == list(enumerate(played, 1))[: len(kept) - 1] != []


def test_however_often_it_is_restored_no_game_is_lost_and_no_id_comes_twice():
    stage, dice, played, ids = staged(40), random.Random(1), [], set()
    for _ in range(MOST_EARLIER_IDS + 3):
        page = stage.journal.label.page
        while stage.journal.label.page == page:
            played.append(play(stage, rules_with(name="é" * 40, goal=1), dice))
        ids.add(stage.journal.values[keys.JOURNAL_ID])
        stage = Stage(Nvm(), stage.archive)
        stage.journal.make_whole()
        del played[stage.journal.newest :]
    assert len(ids) == MOST_EARLIER_IDS + 3
    assert contents(stage.nvm.content, stage.archive.content)[1] == list(enumerate(played, 1))


def test_play_goes_on_through_a_cut_in_every_few_erases_and_every_game_stays_whole():
    class CutError(Exception):
        pass

    def maybe_cut(*_):
        if erases and len(erases) > seen[0]:
            seen[0] = len(erases)
            if dice.random() < 0.4:
                raise CutError

    stage, dice, played, cuts = staged(14), random.Random(5), [], 0
    sorts = [PIG, HOG, NUDGE_PIG, TUMBLING_PIGS, rules_with(goal=1)]
    while stage.journal.label.page < 12:
        erases, seen = watch_the_erases(stage), [0]
        for part in (stage.nvm, stage.archive):
            part.before_write = lambda *words, note=part.before_write: (note(*words), maybe_cut())
        try:
            if not (match := stage.recorder.unfinished()):
                match = stage.begin(dice.choice([*sorts, any_deal(dice)]), OPTIMAL)
                played.append([match.start_event()])
            for move in casual_moves(match, dice):
                played[-1] += stage.recorder.play(match, move)
        except CutError:
            nvm, archive = dice.choice(cuts_in(erases[-1], dice))
            stage, cuts = Stage(Nvm(nvm), archive_of(archive)), cuts + 1
    assert cuts > 10
    assert contents(stage.nvm.content, stage.archive.content)[1] == list(enumerate(played, 1))


def test_a_long_game_keeps_its_early_moves_over_several_pages():
    stage = staged(8)
    match = stage.begin(PIG, OPTIMAL)
    events = [match.start_event()]
    for move in [(3,), HOLD] * 5 + [(4,), (0,)] * 12_000 + [ABANDON]:
        events += stage.recorder.play(match, move)
    play(stage, PIG, random.Random(1))
    assert stage.journal.label.page >= 2
    assert events_in(journal_in(stage.nvm, stage.archive), 1) == events


@pytest.mark.parametrize(("rules", "least"), [(lambda _: PIG, 280), (any_deal, 20)])
def test_the_smallest_archive_keeps_enough_and_warns_five_games_ahead(rules, least):
    stage, dice, played, warnings = staged(PICO_W_SLOTS), random.Random(1), [], 0
    while stage.journal.oldest == 1:
        warnings += stage.journal.nearly_full
        played.append(play(stage, rules(dice), dice))
    kept = contents(stage.nvm.content, stage.archive.content)[1]
    assert len(kept) >= least
    assert [events for _, events in kept[1:]] == played[1 - len(kept) :]
    assert 5 <= warnings < len(played) * 2 / 3
    stage.journal.set(keys.COLLECTED, stage.journal.newest)
    assert not stage.journal.nearly_full


def test_full_does_not_show_while_most_of_the_archive_is_blank():
    stage, dice = staged(40), random.Random(1)
    while stage.journal.label.page < 3:
        play(stage, PIG, dice)
        assert not stage.journal.nearly_full


def test_another_boards_file_is_not_taken_for_this_ones():
    stage, dice = staged(3), random.Random(1)
    while not stage.journal.label.page:
        play(stage, PIG, dice)
    assert journal_in(Nvm(), stage.archive).newest > 30
    stage.archive.owner += 1
    assert journal_in(Nvm(), stage.archive).newest == 0


def fill_the_page(player, room=0):
    """With bytes that no record has, as if many writes had been torn."""
    end = len(player.bench.nvm.content[:-28].rstrip(b"\xff"))
    player.bench.nvm.content[end : 4044 - room] = bytes(4044 - room - end)
    player.simulator.host_writes("notes.txt", b"")


def turn_a_page_in_play(player):
    """Leaves a finished game, and then has the page turned as the next begins."""
    player.play_out(hold_at=2)
    fill_the_page(player)
    player.until(lambda: player.bench.nvm.erases)


@pytest.mark.parametrize("build", ["wired", "neokey"])
@pytest.mark.parametrize("during", ["the slot's erase", "nvm's erase"])
def test_a_tap_made_while_a_page_is_turned_is_not_lost(switch_on, build, during):
    player = switch_on(nvm=pig_at(10, 10, 4), settings={"BUILD": build})
    player.wait_for(*TO_MOVE)
    fill_the_page(player)
    player.run(2)
    bench, simulator = player.bench, player.simulator

    def erase(starts_a_tap):
        simulator.set_button("roll", starts_a_tap)
        bench.pass_time(45)

    def on_nvm(old, new):
        if old[-28:-4] != new[-28:-4]:
            erase(during == "nvm's erase")
            if during == "nvm's erase":
                bench.nvm.before_write = lambda *_: erase(False)

    bench.archive.before_write = lambda *_: erase(during == "the slot's erase")
    bench.nvm.before_write = on_nvm
    player.load_dice(2, 3)
    player.press("roll")
    player.run(2)
    assert (bench.nvm.erases, player.moves(0)) == (1, ["roll", "roll"])


@pytest.mark.parametrize(
    ("board", "drive_kb", "file_kb"),
    [
        ("raspberry_pi_pico_w", 508, 48),
        ("raspberry_pi_pico", 1024, 288),
        ("raspberry_pi_pico2", 3072, 1024),
    ],
)
def test_the_first_start_makes_the_file_and_nothing_else_writes_its_directory(
    switch_on, board, drive_kb, file_kb
):
    def with_this_drive(bench):
        bench.drive_bytes, bench.archive = 1024 * drive_kb, ArchiveFile()
        bench.drive = {
            path: data
            for path, data in bench.drive.items()
            if not re.search("boolean|nudge.pig", path) or path.endswith("__init__.py")
        }

    player = switch_on("piglet", board=board, prepare=with_this_drive)
    turn_a_page_in_play(player)
    player.power_cycle()
    player.run(1)
    assert (len(player.bench.archive.content), player.bench.directory_writes) == (1024 * file_kb, 1)
    assert (player.bench.archive.writes, player.notices) == (1, "")


def no_memorymap(monkeypatch, _bench):
    def refuse(*_, **__):
        raise ValueError("Address range not allowed")

    monkeypatch.setattr("pocketpig_tools.simulator.stand_ins.drive.Drive._address_range", refuse)


def another_file_object(monkeypatch, _bench):
    monkeypatch.setattr("pocketpig_tools.simulator.stand_ins.drive.DRIVE_POINTER", slice(6, 10))


def a_file_that_is_not_where_the_fat_says(monkeypatch, _bench):
    monkeypatch.setattr("pocketpig_tools.simulator.stand_ins.drive.FIRST_BLOCK", 3)


def no_room(_monkeypatch, bench):
    bench.drive_bytes, bench.archive = 600_000, ArchiveFile()


@pytest.mark.parametrize(
    "fault", [no_memorymap, another_file_object, a_file_that_is_not_where_the_fat_says, no_room]
)
def test_if_a_check_fails_the_drive_is_not_written_and_that_is_said_once(
    switch_on, monkeypatch, fault
):
    player = switch_on("piglet", prepare=lambda bench: fault(monkeypatch, bench))
    assert any(screen.startswith("RRR.RRR.R...RRR") for screen, _ in player.screens_during(2))
    turn_a_page_in_play(player)
    assert player.bench.archive.writes == 0
    assert player.notices.count("GAMES.PIG") == len(player.events("hello"))
    assert events_in(player.journal, 1)[-1]["event"] == "end"


@pytest.mark.parametrize("version", [5, 0x83])
def test_a_newer_journal_is_left_untouched_and_that_is_said(switch_on, version):
    nvm = pig_at(30, 20, 9)
    nvm.content[4] = version
    stored = bytes(nvm.content)
    player = switch_on(nvm=nvm)
    player.wait_for("message")
    player.open("PIG", "BEST")
    player.wait_for(*TO_MOVE)
    player.roll(4)
    assert "newer firmware" in player.notices
    assert (player.moves(0), nvm.content, player.bench.archive.writes) == (["roll"], stored, 0)

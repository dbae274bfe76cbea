"""Every game is kept, wherever the power goes."""

import random
from pathlib import Path

import pytest

from pocketpig.games.boolean import rules as boolean
from pocketpig.games.boolean.rules import FAIR_DEALS, fair_deal
from pocketpig.games.pig.rules import HOLD
from pocketpig.platform import STORE_SIZE
from pocketpig.records import keys
from pocketpig.rules import OPTIMAL
from pocketpig.rules.match import ABANDON
from pocketpig_tools.simulator.bench import ArchiveFile, Nvm
from pocketpig_tools.simulator.staging import Stage, casual_moves, journal_in
from support.family import HOG, NUDGE_PIG, TUMBLING_PIGS, rules_with
from support.journals import archive_of, contents, events_in, torn_by_an_erase
from support.player import PIG, TO_MOVE, pig_at

SAMPLES = Path(__file__).parents[2] / "samples"
OLD_JOURNALS = sorted(path.name for path in SAMPLES.glob("journal-[12]*.nvm"))
PICO_W_SLOTS = 10


def staged(slots, sample=None):
    return Stage(sample and Nvm((SAMPLES / sample).read_bytes()), ArchiveFile(slots * STORE_SIZE))


def any_deal(dice):
    return boolean.Rules(fair_deal(dice.randrange(FAIR_DEALS)), False)


def play(stage, rules, dice):
    match = stage.begin(rules, OPTIMAL)
    events = [match.start_event()]
    for move in casual_moves(match, dice):
        events += stage.recorder.play(match, move)
    return events


def watch_the_erases(stage):
    """Each is the flash before it, the slot or None for nvm, and what is then programmed."""
    erases = []

    def flash():
        return bytes(stage.nvm.content), bytes(stage.archive.content)

    def on_nvm(old, new):
        if old[-28:] != new[-28:]:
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


def what_matters(nvm, archive):
    values, games = contents(nvm, archive)
    del values[keys.FIRST_ARCHIVED - 1 : keys.SOON_TO_GO]
    return values, games


@pytest.mark.parametrize("sample", [None, *OLD_JOURNALS])
def test_no_cut_in_a_rewrite_or_in_recovering_from_one_loses_anything(sample):
    stage, dice = staged(4, sample), random.Random(1)
    erases = watch_the_erases(stage)
    while stage.journal.label.page < 1 if sample is None else len(erases) < 2:
        play(stage, any_deal(dice), dice)
    before = None
    for erase in erases[-5:]:
        before = what_matters(*erase[0])
        for nvm, archive in cuts_in(erase, dice):
            assert what_matters(nvm, archive) == before
    assert {slot for _, slot, _ in erases} >= {None, 0}

    for torn_nvm, archive in cuts_in(erases[-1], dice)[1:3]:
        recovering, writes = Nvm(torn_nvm), []
        recovering.before_write = lambda old, new, writes=writes: writes.append((old, new))
        journal_in(recovering, archive_of(archive))
        assert recovering.erases  # Even if it looked blank.
        for old, new in writes:
            for nvm in torn_by_an_erase(old, new, dice):
                assert what_matters(nvm, archive) == before


def test_play_goes_on_through_a_cut_in_every_few_erases_and_every_game_stays_whole():
    class CutError(Exception):
        pass

    def maybe_cut(*_):
        if erases and len(erases) > seen[0]:
            seen[0] = len(erases)
            if dice.random() < 0.3:
                raise CutError

    stage, dice, played, cuts = staged(12), random.Random(5), [], 0
    sorts = [PIG, HOG, NUDGE_PIG, TUMBLING_PIGS, rules_with(goal=1)]
    while stage.journal.label.page < 4:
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
    stage = staged(6)
    match = stage.begin(PIG, OPTIMAL)
    events = [match.start_event()]
    for move in [(3,), HOLD] * 5 + [(4,), (0,)] * 12_000 + [ABANDON]:
        events += stage.recorder.play(match, move)
    play(stage, PIG, random.Random(1))
    assert stage.journal.label.page >= 2
    assert events_in(journal_in(stage.nvm, stage.archive), 1) == events


@pytest.mark.parametrize(("rules", "least"), [(lambda _: PIG, 350), (any_deal, 35)])
@pytest.mark.slow
def test_the_smallest_archive_keeps_enough_and_warns_five_games_ahead(rules, least):
    stage, dice, played, warnings = staged(PICO_W_SLOTS), random.Random(1), [], 0
    while stage.journal.oldest == 1:
        warnings += stage.journal.nearly_full
        played.append(play(stage, rules(dice), dice))
    kept = contents(stage.nvm.content, stage.archive.content)[1]
    assert len(kept) >= least
    assert [events for _, events in kept[1:]] == played[1 - len(kept) :]
    assert 5 <= warnings < len(played) / 2
    stage.journal.set(keys.COLLECTED, stage.journal.newest)
    assert not stage.journal.nearly_full


def test_another_boards_file_is_not_taken_for_this_ones():
    stage = staged(3)
    play(stage, PIG, random.Random(1))
    assert journal_in(Nvm(), stage.archive).label.serial == 1
    stage.archive.owner += 1
    assert journal_in(Nvm(), stage.archive).label.serial == 0


def rewrite_in_play(player):
    """Leaves a finished game, and then has the journal rewritten as the next begins."""
    player.play_out(hold_at=2)
    end = len(player.bench.nvm.content[:-28].rstrip(b"\xff"))
    player.bench.nvm.content[end : end + 1600] = bytes(1600)
    player.simulator.host_writes("notes.txt", b"")
    player.until(lambda: player.bench.nvm.erases)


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
        bench.drive_bytes = 1024 * drive_kb
        bench.drive = {
            path: data
            for path, data in bench.drive.items()
            if "boolean" not in path or path.endswith("__init__.py")
        }

    player = switch_on("piglet", board=board, prepare=with_this_drive)
    rewrite_in_play(player)
    player.power_cycle()
    player.run(1)
    assert (len(player.bench.archive.content), player.bench.directory_writes) == (1024 * file_kb, 1)
    assert (player.bench.archive.writes, player.notices) == (2, "")


def no_memorymap(monkeypatch, _bench):
    def refuse(*_, **__):
        raise ValueError("Address range not allowed")

    monkeypatch.setattr("pocketpig_tools.simulator.stand_ins.drive.Drive._address_range", refuse)


def another_file_object(monkeypatch, _bench):
    monkeypatch.setattr("pocketpig_tools.simulator.stand_ins.drive.DRIVE_POINTER", slice(6, 10))


def no_room(_monkeypatch, bench):
    bench.drive_bytes = 600_000


@pytest.mark.parametrize("fault", [no_memorymap, another_file_object, no_room])
def test_if_a_check_fails_the_drive_is_not_written_and_that_is_said_once(
    switch_on, monkeypatch, fault
):
    player = switch_on("piglet", prepare=lambda bench: fault(monkeypatch, bench))
    assert any(screen.startswith("RRR.RRR.R...RRR") for screen, _ in player.screens_during(2))
    rewrite_in_play(player)
    assert player.bench.archive.writes == 0
    assert player.notices.count("GAMES.PIG") == len(player.events("hello"))
    assert events_in(player.journal, 1)[-1]["event"] == "end"


@pytest.mark.parametrize("version", [4, 0x83])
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

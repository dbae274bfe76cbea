import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pocketpig.games.boolean import rules as boolean
from pocketpig.games.pig.scoring import HOLD
from pocketpig.records import keys
from pocketpig.records.stored_games import latest_position
from pocketpig.records.symbols import decode, encode
from pocketpig.rules import OPTIMAL, Seat
from pocketpig_tools.dev.owner import LARGEST_RULES
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.simulator.bench import ArchiveFile, Nvm
from pocketpig_tools.simulator.staging import Stage, casual_moves, journal_in
from support.family import HOG, NUDGE_PIG, TUMBLING_PIGS, rules_with
from support.journals import contents, events_in, play, torn, torn_by_an_erase
from support.player import BIG_PIG, PIG, TO_MOVE, TWO_DICE

SAMPLES = Path(__file__).parents[2] / "samples"
BOOLEAN = boolean.Rules((0, 2, 4, 7, 8), False)


@given(st.lists(st.integers(0, 1 << 29), min_size=1, max_size=12))
def test_numbers_survive_encoding(numbers):
    data = encode(numbers)
    assert decode(data + b"\xff", 0, len(data) + 1) == (tuple(numbers), len(data))
    assert all(decode(data[:cut] + b"\xff", 0, cut + 1)[0] == () for cut in range(len(data)))


@pytest.mark.parametrize(
    ("rules", "late"),
    [(PIG, (0, 0, 0, 0)), (TWO_DICE, (0, 50, 50, 0)), (BOOLEAN, (0, 0, 14, 28, 3, 3))],
    ids=["pig", "two-dice", "boolean"],
)
def test_a_cut_in_any_write_loses_at_most_that_write_and_play_goes_on(rules, late):
    stage, dice, writes = Stage(), random.Random(1), []
    stage.journal.set(keys.SEATS, 1)
    stage.nvm.before_write = lambda old, new: writes.append((old, new))
    stage.position(rules, late)
    match = stage.recorder.unfinished()
    for move in casual_moves(match, dice):
        stage.recorder.play(match, move)
    stage.journal.set(keys.COLLECTED, 1)
    stage.begin(rules, OPTIMAL)
    for old, new in writes:
        either = (contents(old), contents(new))
        for image in torn(old, new, dice):
            assert contents(image) in either
            rebooted = Stage(Nvm(image))
            match = rebooted.recorder.unfinished()
            assert rebooted.nvm.erases == 0
            match = match or rebooted.begin(rules, OPTIMAL)
            rebooted.recorder.play(match, next(casual_moves(match, dice)))
            journal = journal_in(rebooted.nvm)
            assert latest_position(journal.newest_since_checkpoint()).events == match.events


def test_a_win_counts_once_wherever_the_power_goes():
    stage, writes = Stage(), []
    stage.position(PIG, (0, 98, 0, 0))
    stage.nvm.before_write = lambda old, new: writes.append((old, new))
    stage.recorder.play(stage.recorder.unfinished(), (5,))
    for image in torn(*writes[-1], random.Random(1)):
        nvm = Nvm(image)
        for _ in range(2):
            assert Stage(nvm).recorder.unfinished() is None
        assert journal_in(nvm).values[keys.tally(0, OPTIMAL, 0)] == 1


def test_with_no_archive_the_last_15_games_of_pig_are_kept():
    stage, dice, played = Stage(), random.Random(2), []
    for number in range(1, 201):
        played.append((number, play(stage, PIG, dice, level=1 + number % 3)))
        journal = journal_in(stage.nvm)
        assert journal.newest - journal.oldest + 1 >= min(number, 15)
    assert contents(bytes(stage.nvm.content))[1] == played[journal.oldest - 1 :]
    assert 0 < stage.nvm.erases <= 200 / 5
    assert sum(journal.values[keys.tally(0, 1, 0) : keys.tally(1, 1, 0)]) == 200


def test_with_no_archive_the_latest_games_of_every_sort_come_back():
    stage, dice, played = Stage(), random.Random(4), []
    sorts = [PIG, PIG, BIG_PIG, HOG, NUDGE_PIG, TUMBLING_PIGS, rules_with(goal=1)]
    for number in range(1, 121):
        played.append((number, play(stage, dice.choice(sorts), dice)))
        if number % 10 == 0:
            kept = contents(bytes(stage.nvm.content))[1]
            assert kept == played[-len(kept) :]
    assert 10 < len(kept) < 120


@pytest.mark.parametrize("sample", ["journal-2.nvm", "journal-3-pig.nvm"])
def test_with_no_archive_packed_games_are_carried_into_a_new_page(sample):
    stage = Stage(Nvm((SAMPLES / sample).read_bytes()))
    before = contents(bytes(stage.nvm.content))[1]
    while not stage.nvm.erases:
        stage.journal.set(keys.SEATS, 1 + stage.journal.values[keys.SEATS] % 2)
    before = [game for game in before if game[1]]  # The others were in its archive.
    after = [game for game in contents(bytes(stage.nvm.content))[1] if game[1]]
    assert after == before[-len(after) :]
    assert len(after) >= min(15, len(before))


def test_a_game_that_lost_its_early_moves_is_kept_with_its_gap():
    stage, dice = Stage(), random.Random(1)
    stage.position(PIG, (0, 98, 7, 0), moves=[(5,)])
    before = contents(bytes(stage.nvm.content))[1][0]
    while not stage.nvm.erases:
        stage.journal.set(keys.SEATS, dice.randrange(9))
    assert contents(bytes(stage.nvm.content))[1][0] == before


def test_a_packed_game_that_has_decayed_is_never_taken_for_another():
    nvm = Nvm((SAMPLES / "journal-3-pig.nvm").read_bytes())
    whole = journal_in(Nvm(nvm.content))
    nvm.content[40] ^= 0x10
    journal = journal_in(nvm)
    with pytest.raises(ValueError, match="decayed"):
        events_in(journal, journal.first)
    assert events_in(journal, journal.first + 1) == events_in(whole, journal.first + 1)


@pytest.mark.parametrize("file", ["still missing", "made at the next start"])
def test_with_no_archive_a_cut_that_loses_the_games_always_says_so(switch_on, file):
    stage, dice, writes = Stage(), random.Random(3), []
    stage.nvm.before_write = lambda old, new: writes.append((old, new))
    while not stage.nvm.erases:
        stage.whole_game(BIG_PIG, dice)
    old, new = [(old, new) for old, new in writes if old[-28:-4] != new[-28:-4]][-1]
    player = switch_on()
    player.wait_for("menu")
    for image in torn_by_an_erase(old, new, dice):
        player.bench.nvm.content[:], player.bench.archive.content = image, bytearray()
        player.bench.drive_bytes = 0 if file == "still missing" else 1 << 23
        player.records.clear()
        player.power_cycle()
        player.wait_for("menu", *TO_MOVE, "opponent")
        assert ("wiped the stored games" in player.notices) == (player.journal.newest == 0)


def test_a_new_gadget_is_not_said_to_have_lost_anything(switch_on):
    player = switch_on()
    for _ in range(2):
        player.wait_for("menu")
        player.power_cycle()
    assert player.notices == ""


@pytest.mark.parametrize("sample", ["journal-1.nvm", "journal-2.nvm"])
@pytest.mark.parametrize("magic", [b"\xff" * 5, b"Pig\xff\xff", b"Pi\xe7J\x82", b"PigJ\x92"])
def test_an_old_image_that_was_cut_off_in_its_magic_is_recovered(sample, magic):
    image = (SAMPLES / sample).read_bytes()
    assert contents(magic + image[5:]) == contents(image)


def test_a_lost_journal_is_announced(switch_on):
    player = switch_on(nvm=Nvm(b"\xff" * 5 + bytes(range(1, 200)).ljust(4091, b"\xff")))
    player.wait_for("message")
    player.wait_for("menu")
    assert "wiped the stored games" in player.notices


@pytest.mark.parametrize("collected", [False, True])
def test_with_no_archive_it_warns_before_an_uncollected_game_goes(collected):
    stage, dice, warned = Stage(), random.Random(1), []
    while stage.journal.oldest == 1:
        play(stage, PIG, dice)
        stage.journal.set(keys.COLLECTED, stage.journal.newest * collected)
        warned += [stage.journal.newest] * stage.journal.nearly_full
    assert (warned == []) if collected else (len(warned) > 5 and warned[0] > 20)


def test_the_warning_is_shown_at_a_rematch_and_not_under_the_result(switch_on):
    stage = Stage()
    stage.position(PIG, (0, 98, 0, 0))
    while stage.journal.has_room():
        stage.journal.set(keys.SEATS, 1 + stage.journal.values[keys.SEATS] % 2)
    small = ArchiveFile(2 * 4096)
    player = switch_on(nvm=stage.nvm, prepare=lambda bench: setattr(bench, "archive", small))
    erases = player.bench.nvm.erases
    player.roll(6)
    player.wait_for("over")
    player.run(10)
    assert player.bench.nvm.erases == erases
    player.press("roll")
    assert player.bench.nvm.erases == erases + 1
    assert player.screen.startswith("YYY.Y.Y.Y...Y")
    assert "pocketpig log" in player.notices


@pytest.mark.parametrize("archive", [None, ArchiveFile(20 * 4096)], ids=["nvm", "archive"])
def test_the_longest_moves_under_the_longest_rules_never_outgrow_the_journal(archive):
    pigs = "\N{PIG FACE}"
    rules = rules_with(
        name=pigs * 40, faces=[1] * 19 + [0], labels=[pigs * 10] * 20, goal=250, most_dice=10
    )
    stage = Stage(archive=archive)
    match = stage.begin(rules, seats=[Seat(0, 0)] * 4)
    for _ in range(600):
        stage.recorder.play(match, (21,) * 9 + (22,))
    assert Stage(stage.nvm).recorder.unfinished().checkpoint() == match.checkpoint()


@pytest.mark.parametrize("slots", [0, 3])
def test_the_largest_rules_find_room_however_full_the_page_is(tmp_path, slots):
    (tmp_path / "largest.toml").write_text(LARGEST_RULES, encoding="utf-8")
    largest, dice = load_rules(str(tmp_path / "largest.toml")), random.Random(1)
    stage = Stage(archive=ArchiveFile(4096 * slots) if slots else None)
    for key in range(keys.SEATS, keys.own(3, 5)):
        stage.journal.set(key, 99_999)
    for _ in range(80):
        for _ in range(dice.randrange(4)):
            play(stage, PIG, dice)
        events = play(stage, largest, dice)
        assert events_in(journal_in(stage.nvm, stage.archive), stage.journal.newest) == events


def test_hints_without_end_do_not_outgrow_the_journal():
    stage = Stage()
    match = stage.begin(BOOLEAN, OPTIMAL)
    for move in [(boolean.ROLL, *[0] * 10)] + [boolean.HINT] * 5000 + [(boolean.DONE,)]:
        stage.recorder.play(match, move)
    assert Stage(stage.nvm).recorder.unfinished().game.player == 1


def test_with_no_archive_a_game_that_outgrows_nvm_goes_on_from_a_checkpoint():
    stage = Stage()
    match = stage.begin(PIG, OPTIMAL)
    for move in [(3,), HOLD] * 5 + [(4,), (0,)] * 8000 + [(2,)]:
        stage.recorder.play(match, move)
    resumed = Stage(stage.nvm).recorder.unfinished()
    assert resumed.checkpoint() == match.checkpoint()
    assert contents(bytes(stage.nvm.content))[1][0][1][1]["event"] == "gap"


def test_settings_changed_without_end_do_not_crowd_out_the_game():
    stage = Stage()
    match = stage.begin(PIG, OPTIMAL)
    stage.recorder.play(match, (4,))
    for change in range(5000):
        stage.journal.set(keys.SETTINGS, 1 + change % 2)
    assert Stage(stage.nvm).recorder.unfinished().game.turn_total == 5


@pytest.mark.parametrize("seed", range(30))
def test_another_programs_bytes_are_no_error(seed):
    dice = random.Random(seed)
    junk = bytes(4096) if not seed else dice.randbytes(4096)
    stage = Stage(Nvm(b"PigJ" + bytes([1 + seed % 4 // 2]) + junk[5:] if seed % 2 else junk))
    stage.recorder.unfinished()
    match = stage.whole_game(PIG, dice)
    journal = journal_in(stage.nvm)
    assert latest_position(journal.newest_since_checkpoint()).game.scores == match.game.scores

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pocketpig.records import keys
from pocketpig.records.stored_games import fresh_match, latest_position, replay
from pocketpig.records.symbols import decode, encode
from pocketpig.rules import OPTIMAL, boolean
from pocketpig.rules.pig import HOLD
from pocketpig_tools.simulator.bench import Nvm
from pocketpig_tools.simulator.staging import Stage, casual_moves, journal_in
from support.player import BIG_PIG, PIG, TWO_DICE

BOOLEAN = boolean.Rules((0, 2, 4, 7, 8), False)


def contents(image):
    """All that a boot finds: the values, and the events of each game."""
    journal = journal_in(Nvm(image))
    games = []
    for number in range(journal.oldest, journal.newest + 1):
        stored = journal.game_bytes(number)
        games.append((number, list(replay(fresh_match(stored), stored))))
    return journal.values[1:], games


def torn(old, new, dice):
    """Some ways in which a write can be left: in order, and with bits programmed in any order."""
    changed = [at for at in range(len(old)) if old[at] != new[at]]
    for cut in changed[:3] + changed[-2:]:
        yield new[:cut] + old[cut:]
        yield new[:cut] + bytes([new[cut] | old[cut] & dice.randrange(256)]) + old[cut + 1 :]
    scattered = bytearray(old)
    for at in changed:
        scattered[at] = new[at] | old[at] & dice.choice((0, 0, 255, dice.randrange(256)))
    yield bytes(scattered)


@given(st.lists(st.integers(0, 1 << 29), min_size=1, max_size=12))
def test_numbers_survive_encoding(numbers):
    data = encode(numbers)
    assert decode(data + b"\xff", 0) == (tuple(numbers), len(data))
    assert all(decode(data[:cut] + b"\xff", 0)[0] == () for cut in range(len(data)))


@pytest.mark.parametrize(
    ("rules", "late"),
    [(PIG, (0, 0, 0, 0)), (TWO_DICE, (0, 50, 50, 0)), (BOOLEAN, (0, 0, 14, 28, 3, 3))],
    ids=["pig", "two-dice", "boolean"],
)
def test_a_cut_in_any_write_loses_at_most_that_write_and_play_goes_on(rules, late):
    stage, dice, writes = Stage(), random.Random(1), []
    stage.nvm.before_write = lambda old, new: writes.append((old, new))
    stage.position(rules, late)
    match = stage.recorder.unfinished()
    for move in casual_moves(match, dice):
        stage.recorder.play(match, move)
    stage.journal.set(keys.COLLECTED, 1)
    stage.recorder.begin(rules, OPTIMAL)
    for old, new in writes:
        either = (contents(old), contents(new))
        for image in torn(old, new, dice):
            assert contents(image) in either
            rebooted = Stage(Nvm(image))
            match = rebooted.recorder.unfinished()
            assert rebooted.nvm.erases == 0
            match = match or rebooted.recorder.begin(rules, OPTIMAL)
            rebooted.recorder.play(match, next(casual_moves(match, dice)))
            journal = journal_in(rebooted.nvm)
            assert latest_position(journal.game_bytes(journal.newest)).events == match.events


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


def test_ten_games_are_always_kept_and_rewrites_are_rare_and_between_games():
    stage, dice = Stage(), random.Random(2)
    for played in range(1, 201):
        match = stage.recorder.begin(PIG, OPTIMAL)
        erases = stage.nvm.erases
        for move in casual_moves(match, dice):
            stage.recorder.play(match, move)
        assert stage.nvm.erases == erases
        list(stage.journal.tidy())
        stage.journal.set(keys.COLLECTED, played)
        journal = journal_in(stage.nvm)
        assert journal.newest == played
        assert journal.newest - journal.oldest + 1 >= min(played, 10)
    assert 0 < stage.nvm.erases <= 20
    assert sum(journal.values[keys.tally(0, OPTIMAL, winner)] for winner in (0, 1)) == 200


def test_a_cut_in_a_rewrite_leaves_an_empty_journal_that_works():
    stage, dice, writes = Stage(), random.Random(3), []
    stage.nvm.before_write = lambda old, new: writes.append(new)
    while not stage.nvm.erases:
        stage.whole_game(BIG_PIG, dice)
    for cut in (0, 6, 700, 4096):
        rebooted = Stage(Nvm(writes[-2][:cut].ljust(4096, b"\xff")))
        assert rebooted.recorder.unfinished() is None
        rebooted.whole_game(PIG, dice)
        assert len(contents(bytes(rebooted.nvm.content))[1]) == 1


def test_a_game_that_outgrows_the_journal_goes_on_from_a_checkpoint():
    stage = Stage()
    match = stage.recorder.begin(PIG, OPTIMAL)
    for move in [(3,), HOLD] * 5 + [(4,), (0,)] * 4000 + [(2,)]:
        stage.recorder.play(match, move)
    resumed = Stage(stage.nvm).recorder.unfinished()
    assert resumed.checkpoint() == match.checkpoint()
    assert contents(bytes(stage.nvm.content))[1][0][1][0][0]["event"] == "gap"


def test_settings_changed_without_end_do_not_crowd_out_the_game():
    stage = Stage()
    match = stage.recorder.begin(PIG, OPTIMAL)
    stage.recorder.play(match, (4,))
    for change in range(5000):
        stage.journal.set(keys.SETTINGS, 1 + change % 2)
    assert Stage(stage.nvm).recorder.unfinished().game.turn_total == 5


@pytest.mark.parametrize("seed", range(30))
def test_another_programs_bytes_are_no_error(seed):
    dice = random.Random(seed)
    junk = bytes(4096) if not seed else dice.randbytes(4096)
    stage = Stage(Nvm(b"PigJ\x01" + junk[5:] if seed % 2 else junk))
    stage.recorder.unfinished()
    match = stage.whole_game(PIG, dice)
    journal = journal_in(stage.nvm)
    assert latest_position(journal.game_bytes(journal.newest)).game.scores == match.game.scores

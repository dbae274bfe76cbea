"""Reading what a journal holds, and cutting the power while it is written."""

from pocketpig.platform import STORE_SIZE
from pocketpig.records.stored_games import replay
from pocketpig.rules import OPTIMAL
from pocketpig_tools.simulator.bench import ArchiveFile, Nvm
from pocketpig_tools.simulator.staging import casual_moves, journal_in


def play(stage, rules, dice, level=OPTIMAL):
    """A whole game. Returns its events."""
    match = stage.begin(rules, level)
    events = [match.start_event()]
    for move in casual_moves(match, dice):
        events += stage.recorder.play(match, move)
    return events


def events_in(journal, number):
    return [event for *_, events in replay(journal.whole_game(number)) for event in events]


def position_in(journal, number):
    return list(replay(journal.whole_game(number)))[-1][0]


def archive_of(content):
    archive = ArchiveFile()
    archive.content = bytearray(content)
    return archive


def contents(nvm, archive=None):
    """All that a boot finds: the values, and the events of each game."""
    journal = journal_in(Nvm(nvm), archive and archive_of(archive))
    numbers = range(journal.oldest, journal.newest + 1)
    return journal.values[1:], [(number, events_in(journal, number)) for number in numbers]


def torn(old, new, dice):
    """Some ways in which a write can be left: in order, and with bits programmed in any order."""
    changed = [at for at in range(len(old)) if old[at] != new[at]]
    for cut in changed[:3] + changed[-2:]:
        yield new[:cut] + old[cut:]
        yield new[:cut] + bytes([new[cut] | old[cut] & dice.randrange(256)]) + old[cut + 1 :]
    if changed and changed[-1] - changed[0] < 256:  # Flash is programmed a page at a time.
        scattered = bytearray(old)
        for at in changed:
            scattered[at] = new[at] | old[at] & dice.choice((0, 0, 255, dice.randrange(256)))
        yield bytes(scattered)


def torn_by_an_erase(old, new, dice):
    """Barely begun, half erased, blank, and at points in the programming."""
    blank = b"\xff" * STORE_SIZE
    yield old[:8] + blank[:2000] + old[2008:]
    yield bytes(byte | dice.randrange(256) for byte in old)
    yield blank
    for cut in (
        5,
        dice.randrange(STORE_SIZE),
        STORE_SIZE - 28,
        STORE_SIZE - 22,
        STORE_SIZE - 14,
        STORE_SIZE - 2,
    ):
        yield new[:cut] + blank[cut:]
    yield new

"""What each of the journal's numbered values means. Stored journals depend on these numbers."""

from micropython import const

JOURNAL_ID = const(0)  # Drawn at random, so that a new journal's games differ from an old one's.
COLLECTED = const(1)  # Games up to this number are safe on a PC.
SAFE_MODE_RESETS = const(2)
UNCOUNTED = const(3)  # Games that are in no tally, such as abandoned ones.
PLAIN_DICE = const(6)  # 0 for the default, or else 1 + 5 * kind + dice beyond the first.
SETTINGS = const(8)  # Eight keys: 0 for the default, or else 1 + the choice.
LAYOUT = const(SETTINGS + 7)  # The last of those is the panels' instead: see platform/layout.py.
FIRST_ARCHIVED = const(34)  # The archive has no game before this one. 0 until it has any.
SOON_TO_GO = const(35)  # Games up to this number will be the next to make room for others.
SEATS = const(40)  # The last line-up that was set up: see menu/seating.py.

# Each kind of game has a block: nine tallies, its next starter, and keys to use as it likes.
_FIRST_BLOCK = const(48)
_BLOCK_SIZE = const(16)
TALLIES = const(9)  # For each of three opponents, games won, lost and drawn.
_FIRST_OWN = const(10)
MOST_KINDS = const(13)
COUNT = const(_FIRST_BLOCK + _BLOCK_SIZE * MOST_KINDS)

# The first two kinds are older than the blocks, and keep their starters and tallies here.
_EARLY_KINDS = const(2)
NEXT_STARTER = const(4)
_EARLY_TALLIES = const(16)


def tally(kind: int, level: int, winner: int | None) -> int:
    first = _EARLY_TALLIES + TALLIES * kind if kind < _EARLY_KINDS else _block(kind)
    return first + 3 * (level - 1) + (2 if winner is None else winner)


def next_starter(kind: int) -> int:
    return NEXT_STARTER + kind if kind < _EARLY_KINDS else _block(kind) + TALLIES


def own(kind: int, place: int) -> int:
    """One of the six keys, from 0, that a kind uses as it likes."""
    return _block(kind) + _FIRST_OWN + place


def _block(kind: int) -> int:
    return _FIRST_BLOCK + _BLOCK_SIZE * kind

"""What each of the journal's numbered values means. Stored journals depend on these numbers."""

JOURNAL_ID = 0  # Drawn at random, so that a new journal's games differ from an old one's.
COLLECTED = 1  # Games up to this number are safe on a PC.
SAFE_MODE_RESETS = 2
UNCOUNTED = 3  # Games between two people, and abandoned games.
NEXT_STARTER = 4  # Two keys: one for each kind of game.
PLAIN_DICE = 6  # 0 for the default, or else 1 + 5 * kind + dice beyond the first.
SETTINGS = 8  # Eight keys: 0 for the default, or else 1 + the choice.
_RECORD = 16  # Eighteen keys: for each kind and opponent, games won, lost and drawn.


def tally(kind: int, level: int, winner: int | None) -> int:
    return _RECORD + 9 * kind + 3 * (level - 1) + (2 if winner is None else winner)

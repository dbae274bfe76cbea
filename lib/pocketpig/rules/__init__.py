"""The games themselves: no clock, no randomness, no I/O.

A move is a tuple of small numbers, which is what the journal stores. Applying it to a game gives
events, which are what the serial port carries.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Move = tuple[int, ...]
    Event = dict[str, Any]

# Who player 1 is. Player 0 is always a person.
HUMAN = 0
OPTIMAL = 1
MEDIUM = 2
EASY = 3


class IllegalMove(ValueError):
    """The rules do not allow this move now. The game is unchanged."""

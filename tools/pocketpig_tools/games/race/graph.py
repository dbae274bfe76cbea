"""One turn of a race, as a directed acyclic graph. MicroPython can run this.

A node is a `Hand`, in which the player has a move to choose, or an `End` of the turn. Each move
leads by chance to other nodes. The graph is the same whatever the scores are, so the solver,
`compare`, `advise` and the reviews all share it.
"""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeAlias

    Move: TypeAlias = "str | int"
    """The name of its event, or in Hog a number of dice to throw."""
    Outcomes: TypeAlias = "dict[Hand | End, float]"
    """Where a move can lead, and the chance of each."""

ROLL, HOLD, ACCEPT, NUDGE = "roll", "hold", "accept", "nudge"

Hand = namedtuple("Hand", ("points", "nudges", "offer", "rolls"))
"""`points` is the turn total, and `nudges` how many the player has left. `offer` is what a nudge
would bring while a bust waits, and otherwise 0. `rolls` is 0 unless the rules limit them."""
End = namedtuple("End", ("gain", "nudges"))
"""A bust gains 0, a penalty less, and a wipe loses as much as anyone can have."""


class Turn:
    """The graph's nodes are numbered as rows: first the ends, and then the hands.

    A move leads only to earlier rows, so one pass up the rows works out what each hand is worth,
    and one pass down them how likely each is. The last row is the hand that the turn opens with.
    """

    def __init__(
        self, hands: list[Hand], moves_of: Callable[[Hand], list[tuple[Move, Outcomes]]]
    ) -> None:
        """It has these hands, of which the first is the opening one, and all that they lead to."""
        moves: dict[Hand, list[tuple[Move, Outcomes]]] = {}
        depths: dict[Hand | End, int] = {}  # The most moves from there to an end.
        waiting: list[Hand | End] = list(hands)
        while waiting:
            node = waiting.pop()
            if isinstance(node, End):
                depths[node] = 0
            elif node not in moves:
                moves[node] = moves_of(node)
                waiting += [to for _, outcomes in moves[node] for to in outcomes]
        self.ends = sorted([end for end in depths if isinstance(end, End)])
        for hand in sorted(moves, key=lambda hand: (-hand.points, -hand.offer)):
            depths[hand] = 1 + max([depths[to] for _, outcomes in moves[hand] for to in outcomes])
        depths[hands[0]] = 1 + max(depths.values())
        self.hands = sorted(moves, key=lambda hand: depths[hand])
        self.depths = [depths[hand] for hand in self.hands]
        """No move leads from one hand to another of the same depth."""
        self.rows: dict[tuple[int, ...], int] = {end: row for row, end in enumerate(self.ends)}
        self.rows.update({hand: row for row, hand in enumerate(self.hands, len(self.ends))})
        self.moves = {self.rows[hand]: [move for move, _ in moves[hand]] for hand in self.hands}
        self.outcomes = {
            self.rows[hand]: [[(self.rows[to], its[to]) for to in its] for _, its in moves[hand]]
            for hand in self.hands
        }
        """For each of a row's moves, the rows that it leads to and their chances."""

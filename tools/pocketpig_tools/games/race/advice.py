"""The chance of winning by each move, from the edges at the start of each turn.

It takes one pass up a turn's graph, in plain Python so that MicroPython can run it.
"""

from __future__ import annotations

from array import array
from collections import namedtuple

from pocketpig_tools.games.race.description import WIN, Race, Side
from pocketpig_tools.games.race.graph import HOLD, ROLL, End, Hand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig_tools.games.race.graph import Move

TIE = 1e-13
"""Moves closer than this are a tie."""

Position = namedtuple("Position", ("side", "me", "other", "in_hand", "offer", "rolls"))
"""`me` and `other` are the scores. The last three are as in a `Hand`."""


class MoveChances:
    """What each move is worth in one position, with perfect play after it."""

    __slots__ = ("_edges", "_later_move_needs", "moves", "position")

    def __init__(
        self, position: Position, moves: list[Move], edges: list[float], holds_when_won: bool
    ) -> None:
        self.position, self.moves, self._edges = position, moves, edges
        self._later_move_needs = -TIE if holds_when_won and edges[-1] > 0 else TIE

    def of(self, move: Move) -> float:
        return WIN + self._edges[self.moves.index(move)]

    def with_perfect_play(self) -> float:
        must_roll = self.moves[0] == ROLL and not self.position.in_hand
        return WIN + (self._edges[0] if must_roll else max(self._edges))

    def best_move(self) -> Move:
        """A turn starts with a roll, even in the rare games where passing would be better."""
        if self.moves[0] == ROLL and not self.position.in_hand:
            return ROLL
        for place, edge in enumerate(self._edges[:-1]):
            if edge >= max(self._edges[place + 1 :]) - self._later_move_needs:
                return self.moves[place]
        return self.moves[-1]

    def cost(self, move: Move) -> float:
        """The chance that it gives up, and 0 for a tie."""
        lost = max(self._edges) - self._edges[self.moves.index(move)]
        return lost if lost > TIE else 0.0


class Advisor:
    most_remembered = 2_500_000
    """Edges within turns. All of Pig's fit."""

    def __init__(self, race: Race, edges: list[list[list[float]]]) -> None:
        """`edges` are at the start of a turn, laid out as `solver.py` says."""
        self.race = race
        self._edges = {
            side: [row + race.final_edges(side, score) for score, row in enumerate(rows)]
            for side, rows in zip(race.sides, edges)
        }
        self._plans: dict[tuple[Side, int], _Plan] = {}
        self._within: dict[tuple[Side, int, int], Sequence[float]] = {}

    def chances(self, position: Position) -> MoveChances:
        side, me, other, in_hand, offer, rolls = position
        race = self.race
        own, rival = race.standings_of(me, other)
        if race.last_turn and rival >= race.standings:
            beats = race.last_turn.chance_of_gaining(rival + 1 - own - in_hand)
            return MoveChances(position, [ROLL, HOLD], [beats - WIN, -WIN], False)
        if in_hand >= race.most_in_hand:
            return self._beyond_the_graph(position, own, rival)
        turn = race.turn(side.nudges)
        row = turn.rows[in_hand, side.nudges, offer, rolls if race.rules.most_rolls else 0]
        within = self._within.get((side, own, rival)) or self._work_out(side, own, rival)
        edges = []
        for outcomes in turn.outcomes[row]:
            edge = 0.0
            for to, chance in outcomes:
                edge -= chance * within[to]
            edges.append(edge)
        return MoveChances(position, turn.moves[row], edges, race.holds_when_won(own + in_hand))

    def holds_from(self, position: Position) -> int | None:
        """The first hand, from this one on, that the best player would bank. None is never."""
        side, me, other, in_hand, _, rolls = position
        race, (own, rival) = self.race, self.race.standings_of(me, other)
        may_go_past = race.last_turn and not side.goes_last
        for points in range(max(1, in_hand), max(in_hand + 1, race.most_in_hand)):
            if rival < race.standings and (may_go_past or not race.stops(side, own + points)):
                chances = self.chances(Position(side, me, other, points, 0, rolls))
                if chances.best_move() == HOLD:
                    return points
        return None

    def _work_out(self, side: Side, me: int, other: int) -> list[float]:
        """The rival's edge at each row of the turn's graph, for these two standings."""
        if (side, me) not in self._plans:
            self._plans[side, me] = _Plan(self.race, side, me, self._edges)
        plan = self._plans[side, me]
        within = [replies[other][score] for replies, score in plan.if_stopped]
        for row, moves in plan.choices:
            least = 1.0
            for outcomes in moves:
                edge = 0.0
                for to, chance in outcomes:
                    edge += chance * within[to]
                if edge < least:
                    least = edge
            within[row] = least
        if len(self._within) * len(within) > self.most_remembered:
            self._within.clear()
        self._within[side, me, other] = array("d", within)  # A quarter of a list's memory.
        return within

    def _beyond_the_graph(self, position: Position, me: int, other: int) -> MoveChances:
        """So far past the goal that every move ends the turn."""
        side, _, _, in_hand, offer, rolls = position
        race, reply = self.race, self.race.reply(side, side.nudges)

        def edge_after(end: End) -> float:
            score = race.standing_after(side, me, end.gain)
            if score < race.standings:
                return -self._edges[reply][other][score]
            return -race.final_edge(reply, other, score)

        moves = race.moves(Hand(in_hand, side.nudges, offer, rolls))
        edges = [sum([its[to] * edge_after(End(*to)) for to in its]) for _, its in moves]
        return MoveChances(position, [move for move, _ in moves], edges, True)


class _Plan:
    """What working out a turn needs that is the same for every score of the other player's."""

    def __init__(
        self, race: Race, side: Side, me: int, edges: dict[Side, list[list[float]]]
    ) -> None:
        turn = race.turn(side.nudges)
        replies = [edges[race.reply(side, nudges)] for nudges in range(side.nudges + 1)]
        self.if_stopped = [
            (replies[at[1]], race.standing_after(side, me, at[0])) for at in turn.ends + turn.hands
        ]
        """For each row, the table and the score that follow if the turn ends there."""
        self.choices = [
            (row, turn.outcomes[row])
            for row, hand in enumerate(turn.hands, len(turn.ends))
            if not (hand.points and race.stops(side, me + hand.points))
        ]

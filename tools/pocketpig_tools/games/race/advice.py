"""The chance of winning by each move, from those at the start of a turn. MicroPython can run it."""

from __future__ import annotations

from array import array
from collections import namedtuple

from pocketpig_tools.games.race.description import HOLD, ROLL, WIN, End, Hand, Race, Side

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig_tools.games.race.description import Move

TIE = 1e-13
"""Moves closer than this are a tie."""
SMALL_EDGE = 0.01
"""In a game with wipes, tolerances shrink in proportion to any edge below this."""
LEAST_EDGE = 1e-280
"""Much below this, a float starts to lose its digits."""

Position = namedtuple("Position", ("side", "me", "other", "in_hand", "offer", "rolls"))


class MoveChances:
    """What each move is worth in one position, with perfect play after it."""

    def __init__(
        self, position: Position, moves: list[Move], edges: list[float], tie: float, base: float
    ) -> None:
        """A move's chance is `base` plus its edge. Edges tell apart chances that look equal."""
        self.position, self.moves = position, moves
        self._edges, self._tie, self._base = edges, tie, base

    def of(self, move: Move) -> float:
        return self._base + self._edges[self.moves.index(move)]

    def with_perfect_play(self) -> float:
        """A turn starts with a roll."""
        if self.moves[0] == ROLL and not self.position.in_hand:
            return self._base + self._edges[0]
        return self._base + max(self._edges)

    def best_move(self) -> Move:
        for place, edge in enumerate(self._edges[:-1]):
            if edge >= max(self._edges[place + 1 :]) - self._tie:
                return self.moves[place]
        return self.moves[-1]

    def cost(self, move: Move) -> float:
        """The chance that it gives up, and 0 for a tie."""
        lost = max(self._edges) - self._edges[self.moves.index(move)]
        return lost if lost > abs(self._tie) else 0.0


class Advisor:
    most_remembered = 2_500_000
    """Edges within turns. All of Pig's fit."""

    def __init__(self, race: Race, edges: list[list[list[float]]]) -> None:
        """`edges` are at the start of a turn, by [side][the mover's score][the other's].

        In a game of rounds, the mover's is 0 and the other's stands for the lead.
        """
        self.race = race
        self._edges = {
            side: [row + race.final_edges(side, score) for score, row in enumerate(rows)]
            for side, rows in zip(race.sides, edges)
        }
        self._ties = [-TIE if race.rules.rounds else TIE] * race.goal
        if race.rules.has_wipes:  # What is at stake is the edge that a score has over 0.
            stakes = [min(max(LEAST_EDGE, abs(row[0])), SMALL_EDGE) for row in edges[0]]
            self._ties = [TIE * (stake / SMALL_EDGE) for stake in stakes]
        self._plans: dict[tuple[Side, int], _Plan] = {}
        self._within: dict[tuple[Side, int, int], Sequence[float]] = {}

    def tie(self, other: int, total: int) -> float:
        """How much better than an earlier move a later one must be. Past the goal a tie is held.

        So it is in a game of rounds, where a tie means that the game is as good as over.
        """
        return max(self._ties[other], self._ties[total]) if total < self.race.goal else -TIE

    def chances(self, position: Position) -> MoveChances:
        side, me, other, in_hand, offer, rolls = position
        race = self.race
        me, other = race.scores(me, other)
        if other >= race.goal and race.last_turn:
            beats = race.last_turn.chance_of_gaining(other + 1 - me - in_hand)
            return MoveChances(position, [ROLL, HOLD], [beats, 0.0], 0.0, 0.0)
        if in_hand >= race.most_in_hand:
            return self._beyond_the_graph(position, me, other)
        turn = race.turn(side.mine)
        row = turn.rows[in_hand, side.mine, offer, min(rolls, race.counted_rolls)]
        within = self._within.get((side, me, other)) or self._work_out(side, me, other)
        edges = []
        for outcomes in turn.outcomes[row]:
            edge = 0.0
            for to, chance in outcomes:
                edge -= chance * within[to]
            edges.append(edge)
        return MoveChances(position, turn.moves[row], edges, self.tie(other, me + in_hand), WIN)

    def holds_from(self, position: Position) -> int | None:
        """The first hand, from this one on, that the best player would bank. None is never."""
        side, me, other, in_hand, _, rolls = position
        race, (own, rival) = self.race, self.race.scores(me, other)
        for points in range(max(1, in_hand), max(in_hand + 1, race.most_in_hand)):
            is_a_choice = not race.stops(side, own + points) or (race.last_turn and not side.seat)
            if rival < race.goal and is_a_choice:
                chances = self.chances(Position(side, me, other, points, 0, rolls))
                if chances.best_move() == HOLD:
                    return points
        return None

    def _work_out(self, side: Side, me: int, other: int) -> list[float]:
        """The other player's edge at each row of the turn's graph."""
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
        race, reply = self.race, self.race.reply(side, side.mine)

        def edge_after(end: End) -> float:
            score = race.score_after(side, me, end.gain)
            if score < race.goal:
                return -self._edges[reply][other][score]
            return -race.final_edge(reply, other, score)

        moves = race.moves(Hand(in_hand, side.mine, offer, rolls))
        edges = [sum([its[to] * edge_after(End(*to)) for to in its]) for _, its in moves]
        return MoveChances(position, [move for move, _ in moves], edges, -TIE, WIN)


class _Plan:
    """What working out a turn needs that is the same for every score of the other player's."""

    def __init__(
        self, race: Race, side: Side, me: int, edges: dict[Side, list[list[float]]]
    ) -> None:
        turn = race.turn(side.mine)
        replies = [edges[race.reply(side, nudges)] for nudges in range(side.mine + 1)]
        self.if_stopped = [
            (replies[at[1]], race.score_after(side, me, at[0])) for at in turn.ends + turn.hands
        ]
        """For each row, the table and the score that follow if the turn ends there."""
        self.choices = [
            (row, turn.outcomes[row])
            for row, hand in enumerate(turn.hands, len(turn.ends))
            if not (hand.points and race.stops(side, me + hand.points))
        ]

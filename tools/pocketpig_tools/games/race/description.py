"""A race between two players, in which a turn is a small graph. MicroPython can run this.

`Race.moves` leads from hand to hand until the turn ends, whatever the scores are. The other methods
say what the scores then become, and who has won.

An edge is a chance of winning, less a half. Where wipes are frequent it may be 1e-40, which would
be lost in the chance itself.
"""

from __future__ import annotations

from collections import namedtuple

from pocketpig.games.pig.endings import EVEN_TURNS, LAST_TURN
from pocketpig_tools.games.race.last_turn import LastTurn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    Move: TypeAlias = "str | int"
    """The name of its event, or a number of dice to throw."""
    Outcomes: TypeAlias = "dict[Hand | End, float]"

ROLL, HOLD, ACCEPT, NUDGE = "roll", "hold", "accept", "nudge"
WIN = 0.5
NEGLIGIBLE = 1e-9
WIDEST_LEAD = 1500

Hand = namedtuple("Hand", ("points", "nudges", "offer", "rolls"))
"""`offer` is what a nudge would bring, while a bust waits. `rolls` is 0 unless they are counted."""
End = namedtuple("End", ("gain", "nudges"))
"""A bust gains 0, a penalty less, and a wipe loses more than anyone can have."""
Side = namedtuple("Side", ("mine", "theirs", "seat"))
"""All that a turn starts from but the scores: each player's nudges, and a seat. That is 1 for
whoever goes last under even turns, and in a game of rounds the number of turns already played."""


def one_roll(rules: Any) -> dict[tuple[int, int], float]:
    """The chance of each outcome of the firmware's, paired with what a nudge would make of it."""
    weights = [outcome.weight for outcome in rules.chance_outcomes()]
    rolls: list[tuple[tuple[int, ...], int]] = [((), 1)]
    for _ in range(rules.dice):
        rolls = [(roll + (face,), n * m) for roll, n in rolls for face, m in enumerate(weights)]
    ways: dict[tuple[int, int], int] = {}
    for roll, weight in rolls:
        tipped = rules.nudged(roll[0]) if hasattr(rules, "nudges") else None
        outcome = rules.outcome(roll), 0 if tipped is None else rules.faces[tipped]
        ways[outcome] = ways.get(outcome, 0) + weight
    return {outcome: weight / sum(weights) ** rules.dice for outcome, weight in ways.items()}


def race_of(rules: Any, counted_rolls: int = 0) -> Race:
    """Hands tell apart up to `counted_rolls` rolls, for a strategy that asks about those."""
    return (Rounds if rules.rounds else Race)(rules, counted_rolls)


class Race:
    level = 0
    """The own score that stands for a start."""

    def __init__(self, rules: Any, counted_rolls: int) -> None:
        self.rules, self.counted_rolls = rules, rules.most_rolls or counted_rolls
        self.goal: int = rules.goal
        self.others = self.goal
        """How many scores the other player can have."""
        self.nudges: int = getattr(rules, "nudges", 0)
        self.most_dice: int = getattr(rules, "most_dice", 0)
        self.roll = one_roll(rules)
        self.offers = sorted({offer for _, offer in self.roll if offer})
        self.has_setbacks = min(self.roll)[0] < 0
        self.seats = 2 if rules.finish == EVEN_TURNS else 1
        self.last_turn = None
        if rules.finish in (LAST_TURN, EVEN_TURNS):
            self.last_turn = LastTurn({points: its for (points, _), its in self.roll.items()})
        self.furthest = self.last_turn.surely_holds_from(self.goal) if self.last_turn else self.goal
        """Nobody rolls on from this total, or from a higher one."""
        self.most_in_hand = self.furthest
        counts, seats = range(self.nudges + 1), range(self.seats)
        self.sides = [Side(a, b, seat) for a in counts for b in counts for seat in seats]
        """Nudges only go down, so none of these leads to a later one, except to its mirror."""
        self.first_side = Side(self.nudges, self.nudges, 0)
        self._ending = rules.ending()
        self._turns: dict[int, Turn] = {}

    def moves(self, hand: Hand) -> list[tuple[Move, Outcomes]]:
        """Of moves that tie, the first is played. Every hand of a race has as many."""
        if self.most_dice:
            return self._throws()
        if hand.offer:
            nudged = self._after_gaining(hand, hand.offer, hand.nudges - 1)
            return [(ACCEPT, {End(0, hand.nudges): 1.0}), (NUDGE, {nudged: 1.0})]
        rolled: Outcomes = {}
        for (points, offer), chance in self.roll.items():
            if points > 0:
                to = self._after_gaining(hand, points, hand.nudges)
            elif offer and hand.nudges:
                to = Hand(hand.points, hand.nudges, offer, hand.rolls)
            else:
                to = End(max(-self.goal, points), hand.nudges)
            rolled[to] = rolled.get(to, 0.0) + chance
        return [(ROLL, rolled), (HOLD, {End(hand.points, hand.nudges): 1.0})]

    def _after_gaining(self, hand: Hand, points: int, nudges: int) -> Hand | End:
        points, rolls = hand.points + points, min(hand.rolls + 1, self.counted_rolls)
        if points >= self.most_in_hand or rolls == self.rules.most_rolls > 0:
            return End(points if self.last_turn else min(points, self.goal + 1), nudges)
        return Hand(points, nudges, 0, rolls)

    def _throws(self) -> list[tuple[Move, Outcomes]]:
        throws: list[tuple[Move, Outcomes]] = []
        sums = {0: 1.0}
        for dice in range(1, self.most_dice + 1):
            one_fewer, sums = sums, {}
            for (points, _), chance in self.roll.items():
                for so_far, its_chance in one_fewer.items():
                    is_bust = not points or (dice > 1 and not so_far)
                    gain = 0 if is_bust else min(so_far + points, self.goal)
                    sums[gain] = sums.get(gain, 0.0) + chance * its_chance
            throws.append((dice, {End(gain, 0): chance for gain, chance in sums.items()}))
        return throws

    def hands(self, nudges: int) -> list[Hand]:
        """Those to start a graph from. A table covers even totals that no rolls can make."""
        totals = 1 if self.most_dice or self.counted_rolls else self.most_in_hand
        return [Hand(points, nudges, 0, 0) for points in range(totals)]

    def turn(self, nudges: int) -> Turn:
        if nudges not in self._turns:
            self._turns[nudges] = Turn(self, nudges)
        return self._turns[nudges]

    def overshoots(self, total: int) -> bool:
        return bool(self._ending and self._ending.overshoots(total))

    def stops(self, side: Side, total: int) -> bool:
        """Whether a turn ends by itself, as if held, when the score and the hand come to this."""
        return total >= (self.goal if side.seat else self.furthest) or self.overshoots(total)

    def must_roll(self, side: Side, total: int) -> bool:
        """Whether holding would lose at once. Nobody is taken to do that."""
        return False

    def score_after(self, side: Side, score: int, gain: int) -> int:
        total = max(0, score + gain)
        return score if gain > 0 and self.overshoots(total) else self.banked(side, total)

    def banked(self, side: Side, total: int) -> int:
        return total if self.last_turn else min(total, self.goal)

    def scores(self, me: int, other: int) -> tuple[int, int]:
        """A game's, as this description counts them."""
        return me, other

    def reply(self, side: Side, nudges_left: int) -> Side:
        """The side of the turn that follows."""
        return Side(side.theirs, nudges_left, self.seats - 1 - side.seat)

    def mirror(self, side: Side) -> Side:
        """The side that a bust leads to, if another would lead back. If not, this same one."""
        reply = self.reply(side, side.mine)
        return reply if self.reply(reply, reply.mine) == side else side

    def final_edge(self, side: Side, score: int, mark: int) -> float:
        """For the player who is next, when the other has banked `mark`, at or past the goal."""
        if self.last_turn and side.seat == self.seats - 1:
            return self.last_turn.chance_of_gaining(mark + 1 - score) - WIN
        return -WIN

    def final_edges(self, side: Side, score: int) -> list[float]:
        """For each mark that a turn can set."""
        highest = self.banked(side, self.goal + self.turn(self.nudges).ends[-1].gain)
        return [self.final_edge(side, score, mark) for mark in range(self.goal, highest + 1)]


class Rounds(Race):
    """Only the lead matters, so the own score is `level` plus that, and the other's is 0.

    A lead of `goal` is as good as won. After the last turn the score is `goal` and 0 for a win, 1
    for a draw or 2 for a loss.
    """

    def __init__(self, rules: Any, counted_rolls: int) -> None:
        super().__init__(rules, counted_rolls)
        self.level = self.most_in_hand = widest_lead(rules)
        self.goal = self.furthest = 2 * self.level + 1
        self.others, self.seats = 1, 2 * rules.rounds
        self.sides = [Side(0, 0, seat) for seat in range(self.seats)]

    def stops(self, side: Side, total: int) -> bool:
        return total > (self.level if side == self.sides[-1] else 2 * self.level)

    def must_roll(self, side: Side, total: int) -> bool:
        return total < self.level and side in self.sides[-2:]

    def banked(self, side: Side, total: int) -> int:
        if side == self.sides[-1]:
            return self.goal + (total <= self.level) + (total < self.level)
        return min(total, self.goal)

    def scores(self, me: int, other: int) -> tuple[int, int]:
        return self.level + max(-self.level, min(self.level, me - other)), 0

    def reply(self, side: Side, nudges_left: int) -> Side:
        return Side(0, 0, min(side.seat + 1, self.seats - 1))

    def final_edge(self, side: Side, score: int, mark: int) -> float:
        return WIN * (mark - self.goal - 1)

    def final_edges(self, side: Side, score: int) -> list[float]:
        return [-WIN, 0.0, WIN]


def widest_lead(rules: Any) -> int:
    """One that is all but never made up: each turn more at most doubles the chance of that."""
    turn = LastTurn({points: its for (points, _), its in one_roll(rules).items()})
    most: int = rules.rounds * rules.most_rolls * max(rules.gains()) or WIDEST_LEAD
    lead = 1
    while lead <= most and turn.chance_of_gaining(lead) * 2**rules.rounds > NEGLIGIBLE:
        lead += 1
    return lead


class Turn:
    """The graph of a turn, with a row for each end and then for each hand.

    A move leads only to earlier rows, and the last row is the hand that the turn opens with.
    """

    def __init__(self, race: Race, nudges: int) -> None:
        moves: dict[Hand, list[tuple[Move, Outcomes]]] = {}
        depths: dict[Hand | End, int] = {}
        waiting: list[Hand | End] = list(race.hands(nudges))
        while waiting:
            at = waiting.pop()
            if isinstance(at, End):
                depths[at] = 0
            elif at not in moves:
                moves[at] = race.moves(at)
                waiting += [to for _, outcomes in moves[at] for to in outcomes]
        self.ends = sorted([end for end in depths if isinstance(end, End)])
        for hand in sorted(moves, key=lambda hand: (-hand.points, -hand.offer)):
            depths[hand] = 1 + max([depths[to] for _, outcomes in moves[hand] for to in outcomes])
        depths[Hand(0, nudges, 0, 0)] = 1 + max(depths.values())
        self.hands = sorted(moves, key=lambda hand: depths[hand])
        self.depths = [depths[hand] for hand in self.hands]
        """No move leads from one hand to another of the same depth."""
        self.rows: dict[tuple[int, ...], int] = {at: row for row, at in enumerate(self.ends)}
        self.rows.update({at: row for row, at in enumerate(self.hands, len(self.ends))})
        self.moves = {self.rows[hand]: [move for move, _ in moves[hand]] for hand in self.hands}
        self.outcomes = {
            self.rows[hand]: [[(self.rows[to], its[to]) for to in its] for _, its in moves[hand]]
            for hand in self.hands
        }
        """For each of a row's moves, the rows that it leads to and their chances."""

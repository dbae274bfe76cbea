"""Pig, Hog or Nudge Pig for two, as a zero-sum stochastic game. MicroPython can run this.

Between turns, the game's state is three things:

- The *side*: who is to move, and all else about them that is not points.
- The mover's *standing*, which a turn can change. In a race to a goal, that is their score.
- The rival's standing.

Standings count from 0. A turn that ends at or beyond `Race.standings` has decided the game, or all
but a last turn in which there is nothing to choose. Within a turn, see `graph.py`.

What a state is worth is an *edge*: the chance of winning less a half, with a draw worth a half. So
one player's edge is minus the other's.
"""

from __future__ import annotations

from collections import namedtuple

from pocketpig.games.pig.endings import EVEN_TURNS, LAST_TURN
from pocketpig_tools.games.race.graph import ACCEPT, HOLD, NUDGE, ROLL, End, Hand, Turn
from pocketpig_tools.games.race.last_turn import LastTurn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pocketpig_tools.games.race.graph import Move, Outcomes

WIN = 0.5
"""The edge of one who has won."""
NEGLIGIBLE = 1e-9
WIDEST_LEAD = 1500

Side = namedtuple("Side", ("nudges", "rivals_nudges", "goes_last", "round"))
"""`goes_last` is in the round, and is False unless that matters. `round` counts from 0, and stays 0
in a race to a goal."""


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


def race_of(rules: Any) -> Race:
    return Rounds(rules) if rules.rounds else ToAGoal(rules)


class Race:
    """What happens within a turn. Each subclass says what follows from that.

    A *total* is the mover's standing plus the points in hand.
    """

    standings: int
    rival_standings: int
    sides: list[Side]
    first_side: Side
    most_in_hand: int
    """A turn is taken to be held once it has this many points."""
    last_turn: LastTurn | None = None
    """For the endings in which the goal sets a score to beat."""

    def __init__(self, rules: Any) -> None:
        self.rules = rules
        self.nudges: int = getattr(rules, "nudges", 0)
        self.most_dice: int = getattr(rules, "most_dice", 0)
        self.roll = one_roll(rules)
        self.offers = sorted({offer for _, offer in self.roll if offer})
        self.has_setbacks = min(self.roll)[0] < 0
        """Whether a wipe or a penalty can lower a score."""
        self._turns: dict[int, Turn] = {}

    def turn(self, nudges: int) -> Turn:
        """Of a player who begins it with so many nudges."""
        if nudges not in self._turns:
            # A table has every turn total, even those that no rolls can make.
            totals = 1 if self.most_dice or self.rules.most_rolls else self.most_in_hand
            hands = [Hand(points, nudges, 0, 0) for points in range(totals)]
            self._turns[nudges] = Turn(hands, self.moves)
        return self._turns[nudges]

    def moves(self, hand: Hand) -> list[tuple[Move, Outcomes]]:
        """Every hand of a race has the same number of moves. Holding or nudging is the last."""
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
                to = End(max(-self.standings, points), hand.nudges)
            rolled[to] = rolled.get(to, 0.0) + chance
        return [(ROLL, rolled), (HOLD, {End(hand.points, hand.nudges): 1.0})]

    def standings_of(self, my_score: int, rivals_score: int) -> tuple[int, int]:
        raise NotImplementedError

    def stops(self, side: Side, total: int) -> bool:
        """Whether a turn ends by itself at this total, as if it were held."""
        raise NotImplementedError

    def must_roll(self, side: Side, total: int) -> bool:
        """Whether holding would lose at once. No player is taken to do that."""
        return False

    def overshoots(self, total: int) -> bool:
        """Whether this total is a bust, since no rolls lead from it to an exact goal."""
        return False

    def holds_when_won(self, total: int) -> bool:
        """Between two equally good moves a player rolls. This says where a likely winner holds."""
        raise NotImplementedError

    def standing_after(self, side: Side, standing: int, gain: int) -> int:
        """After a turn that ends with this gain."""
        raise NotImplementedError

    def reply(self, side: Side, nudges_left: int) -> Side:
        """The side of the turn that follows."""
        raise NotImplementedError

    def final_edge(self, side: Side, standing: int, rivals: int) -> float:
        """For the side that is next, once the rival's turn has decided the game."""
        raise NotImplementedError

    def final_edges(self, side: Side, standing: int) -> list[float]:
        """`final_edge` for each deciding standing that a turn can end at, lowest first."""
        raise NotImplementedError

    def typical(self, side: Side) -> Side:
        """The first side whose turns go just as this one's do, whatever follows them."""
        raise NotImplementedError

    def _after_gaining(self, hand: Hand, points: int, nudges: int) -> Hand | End:
        points, most_rolls = hand.points + points, self.rules.most_rolls
        rolls = hand.rolls + 1 if most_rolls else 0
        if points >= self.most_in_hand or rolls == most_rolls > 0:
            # Gains that win from any standing are alike, unless they leave a score to beat.
            return End(points if self.last_turn else min(points, self.standings + 1), nudges)
        return Hand(points, nudges, 0, rolls)

    def _throws(self) -> list[tuple[Move, Outcomes]]:
        """Hog's moves."""
        throws: list[tuple[Move, Outcomes]] = []
        sums = {0: 1.0}
        for dice in range(1, self.most_dice + 1):
            one_fewer, sums = sums, {}
            for (points, _), chance in self.roll.items():
                for so_far, its_chance in one_fewer.items():
                    is_bust = not points or (dice > 1 and not so_far)
                    gain = 0 if is_bust else min(so_far + points, self.standings)
                    sums[gain] = sums.get(gain, 0.0) + chance * its_chance
            throws.append((dice, {End(gain, 0): chance for gain, chance in sums.items()}))
        return throws


class ToAGoal(Race):
    """A standing is a score, and reaching the goal decides the game."""

    def __init__(self, rules: Any) -> None:
        super().__init__(rules)
        self.standings = self.rival_standings = self.most_in_hand = rules.goal
        if rules.finish in (LAST_TURN, EVEN_TURNS):
            self.last_turn = LastTurn({points: its for (points, _), its in self.roll.items()})
            self.most_in_hand = self.last_turn.surely_holds_from(rules.goal)
        self._has_even_turns = rules.finish == EVEN_TURNS
        counts, places = range(self.nudges + 1), (False, True)[: 1 + self._has_even_turns]
        self.sides = [Side(a, b, last, 0) for a in counts for b in counts for last in places]
        self.first_side = Side(self.nudges, self.nudges, False, 0)
        self._ending = rules.ending()

    def standings_of(self, my_score: int, rivals_score: int) -> tuple[int, int]:
        return my_score, rivals_score

    def stops(self, side: Side, total: int) -> bool:
        limit = self.rules.goal if side.goes_last else self.most_in_hand
        return total >= limit or self.overshoots(total)

    def overshoots(self, total: int) -> bool:
        return bool(self._ending and self._ending.overshoots(total))

    def holds_when_won(self, total: int) -> bool:
        return total >= self.standings

    def standing_after(self, side: Side, standing: int, gain: int) -> int:
        total = max(0, standing + gain)
        if gain > 0 and self.overshoots(total):
            return standing
        return total if self.last_turn else min(total, self.standings)

    def reply(self, side: Side, nudges_left: int) -> Side:
        goes_last = self._has_even_turns and not side.goes_last
        return Side(side.rivals_nudges, nudges_left, goes_last, 0)

    def final_edge(self, side: Side, standing: int, rivals: int) -> float:
        if self.last_turn and (side.goes_last or not self._has_even_turns):
            return self.last_turn.chance_of_gaining(rivals + 1 - standing) - WIN
        return -WIN

    def final_edges(self, side: Side, standing: int) -> list[float]:
        goal = self.standings
        highest = goal + self.turn(self.nudges).ends[-1].gain if self.last_turn else goal
        return [self.final_edge(side, standing, mark) for mark in range(goal, highest + 1)]

    def typical(self, side: Side) -> Side:
        return Side(side.nudges, 0, side.goes_last, 0)


class Rounds(Race):
    """Only the lead matters, so the mover's standing says it all, and the rival's is always 0.

    A standing is the lead plus `widest_lead`, so that it is never below 0. A wider lead is as good
    as a win. Three standings beyond those stand for a game that is over: won, drawn and lost.
    """

    def __init__(self, rules: Any) -> None:
        super().__init__(rules)
        self.widest_lead = self.most_in_hand = widest_lead(rules)
        self.standings, self.rival_standings = 2 * self.widest_lead + 1, 1
        self._won, self._drawn, self._lost = range(self.standings, self.standings + 3)
        self._last_round = rules.rounds - 1
        self.sides = [Side(0, 0, last, n) for n in range(rules.rounds) for last in (False, True)]
        self.first_side = self.sides[0]

    def lead_at(self, standing: Any) -> Any:
        """Of one standing, or of an array of them."""
        return standing - self.widest_lead

    def standings_of(self, my_score: int, rivals_score: int) -> tuple[int, int]:
        widest = self.widest_lead
        return widest + max(-widest, min(widest, my_score - rivals_score)), 0

    def stops(self, side: Side, total: int) -> bool:
        return bool(self.lead_at(total) > (0 if side == self.sides[-1] else self.widest_lead))

    def must_roll(self, side: Side, total: int) -> bool:
        return bool(side.round == self._last_round and self.lead_at(total) < 0)

    def holds_when_won(self, total: int) -> bool:
        return True

    def standing_after(self, side: Side, standing: int, gain: int) -> int:
        if side == self.sides[-1]:
            lead = self.lead_at(standing + gain)
            return self._won if lead > 0 else self._lost if lead else self._drawn
        return min(standing + gain, self._won)

    def reply(self, side: Side, nudges_left: int) -> Side:
        """Nothing follows the last turn, and it stands for its own reply."""
        return self.sides[min(2 * side.round + side.goes_last + 1, len(self.sides) - 1)]

    def final_edge(self, side: Side, standing: int, rivals: int) -> float:
        return self.final_edges(side, standing)[rivals - self._won]

    def final_edges(self, side: Side, standing: int) -> list[float]:
        return [-WIN, 0.0, WIN]

    def typical(self, side: Side) -> Side:
        return side if side.round == self._last_round else self.first_side


def widest_lead(rules: Any) -> int:
    """One that is all but never made up: each turn more at most doubles the chance of that."""
    turn = LastTurn({points: its for (points, _), its in one_roll(rules).items()})
    most: int = rules.rounds * rules.most_rolls * max(rules.gains()) or WIDEST_LEAD
    lead = 1
    while lead <= min(most, WIDEST_LEAD):
        if turn.chance_of_gaining(lead) * 2**rules.rounds <= NEGLIGIBLE:
            break
        lead += 1
    return lead

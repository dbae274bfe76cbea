"""Measures a race against perfect play. MicroPython can run this.

The chance of winning moves in two ways. A decision can give some up, and that is skill. A roll
moves it from the average of what might have come to what did, and that is luck. Nothing else does,
so the chance at the start, luck and skill add up to the result.
"""

from __future__ import annotations

from collections import namedtuple

from pocketpig.games.hog.play import dice_in_words
from pocketpig_tools.games.api.mistakes import mistake_in_words
from pocketpig_tools.games.race.advice import Advisor, Position
from pocketpig_tools.games.race.description import Race, Side
from pocketpig_tools.games.race.graph import ACCEPT, HOLD, NUDGE, ROLL
from pocketpig_tools.wording.commentary import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from pocketpig_tools.games.api.verdict import Verdict
    from pocketpig_tools.records.wire import Record

DOING = {ROLL: "rolling", HOLD: "holding", NUDGE: "nudging", ACCEPT: "accepting"}
_DID = {ROLL: "rolled", HOLD: "held", NUDGE: "nudged", ACCEPT: "accepted"}


class Decision(
    namedtuple("Decision", ("player", "me", "other", "in_hand", "nudges", "move", "best", "cost"))
):
    """A person's move, the best one, and the chance of winning that was given up."""

    __slots__ = ()

    def in_words(self) -> str:
        where = f"at {self.me} to {self.other}"
        if self.move in DOING:
            where += f" with {self.in_hand} in hand"
            did, doing, better = _DID[self.move], DOING[self.move], DOING[self.best]
        else:
            thrown = dice_in_words(self.move)
            did, doing, better = f"threw {thrown}", f"throwing {thrown}", f"throwing {self.best}"
        if self.move in (NUDGE, ACCEPT):
            where = f"on a bust {where} and {counted(self.nudges, 'nudge')}"
        elif self.move == HOLD and not self.in_hand:
            did, doing = "passed", "passing"
        if not self.cost:
            return f"{where}, {doing} was right"
        return mistake_in_words(where, did, better, self.cost)

    def habit(self) -> str:
        race = "level" if self.me == self.other else "ahead" if self.me > self.other else "behind"
        if self.move == ROLL:
            return f"rolling on too long when {race}"
        if self.move == HOLD:
            return f"holding too early when {race}" if self.in_hand else "passing without a roll"
        if self.move == NUDGE:
            return "spending a nudge on too little"
        if self.move == ACCEPT:
            return "saving a nudge too long"
        return f"throwing too {'many' if self.move > self.best else 'few'} dice when {race}"


def position_in(game: Any, race: Race) -> Position:
    """As the player to move sees one of the firmware's games."""
    me, other, in_hand = game.position()
    side, offer = race.first_side, 0
    if race.nudges:
        (mine, theirs), face = game.nudges_in_play(), game.on_offer()
        side, offer = Side(mine, theirs, False, 0), 0 if face is None else game.rules.faces[face]
    elif len(race.sides) > 1:
        side = Side(0, 0, game.ending.goes_last(game), game.turns // 2 if race.rules.rounds else 0)
    return Position(side, me, other, in_hand, offer, game.rolls)


def judge_duel(
    verdict: Verdict, game: Any, moves: Iterator[list[Record]], detailed: bool, advisor: Advisor
) -> None:
    """Each of `moves` has been played in `game` by the time it comes."""
    race, people = advisor.race, verdict.people
    chances = advisor.chances(position_in(game, race))
    start = chance = _for_player_0(game.player, chances.with_perfect_play())
    luck = skill = 0.0
    verdict.chances.append(start)
    event: Record = {}
    for events in moves:
        event = events[0]
        if event["event"] == "gap":
            chances = advisor.chances(position_in(game, race))
            chance = _for_player_0(game.player, chances.with_perfect_play())
        if event["event"] in ("hint", "gap", "end"):
            continue
        player, move = event["player"], len(event["dice"]) if race.most_dice else event["event"]
        side, me, other, in_hand, _, _ = chances.position
        if player in people and (in_hand or move != ROLL):  # A turn's first roll is no decision.
            cost = chances.cost(move)
            best = chances.best_move() if cost else move
            decision = Decision(player, me, other, in_hand, side.nudges, move, best, cost)
            verdict.count(decision)
            if detailed:
                verdict.tell(decision)
        chosen = _for_player_0(player, chances.of(move))
        skill += chosen - chance
        if not game.over:
            chances = advisor.chances(position_in(game, race))
            chance = _for_player_0(game.player, chances.with_perfect_play())
        else:
            chance = 0.5 if game.winner is None else _for_player_0(game.winner, 1.0)
        luck += chance - chosen
        verdict.chances.append(chance)
    if game.over and event.get("by") != "abandoned":
        verdict.split = (start, luck, skill)


def _for_player_0(player: int, chance: float) -> float:
    return 1 - chance if player else chance

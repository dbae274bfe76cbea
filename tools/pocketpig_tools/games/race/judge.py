"""Measures a race against perfect play. MicroPython can run this.

The chance of winning moves in two ways. A decision can give some up, and that is skill. A roll
moves it from the average of what might have come to what did, and that is luck. Nothing else does,
so the chance at the start, luck and skill add up to the result.
"""

from __future__ import annotations

from pocketpig.games.hog.play import dice_in_words
from pocketpig_tools.games.api.judged import Option
from pocketpig_tools.games.api.mistakes import mistake_in_words
from pocketpig_tools.games.race.advice import Advisor, MoveChances, Position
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
_DID = {
    "rolling": "rolled",
    "holding": "held",
    "passing": "passed",
    "nudging": "nudged",
    "accepting": "accepted",
}


class Decision:
    """A person's move, the best one, and the chance of winning that was given up."""

    __slots__ = ("best", "chances", "cost", "in_hand", "me", "move", "other", "player", "step")

    def __init__(self, player: int, step: int, chances: MoveChances, move: Any) -> None:
        self.player, self.step, self.chances, self.move = player, step, chances, move
        _, self.me, self.other, self.in_hand, _, _ = chances.position
        self.cost = chances.cost(move)
        self.best: Any = chances.best_move() if self.cost else move

    def where(self) -> str:
        where = f"at {self.me} to {self.other}"
        if self.move in DOING:
            where += f" with {self.in_hand} in hand"
        if self.move in (NUDGE, ACCEPT):
            return f"on a bust {where} and {counted(self.chances.position.side.nudges, 'nudge')}"
        return where

    def options(self) -> list[Option]:
        chances = self.chances
        return [
            Option(self._doing(move), chances.of(move), chances.cost(move), move == self.move)
            for move in chances.moves
        ]

    def in_words(self) -> str:
        doing = self._doing(self.move)
        if not self.cost:
            return f"{self.where()}, {doing} was right"
        if self.move in DOING:
            did, better = _DID[doing], DOING[self.best]
        else:
            did, better = f"threw {dice_in_words(self.move)}", f"throwing {self.best}"
        return mistake_in_words(self.where(), did, better, self.cost)

    def _doing(self, move: Any) -> str:
        if move == HOLD and not self.in_hand:
            return "passing"
        return DOING.get(move) or f"throwing {dice_in_words(move)}"

    def habit(self) -> str:
        if self.move == HOLD and not self.in_hand:
            return "passing without a roll"
        return habit_of(self.move, self.best, self.me - self.other)


def habit_of(move: Any, best: Any, lead: int) -> str:
    """The sort of mistake that it is to make this move in place of the best."""
    race = "level" if not lead else "ahead" if lead > 0 else "behind"
    if move == ROLL:
        return f"rolling on too long when {race}"
    if move == HOLD:
        return f"holding too early when {race}"
    if move == NUDGE:
        return "spending a nudge on too little"
    if move == ACCEPT:
        return "saving a nudge too long"
    return f"throwing too {'many' if move > best else 'few'} dice when {race}"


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
    verdict: Verdict, game: Any, moves: Iterator[list[Record]], advisor: Advisor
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
        # A turn's first roll is no decision.
        if player in people and (move != ROLL or chances.position.in_hand):
            verdict.count(Decision(player, verdict.step, chances, move))
        chosen = _for_player_0(player, chances.of(move))
        skill += chosen - chance
        if not game.over:
            chances = advisor.chances(position_in(game, race))
            chance = _for_player_0(game.player, chances.with_perfect_play())
        else:
            chance = 0.5 if game.winner is None else _for_player_0(game.winner, 1.0)
        luck += chance - chosen
        verdict.end_step(chance)
    if game.over and event.get("by") != "abandoned":
        verdict.split = (start, luck, skill)


def _for_player_0(player: int, chance: float) -> float:
    return 1 - chance if player else chance

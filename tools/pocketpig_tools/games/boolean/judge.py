"""Judges a game of Boolean dice by the gadget's tables. MicroPython can run this."""

from __future__ import annotations

import io

from pocketpig import games
from pocketpig.games.boolean.cubes import NAMES
from pocketpig.games.boolean.rules import FAIR_DEALS, Rules, fair_deal
from pocketpig.games.boolean.table import WIN, BooleanTable, table_name
from pocketpig_tools.games.api.judge import Judge
from pocketpig_tools.games.boolean.turn_values import Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from pocketpig.games.boolean.rules import Game
    from pocketpig.rules.match import Match
    from pocketpig_tools.games.api.verdict import Verdict
    from pocketpig_tools.records.wire import Record

_FAIR_DEALS = {fair_deal(number) for number in range(FAIR_DEALS)}
_tables: dict[str, BooleanTable] = {}


class BooleanJudge(Judge):
    def read_rules(self, record: Record) -> Rules:
        return Rules([NAMES.index(name) for name in record["deal"]], bool(record["take_turns"]))

    def variant(self, rules: Rules) -> Record:
        return {}  # Every deal is the same game.

    def judge(self, verdict: Verdict, match: Match, moves: Iterator[list[Record]]) -> None:
        game: Any = match.game
        table, people = _table(game.rules.deal), verdict.people
        if table is None:
            verdict.add_note("no decision is judged, because there is no table for an unfair deal")
        else:
            verdict.chances.append(_chance(game, table))
        turn = None
        for events in moves:
            move = events[0]
            if table and move["event"] == "roll":
                turn = Turn(game, table, verdict.step, in_view=len(people) == 2)
            elif turn and move["event"] == "done" and move["player"] in people:
                decision = turn.judge(move["player"], game.paths)
                if decision:
                    verdict.count(decision)
            if not game.cubes or game.over:
                verdict.end_step(
                    _chance(game, table) if table else None, f"Turn {verdict.step + 1}"
                )
                verdict.score = "–".join([str(6 - bin(left).count("1")) for left in game.open])

    def thrown(self, match: Match, events: list[Record]) -> dict[str, list[int]]:
        rolls = [event["orientations"] for event in events if event["event"] == "roll"]
        return {"Boolean dice": [way for roll in rolls for way in roll]}

    def why(self, match: Match) -> list[str]:
        """Plans are valued from the roll, so only until a nudge is spent."""
        game: Any = match.game
        table = _table(game.rules.deal)
        if not (table and game.cubes and len(game.paths[game.player]) == 1):
            return []
        return Turn(game, table, 0, in_view=len(match.people()) == 2).why(game.player, game.paths)


def _chance(game: Game, table: BooleanTable) -> float:
    """Player 0's, between turns."""
    mine, theirs = game.open
    return table.value(mine, game.nudges[0], theirs, game.nudges[1], 0 in game.sets[0]) / WIN


def _table(deal: tuple[int, ...]) -> BooleanTable | None:
    """The gadget deals only fair games, and those are all that there are tables for."""
    if deal not in _FAIR_DEALS:
        return None
    name = table_name(deal)
    if name not in _tables:
        with open(games.__file__.rpartition("__init__")[0] + name, "rb") as file:
            _tables[name] = BooleanTable(io.BytesIO(file.read()), deal)
    return _tables[name]

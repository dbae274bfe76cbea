"""Judges a person's Pig decisions against the table."""

from __future__ import annotations

from pocketpig.records.stored_games import fresh_match, replay
from pocketpig.rules.pig import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget
    from pocketpig.opponents.pig_table import PigTable


def accuracy(gadget: Gadget, table: PigTable, players: int) -> Flow[list[str]]:
    """For each person, optimal decisions out of all in the newest game: "12/14".

    The game is replayed from the journal, so one that was resumed counts in full. The first roll of
    a turn is no decision.
    """
    journal = gadget.journal
    stored = journal.game_bytes(journal.newest)
    match = fresh_match(stored)
    game = match.game
    assert isinstance(game, Game)
    optimal, total = [0, 0], [0, 0]
    position = game.position()
    for events in replay(match, stored):
        kind = events[0]["event"]
        if (kind == "hold" or (kind == "roll" and position[2])) and events[0]["player"] < players:
            total[events[0]["player"]] += 1
            optimal[events[0]["player"]] += table.holds(*position) == (kind == "hold")
        position = game.position()
        gadget.busy = True
        yield
    return [f"{optimal[player]}/{total[player]}" for player in range(players)]

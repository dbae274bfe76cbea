"""Logs made to order."""

import random

from pocketpig.records.lines import to_line
from pocketpig.rules import OPTIMAL, against
from pocketpig.rules.match import Match
from pocketpig_tools.simulator.staging import casual_moves


def game_records(rules, moves=None, *, number=1, first=0, level=OPTIMAL, seats=()):
    match = Match(rules, seats or against(level), first)
    events = [match.start_event()]
    for move in casual_moves(match, random.Random(number)) if moves is None else moves:
        events += match.apply(move)
    envelope = {"board": "00", "game": f"abc-{number}", "date": "2026-01-01T12:00:00+00:00"}
    return [event | envelope | {"seq": seq} for seq, event in enumerate(events)]


def as_log(*games):
    return b"".join(to_line(record) for game in games for record in game).decode()

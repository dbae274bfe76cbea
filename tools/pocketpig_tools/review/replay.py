"""Plays a logged game again through the firmware's rules, and checks that it comes out the same.

MicroPython can run this.
"""

from __future__ import annotations

from pocketpig.records.lines import to_json
from pocketpig.rules import HUMAN, OPTIMAL, IllegalMove, Seat
from pocketpig.rules.match import Match, opponent_names
from pocketpig_tools.records.naming import seats_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from pocketpig_tools.games.api.judge import Judge
    from pocketpig_tools.records.merging import LoggedGame
    from pocketpig_tools.records.wire import Record

MALFORMED = (KeyError, TypeError, ValueError, IndexError, AttributeError)
SHARED_EVENTS = ("start", "end", "gap", "stand-in")

INCOMPLETE, ILLEGAL = "incomplete", "illegal"
DROPPED = "the gadget had to drop it"
UNKNOWN = "unknown"
"""No fault of the game's: a later release played it."""


class Flaw(Exception):
    def __init__(self, kind: str, detail: str, may_go_on: bool = False) -> None:
        self.kind, self.detail, self.may_go_on = kind, detail, may_go_on


def start_match(logged: LoggedGame, judges: Mapping[str, Judge]) -> Match:
    start = logged.events.get(0)
    if start is None or start["event"] != "start":
        lost = start is not None and start["event"] == "gap"
        raise Flaw(INCOMPLETE, DROPPED if lost else "its start is missing")
    if isinstance(kind := start.get("kind"), str) and kind not in judges:
        raise Flaw(UNKNOWN, f"this release does not know games of the kind {kind[:40]!r}")
    try:
        return _match_of(start, judges[start["kind"]])
    except MALFORMED as problem:
        raise Flaw(ILLEGAL, f"its start cannot be played: {problem}")


def replay(
    logged: LoggedGame, match: Match, unknown_events: list[str] | None = None
) -> Iterator[list[Record]]:
    """Yields each move's events once it is played in `match`. Raises a Flaw at the first fault.

    Events that this release does not know are passed over, and named in `unknown_events`.
    """
    reader = _Reader(logged, match, [] if unknown_events is None else unknown_events)
    try:
        while not match.game.over:
            yield _play_next(reader, match)
        reader.check_that_nothing_follows()
    except Flaw as flaw:
        if flaw.kind == ILLEGAL and reader.unknown:  # What was passed over may explain it.
            name = reader.unknown[0]
            raise Flaw(UNKNOWN, f"this release cannot follow it past the event {name!r}")
        raise


class _Reader:
    """Hands out a game's events in order."""

    def __init__(self, logged: LoggedGame, match: Match, unknown: list[str]) -> None:
        self._logged = logged
        self._known = SHARED_EVENTS + tuple(match.game.events)
        self.unknown = unknown
        self.seq = match.events - 1
        """That of the last event handed out."""

    def next_event(self) -> Record:
        while True:
            self.seq += 1
            event = self._logged.events.get(self.seq)
            if event is None or event.get("to_the_end"):
                if max(self._logged.events) > self.seq:
                    raise Flaw(INCOMPLETE, f"event {self.seq} is missing")
                raise Flaw(INCOMPLETE, f"it stops after event {self.seq - 1}", event is None)
            if self._is_known(event):
                return event

    def check_that_nothing_follows(self) -> None:
        events = self._logged.events
        if any(self._is_known(events[seq]) for seq in events if seq > self.seq):
            raise Flaw(ILLEGAL, "it goes on after its end")

    def _is_known(self, event: Record) -> bool:
        name = event["event"]
        if name not in self._known and name[:40] not in self.unknown:
            self.unknown.append(name[:40])
        return name in self._known


def _match_of(start: Record, judge: Judge) -> Match:
    rules = judge.read_rules(start["rules"])
    if not rules.is_within_limits():
        raise ValueError(f"no gadget plays by the rules {to_json(start['rules'])[:200]}")
    players = seats_of(start)
    head_starts = start.get("head_starts", [0] * len(players))
    names = opponent_names(rules, len(players))
    # Earlier releases called the strongest of two players optimal, even with no solver.
    levels = [
        OPTIMAL if (who, len(players)) == ("optimal", 2) else names.index(who) for who in players
    ]
    if len(players) not in rules.players or levels[0] != HUMAN:
        raise ValueError("these seats cannot play this game")
    if not _are_counts(head_starts):
        raise ValueError("a head start must be a whole number")
    if any(head_starts) and not rules.has_head_starts:
        raise ValueError("this game has no head starts")
    if not _are_counts([start["first"]]) or start["first"] >= len(players):
        raise ValueError(f"first must be from 0 to {len(players) - 1}")
    seats = [Seat(*seat) for seat in zip(levels, head_starts)]
    return Match(rules, seats, start["first"])


def _play_next(reader: _Reader, match: Match) -> list[Record]:
    found = reader.next_event()
    if found["event"] == "gap":
        return _skip(reader, match, found)
    try:
        events = match.apply(match.move_behind(found))
    except IllegalMove as problem:
        raise Flaw(ILLEGAL, f"event {reader.seq}: {problem}")
    except MALFORMED:
        raise Flaw(ILLEGAL, f"event {reader.seq} is not a move that can be made here")
    for place, expected in enumerate(events):
        found = reader.next_event() if place else found
        if found["event"] == "gap" and not match.game.over:  # The rest of this move was lost.
            return _skip(reader, match, found)
        if found != expected and found | expected != found:
            raise Flaw(ILLEGAL, f"event {reader.seq} is not what the rules give")
    match.events = reader.seq + 1
    return events


def _skip(reader: _Reader, match: Match, gap: Record) -> list[Record]:
    """Go on from the position that the gadget kept, if that is one the game can have."""
    try:
        position, last_missing = gap["position"], reader.seq + gap["missing"] - 1
        if not (_are_counts(position) and match.game.could_be_at(position)):
            raise ValueError(position)
    except MALFORMED:
        raise Flaw(ILLEGAL, f"event {reader.seq} is a gap that leads nowhere")
    reader.seq = last_missing
    match.restore([last_missing + 1] + position)
    return [gap]


def _are_counts(numbers: list[object]) -> bool:
    return all(type(number) is int and number >= 0 for number in numbers)

"""Plays a logged game again through the firmware's rules, and checks that it comes out the same."""

from collections.abc import Iterator

from pocketpig.rules import IllegalMove, boolean, pig
from pocketpig.rules.cubes import NAMES, SIDES
from pocketpig.rules.match import ABANDON, Match, opponent_names
from pocketpig_tools.boolean.names import parse_dice
from pocketpig_tools.errors import Refusal
from pocketpig_tools.pig.rules_file import LONGEST_NAME, checked_rules
from pocketpig_tools.review.games import LoggedGame
from pocketpig_tools.wire import Record

MALFORMED = (KeyError, TypeError, ValueError, IndexError, AttributeError, Refusal)


class Flaw(Exception):
    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(detail)
        self.kind = kind


def start_match(logged: LoggedGame) -> Match:
    start = logged.event(0)
    if start is None or start["event"] != "start":
        lost = start is not None and start["event"] == "gap"
        raise Flaw("incomplete", "the gadget had to drop it" if lost else "its start is missing")
    try:
        rules = _rules(start["kind"], start["rules"])
        level = opponent_names(rules).index(start["opponent"])
        if type(start["first"]) is not int or start["first"] not in {0, 1}:
            raise ValueError("first must be 0 or 1")
    except MALFORMED as problem:
        raise Flaw("illegal", f"its start cannot be played: {problem}") from None
    return Match(rules, level, start["first"])


def replay(logged: LoggedGame, match: Match) -> Iterator[list[Record]]:
    """Yields each move's events once it is played in `match`. Raises a Flaw at the first fault."""
    while not match.game.over:
        seq = match.events
        event = logged.event(seq)
        if seq == logged.contradiction:
            raise Flaw("illegal", f"the log has two versions of event {seq}")
        if event is None or event.get("to_the_end"):
            raise _missing(logged, seq)
        try:
            events = (
                _skip(match, event) if event["event"] == "gap" else match.apply(_move(match, event))
            )
        except IllegalMove as problem:
            raise Flaw("illegal", f"event {seq}: {problem}") from None
        except MALFORMED:
            raise Flaw("illegal", f"event {seq} is not a move that can be made here") from None
        for at, expected in enumerate(events, seq):
            found = event if at == seq else logged.event(at)
            if found is None:
                raise _missing(logged, at)
            if found != expected:
                raise Flaw("illegal", f"event {at} is not what the rules give")
        yield events
    if max(logged.events) >= match.events:
        raise Flaw("illegal", "it goes on after its end")


def _rules(kind: str, record: Record) -> pig.Rules | boolean.Rules:
    if kind == "boolean":
        return boolean.Rules(parse_dice(record["deal"], 5), bool(record["take_turns"]))
    if kind != "pig":
        raise ValueError(f"no game is of the kind {kind!r}")
    rules = checked_rules(record | {"name": "any"})
    rules.name = str(record["name"])[:LONGEST_NAME]  # Only ever shown, so any text will do.
    return rules


def _missing(logged: LoggedGame, seq: int) -> Flaw:
    if max(logged.events) > seq:
        return Flaw("incomplete", f"event {seq} is missing")
    return Flaw("incomplete", f"it stops after event {seq - 1}")


def _skip(match: Match, gap: Record) -> list[Record]:
    """Go on from the position that the gadget kept, if that is one the game can have."""
    position = gap["position"]
    game = match.game
    if isinstance(game, pig.Game):
        player, mine, theirs, in_hand = position[:4]
        goal = game.rules.goal
        sound = max(mine, theirs, (mine, theirs)[player] + in_hand) < goal
    else:
        sound = len(position) == 6 and max(position[2:4]) < 64 and max(position[4:]) <= 3
    if not (sound and position[0] < 2 and all(type(n) is int and n >= 0 for n in position)):
        raise ValueError(position)
    match.restore([match.events + gap["missing"], *position])
    return [gap]


def _move(match: Match, event: Record) -> tuple[int, ...]:
    game, name = match.game, event["event"]
    if name == "end":
        return ABANDON
    if isinstance(game, pig.Game):
        if name != "roll":
            return {"hold": pig.HOLD, "hint": pig.HINT}[name]
        return tuple(face - 1 for face in event["dice"])
    if name == "roll":
        return (boolean.ROLL, *event["orientations"])
    if name == "nudge":
        die = game.sets[game.player].index(NAMES.index(event["die"]))
        return boolean.NUDGE, die, SIDES.index(event["side"])
    return {"done": (boolean.DONE,)}[name]

"""From one logged game to its verdict. MicroPython can run this."""

from __future__ import annotations

from pocketpig.records.lines import to_json
from pocketpig_tools.games.api.verdict import Verdict
from pocketpig_tools.review.replay import INCOMPLETE, UNKNOWN, Flaw, replay, start_match
from pocketpig_tools.wording.commentary import seats_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping

    from pocketpig.rules.match import Match
    from pocketpig_tools.games.api.judge import Judge
    from pocketpig_tools.records.merging import LoggedGame
    from pocketpig_tools.records.wire import Record

_LABELS = ("a person", "BEST", "FAIR", "EASY")


def verdict_on(
    logged: LoggedGame,
    judges: Mapping[str, Judge],
    detailed: bool,
    on_move: Callable[[Match, Record], None] = lambda match, event: None,
) -> Verdict:
    """If `detailed`, its story has every move and decision."""
    verdict = Verdict()
    verdict.board, verdict.id = logged.key
    verdict.date, verdict.file, verdict.names = logged.date, logged.file, logged.names
    gaps: list[Record] = []
    unknown_events: list[str] = []

    def moves() -> Iterator[list[Record]]:
        for events in replay(logged, match, unknown_events):
            first = events[0]
            if first["event"] == "gap":
                gaps.append(first)
            elif first["event"] == "stand-in":
                verdict.note_stand_in(first["opponent"])
                continue
            elif first["event"] == "hint":
                verdict.hints[first["player"]] += 1
            else:
                on_move(match, first)
            yield events

    try:
        match = start_match(logged, judges)
        _note_the_start(verdict, match, judges[match.rules.kind])
        judges[match.rules.kind].judge(verdict, match, moves(), detailed)
        if gaps:
            raise Flaw(INCOMPLETE, f"{gaps[0]['missing']} events did not fit in the gadget")
        verdict.result, verdict.winner = _result(match), match.game.winner
        if unknown_events:
            names = ", ".join(map(repr, unknown_events))
            verdict.add_note(f"events that this release does not know were passed over: {names}")
    except Flaw as flaw:
        verdict.result, verdict.split = flaw.kind, ()
        verdict.is_in_progress = flaw.may_go_on
        if flaw.kind == UNKNOWN:
            verdict.add_note(flaw.detail)
        else:
            verdict.flaw = flaw.detail
    verdict.mistakes.sort(key=lambda mistake: -mistake.cost)
    return verdict


def why(logged: LoggedGame, judges: Mapping[str, Judge]) -> str:
    """For a hint, where the game has got to."""
    try:
        match = start_match(logged, judges)
        for _ in replay(logged, match):
            pass
    except Flaw as flaw:
        if flaw.may_go_on:
            return judges[match.rules.kind].why(match)
    return ""


def _note_the_start(verdict: Verdict, match: Match, judge: Judge) -> None:
    start, rules = match.start_event(), match.rules
    verdict.name, verdict.kind = rules.name, rules.kind
    verdict.variant = to_json(judge.variant(rules))
    verdict.opponent, verdict.seats = start["opponent"], tuple(seats_of(start))
    verdict.labels = [_LABELS[seat.level] for seat in match.seats]
    if any(seat.head_start for seat in match.seats):
        verdict.head_starts = tuple([seat.head_start for seat in match.seats])


def _result(match: Match) -> str:
    if match.abandoned:
        return "abandoned"
    return "drawn" if match.game.winner is None else "lost" if match.game.winner else "won"

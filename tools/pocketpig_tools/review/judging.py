"""From one logged game to its verdict. MicroPython can run this."""

from __future__ import annotations

from pocketpig.records.lines import to_json
from pocketpig_tools.games.api.verdict import Step, Verdict
from pocketpig_tools.records.naming import seats_of
from pocketpig_tools.review.fairness import counted_throws
from pocketpig_tools.review.replay import INCOMPLETE, UNKNOWN, Flaw, replay, start_match
from pocketpig_tools.wording.words import Narrator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from pocketpig.rules.match import Match
    from pocketpig_tools.games.api.judge import Judge
    from pocketpig_tools.records.merging import LoggedGame
    from pocketpig_tools.records.wire import Record

_LABELS = ("a person", "BEST", "FAIR", "EASY")


def verdict_on(
    logged: LoggedGame, judges: Mapping[str, Judge], players: tuple[str, ...] | None = None
) -> Verdict:
    """With `players`, it is also told step by step, and they are what the seats are called."""
    verdict = Verdict()
    verdict.board, verdict.id = logged.key
    verdict.date, verdict.file, verdict.owner = logged.date, logged.file, logged.owner
    verdict.names = tuple(logged.names)
    try:
        match = start_match(logged, judges)
        _judge(verdict, logged, match, judges[match.rules.kind], players)
    except Flaw as flaw:
        verdict.result, verdict.split, verdict.may_go_on = flaw.kind, (), flaw.may_go_on
        if flaw.kind == UNKNOWN:
            verdict.add_note(flaw.detail)
        else:
            verdict.flaw = flaw.detail
    verdict.mistakes.sort(key=lambda mistake: (-mistake.cost, mistake.step))
    return verdict


def why(logged: LoggedGame, judges: Mapping[str, Judge]) -> list[str]:
    """For a hint, where the game has got to."""
    try:
        match = start_match(logged, judges)
        for _ in replay(logged, match):
            pass
    except Flaw as flaw:
        if flaw.may_go_on:
            return judges[match.rules.kind].why(match)
    return []


def _judge(
    verdict: Verdict,
    logged: LoggedGame,
    match: Match,
    judge: Judge,
    players: tuple[str, ...] | None,
) -> None:
    """Raises a Flaw at the first fault, with all before it judged."""
    _note_the_start(verdict, match, judge)
    gaps: list[Record] = []
    played: list[Record] = []  # The first event of each move.
    unknown_events: list[str] = []

    def moves() -> Iterator[list[Record]]:
        for events in replay(logged, match, unknown_events):
            first = events[0]
            name = first["event"]
            if name == "stand-in":
                verdict.note_stand_in(first["opponent"])
                continue
            if name == "hint":
                verdict.hints[first["player"]] += 1
            else:
                (gaps if name == "gap" else played).append(first)
            yield events

    try:
        if players is None:
            judge.judge(verdict, match, moves())
        else:
            narrator = Narrator(lambda _: judge.commentary, players)
            verdict.opening = narrator.tell(match.start_event()) or ""
            judge.judge(verdict, match, _told(verdict, narrator, moves()))
    finally:
        verdict.throws = counted_throws(match, judge.thrown(match, played))
    if gaps:
        raise Flaw(INCOMPLETE, f"{gaps[0]['missing']} events did not fit in the gadget")
    verdict.result, verdict.winner = _result(match), match.game.winner
    if unknown_events:
        names = ", ".join(map(repr, unknown_events))
        verdict.add_note(f"events that this release does not know were passed over: {names}")


def _told(
    verdict: Verdict, narrator: Narrator, moves: Iterator[list[Record]]
) -> Iterator[list[Record]]:
    """Passes the moves on, and adds their words to the step that they are in."""

    def open_step(player: int | None) -> Step:
        if len(verdict.steps) == verdict.step:
            verdict.steps.append(Step(narrator.standing(), player))
        return verdict.steps[-1]

    try:
        for events in moves:
            step = open_step(events[0].get("player"))
            step.sentences += [words for words in map(narrator.tell, events) if words]
            yield events
    finally:
        open_step(None)


def _note_the_start(verdict: Verdict, match: Match, judge: Judge) -> None:
    start, rules = match.start_event(), match.rules
    verdict.rules_name = verdict.name = rules.name
    verdict.kind, verdict.variant = rules.kind, to_json(judge.variant(rules) | {"name": rules.name})
    verdict.opponent, verdict.seats = start["opponent"], tuple(seats_of(start))
    verdict.labels = tuple([_LABELS[seat.level] for seat in match.seats])
    if any(seat.head_start for seat in match.seats):
        verdict.head_starts = tuple([seat.head_start for seat in match.seats])


def _result(match: Match) -> str:
    if match.abandoned:
        return "abandoned"
    return "drawn" if match.game.winner is None else "lost" if match.game.winner else "won"

"""The game in progress. Each move is stored before anyone hears of it."""

from __future__ import annotations

from pocketpig.games import registry
from pocketpig.platform.modules import Borrowing
from pocketpig.records import keys
from pocketpig.records.layout import CHECKPOINT, MOVE
from pocketpig.records.stored_games import DAMAGED, latest_position
from pocketpig.rules import HINT_NUMBER, HUMAN
from pocketpig.rules.match import ABANDON, ABANDONED, Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.records.journal import Journal
    from pocketpig.records.link import Link
    from pocketpig.rules import Event, Move, Seat
    from pocketpig.rules.interfaces import AnyRules

# Numbers in the moves since a checkpoint. This bounds the replay when a game is resumed, and what
# a new page must repeat of it.
_CHECKPOINT_AFTER = 160
_LONGEST_GAME_MS = 1 << 29


class Recorder:
    def __init__(self, journal: Journal, link: Link) -> None:
        self._journal = journal
        self._link = link
        self._match: Match | None = None
        self._ms: int | None = None  # Unknown once the power has been off.
        self._since_checkpoint = 0
        # How many events the match had when it was put away. Abandoning it needs nothing more.
        self._events = 0

    def update(self, elapsed: int) -> None:
        if self._ms is not None:
            self._ms = self._ms + elapsed if self._ms < _LONGEST_GAME_MS else None

    def unfinished(self) -> Match | None:
        """The game that can be resumed."""
        journal = self._journal
        if journal.unfinished and self._match is None:
            try:
                self._match = latest_position(journal.newest_since_checkpoint())
            except DAMAGED:
                self._link.notice("the game in progress could not be read back")
                self._close(keys.UNCOUNTED)
                return None
            # Counted in bytes, of which there are at least as many as numbers.
            checkpoint = journal.last_checkpoint() or journal.newest_start
            self._since_checkpoint = journal.end - checkpoint
            if self._match.game.over:  # The power went between the last move and its count.
                self._count(self._match)
        return self._match if journal.unfinished else None

    def put_away(self) -> None:
        """Lets go of the match, so that its rules can be unloaded. The journal has all of it."""
        self._match, self._events = None, self._match.events if self._match else self._events

    def begin(self, rules: AnyRules, seats: Sequence[Seat], take_turns: bool) -> Match:
        """Start a game, abandoning any other. With `take_turns` the starter rotates."""
        self._abandon()
        journal = self._journal
        starter_key = keys.next_starter(registry.by_name(rules.kind).number)
        first = journal.values[starter_key] % len(seats) if take_turns else 0
        match = Match(rules, seats, first)
        journal.begin(match.to_numbers())
        if take_turns:
            journal.set(starter_key, (first + 1) % len(seats))
        self._match, self._ms, self._since_checkpoint = match, 0, 0
        self._link.publish(0, 0, [match.start_event()])
        return match

    def play(self, match: Match, move: Move) -> list[Event]:
        if self._since_checkpoint >= _CHECKPOINT_AFTER and not match.game.over:
            if match.game.can_snapshot:
                self._journal.add(CHECKPOINT, match.checkpoint())
                self._since_checkpoint = 0
            elif move == (HINT_NUMBER,) and self._since_checkpoint > 2 * _CHECKPOINT_AFTER:
                return []  # Only hints can go on without end between two checkpoints.
        seq = match.events
        events = match.apply(move)
        self._journal.add(MOVE, move)
        self._since_checkpoint += len(move)
        if match.game.over:
            self._count(match)
        self._link.publish(seq, self._ms, events)
        return events

    def _abandon(self) -> None:
        if not self._events:
            with Borrowing():
                self.unfinished()
        self.put_away()
        if self._journal.unfinished:
            self._journal.add(MOVE, ABANDON)
            self._close(keys.UNCOUNTED)
            self._link.publish(self._events, self._ms, [ABANDONED])

    def _count(self, match: Match) -> None:
        if match.level == HUMAN or match.abandoned or match.has_stand_in or not match.is_even_duel:
            self._close(keys.UNCOUNTED)
        else:
            kind = registry.by_name(match.rules.kind)
            self._close(keys.tally(kind.number, match.level, match.game.winner))

    def _close(self, tally: int) -> None:
        self._journal.finish(tally, self._journal.values[tally] + 1)

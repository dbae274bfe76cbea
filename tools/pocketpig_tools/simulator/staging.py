"""Journals made to order, so that a test or benchmark can start from any position."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from pocketpig.platform import STORE_SIZE
from pocketpig.records.journal import Journal
from pocketpig.records.layout import CHECKPOINT
from pocketpig.records.link import Link
from pocketpig.records.recorder import Recorder
from pocketpig.rules import OPTIMAL, Seat, against
from pocketpig.rules.match import Match
from pocketpig_tools.catalogue.kinds import KINDS
from pocketpig_tools.simulator.bench import ArchiveFile, Nvm


def journal_in(nvm: Nvm, archive: ArchiveFile | None = None) -> Journal:
    """The firmware's journal over stand-ins for its flash."""
    return Journal(nvm, archive, lambda _: 0xABCDEF - 1, bytearray(STORE_SIZE))


class Stage:
    """Plays moves into an nvm through the firmware's recorder, with no loop around it."""

    def __init__(
        self, nvm: Nvm | None = None, archive: ArchiveFile | None = None, port: Any = None
    ) -> None:
        self.nvm, self.archive = nvm or Nvm(), archive
        self.journal = journal_in(self.nvm, archive)
        self.link = Link(port, self.journal, ("stage", "00"))
        self.recorder = Recorder(self.journal, self.link)

    def begin(
        self, rules: Any, level: int = OPTIMAL, take_turns: bool = True, seats: Sequence[Seat] = ()
    ) -> Match:
        return self.recorder.begin(rules, seats or against(level), take_turns)

    def position(
        self,
        rules: Any,
        snapshot: Sequence[int],
        level: int = OPTIMAL,
        moves: Sequence[tuple[int, ...]] = (),
        seats: Sequence[Seat] = (),
    ) -> Nvm:
        """An unfinished game at this position, as if its early moves had not fitted."""
        match = self.begin(rules, level, take_turns=False, seats=seats)
        match.restore((2, *snapshot))
        self.journal.add(CHECKPOINT, match.checkpoint())
        for move in moves:
            self.recorder.play(match, move)
        return self.nvm

    def whole_game(self, rules: Any, dice: random.Random) -> Match:
        match = self.begin(rules)
        for move in casual_moves(match, dice):
            self.recorder.play(match, move)
        return match


def casual_moves(match: Match, dice: random.Random) -> Iterator[tuple[int, ...]]:
    """Legal moves to the end of the game; the caller plays each before taking the next."""
    while not match.game.over:
        yield KINDS[match.rules.kind].casual_move(match, dice)

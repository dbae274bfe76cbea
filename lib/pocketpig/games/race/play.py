"""What every race to a goal shares: two to four seats take turns, and their scores are on show."""

from __future__ import annotations

from pocketpig.games.race import board as race_board
from pocketpig.games.race.display import PAGE_MS, RaceDisplay, Timing
from pocketpig.modes import catalogue, scenes
from pocketpig.modes.playing import (
    HANDOVER_MS,
    Pace,
    begin,
    do_without_table,
    game_over,
    player_name,
    read_table,
    tumble,
)
from pocketpig.pictures import font
from pocketpig.pictures.canvas import RED
from pocketpig.platform.files import TABLE_ENDING
from pocketpig.records.settings import COACH, COACH_MISTAKES, COACH_OFF
from pocketpig.records.stored_games import replay
from pocketpig.rules import HINT_NUMBER, short_of
from pocketpig.rules.match import STAND_IN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, BinaryIO, TypeVar

    from pocketpig.modes import Flow, Order
    from pocketpig.modes.gadget import Gadget
    from pocketpig.rules import Move, Seat
    from pocketpig.rules.interfaces import RaceRules, SolvedRaceRules
    from pocketpig.rules.match import Match

    Solved = TypeVar("Solved", bound=SolvedRaceRules)

# The gadget's turn at normal pace.
_GADGETS_SCORES_MS = 400
_GADGETS_FIRST_TUMBLE_MS = 300  # Its face is on show beside the dice.
_GADGETS_TUMBLE_MS = 80


def play_races(
    gadget: Gadget, order: Order, race: type[Race], table_reader: Callable[[BinaryIO, Solved], Any]
) -> Flow[None]:
    """For a game whose rules and table are on the drive."""
    match = order.match
    rules = match.rules if match else catalogue.rules_at(order.path, gadget.files)
    if rules is None:
        yield from gadget.complain("BAD RULES", f"{order.path}.json is missing or damaged")
        return
    path = catalogue.path_of(rules, gadget.files) if match else order.path
    path, is_short, _ = path.partition(catalogue.SHORT)
    solved = catalogue.rules_at(path, gadget.files) if is_short else rules
    path = path and path + TABLE_ENDING
    table, problem = read_table(path, lambda file: table_reader(file, solved), gadget.files)
    if table:  # A short game is the end of the whole one.
        table.lead_in = solved.goal - rules.goal
    if refusal := race.why_not(rules, order.seats):
        yield from gadget.complain("BAD SEATS", refusal)
    elif not problem or (yield from do_without_table(gadget, order, problem)):
        yield from play_by(rules, gadget, order, race, table)


def play_by(
    rules: RaceRules, gadget: Gadget, order: Order, race: type[Race], table: Any = None
) -> Flow[None]:
    """The game that was ordered, and then rematches."""
    match = order.match
    while True:
        match = match or (yield from begin(gadget, rules, short_of(rules.goal, order.seats), True))
        yield from gadget.next_pass()
        yield from race(gadget, match, table).play()
        if match.has_stand_in:
            return
        match = None


class Race(RaceDisplay):
    """A kind says how a turn is played."""

    def __init__(self, gadget: Gadget, match: Match, table: Any) -> None:
        super().__init__(gadget, match)
        self.table = table  # None if there is none, and then no seat needs it.
        self.persons_timing = Timing(gadget.pause, page_ms=PAGE_MS, bust_ms=1300, bank_ms=800)

    @staticmethod
    def why_not(rules: Any, seats: Sequence[Seat]) -> str:
        """Why these seats cannot play by these rules, if they cannot."""
        return ""

    def persons_turn(self) -> Flow[None]:
        raise NotImplementedError

    def gadgets_turn(self, pace: Pace, timing: Timing) -> Flow[None]:
        raise NotImplementedError

    def is_best(self, game: Any, move: Move) -> bool | None:
        """By the table; or None, where this move is no decision."""
        raise NotImplementedError

    def advice(self) -> str:
        """The table's move now, in a word or two."""
        raise NotImplementedError

    def play(self) -> Flow[None]:
        game, is_person = self.game, self.match.is_person
        previous = None
        while not game.over:
            self.gadget.shown.seat = player = game.player
            if is_person(player):
                yield from self._hand_over(previous)
                yield from self.persons_turn()
            else:
                self.gadget.shown.scene = scenes.OPPONENT
                self.canvas.clear()
                self.draw_race(player, self.at_risk())
                pace = Pace(self.gadget)
                for draw in self.standing_pages(briefly=True):
                    draw()
                    yield from pace.wait(_GADGETS_SCORES_MS)
                # What it banks stays on show while the dice are handed to a person.
                bank_ms = 360 if is_person((player + 1) % len(game.scores)) else 800
                timing = Timing(pace.wait, page_ms=480, bust_ms=700, bank_ms=bank_ms)
                yield from self.gadgets_turn(pace, timing)
            previous = player
        yield from game_over(self.gadget, self.match, self._summary())

    def _hand_over(self, previous: int | None) -> Flow[None]:
        gadget, player = self.gadget, self.game.player
        gadget.shown.scene = scenes.BUSY
        if previous is None or self.match.is_person(previous):
            self.draw_bars()
            race_board.name(self.canvas, player, player_name(self.match, player))
        yield from gadget.pause(HANDOVER_MS)
        if previous is not None or len(self.match.people()) > 1:
            yield from gadget.change_hands()
        self.draw_bars()
        yield from gadget.between_turns()

    def is_turn_of(self, player: int) -> bool:
        return self.game.player == player and not self.game.over

    def gadget_tumbles(self, pace: Pace) -> Flow[None]:
        ms = _GADGETS_TUMBLE_MS if self.at_risk() else _GADGETS_FIRST_TUMBLE_MS
        if (yield from tumble(self.gadget, None, self.draw_tumble, pace.scaled(ms))):
            pace.hurried = True

    def labels_of(self, faces: Sequence[int]) -> list[str]:
        """In Pig's family. None at all, unless these faces have labels that the LEDs can spell."""
        rules: Any = self.rules
        labels = [font.legible(rules.labels[face]) for face in faces if rules.labels]
        return labels if all(labels) else []

    def pips_of(self, faces: Sequence[int]) -> list[int]:
        """In Pig's family, as `pictures.dice` takes them."""
        rules: Any = self.rules
        return [-rules.pips(face) if rules.is_bust(face) else rules.pips(face) for face in faces]

    def hint(self) -> Flow[str | None]:
        gadget = self.gadget
        if gadget.settings.chosen[COACH] == COACH_OFF:
            return (yield from gadget.say("COACH OFF", RED))
        if self.table is None:
            return (yield from gadget.say("BAD TABLE", RED))
        gadget.recorder.play(self.match, (HINT_NUMBER,))
        advice = self.advice()
        yield from gadget.next_pass()
        return (yield from self.show_hint(advice))

    def can_judge(self) -> bool:
        return self.table is not None and len(self.match.seats) == 2

    def flags_mistakes(self) -> bool:
        return self.can_judge() and self.gadget.settings.chosen[COACH] == COACH_MISTAKES

    def _summary(self) -> Flow[str]:
        scores = "-".join([str(score) for score in self.game.scores])
        if not self.can_judge():
            return scores
        counts = " and ".join((yield from self._best_moves()))
        self.gadget.shown.caption = "Best moves: " + counts.replace("/", " of ")
        return f"{scores}  BEST MOVES {counts.upper()}"

    def _best_moves(self) -> Flow[list[str]]:
        """For each person, such as "12/14". It is replayed, so a resumed game counts in full."""
        journal = self.gadget.journal
        yield from self.gadget.next_pass()
        best, decisions = [0, 0], [0, 0]

        def judge(match: Match, move: Move) -> None:
            is_a_move = move not in ((HINT_NUMBER,), STAND_IN)
            if is_a_move and (is_best := self.is_best(match.game, move)) is not None:
                decisions[match.game.player] += 1
                best[match.game.player] += is_best

        label = journal.label
        for _ in replay(journal.whole_game(journal.newest), judge):
            yield from self.gadget.next_pass()
            if journal.label != label:  # The page has been turned, which has moved the game.
                return (yield from self._best_moves())
        return [f"{best[player]}/{decisions[player]}" for player in self.match.people()]

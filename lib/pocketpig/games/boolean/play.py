"""Boolean dice, the nudge game."""

from __future__ import annotations

from pocketpig import input as signals
from pocketpig.games.boolean import coach
from pocketpig.games.boolean.display import PAGE_MS
from pocketpig.games.boolean.player import choose_nudges
from pocketpig.games.boolean.rules import DONE, FAIR_DEALS, ROLLING, Rules, fair_deal
from pocketpig.games.boolean.table import BooleanTable, table_name
from pocketpig.games.boolean.turn import PersonsTurn
from pocketpig.modes import Order, scenes
from pocketpig.modes.playing import (
    HANDOVER_MS,
    begin,
    dice_land,
    do_without_table,
    game_over,
    listen_by_the_dice,
    player_name,
    read_table,
)
from pocketpig.modes.prompting import prompt
from pocketpig.pictures.canvas import PLAYER, RED, WHITE
from pocketpig.pictures.prompts import THROW
from pocketpig.platform.files import GAMES
from pocketpig.records.settings import COACH, COACH_OFF
from pocketpig.rules import HUMAN, OPTIMAL
from pocketpig.rules.chance import throw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget
    from pocketpig.rules import Event
    from pocketpig.rules.match import Match

ROLL_SCENE = "boolean-roll"


def play(gadget: Gadget, order: Order) -> Flow[None]:
    match, level = order.match, order.seats[1].level
    while True:
        rules = match.rules if match else _new_rules(gadget, level)
        table = None
        if level == OPTIMAL:
            gadget.shown.scene = scenes.BUSY
            table, problem = _table_for(gadget, rules.deal)
            if problem and not (yield from do_without_table(gadget, order, problem)):
                return
        match = match or (yield from begin(gadget, rules, order.seats, rules.take_turns))
        yield from gadget.next_pass()
        yield from _Boolean(gadget, match, table).play()
        match, order = None, Order(order.path, order.seats, None)


def _new_rules(gadget: Gadget, level: int) -> Rules:
    return Rules(fair_deal(gadget.random_below(FAIR_DEALS)), take_turns=level == HUMAN)


def _table_for(gadget: Gadget, deal: Sequence[int]) -> tuple[BooleanTable | None, str]:
    return read_table(GAMES + table_name(deal), lambda file: BooleanTable(file, deal), gadget.files)


class _Boolean(PersonsTurn):
    def __init__(self, gadget: Gadget, match: Match, table: BooleanTable | None) -> None:
        super().__init__(gadget, match)
        self.table = table

    def play(self) -> Flow[None]:
        gadget, game = self.gadget, self.game
        while not game.over:
            resuming = bool(game.cubes)
            if not resuming:
                yield from self._roll()
            self.update_tops()
            self.board.draw(game.player)
            opponents_dice = game.sets[1]
            plan: tuple[int, ...] = ()
            if self.match.level != HUMAN:
                # Fixed before the person may nudge.
                thinking = choose_nudges(
                    game, self.match.level_of(1), self.table, gadget.random_below
                )
                plan = yield from gadget.think(thinking)
            if resuming:  # A double press on Resume must not end the turn.
                yield from gadget.pause(HANDOVER_MS)
            while game.cubes and (game.player == 0 or self.match.level == HUMAN):
                yield from self.persons_nudges()
                events = gadget.recorder.play(self.match, (DONE,))
                yield
            if game.cubes:
                events = gadget.recorder.play(self.match, (DONE,) + plan)
            yield from self.act_out(events, opponents_dice)
        yield from game_over(gadget, self.match, self._summary(events[-1]))

    def _roll(self) -> Flow[None]:
        gadget = self.gadget
        self.board.tops = []
        self.board.draw()
        yield from gadget.pause(HANDOVER_MS)
        yield from gadget.between_turns()
        landed = False
        while not landed:
            gadget.shown.scene = ROLL_SCENE
            signal = yield from self._await_roll()
            while signal == signals.NUDGE:
                signal = yield from self.tell_standing()
            if signal in (signals.ROLL, signals.SHAKING):
                gadget.shown.scene = scenes.BUSY
                landed = yield from dice_land(gadget, signal, self.board.draw_tumble)
        roll = throw(ROLLING, self.game.rules.chance_outcomes(), gadget.random_below)
        yield
        gadget.recorder.play(self.match, roll)
        yield

    def _await_roll(self) -> Flow[str | None]:
        def listen(ms: int) -> Flow[str | None]:
            return listen_by_the_dice(self.gadget, self.board.draw_tumble, ms)

        news, self.news = self.news, ""
        if news:
            self.gadget.canvas.clear()
            if signal := (yield from self.gadget.say(news, WHITE)):
                return signal
        self.board.draw()
        return (
            (yield from listen(PAGE_MS))
            or (yield from self.show_open_numbers(0, listen))
            or (yield from prompt(self.gadget, (THROW,), PLAYER[0], listen))
            or (yield from self.show_open_numbers(1, listen))
            or (yield from self.tell_what_cannot_be_made(0))
        )

    def hint(self) -> Flow[tuple[tuple[int, ...], str | None]]:
        gadget = self.gadget
        gadget.canvas.clear()
        if gadget.settings.chosen[COACH] == COACH_OFF:
            return (), (yield from gadget.say("COACH OFF", RED))
        self.table = self.table or _table_for(gadget, self.game.rules.deal)[0]
        if self.table is None:
            return (), (yield from gadget.say("BAD TABLE", RED))
        return (yield from coach.hint(gadget, self.match, self.game, self.table))

    def _summary(self, end: Event) -> Flow[str]:
        yield
        if end["winner"] is None:
            return "A TIE ON NUDGES TOO"
        won = player_name(self.match, end["winner"]) + " WON"
        return won + " ON NUDGES" if end["by"] == "nudges" else won

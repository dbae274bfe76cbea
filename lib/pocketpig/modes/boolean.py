"""Boolean dice, the nudge game."""

from __future__ import annotations

from pocketpig import input as signals
from pocketpig.hardware import drive, piezo
from pocketpig.modes.playing import HANDOVER_MS, Pace, game_over, player_name, read_table, tumble
from pocketpig.opponents.boolean_player import choose_nudges
from pocketpig.opponents.boolean_table import BooleanTable, table_name
from pocketpig.pictures import font
from pocketpig.pictures.boolean_board import Board
from pocketpig.pictures.canvas import PLAYER, RED
from pocketpig.rules import HUMAN, OPTIMAL
from pocketpig.rules.boolean import DONE, NUDGE, ROLL, Game, Rules
from pocketpig.rules.cubes import NAMES, ORIENTATIONS, TOP
from pocketpig.rules.deals import FAIR_DEALS, fair_deal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget
    from pocketpig.rules import Event
    from pocketpig.rules.match import Match


def run(gadget: Gadget, new_level: int | None = None) -> Flow[None]:
    """Without a level, the unfinished game is resumed."""
    match = gadget.recorder.unfinished() if new_level is None else None
    level = match.level if match else new_level or HUMAN
    while True:
        rules = match.rules if match else _new_rules(gadget, level)
        assert isinstance(rules, Rules)
        table = None
        if level == OPTIMAL:
            gadget.scene = "busy"
            table, problem = _table_for(rules.deal)
            if problem:
                yield from gadget.complain("BAD TABLE", problem)
                return
        yield
        match = match or gadget.recorder.begin(rules, level, rules.take_turns)
        yield
        yield from _Boolean(gadget, match, table).play()
        match = None


def _new_rules(gadget: Gadget, level: int) -> Rules:
    return Rules(fair_deal(gadget.random_below(FAIR_DEALS)), take_turns=level == HUMAN)


def _table_for(deal: Sequence[int]) -> tuple[BooleanTable | None, str]:
    return read_table(drive.GAMES + table_name(deal), lambda file: BooleanTable(file, deal))


class _Boolean:
    def __init__(self, gadget: Gadget, match: Match, table: BooleanTable | None) -> None:
        assert isinstance(match.game, Game)
        self.gadget, self.match, self.game, self.table = gadget, match, match.game, table
        self.board = Board(gadget.canvas, self.game.open, self.game.nudges)

    def play(self) -> Flow[None]:
        gadget, game = self.gadget, self.game
        while not game.over:
            resuming = bool(game.cubes)
            if not resuming:
                yield from self._roll()
            self._update_tops()
            self.board.draw()
            dice = game.sets[1]
            plan: tuple[int, ...] = ()
            if self.match.level != HUMAN:
                plan = yield from self._opponents_plan()
            if resuming:  # A double press on Resume must not end the turn.
                yield from gadget.pause(HANDOVER_MS)
            while game.cubes and (game.player == 0 or self.match.level == HUMAN):
                yield from self._persons_nudges()
                events = gadget.recorder.play(self.match, (DONE,))
                yield
            if game.cubes:
                events = gadget.recorder.play(self.match, (DONE,) + plan)
            yield from self._act_out(events, dice)
        yield from game_over(gadget, self.match, self._summary(events[-1]))

    def _roll(self) -> Flow[None]:
        gadget = self.gadget
        self.board.tops = []
        self.board.draw()
        yield from gadget.pause(HANDOVER_MS)
        gadget.scene = "boolean-roll"
        signal = None
        while signal not in (signals.ROLL, signals.SHAKING):
            if signal == signals.NUDGE:
                signal = yield from self._tell_standing()
                self.board.draw()
                signal = None if signal == signals.NUDGE else signal
            else:
                signal = yield from gadget.listen()
        gadget.scene = "busy"
        yield from tumble(gadget, signal, self.board.draw_tumble)
        roll = tuple([gadget.random_below(ORIENTATIONS) for _ in range(10)])
        yield
        gadget.recorder.play(self.match, (ROLL,) + roll)
        yield

    def _tell_standing(self) -> Flow[str | None]:
        for player in (0, 1):
            wanted = [str(n) for n in range(6) if self.game.open[player] >> n & 1]
            dice = [NAMES[die].upper() for die in self.game.sets[player]]
            words = f"{player_name(self.match, player)}  NEED {' '.join(wanted)}"
            words += f"  DICE {' '.join(dice)}"
            signal = yield from self.gadget.say(words, PLAYER[player])
            if signal:
                return signal
        return None

    def _opponents_plan(self) -> Flow[tuple[int, ...]]:
        """Fixed before the person may nudge."""
        thinking = choose_nudges(self.game, self.match.level, self.table, self.gadget.random_below)
        while True:
            self.gadget.busy = True
            yield
            try:
                next(thinking)
            except StopIteration as finished:
                plan: tuple[int, ...] = finished.value
                return plan

    def _persons_nudges(self) -> Flow[None]:
        """Returns when the player ends their turn."""
        gadget, player = self.gadget, self.game.player
        if self.match.level == HUMAN:
            gadget.scene = "busy"
            gadget.canvas.clear(5)
            font.write(gadget.canvas, 9 * player, 0, f"P{player + 1}", PLAYER[player])
            yield from gadget.pause(2 * HANDOVER_MS)
        die = 0
        while True:
            gadget.scene = "boolean-turn"
            self.board.draw(player, die)
            signal = yield from gadget.listen()
            if signal == signals.HOLD:
                gadget.scene = "busy"
                return
            if signal == signals.ROLL:
                die = (die + 1) % 5
            elif signal == signals.NUDGE and self.game.nudges[player]:
                yield from self._open(die)
            elif signal == signals.NUDGE:
                gadget.scene = "busy"
                gadget.sound(piezo.BUST)
                self.board.draw_refusal(player)
                yield from gadget.pause(500)
                yield from gadget.say("NO NUDGES", RED)
                yield from gadget.pause(HANDOVER_MS)

    def _open(self, die: int) -> Flow[None]:
        gadget, player = self.gadget, self.game.player
        side = 0
        self.board.draw_opened(player, self.game.cubes[player][die], side)
        # A double press must not spend a nudge on the way in, or end the turn on the way out.
        yield from gadget.pause(HANDOVER_MS)
        gadget.scene = "boolean-die"
        while True:
            signal = yield from gadget.listen()
            if signal in (signals.HOLD, signals.NUDGE):
                break
            side = (side + (signal == signals.ROLL)) % 4
            self.board.draw_opened(player, self.game.cubes[player][die], side)
        gadget.scene = "busy"
        if signal == signals.NUDGE:
            gadget.recorder.play(self.match, (NUDGE, die, side))
            gadget.sound(piezo.RATTLE)
            self.board.nudges[player] -= 1
            self._update_tops()
            yield
        self.board.draw(player, die)
        yield from gadget.pause(HANDOVER_MS)

    def _act_out(self, events: list[Event], dice: Sequence[int]) -> Flow[None]:
        self.gadget.scene = "opponent"
        board, pace = self.board, Pace(self.gadget)
        for event in events:
            yield
            if event["event"] == "nudge":
                die = dice.index(NAMES.index(event["die"]))
                board.draw(1, die)
                yield from pace.wait(600)
                board.tops[1][die] += event["count"] - sum(board.tops[1])
                board.nudges[1] = event["nudges_left"]
                board.draw(1, die)
                self.gadget.sound(piezo.RATTLE)
                yield from pace.wait(800)
            elif event["event"] == "turn":
                yield from self._act_out_result(event, pace)

    def _act_out_result(self, event: Event, pace: Pace) -> Flow[None]:
        board = self.board
        board.draw()
        yield from pace.wait(600)
        for player, number in enumerate(event["crossed"]):
            if number is not None:
                self.gadget.sound(piezo.BANK)
                board.draw_crossing(player, number)
                yield from pace.wait(700)
                board.open[player] &= ~(1 << number)
                board.draw()
                yield from pace.wait(200)
        if event["swap"] is not None:
            board.draw_swap(event["swap"], 0)
            yield from pace.wait(1100)
            for moved in range(1, 16, 2):
                board.draw_swap(event["swap"], moved)
                yield from pace.wait(90)
        if self.game.over and self.game.open[0] == self.game.open[1]:
            board.draw_tiebreak()
            yield from self.gadget.pause(1500)

    def _summary(self, end: Event) -> Flow[str]:
        yield
        if end["winner"] is None:
            return "A TIE ON NUDGES TOO"
        won = player_name(self.match, end["winner"]) + " WON"
        return won + " ON NUDGES" if end["by"] == "nudges" else won

    def _update_tops(self) -> None:
        self.board.tops = [[cube[TOP] for cube in hand] for hand in self.game.cubes]

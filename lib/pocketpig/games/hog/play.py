"""Hog: choose how many dice, and throw them all at once."""

from __future__ import annotations

from pocketpig import input as signals
from pocketpig.games.hog import KIND, board
from pocketpig.games.hog.table import HogTable
from pocketpig.games.race import board as race_board
from pocketpig.games.race.board import Page, words
from pocketpig.games.race.display import PAGE_MS
from pocketpig.games.race.play import Race, play_races
from pocketpig.modes import scenes
from pocketpig.modes.playing import dice_land
from pocketpig.pictures import dice
from pocketpig.pictures.font import DIE
from pocketpig.pictures.prompts import THROW
from pocketpig.records import keys
from pocketpig.rules import MEDIUM, OPTIMAL
from pocketpig.rules.chance import throw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.games.hog.rules import Game, Rules
    from pocketpig.games.race.display import Timing
    from pocketpig.modes import Flow, Order
    from pocketpig.modes.gadget import Gadget
    from pocketpig.modes.playing import Pace
    from pocketpig.rules import Move

CHOOSING_SCENE = "hog-choosing"

_CHOICE_MS = 3000
_LANDING_MS = 100  # For each die, so that they can be counted as they come.


def play(gadget: Gadget, order: Order) -> Flow[None]:
    return play_races(gadget, order, Hog, HogTable)


def dice_in_words(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


class Hog(Race):
    game: Game
    rules: Rules
    count = 1  # The dice in the hand of the player to move.

    def gadgets_turn(self, pace: Pace, timing: Timing) -> Flow[None]:
        level = self.match.level_of(self.game.player)
        is_best = level == OPTIMAL
        self.count = self._best(self.game) if is_best else self.rules.plain_dice()[level - MEDIUM]
        yield from self.gadget.next_pass()
        self._draw_choice()
        yield from timing.wait(timing.page_ms)
        yield from self.gadget_tumbles(pace)
        yield from self._throw(timing)

    def persons_turn(self) -> Flow[None]:
        gadget, player, most = self.gadget, self.game.player, self.rules.most_dice
        last_choice = keys.own(KIND.number, player)
        self.count = min(most, gadget.journal.values[last_choice] or self.rules.plain_dice()[0])
        choice = [(self._draw_choice_and_buttons, _CHOICE_MS)]
        standing = self.standing_steps() + self.steps_of(self.target_pages())
        steps, signal = standing[:1] + choice + standing[1:], None
        while True:
            gadget.shown.scene = CHOOSING_SCENE
            gadget.shown.caption = dice_in_words(self.count)
            signal = signal or (yield from self.await_signal(steps, (THROW, "-" + DIE, "+" + DIE)))
            gadget.shown.caption = ""
            steps = choice + standing
            if signal == signals.LONG_NUDGE:
                signal = yield from self.hint()
                continue
            if signal in (signals.NUDGE, signals.HOLD):
                self.count = max(1, min(most, self.count + (1 if signal == signals.NUDGE else -1)))
                gadget.journal.set(last_choice, self.count)
            elif signal in (signals.ROLL, signals.SHAKING):
                gadget.shown.scene = scenes.BUSY
                if (yield from dice_land(gadget, signal, self.draw_tumble)):
                    gadget.journal.set(last_choice, self.count)
                    yield from self._persons_throw()
                    return
            signal = None

    def draw_tumble(self, frame: int) -> None:
        board.tumble(self.canvas, self.game.player, self.count, frame)

    def is_best(self, game: Game, move: Move) -> bool:
        return len(move) == self._best(game)

    def advice(self) -> str:
        return dice_in_words(self._best(self.game)).upper()

    def _best(self, game: Game) -> int:
        own, rival, _ = game.position()
        count: int = self.table.dice(own, rival)
        return count

    def _draw_choice(self) -> None:
        self.draw_bars()
        board.choice(self.canvas, self.game.player, self.count)

    def _draw_choice_and_buttons(self) -> None:
        board.choice(self.canvas, self.game.player, self.count)
        board.buttons(self.canvas)

    def _persons_throw(self) -> Flow[None]:
        """One die more or fewer than the best costs too little to be called a mistake."""
        best = self._best(self.game) if self.flags_mistakes() else self.count
        yield from self.gadget.next_pass()
        yield from self._throw(self.persons_timing)
        if abs(best - self.count) > 1:
            yield from self.show_mistake(dice_in_words(best).upper())

    def _throw(self, timing: Timing) -> Flow[None]:
        gadget, game, rules, player = self.gadget, self.game, self.rules, self.game.player
        move = throw(game.throwing(self.count), rules.chance_outcomes(), gadget.random_below)
        yield from gadget.next_pass()
        banked = gadget.recorder.play(self.match, move)[0]["banked"]
        yield from gadget.next_pass()
        yield from self._show_dice(player, rules.faces_in(move), timing)
        self.canvas.clear()
        if banked:
            yield from self.show_banked(player, banked, timing)
        else:
            yield from self.show_bust(player, game.scores, [words(race_board.BUST)], timing)

    def _show_dice(self, player: int, faces: Sequence[int], timing: Timing) -> Flow[None]:
        pips, labels = self.pips_of(faces), self.labels_of(faces)
        if labels or max([abs(number) for number in pips]) > dice.MOST_PIPS:
            pages = [words(label) for label in labels]
            for page in pages or [Page(row, "", 0) for row in board.rows_of_numerals(pips)]:
                self.canvas.clear_text()  # Or two of a kind would look like one.
                yield from timing.wait(_LANDING_MS)
                yield from self.show_pages(player, [page], timing.wait, timing.page_ms)
            return
        screenfuls = board.screenfuls(pips)
        for shown, screenful in enumerate(screenfuls, 1):
            self.canvas.clear()
            for place in range(len(screenful)):
                board.landed(self.canvas, player, screenful, place)
                yield from timing.wait(_LANDING_MS)
            if shown < len(screenfuls):
                board.more_to_come(self.canvas, player)
            yield from timing.wait(PAGE_MS)

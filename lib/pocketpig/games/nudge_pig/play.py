"""Nudge Pig: Pig, in which a bust waits while there is a nudge to tip it over."""

from __future__ import annotations

from pocketpig import input as signals
from pocketpig.games.nudge_pig import board
from pocketpig.games.nudge_pig.rules import ACCEPT, NUDGE
from pocketpig.games.nudge_pig.table import NudgeTable
from pocketpig.games.pig.play import Pig
from pocketpig.games.race import board as race_board
from pocketpig.games.race.board import Page, words
from pocketpig.games.race.display import PAGE_MS
from pocketpig.games.race.play import play_races
from pocketpig.modes import scenes
from pocketpig.modes.prompting import prompt
from pocketpig.pictures import dice
from pocketpig.pictures.canvas import TEXT_ROWS, YELLOW
from pocketpig.platform import tunes
from pocketpig.rules import OPTIMAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.games.nudge_pig.rules import Game, Rules
    from pocketpig.games.race.display import Draw, Timing
    from pocketpig.modes import Flow, Order
    from pocketpig.modes.gadget import Gadget
    from pocketpig.modes.playing import Pace
    from pocketpig.rules import Move

WAITING_SCENE = "nudge-pig-waiting"

_OFFER_MS = 1800
_TIP_STEP_MS = 100


def play(gadget: Gadget, order: Order) -> Flow[None]:
    return play_races(gadget, order, NudgePig, NudgeTable)


class NudgePig(Pig):
    game: Game
    rules: Rules

    def draw_race(self, player: int, at_risk: int = 0) -> None:
        super().draw_race(player, at_risk)
        for seat in (0, 1) if len(self.game.nudges) == 2 else (player,):
            race_board.lamps(self.canvas, self.game.nudges[seat], seat)

    def gadgets_turn(self, pace: Pace, timing: Timing) -> Flow[None]:
        if (yield from self._settle_any_bust(timing)):  # A resumed game may have one waiting.
            yield from super().gadgets_turn(pace, timing)

    def persons_turn(self) -> Flow[None]:
        if (yield from self._settle_any_bust(self.persons_timing)):
            yield from super().persons_turn()

    def roll(self, timing: Timing) -> Flow[bool]:
        return (yield from super().roll(timing)) and (yield from self._settle_any_bust(timing))

    def is_best(self, game: Game, move: Move) -> bool | None:  # type: ignore[override]
        if game.on_offer() is None:
            return super().is_best(game, move)
        return self.table_says_yes(game, game.turn_total) == (move == NUDGE)

    def advice(self) -> str:
        if self.game.on_offer() is None:
            return super().advice()
        return "NUDGE" if self.table_says_yes(self.game, self.game.turn_total) else "ACCEPT"

    def table_says_yes(self, game: Game, turn_total: int) -> bool:  # type: ignore[override]
        """To a nudge while a bust waits, and otherwise to holding."""
        face, nudges = game.on_offer(), game.nudges_in_play()
        own, rival, _ = game.position()
        if face is None:
            return bool(self.table.holds(nudges, own, rival, turn_total))
        return bool(self.table.nudges(nudges, self.rules.faces[face], own, rival, turn_total))

    def _settle_any_bust(self, timing: Timing) -> Flow[bool]:
        """Returns whether the turn goes on."""
        game, player, face = self.game, self.game.player, self.game.on_offer()
        if face is None:
            return True
        is_person, bust = (
            self.match.is_person(player),
            self.pages_of(game.last_roll, race_board.BUST),
        )
        if is_person:
            nudges = yield from self._person_nudges(face)
            while not (nudges or (yield from self._bust_stands(bust, timing))):
                nudges = yield from self._person_nudges(face)
        else:
            nudges = yield from self._gadget_nudges(face, timing)
        mistake = is_person and self.is_flagged(nudges)
        yield from self.gadget.next_pass()
        self.gadget.recorder.play(self.match, NUDGE if nudges else ACCEPT)
        yield from self.gadget.next_pass()
        if nudges:
            yield from self._show_tipping(player, bust[0], face, timing)
        elif not is_person:
            yield from self.show_bust(player, game.scores, bust, timing)
        if mistake:
            yield from self.show_mistake("ACCEPT" if nudges else "NUDGE")
        return self.is_turn_of(player)

    def _bust_stands(self, pages: list[Page], timing: Timing) -> Flow[bool]:
        gadget, player = self.gadget, self.game.player
        gadget.sound(tunes.BUST)
        self.draw_race(player)
        for draw, ms in self.steps_of(pages[:-1]):
            draw()
            yield from gadget.pause(ms)
        self.steps_of(pages[-1:])[0][0]()
        if (yield from gadget.stands(timing.bust_ms)):
            return True
        self.draw_bars()
        yield from gadget.pause(signals.DOUBLE_PRESS_MS)  # Or that would be a nudge too.
        return False

    def _gadget_nudges(self, face: int, timing: Timing) -> Flow[bool]:
        """The weaker ones nudge to save any points, or to win."""
        game, rules = self.game, self.rules
        yield from self.show_pages(game.player, self.turn_pages(), timing.wait, timing.page_ms)
        if self.match.level_of(game.player) == OPTIMAL:
            return self.table_says_yes(game, game.turn_total)
        return game.turn_total > 0 or game.scores[game.player] + rules.faces[face] >= rules.goal

    def _person_nudges(self, face: int) -> Flow[bool]:
        """The die lies still, whatever shaking there is."""
        gadget, steps = self.gadget, self._offer_steps(face)
        step, signal = 0, None
        while signal not in (signals.NUDGE, signals.HOLD, signals.LONG_HOLD):
            gadget.shown.scene = WAITING_SCENE
            if signal == signals.LONG_NUDGE:
                signal = yield from self.hint()
                continue
            draw, ms = steps[step]
            draw()
            signal = yield from gadget.listen(ms)
            step = 0 if signal else (step + 1) % len(steps)
            if not (signal or step):
                signal = yield from prompt(gadget, ("", "NO", "YES"), YELLOW, gadget.listen)
        gadget.shown.scene = scenes.BUSY
        return signal == signals.NUDGE

    def _offer_steps(self, face: int) -> list[tuple[Draw, int]]:
        player, faces = self.game.player, self.game.last_roll + (face,)
        bust, nudged = self.pips_of(faces)
        asking = [words("NUDGE?"), words(f"{self.game.nudges[player]} LEFT")]
        steps = self.steps_of(self.turn_pages() + asking)
        if nudged > dice.MOST_PIPS or self.labels_of(faces):
            return steps
        return [(lambda: board.offer(self.canvas, player, bust, nudged), _OFFER_MS)] + steps

    def _show_tipping(self, player: int, bust: Page, face: int, timing: Timing) -> Flow[None]:
        canvas, game = self.canvas, self.game
        race_board.page(canvas, player, bust.faces, "" if bust.faces else bust.text, bust.colour)
        before = bytes(canvas.pixels)
        yield from timing.wait(_TIP_STEP_MS)
        pages = self.pages_of((face,), "!" if game.over else str(game.turn_total))
        race_board.page(canvas, player, pages[0].faces, "" if pages[0].faces else pages[0].text)
        after = bytes(canvas.pixels)
        self.gadget.sound(tunes.RATTLE)
        for rows in range(1, TEXT_ROWS + 1):
            board.tipping(canvas, before, after, rows)
            yield from timing.wait(_TIP_STEP_MS)
        self.draw_race(player, game.turn_total)
        if game.over:
            yield from self.show_pages(player, pages, timing.wait, PAGE_MS)

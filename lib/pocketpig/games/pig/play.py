"""Pig: roll on, or hold."""

from __future__ import annotations

from pocketpig import input as signals
from pocketpig.games.pig.game import is_decision
from pocketpig.games.pig.scoring import HOLD, WIPE, face_of
from pocketpig.games.pig.table import PigTable
from pocketpig.games.race import board as race_board
from pocketpig.games.race.board import words
from pocketpig.games.race.display import PAGE_MS
from pocketpig.games.race.play import Race, play_races
from pocketpig.modes import scenes
from pocketpig.modes.playing import dice_land, player_name
from pocketpig.pictures.canvas import RED, YELLOW
from pocketpig.pictures.font import ROBOT
from pocketpig.pictures.prompts import THROW
from pocketpig.rules import MEDIUM, OPTIMAL
from pocketpig.rules.chance import throw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.games.pig.game import Game
    from pocketpig.games.pig.rules import Rules
    from pocketpig.games.race.board import Page
    from pocketpig.games.race.display import Draw, Timing
    from pocketpig.modes import Flow, Order
    from pocketpig.modes.gadget import Gadget
    from pocketpig.modes.playing import Pace
    from pocketpig.rules import Move, Seat

START_SCENE = "pig-start"
TURN_SCENE = "pig-turn"
CHASE_SCENE = "pig-chase"
BEATEN_SCENE = "pig-beaten"


def play(gadget: Gadget, order: Order) -> Flow[None]:
    return play_races(gadget, order, Pig, PigTable)


class Pig(Race):
    game: Game
    rules: Rules

    def at_risk(self) -> int:
        return self.game.turn_total

    def table_says_yes(self, game: Game, turn_total: int) -> bool:
        """Whether the table says to hold."""
        holds: bool = self.table.holds_in(game, turn_total)
        return holds

    def is_best(self, game: Game, move: Move) -> bool | None:
        holds, total = move == HOLD, game.turn_total
        return self.table_says_yes(game, total) == holds if is_decision(holds, total) else None

    def advice(self) -> str:
        return "HOLD" if self.table_says_yes(self.game, self.game.turn_total) else "ROLL"

    @staticmethod
    def why_not(rules: Rules, seats: Sequence[Seat]) -> str:
        return rules.why_not_from([seat.head_start for seat in seats])

    def bar_length(self) -> int:
        game = self.game
        if self.rules.rounds and not game.mark():
            return max(game.scores + [game.scores[game.player] + game.turn_total]) + 1
        return game.mark() + 1 if game.mark() else self.rules.goal

    def draw_race(self, player: int, at_risk: int = 0) -> None:
        super().draw_race(player, at_risk)
        if self.rules.most_rolls and self.is_turn_of(player):
            race_board.lamps(self.canvas, self.rules.most_rolls - self.game.rolls, player)

    def target_pages(self) -> list[Page]:
        """A number is yellow, and never without its word, so that it is no turn total."""
        game, rules, more = self.game, self.rules, f"{self._still_needed()} MORE"
        if game.mark():
            texts = ["LAST GO"] * (not game.turn_total) + [f"BEAT {game.mark()}"]
            texts += [more] * (self._still_needed() > 0)
        elif game.ending and game.ending.is_exact:
            texts = ["JUST " + more]
        elif rules.rounds:
            texts = [f"ROUND {rules.rounds + 1 - game.rounds_left()}/{rules.rounds}"]
        else:
            return super().target_pages()
        if game.ending and (later := game.ending.still_to_play(game)):
            texts.append("THEN " + " ".join([player_name(self.match, seat) for seat in later]))
        return [words(text, YELLOW) for text in texts]

    def _still_needed(self) -> int:
        game = self.game
        wanted = game.mark() + 1 if game.mark() else self.rules.goal
        return wanted - game.scores[game.player] - game.turn_total

    def standing_steps(self) -> list[tuple[Draw, int]]:
        """A last turn is announced before anything else."""
        return [] if self.game.mark() else super().standing_steps()

    def gadgets_turn(self, pace: Pace, timing: Timing) -> Flow[None]:
        player = self.game.player
        while self.is_turn_of(player):
            holds = self._gadget_holds()
            yield from self.gadget.next_pass()
            if holds:
                yield from self.hold(timing)
                return
            yield from self.gadget_tumbles(pace)
            if (yield from self.roll(timing)):
                yield from self.show_pages(player, self.turn_pages(), timing.wait, timing.page_ms)

    def persons_turn(self) -> Flow[None]:
        game, player = self.game, self.game.player
        signal = None
        while self.is_turn_of(player):
            scene = TURN_SCENE
            if game.loses_by_holding(game.turn_total):
                scene = CHASE_SCENE if game.can_still_win() else BEATEN_SCENE
            self.gadget.shown.scene = scene = scene if game.turn_total else START_SCENE
            texts = (THROW, "KEEP" * (scene == TURN_SCENE))
            signal = signal or (yield from self.await_move(self.turn_pages(), texts))
            if signal == signals.NUDGE:
                signal = yield from self.show_scores()
                continue
            if signal == signals.LONG_NUDGE:
                signal = yield from self.hint()
                continue
            if signal in (signals.ROLL, signals.SHAKING):
                yield from self._persons_roll(signal)
            elif signal == signals.LONG_HOLD or (signal == signals.HOLD and game.turn_total):
                yield from self._persons_hold()
            signal = None

    def roll(self, timing: Timing) -> Flow[bool]:
        """Returns whether the turn goes on. If it does not, the roll has been shown."""
        game, player, before = self.game, self.game.player, self.game.scores[:]
        move = throw(game.rolling(), self.rules.chance_outcomes(), self.gadget.random_below)
        event, *following = self.gadget.recorder.play(self.match, move)
        yield from self.gadget.next_pass()
        faces = [face_of(number) for number in move]
        if self.is_turn_of(player):
            self.draw_race(player, game.turn_total)
            return True
        if event["result"] == "points":  # It has won, or was the last roll that the rules allow.
            banked = following[0].get("banked")
            self.draw_race(player)
            pages = self.pages_of(faces, str(banked or "!"))
            yield from self.show_pages(player, pages, timing.wait, PAGE_MS)
            if banked:
                yield from self.show_banked(player, banked, timing)
            return False
        pages, points = self.pages_of(faces, race_board.BUST), self.rules.outcome(tuple(faces))
        if points and points != WIPE:  # A penalty, or it missed an exact goal.
            pages.append(words(str(points), RED) if points < 0 else words("OVER"))
        yield from self.show_bust(player, before, pages, timing)
        if points == WIPE:
            yield from self.show_wipe(player, before)
        return False

    def hold(self, timing: Timing) -> Flow[None]:
        player = self.game.player
        banked = self.gadget.recorder.play(self.match, HOLD)[0]["banked"]
        yield from self.gadget.next_pass()
        yield from self.show_banked(player, banked, timing)

    def pages_of(self, faces: Sequence[int], text: str, colour: int = 0) -> list[Page]:
        """Faces that have labels get a page each, if the LEDs can spell them."""
        labels = self.labels_of(faces)
        if labels:
            # The sign keeps two of a kind from looking like one.
            labels[1:] = ["+" + label for label in labels[1:]]
            return [words(label) for label in labels] + [words(text, colour)]
        return race_board.pages(self.pips_of(faces), text, colour)

    def turn_pages(self) -> list[Page]:
        """In a chase, the number beside the dice is how far short the player still is."""
        faces = self.game.last_roll
        if faces and self.game.mark() and self._still_needed() > 0:
            return self.pages_of(faces, str(-self._still_needed()), YELLOW)
        return self.pages_of(faces, str(self.game.turn_total)) if faces else []

    def draw_tumble(self, frame: int) -> None:
        # Never a bust, which could be taken for the result.
        faces = [2 + (2 * frame + 3 * die) % 5 for die in range(self.rules.dice)]
        player, turn_total = self.game.player, self.game.turn_total
        beside = str(turn_total) if turn_total or self.match.is_person(player) else ROBOT
        beside = "" if self.game.mark() else beside
        race_board.page(self.canvas, player, *race_board.pages(faces, beside)[0])

    def _gadget_holds(self) -> bool:
        level, turn_total = self.match.level_of(self.game.player), self.game.turn_total
        if level == OPTIMAL:
            return self.table_says_yes(self.game, turn_total)
        game = self.game
        limit: int = self.rules.hold_limits()[level - MEDIUM]
        is_there = game.scores[game.player] + turn_total >= self.rules.goal
        is_enough = turn_total >= limit or (is_there and not self.rules.rounds)
        return is_enough and not game.loses_by_holding(turn_total)

    def _persons_roll(self, cause: str) -> Flow[None]:
        gadget, player = self.gadget, self.game.player
        gadget.shown.scene = scenes.BUSY
        if not (yield from dice_land(gadget, cause, self.draw_tumble)):
            return
        mistake = self.is_flagged(holds=False)
        yield from gadget.next_pass()
        goes_on = yield from self.roll(self.persons_timing)
        if mistake:
            if goes_on:
                yield from self.show_pages(player, self.turn_pages(), gadget.pause, PAGE_MS)
            yield from self.show_mistake("HOLD")

    def _persons_hold(self) -> Flow[None]:
        gadget = self.gadget
        if self.game.loses_by_holding(self.game.turn_total):
            if not (yield from gadget.warn("LOSE", "Holding now loses the game")):
                return
        elif not (self.game.turn_total or (yield from gadget.warn("PASS", "Passing the turn"))):
            return
        gadget.shown.scene = scenes.BUSY
        mistake = self.is_flagged(holds=True)
        yield from gadget.next_pass()
        if self.game.turn_total:
            self.draw_banking(self.game.player, self.game.turn_total)
            if not (yield from gadget.stands(self.persons_timing.bank_ms)):
                self.draw_bars()
                return
            gadget.recorder.play(self.match, HOLD)
            self.draw_bars()
        else:
            yield from self.hold(self.persons_timing)
        if mistake:
            yield from self.show_mistake("ROLL")

    def is_flagged(self, holds: bool) -> bool:
        """Not one point from where the best move switches: that costs next to nothing."""
        nearby = range(self.game.turn_total - 1, self.game.turn_total + 2)
        answers = (self.table_says_yes(self.game, total) for total in nearby)
        return self.flags_mistakes() and holds not in answers

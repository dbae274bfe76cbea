"""What any race to a goal can show: its scores, its dice, a bust, a bank and a hint."""

from __future__ import annotations

from pocketpig.games.race import board as race_board
from pocketpig.games.race.board import Page, words
from pocketpig.modes.playing import listen_by_the_dice, player_name
from pocketpig.modes.prompting import prompt
from pocketpig.pictures import font
from pocketpig.pictures.canvas import GREEN, PLAYER, RED, WIDTH, YELLOW
from pocketpig.pictures.prompts import THROW
from pocketpig.platform import tunes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget
    from pocketpig.rules.interfaces import RaceGame, RaceRules
    from pocketpig.rules.match import Match

    Draw = Callable[[], None]
    Wait = Callable[[int], Flow[None]]

PAGE_MS = 900
HINT_MS = 1500
_STANDING_MS = 1400
_SCORES_MS = 2500
_OOPS_MS = 500
_WIPE_STEP_MS = 140
_LEAST_BUST_MS = 600  # However much the gadget is hurried.
_SCROLL_MS = 60


class Timing:
    """How long one player's moves stay on show, and how that time is waited out."""

    def __init__(self, wait: Wait, page_ms: int, bust_ms: int, bank_ms: int) -> None:
        self.wait, self.page_ms, self.bust_ms, self.bank_ms = wait, page_ms, bust_ms, bank_ms


class RaceDisplay:
    game: RaceGame
    rules: RaceRules

    def __init__(self, gadget: Gadget, match: Match) -> None:
        self.gadget, self.canvas, self.match = gadget, gadget.canvas, match
        its_own: tuple[Any, Any] = (match.game, match.rules)  # A subclass says what they are.
        self.game, self.rules = its_own

    def draw_tumble(self, frame: int) -> None:
        raise NotImplementedError

    def at_risk(self) -> int:
        """What the player to move would lose by a bust."""
        return 0

    def bar_length(self) -> int:
        """The points that fill a bar."""
        return self.rules.goal

    def await_move(self, pages: Sequence[Page] = (), texts: Sequence[str] = (THROW,)) -> Flow[str]:
        """Show these pages in turn, or with none the scores, until there is a signal."""
        steps = self.steps_of(pages) or self.standing_steps()
        return self.await_signal(steps + self.steps_of(self.target_pages()), texts)

    def target_pages(self) -> list[Page]:
        """What the player to move is playing for, where that needs saying."""
        is_early = not (self.at_risk() or self.game.scores[self.game.player])
        return [words("GOAL"), words(str(self.rules.goal))] if is_early else []

    def steps_of(self, pages: Sequence[Page]) -> list[tuple[Draw, int]]:
        return [step for page in pages for step in self._steps(self.game.player, page, PAGE_MS)]

    def standing_steps(self) -> list[tuple[Draw, int]]:
        return [(draw, _STANDING_MS) for draw in self.standing_pages()]

    def await_signal(
        self, steps: Sequence[tuple[Draw, int]], texts: Sequence[str] = (THROW,)
    ) -> Flow[str]:
        """Show each picture for its time, round and round, and now and then prompt with `texts`."""

        def listen(ms: int) -> Flow[str | None]:
            return listen_by_the_dice(self.gadget, self._draw_stir, ms)

        signal = None
        while not signal:
            for draw, ms in steps:
                if not signal:
                    draw()
                    signal = yield from listen(ms)
            colour = PLAYER[self.game.player]
            signal = signal or (yield from prompt(self.gadget, texts, colour, listen))
            self.draw_bars()
        return signal

    def show_pages(self, player: int, pages: Sequence[Page], wait: Wait, ms: int) -> Flow[None]:
        for page in pages:
            for draw, step_ms in self._steps(player, page, ms):
                draw()
                yield from wait(step_ms)

    def show_bust(
        self, player: int, before: list[int], pages: Sequence[Page], timing: Timing
    ) -> Flow[None]:
        """`before` is the scores before the throw."""
        gadget, goal = self.gadget, self.bar_length()
        gadget.sound(tunes.BUST)
        race_board.race(self.canvas, before, goal, player)
        yield from self.show_pages(player, pages[:-1], timing.wait, timing.page_ms)
        yield from self.show_pages(player, pages[-1:], timing.wait, timing.bust_ms - _LEAST_BUST_MS)
        yield from gadget.pause(_LEAST_BUST_MS)

    def show_wipe(self, player: int, before: list[int]) -> Flow[None]:
        race_board.wipe(self.canvas)
        draining = before[:]
        for eighths in range(7, -1, -1):
            draining[player] = before[player] * eighths // 8
            race_board.race(self.canvas, draining, self.bar_length(), player)
            yield from self.gadget.pause(_WIPE_STEP_MS)

    def show_banked(self, player: int, points: int, timing: Timing) -> Flow[None]:
        self.draw_race(player)
        self.draw_banking(player, points)
        yield from timing.wait(timing.bank_ms)

    def draw_banking(self, player: int, points: int) -> None:
        self.gadget.sound(tunes.BANK)
        race_board.name(self.canvas, player, f"+{points}" if points else "PASS")

    def show_scores(self) -> Flow[str | None]:
        pages = race_board.score_pages(self.game.scores, 0)
        signal = None
        for seats in pages:
            race_board.score_page(self.canvas, self.game.scores, seats)
            ms = _SCORES_MS if len(pages) == 1 else _STANDING_MS
            signal = yield from listen_by_the_dice(self.gadget, self._draw_stir, ms)
            if signal:
                break
        return signal

    def show_hint(self, advice: str) -> Flow[str | None]:
        """Among more than two players the table is only a good guess, and is shown as one."""
        gadget, exact = self.gadget, len(self.match.seats) == 2
        gadget.shown.caption = f"{'The best move' if exact else 'A good guess'}: {advice.lower()}"
        gadget.link.aside(gadget.shown.caption)
        signal = yield from gadget.say(advice, GREEN if exact else YELLOW, HINT_MS)
        gadget.shown.caption = ""
        return signal

    def show_mistake(self, better: str) -> Flow[None]:
        self.gadget.link.aside(f"The better move was: {better.lower()}")
        for text, colour, ms in (("OOPS", RED, _OOPS_MS), (better, YELLOW, 700)):
            if font.width_of(text) > WIDTH:
                yield from self.gadget.say(text, colour)
                return
            self.canvas.clear_text()
            font.centre(self.canvas, 0, text, colour)
            yield from self.gadget.pause(ms)

    def draw_race(self, player: int, at_risk: int = 0) -> None:
        race_board.race(self.canvas, self.game.scores, self.bar_length(), player, at_risk)

    def draw_bars(self) -> None:
        """The usual bars, in case something else is in their place."""
        self.draw_race(self.game.player, self.at_risk())

    def _draw_stir(self, frame: int) -> None:
        self.draw_bars()
        self.draw_tumble(frame)

    def _steps(self, player: int, page: Page, ms: int) -> list[tuple[Draw, int]]:
        """How to show a page, and for how long. Text that is too wide takes several steps."""
        canvas, text = self.canvas, font.fitted(page.text)
        overhang = font.width_of(text) - WIDTH
        if overhang <= 0:
            return [(lambda: race_board.page(canvas, player, page.faces, text, page.colour), ms)]

        def scrolled_by(pixels: int) -> Draw:
            def draw() -> None:
                canvas.clear_text()
                font.write(canvas, -pixels, 0, text, page.colour or PLAYER[player])

            return draw

        return [
            (scrolled_by(pixels), _SCROLL_MS if 0 < pixels < overhang else ms // 2)
            for pixels in range(overhang + 1)
        ]

    def standing_pages(self, briefly: bool = False) -> list[Draw]:
        """Whose turn it is, and two players' scores or among more the race at full size."""
        canvas, scores, player = self.canvas, self.game.scores, self.game.player

        def scores_of(seats: tuple[int, ...]) -> Draw:
            return lambda: race_board.score_page(canvas, scores, seats, bright=player)

        def whose_turn() -> None:
            self.draw_bars()
            who = player_name(self.match, player)
            race_board.name_and_score(canvas, player, who, scores[player])

        def large_race() -> None:
            race_board.large_race(canvas, scores, self.bar_length(), player)

        if len(scores) > 2:
            return [whose_turn] if briefly else [whose_turn, large_race]
        pages = [scores_of(seats) for seats in race_board.score_pages(scores, player)]
        return pages if briefly or len(self.match.people()) == 1 else [whose_turn] + pages

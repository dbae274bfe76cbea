"""What a game of Boolean dice shows while it waits, and how it acts out the end of a turn."""

from __future__ import annotations

from pocketpig.games.boolean.board import Board
from pocketpig.games.boolean.cubes import NAMES, TOP
from pocketpig.games.boolean.rules import Game
from pocketpig.modes import scenes
from pocketpig.modes.playing import Pace, player_name
from pocketpig.pictures.canvas import PLAYER
from pocketpig.platform import tunes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget
    from pocketpig.modes.prompting import Listen
    from pocketpig.rules import Event
    from pocketpig.rules.match import Match

PAGE_MS = 1300
TIPPING_MS = 300
_WORD_MS = 700


class BooleanDisplay:
    def __init__(self, gadget: Gadget, match: Match) -> None:
        assert isinstance(match.game, Game)
        self.gadget, self.match, self.game = gadget, match, match.game
        self.board = Board(gadget.canvas, self.game.open, self.game.nudges)
        # To be told once, while the next roll waits.
        self.news = "EQUAL COUNTS SWAP THE DICE" * (match.events == 1)

    def update_tops(self) -> None:
        self.board.tops = [[cube[TOP] for cube in hand] for hand in self.game.cubes]

    def show_open_numbers(self, player: int, listen: Listen) -> Flow[str | None]:
        """Each page once, unless a signal comes."""
        word: list[int] = []
        for numbers in [word] + self.board.pages_of_open_numbers(player):
            self.board.draw_open_numbers(player, numbers, self.game.beyond(player))
            signal = yield from listen(PAGE_MS if numbers else _WORD_MS)
            if signal:
                return signal
        return None

    def tell_what_cannot_be_made(self, player: int) -> Flow[str | None]:
        """If the dice cannot make a number that is still open, says that it needs a swap."""
        number = self.game.beyond(player)
        if not self.game.open[player] >> number & 1:
            return None
        self.gadget.canvas.clear()
        words = f"THESE DICE NEVER MAKE {number}  EQUAL COUNTS SWAP THEM"
        return (yield from self.gadget.say(words, PLAYER[player]))

    def tell_standing(self) -> Flow[str | None]:
        for player in (0, 1):
            wanted = [str(number) for number in range(6) if self.game.open[player] >> number & 1]
            words = f"{player_name(self.match, player)}  NEED {' '.join(wanted)}"
            self.gadget.canvas.clear()
            signal = yield from self.gadget.say(words, PLAYER[player])
            signal = signal or (yield from self.tell_what_cannot_be_made(player))
            if signal:
                return signal
        return None

    def show_nudge(
        self, player: int, die: int, new_top: int, wait: Callable[[int], Flow[None]]
    ) -> Flow[None]:
        self.gadget.sound(tunes.RATTLE)
        self.board.nudges[player] -= 1
        for rows in (1, 2, 3):
            self.board.draw_tipping(player, die, new_top, rows)
            yield from wait(TIPPING_MS // 3)
        self.board.tops[player][die] = new_top
        self.board.draw(player, die)

    def act_out(self, events: list[Event], opponents_dice: Sequence[int]) -> Flow[None]:
        gadget, board, pace = self.gadget, self.board, Pace(self.gadget)
        gadget.shown.scene, gadget.shown.caption, gadget.shown.seat = scenes.OPPONENT, "", None
        for event in events:
            yield
            if event["event"] == "nudge":
                die = opponents_dice.index(NAMES.index(event["die"]))
                board.draw(1, die)
                yield from pace.wait(600)
                new_top = board.tops[1][die] + event["count"] - sum(board.tops[1])
                yield from self.show_nudge(1, die, new_top, pace.wait)
                yield from pace.wait(800 - TIPPING_MS)
            elif event["event"] == "turn":
                yield from self._act_out_result(event, pace)

    def _act_out_result(self, event: Event, pace: Pace) -> Flow[None]:
        board = self.board
        board.draw_counts()
        yield from pace.wait(600)
        for player, number in enumerate(event["crossed"]):
            if number is not None:
                self.gadget.sound(tunes.BANK)
                board.draw_crossing(player, number)
                yield from pace.wait(700)
                board.open[player] &= ~(1 << number)
                board.draw_counts()
                yield from pace.wait(200)
        if event["swap"] is not None:
            self.news = f"BOTH HAD {event['swap']} SO DICE SWAPPED"
            if self.game.open[0] >> (now_possible := self.game.beyond(1)) & 1:
                self.news += f"  NOW YOU CAN MAKE {now_possible}"
            board.draw_swap(event["swap"], 0)
            yield from pace.wait(1100)
            for moved in range(1, 16, 2):
                board.draw_swap(event["swap"], moved)
                yield from pace.wait(90)
        if self.game.over and self.game.open[0] == self.game.open[1]:
            board.draw_tiebreak()
            yield from self.gadget.pause(1500)

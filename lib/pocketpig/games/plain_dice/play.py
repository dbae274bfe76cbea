"""Plain dice for any board game."""

from __future__ import annotations

import json

from pocketpig import input as signals
from pocketpig.games.plain_dice import board
from pocketpig.games.plain_dice.rules import BOOLEAN, COIN, KINDS, MOST_DICE, UR, Handful
from pocketpig.modes import scenes
from pocketpig.modes.choosing import choose
from pocketpig.modes.playing import dice_land, listen_by_the_dice
from pocketpig.modes.prompting import prompt
from pocketpig.pictures import font
from pocketpig.pictures.canvas import CYAN, GREEN, ORANGE, YELLOW
from pocketpig.pictures.prompts import THROW
from pocketpig.records.keys import PLAIN_DICE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget

_PAGE_MS = 1300
_TWO_D6 = KINDS.index("D6") * MOST_DICE + 1


def run(gadget: Gadget) -> Flow[None]:
    journal = gadget.journal
    while True:
        stored = journal.values[PLAIN_DICE] - 1
        kind, extra = divmod(stored if 0 <= stored < len(KINDS) * MOST_DICE else _TWO_D6, MOST_DICE)
        handful = Handful(KINDS[kind], extra + 1, gadget.random_below)
        if gadget.remembered:
            handful.restore(json.loads(gadget.remembered))
        tray = _Tray(gadget, handful)
        chosen = None
        while chosen is None:
            yield from tray.play()
            chosen = yield from _choose_dice(gadget, kind, extra)
        gadget.remembered = ""
        journal.set(PLAIN_DICE, 1 + chosen)


def _choose_dice(gadget: Gadget, kind: int, extra: int) -> Flow[int | None]:
    while True:
        choice = yield from choose(gadget, KINDS, ORANGE, kind, question="Which dice?")
        if choice is None:
            return None
        kind = choice
        counts = [f"X{count + 1}" for count in range(MOST_DICE)]
        choice = yield from choose(gadget, counts, ORANGE, extra, question="How many?")
        if choice is not None:
            return kind * MOST_DICE + choice


class _Tray:
    def __init__(self, gadget: Gadget, handful: Handful) -> None:
        self.gadget, self.canvas, self.handful = gadget, gadget.canvas, handful
        self.count = len(handful.kept)
        self.die: int | None = None  # The one picked out, if any.
        self.age = 0  # How many rolls back the one on show is.

    def play(self) -> Flow[None]:
        """Returns when the player wants other dice."""
        handful = self.handful
        while True:
            self.gadget.shown.scene = scenes.DICE_ROLLED if handful.rolls else scenes.DICE
            # So that a deep sleep forgets nothing.
            self.gadget.remembered = json.dumps(handful.snapshot()).replace(" ", "")
            signal = yield from self._show()
            # Once they are rolled, the dice themselves matter more than a lesson on them.
            texts = ("", "KEEP", "PICK") if self.die is not None else (THROW * (not handful.rolls),)
            signal = signal or (yield from prompt(self.gadget, texts, CYAN, self._listen))
            if signal == signals.LONG_NUDGE:
                return
            if signal in (signals.ROLL, signals.SHAKING):
                self.gadget.shown.scene = scenes.BUSY
                self.gadget.shown.caption = ""
                if (yield from dice_land(self.gadget, signal, self._draw_tumble)):
                    yield from self.gadget.between_turns()
                    handful.roll()
                    self.die, self.age = None, 0
            elif signal is None or not handful.rolls:
                continue
            elif signal == signals.LONG_HOLD:
                self.die, self.age = None, (self.age + 1) % len(handful.rolls)
            elif signal == signals.NUDGE:
                following = 0 if self.die is None else self.die + 1
                self.die, self.age = following if following < self.count else None, 0
            elif signal == signals.HOLD:
                self.die, self.age = self.die or 0, 0
                handful.kept[self.die] = not handful.kept[self.die]

    def _show(self) -> Flow[str | None]:
        self.canvas.clear()
        kind = self.handful.kind
        if not self.handful.rolls:
            self._mark(())
            label = f"{self.count}{kind}" if kind[0] == "D" else f"{self.count} {kind}"
            self.gadget.shown.caption = label
            return (yield from self.gadget.say(label, CYAN))
        values = self.handful.rolls[self.age]
        self.gadget.shown.caption = self._in_words(values)
        if self.die is not None:
            board.draw(self.canvas, kind, [values[self.die]])
            self._mark((self.die,))
            return (yield from self._listen(_PAGE_MS))
        signal = None
        if self.age:
            signal = yield from self.gadget.say(f"-{self.age}", YELLOW, 700)
        for page in board.pages(kind, values):
            if signal:
                return signal
            board.draw(self.canvas, kind, values[page.start : page.stop])
            self._mark(page)
            signal = yield from self._listen(_PAGE_MS)
        if signal or self.count == 1:
            return signal
        self.canvas.clear_text()
        self._mark(range(self.count))
        font.centre(self.canvas, 0, f"={sum(values)}", GREEN)
        return (yield from self._listen(_PAGE_MS))

    def _listen(self, ms: int | None) -> Flow[str | None]:
        return listen_by_the_dice(self.gadget, self._draw_tumble, ms)

    def _in_words(self, values: Sequence[int]) -> str:
        """Such as "3 (kept) + [6] = 9", where the die picked out is in brackets."""
        words = []
        for die, value in enumerate(values):
            word = ("tails", "heads")[value] if self.handful.kind == COIN else str(value)
            word = f"[{word}]" if die == self.die else word
            words.append(word + " (kept)" if self.handful.kept[die] and not self.age else word)
        total = f" = {sum(values)}" if self.count > 1 else ""
        return (f"{self.age} back: " if self.age else "") + " + ".join(words) + total

    def _mark(self, shown: Sequence[int]) -> None:
        kept = [False] * self.count if self.age else self.handful.kept
        board.markers(self.canvas, kept, shown)

    def _draw_tumble(self, frame: int) -> None:
        two_sided = self.handful.kind in (COIN, UR, BOOLEAN)
        values = [(frame + die) % 2 if two_sided else 1 + (3 * frame + die) % 4 for die in (0, 1)]
        board.draw(self.canvas, self.handful.kind, values[: self.count])

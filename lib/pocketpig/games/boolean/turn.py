"""A person's turn to nudge in Boolean dice."""

from __future__ import annotations

from pocketpig import input as signals
from pocketpig.games.boolean.board import LEFT_TO_RIGHT
from pocketpig.games.boolean.cubes import SIDES, TOP, count
from pocketpig.games.boolean.display import PAGE_MS, TIPPING_MS, BooleanDisplay
from pocketpig.games.boolean.rules import HAND, NUDGE
from pocketpig.modes import scenes
from pocketpig.modes.playing import HANDOVER_MS
from pocketpig.modes.prompting import prompt
from pocketpig.pictures import font
from pocketpig.pictures.canvas import PLAYER, RED, WHITE
from pocketpig.platform import tunes
from pocketpig.rules import HUMAN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.games.boolean.cubes import Cube
    from pocketpig.modes import Flow

TURN_SCENE = "boolean-turn"
DIE_SCENE = "boolean-die"

_HAND_MS = 3000


def _offers(cubes: list[Cube], picked: int | None, open_numbers: int) -> list[tuple[int, int]]:
    """A die and a side for each count that a nudge can make.

    Those that change the count come first, and of them the picked die's, and then what is needed.
    """
    options, now = [], count(cubes)
    for die, cube in enumerate(cubes):
        for side in range(len(SIDES)):
            after = now - cube[TOP] + cube[1 + side]
            is_needed = open_numbers >> after & 1
            options.append((after == now, die != picked, not is_needed, die, side, after))
    offers, counts = [], []
    for _, _, _, die, side, after in sorted(options):
        if after not in counts:
            offers.append((die, side))
            counts.append(after)
    return offers


def _can_change(cube: Cube) -> bool:
    """Whether one nudge of this die can change the count."""
    return 1 - cube[TOP] in cube[1 : 1 + len(SIDES)]


class PersonsTurn(BooleanDisplay):
    def hint(self) -> Flow[tuple[tuple[int, ...], str | None]]:
        """Shows one. Returns its nudges as die, side, die..., and any signal that ended it."""
        raise NotImplementedError

    def persons_nudges(self) -> Flow[None]:
        """Returns when the player ends their turn."""
        gadget, game, player = self.gadget, self.game, self.game.player
        gadget.shown.seat = player
        if self.match.level == HUMAN:
            gadget.shown.scene = scenes.BUSY
            gadget.canvas.clear()
            font.write(gadget.canvas, 9 * player, 0, f"P{player + 1}", PLAYER[player])
            yield from gadget.pause(2 * HANDOVER_MS)
            if player != game.leader:
                yield from gadget.change_hands()
        picked: int | None = None  # Until there is one, Nudge offers the most useful die.
        hinted: tuple[int, ...] = ()
        signal = None
        while signal != signals.HOLD:
            gadget.shown.scene, gadget.shown.caption = TURN_SCENE, self._dice_in_words(picked)
            cause, signal = signal, None
            if cause == signals.ROLL:
                picked, hinted = ((picked or 0) + 1) % HAND, ()
            elif cause == signals.LONG_NUDGE:
                hinted, signal = yield from self.hint()
                picked = hinted[0] if hinted else picked
            elif cause == signals.NUDGE and game.nudges[player]:
                offers = _offers(game.cubes[player], picked, game.open[player])
                offers[0] = (hinted[0], hinted[1]) if hinted else offers[0]
                yield from self._open(offers, offers[0][0] if picked is None else picked)
                hinted = ()
            elif cause == signals.NUDGE:
                signal = yield from self._refuse()
            else:
                yield from gadget.next_pass()
                signal = yield from self._await_choice(picked)
        gadget.shown.scene, gadget.shown.caption = scenes.BUSY, ""
        self.board.draw(player)

    def _await_choice(self, picked: int | None) -> Flow[str | None]:
        """Their dice, the other's dice, any swap, their dice again, the buttons and their needs."""
        gadget, game, board, player = self.gadget, self.game, self.board, self.game.player
        listen, own = gadget.listen, game.paths[player][-1]
        is_stuck = picked is not None and not _can_change(game.cubes[player][picked])
        board.draw(player, picked, is_stuck)
        signal = yield from listen(_HAND_MS)
        if not signal:
            board.draw(1 - player)
            signal = yield from listen(PAGE_MS)
        if not signal and own in game.paths[1 - player]:
            board.draw_swap(own, 0)
            signal = (yield from listen(PAGE_MS)) or (yield from gadget.say("SAME SO SWAP", WHITE))
        if not signal:
            board.draw(player, picked, is_stuck)
            signal = yield from listen(_HAND_MS)
        texts = ("", "DONE", "NUDGE" if game.nudges[player] else "")
        signal = signal or (yield from prompt(gadget, texts, PLAYER[player], listen))
        signal = signal or (yield from self.show_open_numbers(player, listen))
        return signal or (yield from self.tell_what_cannot_be_made(player))

    def _open(self, offers: list[tuple[int, int]], picked: int) -> Flow[None]:
        """Roll goes through the offers, and long Hold through the picked die's sides in order."""
        gadget, player = self.gadget, self.game.player
        (die, side), place, sides = offers[0], 0, 0
        gadget.shown.scene = scenes.BUSY
        self.board.draw(player, die)  # To show which die the offer is for.
        # A double press must not spend a nudge on the way in, or end the turn on the way out.
        yield from gadget.pause(HANDOVER_MS)
        gadget.shown.scene = DIE_SCENE
        signal = None
        while signal not in (signals.HOLD, signals.NUDGE):
            if signal == signals.ROLL:
                place = (place + 1) % len(offers)
                die, side = offers[place]
                picked = die
            elif signal == signals.LONG_HOLD:
                sides += 1
                die, side = picked, sides % len(SIDES)
            cube, now = self.game.cubes[player][die], sum(self.board.tops[player])
            self.board.draw_opened(player, cube, side, place, len(offers))
            after = now - cube[TOP] + cube[1 + side]
            does = "leaves your count at" if after == now else "makes your count"
            gadget.shown.caption = f"This nudge {does} {self._with_its_use(after)}"
            signal = (yield from gadget.listen(_HAND_MS)) or (
                yield from prompt(gadget, ("NEXT", "NO", "YES"), PLAYER[player], gadget.listen)
            )
        gadget.shown.scene, gadget.shown.caption = scenes.BUSY, ""
        if signal == signals.HOLD:
            self.board.draw(player)
            yield from gadget.pause(HANDOVER_MS)
            return
        gadget.recorder.play(self.match, (NUDGE, die, side))
        yield
        yield from self.show_nudge(player, die, cube[1 + side], gadget.pause)
        yield from gadget.pause(HANDOVER_MS - TIPPING_MS)

    def _refuse(self) -> Flow[str | None]:
        gadget, player = self.gadget, self.game.player
        gadget.shown.scene, gadget.shown.caption = scenes.BUSY, "No nudges are left"
        gadget.sound(tunes.BUST)
        self.board.draw(player)
        self.board.draw_refusal(player)
        yield from gadget.pause(500)
        gadget.canvas.clear()
        gadget.shown.scene = TURN_SCENE
        return (yield from gadget.say("NO NUDGES", RED))

    def _with_its_use(self, number: int) -> str:
        is_needed = self.game.open[self.game.player] >> number & 1
        return f"{number}, {'needed' if is_needed else 'already crossed out'}"

    def _dice_in_words(self, picked: int | None) -> str:
        game, words = self.game, []
        for die in LEFT_TO_RIGHT:
            word = "dot" if game.cubes[game.player][die][TOP] else "blank"
            words.append(f"[{word}]" if die == picked else word)
        own = self._with_its_use(game.paths[game.player][-1])
        is_stuck = picked is not None and not _can_change(game.cubes[game.player][picked])
        stuck = ". One nudge cannot change that die" * is_stuck
        return f"The dice show {', '.join(words)}: a count of {own}{stuck}"

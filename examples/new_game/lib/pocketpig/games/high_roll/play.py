"""High Roll on the LEDs: any press or a shake throws the die."""

from __future__ import annotations

from pocketpig.games.high_roll.rules import THROWING, Game, Rules
from pocketpig.modes.playing import game_over
from pocketpig.pictures import font
from pocketpig.pictures.canvas import WHITE
from pocketpig.rules.chance import throw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes import Flow, Order
    from pocketpig.modes.gadget import Gadget

THROW_SCENE = "high-roll-throw"


def play(gadget: Gadget, order: Order) -> Flow[None]:
    """The game that was ordered or resumed, and then rematches."""
    match = order.match
    while True:
        match = match or gadget.recorder.begin(Rules(), order.seats, take_turns=True)
        game = match.game
        assert isinstance(game, Game)
        while not game.over:
            gadget.canvas.clear()
            font.centre(gadget.canvas, 0, "".join(map(str, game.throws)), WHITE)
            if match.is_person(game.player):
                gadget.shown.scene = THROW_SCENE
                yield from gadget.listen()
            move = throw(THROWING, match.rules.chance_outcomes(), gadget.random_below)
            gadget.recorder.play(match, move)
        yield from game_over(gadget, match, _summary(game))
        match = None


def _summary(game: Game) -> Flow[str]:
    yield  # A summary is a generator, so that a long one can be worked out over many passes.
    return f"BEST {max(game.throws)}"

from pocketpig.games.high_roll.rules import THROWING, Rules

from pocketpig.modes.playing import game_over
from pocketpig.pictures import font
from pocketpig.pictures.canvas import WHITE
from pocketpig.rules import HUMAN
from pocketpig.rules.chance import throw

THROW_SCENE = "high-roll-throw"


def play(gadget, order):
    match = order.match
    while True:
        match = match or gadget.recorder.begin(Rules(), order.seats, take_turns=True)
        while not match.game.over:
            gadget.canvas.clear()
            font.centre(gadget.canvas, 0, "".join(map(str, match.game.throws)), WHITE)
            if match.seats[match.game.player].level == HUMAN:
                gadget.shown.scene = THROW_SCENE
                yield from gadget.listen()
            move = throw(THROWING, match.rules.chance_outcomes(), gadget.random_below)
            gadget.recorder.play(match, move)
        yield from game_over(gadget, match, summary(match))
        match = None


def summary(match):
    yield
    return f"BEST {max(match.game.throws)}"

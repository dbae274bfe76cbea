"""A person at a simulated gadget, who can load the dice."""

from collections import deque

from pocketpig.games.pig import KIND
from pocketpig_tools.firmware.bundle import REFERENCE_BOARD
from pocketpig_tools.firmware.frames import as_text
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.simulator.driver import Driver
from pocketpig_tools.simulator.simulator import Simulator, new_bench
from pocketpig_tools.simulator.staging import Stage, journal_in

PIG, TWO_DICE, BIG_PIG = map(load_rules, ("pig", "two-dice", "big-pig"))
BUILT_IN = [game.name for game in KIND.games]
TO_MOVE = ("pig-start", "pig-turn", "pig-chase", "pig-beaten")


def pig_at(mine, theirs, in_hand=0, *, rules=PIG, level=1, player=0):
    last_roll = (1,) * rules.dice if in_hand else ()
    counts = (player, int(in_hand > 0)) if rules.rounds or rules.most_rolls else ()
    return Stage().position(rules, (*counts, player, mine, theirs, in_hand, *last_roll), level)


class Player(Driver):
    def __init__(
        self, start=None, *, seed=1, nvm=None, settings=(), board=REFERENCE_BOARD, prepare=None
    ):
        self.bench = new_bench(seed, dict(settings) | ({"START": start} if start else {}), board)
        self.bench.nvm = nvm or self.bench.nvm
        self.may_crash = False
        self._loaded = deque()
        fair = self.bench.urandom
        self.bench.urandom = lambda size: (
            bytes([self._loaded.popleft()]) if self._loaded and size == 1 else fair(size)
        )
        if prepare:
            prepare(self.bench)
        self.simulator = Simulator(self.bench)
        super().__init__(self.simulator)

    @property
    def screen(self):
        return as_text(self.simulator.frame)

    @property
    def journal(self):
        return journal_in(self.bench.nvm)

    @property
    def notices(self):
        return " | ".join(record["text"] for record in self.events("notice"))

    def moves(self, player):
        return [
            r["event"] for r in self.events("roll", "hold", "nudge") if r.get("player") == player
        ]

    def load_dice(self, *faces):
        """The next faces to come up, counted from 1."""
        self._loaded.extend(face - 1 for face in faces)

    def roll(self, *faces):
        self.wait_for(*TO_MOVE, "boolean-roll", "dice", "dice-rolled")
        self.load_dice(*faces)
        self.press("roll")
        self.run(0.4)

    def power_cycle(self):
        self.simulator.power_on()
        self.scene = ""

    def to_menu(self):
        self.long_press("roll")
        self.wait_for("menu")

    def screens_during(self, seconds):
        """Each picture shown, with how long it stayed."""
        shown = []
        for _ in range(round(seconds / 0.02)):
            if shown and shown[-1][0] == self.screen:
                shown[-1][1] += 0.02
            else:
                shown.append([self.screen, 0.02])
            self.run(0.02)
        return shown

    def play_out(self, hold_at=20):
        """Play any game to its end."""
        while True:
            self.wait_for(*TO_MOVE, "boolean-roll", "boolean-turn", "over", most_seconds=120)
            if self.scene == "over":
                return self.events("end")[-1]
            enough = self.scene == "pig-turn" and self.events("roll")[-1]["turn_total"] >= hold_at
            self.press("hold" if enough or self.scene == "boolean-turn" else "roll")

"""Random input through the real loop, with checks for what must never happen."""

import random

from pocketpig_tools.catalogue.kinds import JUDGES, SCENES
from pocketpig_tools.firmware.bundle import Files
from pocketpig_tools.movement import motion
from pocketpig_tools.records.logs import Log
from pocketpig_tools.review.replay import Flaw, replay, start_match
from pocketpig_tools.simulator.driver import Driver
from pocketpig_tools.simulator.simulator import BUTTONS, Simulator, new_bench

INPUTS_BETWEEN_CHECKS = 250


class Monkey(Driver):
    def __init__(self, seed: int, drive: Files | None = None) -> None:
        bench = new_bench(seed)
        bench.drive = drive or bench.drive
        self._simulator = Simulator(bench)
        self._dice = random.Random(seed)
        self.scenes: set[str] = set()
        super().__init__(self._simulator)

    def play(self, inputs: int) -> None:
        """Raises TimeoutError at a dead end."""
        for done in range(1, inputs + 1):
            self._random_input()
            self.scenes.add(self.scene)
            if done % INPUTS_BETWEEN_CHECKS == 0:
                self._prove_it_answers()
        self._simulator.power_off()

    def visit(self, *labels: str, inputs: int = 120) -> None:
        """Open these entries from the menu, so that chance leaves none of them out."""
        self._prove_it_answers()
        self.open(*labels)
        self.run(3)  # Past the warning, if this ends another game.
        for _ in range(inputs):
            self._random_input()

    def faults(self) -> list[str]:
        found = [record["text"] for record in self.events("error")]
        found += [n["text"] for n in self.events("notice") if "restarted" in n["text"]]
        found += [f"no help for scene {scene}" for scene in self.scenes - {"", *SCENES}]
        log = Log()
        for record in self.records:
            log.add(record)
        for game in log.games:
            try:
                list(replay(game, start_match(game, JUDGES)))
            except Flaw as flaw:
                if flaw.kind == "illegal":
                    found.append(f"{game.key}: {flaw.detail}")
        return found

    def _random_input(self) -> None:
        dice, simulator = self._dice, self._simulator
        kind, button = dice.random(), dice.choice(BUTTONS)
        if kind < 0.70:
            self.press(button, seconds=dice.uniform(0.005, 0.15))
        elif kind < 0.74:
            self.long_press(dice.choices(BUTTONS, (1, 6, 6))[0])
        elif kind < 0.80:
            simulator.set_button(button, dice.random() < 0.3)
            self.run(dice.uniform(0, 0.05))
        elif kind < 0.90:
            simulator.start_moving(motion.shake(dice.uniform(0.1, 1.5), dice.uniform(0.3, 6)))
            self.run(dice.uniform(0, 1))
        elif kind < 0.902:
            simulator.bench.accelerometer.present = dice.random() < 0.7
        elif kind < 0.903:
            simulator.power_on()
        elif kind < 0.91:
            simulator.send(dice.randbytes(dice.randrange(200)))
        else:
            self.run(dice.uniform(0, 1.5))

    def _prove_it_answers(self) -> None:
        """From anywhere, some button must lead on, and long Roll must lead to the menu."""
        for button in BUTTONS:
            self._simulator.set_button(button, False)
        self._simulator.start_moving(motion.at_rest)
        self.until(lambda: self.scene not in {"", "busy", "opponent"}, 200)
        self.run(2)
        self.wait_for(*SCENES.keys() - {"busy", "opponent"}, most_seconds=200)
        self.long_press("roll")
        self.wait_for("menu", most_seconds=1)
        self.press(*["roll"] * self._dice.randrange(10) * (self._dice.random() < 0.5))

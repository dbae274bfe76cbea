"""The pace of the gadget's turn in Pig, and its strength among three and four players."""

import io
import random
from functools import cache
from statistics import fmean

from benchmarks.figures import Figures
from pocketpig.games.pig.play import START_SCENE, TURN_SCENE
from pocketpig.games.pig.scoring import HOLD
from pocketpig.games.pig.table import PigTable
from pocketpig.modes import scenes
from pocketpig_tools.firmware.bundle import GAMES
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.simulator.driver import Driver
from pocketpig_tools.simulator.simulator import Simulator, new_bench

TURNS = 1000
SHARED_GAMES = 30_000


def roll_or_hold_at_20(driver: Driver) -> None:
    enough = driver.scene == TURN_SCENE and driver.records[-1]["turn_total"] >= 20
    driver.press("hold" if enough else "roll")


def pace(figures: Figures) -> None:
    """From the end of a person's turn until they can move again, against one who holds at 20."""
    with Simulator(new_bench(1, {"START": "pig"})) as simulator:
        driver, turns = Driver(simulator), list[float]()
        while len(turns) < TURNS:
            driver.wait_for(START_SCENE, TURN_SCENE, scenes.OPPONENT, scenes.OVER)
            if driver.scene == scenes.OPPONENT:
                start = simulator.now
                driver.wait_for(START_SCENE, scenes.OVER)
                if driver.scene == START_SCENE:
                    turns.append(simulator.now - start)
            else:
                roll_or_hold_at_20(driver)
    figures.add(f"the gadget's turn in Pig, mean of {TURNS:,}", fmean(turns), "s", 3.5)


def share_of_wins(players: int, rivals_hold_at: int) -> float:
    """The gadget has seat 0 here, and the starter rotates."""
    rules, dice, wins = load_rules("pig"), random.Random(1), 0
    holds = cache(PigTable(io.BytesIO((GAMES / "pig.table").read_bytes()), rules).says_yes)
    for number in range(SHARED_GAMES):
        game = rules.new_game(number % players, [0] * players)
        while not game.over:
            enough = game.turn_total >= rivals_hold_at if game.player else holds(*game.position())
            game.apply(HOLD if enough else (dice.randrange(len(rules.faces)),))
        wins += game.winner == 0
    return wins / SHARED_GAMES


if __name__ == "__main__":
    results = Figures()
    pace(results)
    for seats in (3, 4):
        for limit in (20, 25):
            share = 100 * share_of_wins(seats, limit)
            results.add(f"its wins among {seats}, where the others hold at {limit}", share, "%")
    results.finish()

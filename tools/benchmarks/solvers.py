"""The solvers' speed from an empty cache, beside plain value iteration."""

import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.commands import timed
from benchmarks.figures import Figures
from benchmarks.hard_positions import CLASSROOM
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import BUST, FINISHES, WIPE
from pocketpig_tools.firmware.bundle import ROOT
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.games.race.description import one_roll, race_of
from pocketpig_tools.games.race.solver import solve_edges

PUPIL = "def holds(me, opponent, turn):\n    return turn >= {} + (opponent - me) / {}\n"
WIPES = 'dice = 2\ndouble_bust = "wipe"\n'
EVEN = 'finish = "even-turns"'
LARGEST = {
    "a penalty, to 200 with even turns": f"faces = [-10, 2, 3, 4, 5, 6]\ngoal = 200\n{EVEN}",
    "rare busts, to 220 with even turns": "faces = [0, 1, 2, 3]\nweights = [1, 50, 50, 50]\n"
    f"goal = 220\n{EVEN}",
    "a wide die with a penalty and ten rolls": "goal = 200\nmost_rolls = 10\n"
    "faces = [-5, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 199]",
    "a wide die for two rounds of ten rolls": "rounds = 2\nmost_rolls = 10\n"
    "faces = [0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 74]",
    "twenty rounds of a d8": f"faces = {[0, *range(2, 9)]}\nrounds = 20",
    "2d6 to 200 with wipes": f"faces = [0, 2, 3, 4, 5, 6]\n{WIPES}goal = 200",
    "2d20 to 200 with wipes": f"faces = {[0, *range(2, 21)]}\n{WIPES}goal = 200\ndoubles = 6",
    "two wide dice to 250": "faces = [0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 249]\n"
    "dice = 2\ngoal = 250",
    "Hog with d20s to 250": f"faces = {[0, *range(2, 21)]}\nmost_dice = 10\ngoal = 250",
    "one nudge to 150": "faces = [0, 0, 1, 2, 3, 149]\nnudges = 1\ngoal = 150",
    "three nudges to 100": "faces = [0, 0, 1, 2, 3, 99]\nnudges = 3\ngoal = 100",
}


def value_iteration(rules: Rules) -> float:
    """The textbook method, vectorised: update every state from the last sweep until none moves."""
    goal, roll = rules.goal, {points: chance for (points, _), chance in one_roll(rules).items()}
    bust, wipe = roll.pop(BUST), roll.pop(WIPE, 0.0)
    scores = np.arange(goal)
    values = np.ones((goal, goal, goal + max(roll)))  # [me, other, me + turn total]
    values[:, :, :goal] = 0.5
    live = np.broadcast_to(scores >= scores[:, None, None], (goal,) * 3)
    while True:
        opening = values[scores, :, scores]
        failure = bust * (1 - opening.T) + wipe * (1 - opening[:, 0])
        rolling = np.repeat(failure[:, :, None], goal, axis=2)
        for gain, chance in roll.items():
            rolling += chance * values[:, :, gain : gain + goal]
        best = np.maximum(rolling, 1 - opening)
        best[scores, :, scores] = rolling[scores, :, scores]
        change = np.abs(best - values[:, :, :goal])[live].max()
        values[:, :, :goal] = best
        if change < 1e-13:
            return float(values[0, 0, 0])


def main() -> None:
    figures = Figures()
    with tempfile.TemporaryDirectory() as scratch:
        cache, largest = Path(scratch), Path(scratch, "largest.toml")
        for name, most in (("pig", 2), ("two-dice", 10), ("hog", 2), ("nudge-pig", 5)):
            figures.add(f"solve {name}", timed("solve", name, cache=cache).seconds, "s", most)
        for finish in FINISHES[1:]:
            run = timed("solve", ROOT / f"examples/{finish}.toml", cache=cache)
            figures.add(f"solve Pig, {finish}", run.seconds, "s", 5)
        run = timed("compare", "pig", "best", ROOT / "examples/my_strategy.py", cache=cache)
        figures.add("compare a strategy file with best", run.seconds, "s", 5)
        figures.add(
            "advise two-dice, cached", timed("advise", "two-dice", 1, 2, 3, cache=cache)[0], "s"
        )
        for name, text in CLASSROOM.items():
            largest.write_text(text)
            most = 5 if name == "a penalty of 5" else 10
            figures.add(f"solve {name}", timed("solve", largest, cache=cache).seconds, "s", most)
        strategies = [Path(scratch, f"pupil{number}.py") for number in range(30)]
        for number, path in enumerate(strategies):
            path.write_text(PUPIL.format(8 + number, 4 + number % 7))
        run = timed("compare", "pig", "best", *strategies, cache=cache)
        figures.add("rank 30 strategy files and best", run.seconds, "s", 60)
        for name in ("big-pig", "piglet"):
            figures.add(f"solve {name}", timed("solve", name, cache=cache).seconds, "s", 5)
        rows = (f"Pupil {n},{8 + n},{4 + n % 7},{60 + n}" for n in range(30))
        sheet = Path(scratch, "class.csv")
        sheet.write_text("\n".join(["name,hold at,add 1 for every,go for it at", *rows]))
        run = timed("compare", "pig", "best", sheet, cache=cache)
        figures.add("rank 30 rows and best", run.seconds, "s", 30)
        for name, text in LARGEST.items():
            largest.write_text(text)
            run = timed("solve", largest, cache=cache)
            figures.add(f"solve {name}", run.seconds, "s", 60)
            figures.add("its memory", run.megabytes, "MB", 500)
        for when in ("compiling", "compiled"):
            run = timed("solve", "boolean", "--deal", "0,2a,3c,4a,6", cache=cache)
            figures.add(f"solve boolean, {when}", run.seconds, "s", 30)
    for name in ("pig", "two-dice"):
        start = time.perf_counter()
        ours = 0.5 + solve_edges(race_of(load_rules(name)), lambda _: None)[0, 0, 0]
        middle = time.perf_counter()
        plain = value_iteration(load_rules(name))
        figures.add(f"{name}: the solver alone", middle - start, "s")
        figures.add(f"{name}: plain value iteration", time.perf_counter() - middle, "s")
        figures.add(f"{name}: their difference", 1e12 * abs(ours - plain), "e-12", 1)
    figures.finish()


if __name__ == "__main__":
    main()

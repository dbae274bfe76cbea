"""A picture of where to roll and where to hold."""

import io

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from pocketpig_tools.pig.solution import Solution

ROLL, HOLD, WON = "#d9ecf5", "#d9730d", "#ffffff"


def boundary_png(solution: Solution) -> bytes:
    goal = solution.rules.goal
    scores = np.arange(goal)
    figure = Figure(figsize=(12, 5.2), layout="constrained")
    figure.suptitle(f"{solution.rules.name}: the optimal strategy", parse_math=False)
    overview, section = figure.subplots(1, 2)

    first_hold = solution.holds.argmax(axis=2) - scores[:, None]
    shown = np.ma.masked_where(~solution.holds.any(axis=2), first_hold)
    overview.set_facecolor(ROLL)
    image = overview.imshow(shown.T, origin="lower", cmap="magma_r", interpolation="nearest")
    figure.colorbar(image, label="lowest turn total to hold on", ticks=MaxNLocator(integer=True))
    overview.set(title="Pale blue: roll on to the goal", xlabel="my score")
    overview.set_ylabel("opponent's score")

    other = 3 * goal // 10
    moves = np.full((goal, goal), 2)
    for me in scores:
        moves[: goal - me, me] = solution.holds[me, other, me:]
    colours = ListedColormap([ROLL, HOLD, WON])
    section.imshow(moves, origin="lower", cmap=colours, vmin=0, vmax=2, interpolation="nearest")
    section.set(title=f"When the opponent has {other}", xlabel="my score", ylabel="turn total")
    section.legend(handles=[Patch(color=ROLL, label="roll"), Patch(color=HOLD, label="hold")])

    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=90)
    return png.getvalue()

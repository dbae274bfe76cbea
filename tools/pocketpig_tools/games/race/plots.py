"""What Matplotlib draws: the best moves, how players fare, and the card to print."""

import io
import textwrap

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from pocketpig.games.pig.rules import Rules
from pocketpig_tools.games.race.arrays import Integers
from pocketpig_tools.games.race.card_layout import HEIGHT, WIDTH, Card
from pocketpig_tools.games.race.description import Race, Side
from pocketpig_tools.games.race.lettering import lettering
from pocketpig_tools.games.race.solution import Solution
from pocketpig_tools.wording.commentary import counted

ROLL, HOLD, WON = "#d9ecf5", "#d9730d", "#ffffff"
LEADS_DRAWN = 80
MM_AN_INCH, POINTS_AN_INCH = 25.4, 72


def boundary_png(solution: Solution) -> bytes:
    goal = solution.rules.goal
    scores = np.arange(goal)
    figure = _titled_figure(solution.rules, 12, 5.2)
    overview, section = figure.subplots(1, 2)
    _draw_lowest_total(overview, solution.holds, "hold")
    when = "Before the last roll that is allowed\n" if solution.rules.most_rolls else ""
    overview.set_title(f"{when}Pale blue: roll on to the goal")

    other = 3 * goal // 10
    moves = np.full((goal, goal), 2)
    for me in scores:
        moves[: goal - me, me] = solution.holds[me, other, me:goal]
    colours = ListedColormap([ROLL, HOLD, WON])
    section.imshow(moves, origin="lower", cmap=colours, vmin=0, vmax=2, interpolation="nearest")
    section.set(title=f"When the opponent has {other}", xlabel="my score", ylabel="turn total")
    if len(solution.race.sides) > 1:
        section.set_title(f"For the starter, when the opponent has {other}")
    section.legend(handles=[Patch(color=ROLL, label="roll"), Patch(color=HOLD, label="hold")])
    return _as_png(figure)


def rounds_png(solution: Solution) -> bytes:
    race, rolls = solution.race, max(0, solution.rules.most_rolls - 1)
    widest = race.most_in_hand
    leads = np.arange(-min(widest, LEADS_DRAWN), min(widest, LEADS_DRAWN) + 1)
    figure = _titled_figure(race.rules, 12, 5.2)
    for goes_last, axes in enumerate(figure.subplots(1, 2, sharey=True)):
        for side in race.sides[goes_last::2]:
            holds = solution.sheet(side, rolls=rolls)[widest + leads, 0]
            lowest = np.ma.masked_where(~holds.any(axis=1), holds.argmax(axis=1) - widest - leads)
            colour = colormaps["viridis"](side.round / race.rules.rounds)
            axes.plot(leads, lowest, color=colour, label=f"round {side.round + 1}")
        title = "Going last" if goes_last else "Going first"
        axes.set(title=f"{title}\nWhere a line stops: always roll on", xlabel="my lead")
        axes.set(ylabel="lowest turn total to hold on")
    axes.legend(ncols=2)
    return _as_png(figure)


def dice_png(race: Race, counts: Integers) -> bytes:
    most = race.most_dice
    figure = _titled_figure(race.rules, 6.6, 5.6)
    axes = figure.subplots()
    image = axes.imshow(
        counts.T,
        origin="lower",
        cmap=colormaps["viridis"].resampled(most),
        vmin=0.5,
        vmax=most + 0.5,
        interpolation="nearest",
    )
    figure.colorbar(image, label="dice to throw", ticks=range(1, most + 1))
    axes.set(xlabel="my score", ylabel="opponent's score")
    return _as_png(figure)


def nudges_png(solution: Solution) -> bytes:
    race = solution.race
    figure = _titled_figure(race.rules, 12, 10)
    for column, theirs in zip(figure.subplots(2, 2).T, (race.nudges, 0), strict=True):
        against = f"the opponent has {counted(theirs, 'nudge')}"
        for points in race.offers[-1:]:
            _draw_lowest_total(
                column[0], solution.sheet(Side(1, theirs, False, 0), points), "nudge"
            )
            column[0].set_title(f"My last nudge, to a {points}; {against}\nPale blue: never")
        _draw_lowest_total(column[1], solution.sheet(Side(0, theirs, False, 0)), "hold")
        column[1].set_title(f"I have no nudge; {against}\nPale blue: roll on to the goal")
    return _as_png(figure)


def curves_png(game: str, curves: dict[str, dict[int, float]]) -> bytes:
    """Each curve has a chance of winning for each number."""
    figure = Figure(figsize=(8, 5), layout="constrained")
    _add_title(figure, f"{game}: the chance of winning, with the starter tossed for")
    labels, families = lettering([*curves])
    axes = figure.subplots()
    for label, chances in zip(labels, curves.values(), strict=True):
        axes.plot(*zip(*chances.items(), strict=True), marker=".", label=label.replace("$", r"\$"))
    axes.set(xlabel="N")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend(prop={"family": families})
    return _as_png(figure)


def ranking_png(title: str, ranking: list[tuple[str, float, float]], remark: str) -> bytes:
    """In large type, for a projector. Each has a name, a mean chance, and one against best."""
    figure = Figure(figsize=(21.34, 12), layout="constrained")
    _add_title(figure, title, size=30)
    axes, size = figure.subplots(), min(28, 540 / len(ranking))
    names, means, _ = zip(*ranking, strict=True)
    [remark, *labels], families = lettering([remark, *names])
    bars = axes.barh(range(len(names)), means, color=HOLD)
    axes.set_yticks(range(len(names)), labels, fontsize=size, family=families, parse_math=False)
    figures = [f"{mean:.2%}  ({its:.2%} against best)" for _, mean, its in ranking]
    axes.bar_label(bars, figures, fontsize=size, padding=6)
    axes.set(xticks=[], xlim=(0, 1.6 * max(means)), ylim=(len(names) - 0.5, -0.5), frame_on=False)
    figure.supxlabel(textwrap.fill(remark, 120), fontsize=20, family=families, parse_math=False)
    return _as_png(figure)


def card_bytes(card: Card, form: str) -> bytes:
    """`form` is pdf or png."""
    figure = Figure(figsize=(WIDTH / MM_AN_INCH, HEIGHT / MM_AN_INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(HEIGHT, 0))
    axes.set_axis_off()
    for x, y, width, height in card.boxes:
        axes.add_patch(Rectangle((x, y), width, height, fill=False, linewidth=0.6))
    texts, families = lettering([words.text for words in card.words])
    for words, text in zip(card.words, texts, strict=True):
        axes.text(
            *words[:2],
            text,
            size=words.size * POINTS_AN_INCH / MM_AN_INCH,
            weight="bold" if words.is_bold else "normal",
            ha="center" if words.is_centred else "left",
            family=families,
            parse_math=False,
        )
    figure.savefig(file := io.BytesIO(), format=form, dpi=200)
    return file.getvalue()


def _titled_figure(rules: Rules, width: float, height: float) -> Figure:
    figure = Figure(figsize=(width, height), layout="constrained")
    _add_title(figure, f"{rules.name}: the optimal strategy")
    return figure


def _add_title(figure: Figure, title: str, size: float = 12) -> None:
    [drawn], families = lettering([title])
    figure.suptitle(drawn, family=families, fontsize=size, parse_math=False)


def _draw_lowest_total(axes: Axes, does_it: NDArray[np.bool_], move: str) -> None:
    """`does_it` is by [me, other, the score reached]."""
    lowest = does_it.argmax(axis=2) - np.arange(len(does_it))[:, None]
    shown = np.ma.masked_where(~does_it.any(axis=2), lowest)
    axes.set(facecolor=ROLL, xlabel="my score", ylabel="opponent's score")
    image = axes.imshow(shown.T, origin="lower", cmap="magma_r", interpolation="nearest")
    label = f"lowest turn total to {move} on"
    axes.figure.colorbar(image, label=label, ticks=MaxNLocator(integer=True))


def _as_png(figure: Figure) -> bytes:
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=90)
    return png.getvalue()

"""A person's decisions, drawn over the optimal policy.

The policy has three axes: own score, turn total and the opponent's score. Each panel has the first
two, for a band of the third, and shades apart the places where the best move varies within it.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pocketpig_tools.games.api.judged import Picture
from pocketpig_tools.games.race.graph import HOLD
from pocketpig_tools.games.race.judge import Decision
from pocketpig_tools.games.race.solution import Solution
from pocketpig_tools.wording.commentary import counted

BANDS = 4
ROLLING, EITHER, HOLDING = "#d9ecf5", "#f6e7cf", "#f0bd7e"
RIGHT, WRONG = "#33475b", "#c1121f"
LEFT, TOP, WIDTH, HEIGHT = 38, 22, 220, 180
TICKS = 4


class Band(NamedTuple):
    """The policy while the opponent's score is in `others`, by own score and turn total."""

    others: range
    can_be: NDArray[np.bool_]
    sometimes_holds: NDArray[np.bool_]
    always_holds: NDArray[np.bool_]


def policy_bands(solution: Solution) -> list[Band]:
    goal = solution.rules.goal
    me, in_hand = np.indices((goal, goal))
    can_be = me + in_hand < goal
    reached = np.minimum(me + in_hand, goal - 1)
    bands = []
    for low, high in pairwise(sorted({goal * band // BANDS for band in range(BANDS + 1)})):
        holding_others = solution.holds[:, low:high].sum(axis=1)[me, reached] * can_be
        bands.append(
            Band(range(low, high), can_be, holding_others > 0, holding_others == high - low)
        )
    return bands


def draw(bands: Sequence[Band], decisions: Sequence[Decision]) -> Picture:
    goal = bands[-1].others.stop
    totals = min(goal, max(goal // 2, *(decision.in_hand + 2 for decision in decisions)))
    panels = [
        _panel(band, totals, [decision for decision in decisions if decision.other in band.others])
        for band in bands
    ]
    legend = [
        (_swatch(ROLLING), "rolling is best"),
        (_swatch(HOLDING), "holding is best"),
        (_swatch(EITHER), "it depends on the opponent's exact score"),
        (_symbol(_mark(7, 7, 2, False, RIGHT)), "you rolled"),
        (_symbol(_mark(7, 7, 3.5, True, RIGHT)), "you held"),
        (_symbol(_mark(7, 7, 5, False, WRONG)), "a mistake: the larger, the costlier"),
    ]
    caption = f"your latest {counted(len(decisions), 'decision')}, over the optimal policy"
    return Picture(caption, panels, legend)


def _panel(band: Band, totals: int, decisions: Sequence[Decision]) -> str:
    """`totals` is how many turn totals the upright axis spans."""
    goal = len(band.can_be)
    across, up = WIDTH / goal, HEIGHT / totals
    first, last = band.others[0], band.others[-1]
    title = f"Opponent on {first}" + (f" to {last}" if last > first else "")

    def x(score: int) -> float:
        return LEFT + (score + 0.5) * across

    def y(in_hand: int) -> float:
        return TOP + HEIGHT - (in_hand + 0.5) * up

    layers = ((ROLLING, band.can_be), (EITHER, band.sometimes_holds), (HOLDING, band.always_holds))
    parts = [
        f'<svg viewBox="0 0 {LEFT + WIDTH + 8} {TOP + HEIGHT + 34}" role="img" '
        f'aria-label="{title}" font-size="11" text-anchor="middle" fill="currentColor">',
        f'<g transform="translate({LEFT} {TOP + HEIGHT}) scale({across:.4f} {-up:.4f})" '
        'shape-rendering="crispEdges">',
        *(f'<path fill="{colour}" d="{_outline(cells[:, :totals])}"/>' for colour, cells in layers),
        "</g>",
        _text(LEFT + WIDTH / 2, TOP - 8, title, 'font-weight="bold"'),
        _text(LEFT + WIDTH / 2, TOP + HEIGHT + 29, "your score"),
        _text(-TOP - HEIGHT / 2, 10, "turn total", 'transform="rotate(-90)"'),
        *(_text(x(score), TOP + HEIGHT + 14, score) for score in _ticks(goal)),
        *(_text(LEFT - 4, y(total) + 4, total, 'text-anchor="end"') for total in _ticks(totals)),
    ]
    for made in sorted(set(decisions), key=lambda made: (made.cost, made[:4], made.move == HOLD)):
        place, held = (x(made.me), y(made.in_hand)), made.move == HOLD
        if made.cost:
            size = 3.5 + 6 * made.cost**0.5
            parts.append(f"<g><title>{made.in_words()}</title>")
            parts.append(f"{_mark(*place, size, held, WRONG)}</g>")
        else:
            parts.append(_mark(*place, 2.6 if held else 1.4, held, RIGHT))
    return "".join(parts) + "</svg>"


def _outline(cells: NDArray[np.bool_]) -> str:
    """A path of one strip for each upright run of cells."""
    strips = []
    for score, column in enumerate(cells.tolist()):
        bottom = 0
        for is_filled, run in groupby(column):
            length = len(list(run))
            if is_filled:
                strips.append(f"M{score} {bottom}h1v{length}h-1z")
            bottom += length
    return "".join(strips)


def _ticks(count: int) -> range:
    step = next(step for step in (1, 2, 5, 10, 20, 25, 50) if count <= step * (TICKS + 2))
    return range(0, count, step)


def _text(x: float, y: float, words: object, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{words}</text>'


def _mark(x: float, y: float, size: float, held: bool, colour: str) -> str:
    """Mistakes are hollow as well as red, for those who cannot tell the colours apart."""
    paint = f'fill="{colour}"'
    if colour == WRONG:
        paint = f'fill="#fff" fill-opacity=".7" stroke="{colour}" stroke-width="1.5"'
    if held:
        corner = f'x="{x - size:.1f}" y="{y - size:.1f}"'
        return f'<rect {corner} width="{2 * size:.1f}" height="{2 * size:.1f}" {paint}/>'
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{size:.1f}" {paint}/>'


def _swatch(colour: str, mark: str = "") -> str:
    return f'<svg viewBox="0 0 14 14"><rect width="14" height="14" fill="{colour}"/>{mark}</svg>'


def _symbol(mark: str) -> str:
    return _swatch(ROLLING, mark)

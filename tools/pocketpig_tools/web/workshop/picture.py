"""The best strategy as a map in SVG, since Matplotlib would double the workshop's download."""

from itertools import groupby, pairwise

import numpy as np

from pocketpig_tools.games.race.arrays import Integers
from pocketpig_tools.games.race.description import Rounds
from pocketpig_tools.games.race.five_by_five import lowest_holds, span_in_words
from pocketpig_tools.games.race.solution import Solution
from pocketpig_tools.games.race.thumb import NEVER

SHADES = ("#fff1c1", "#fdcf7c", "#fb9a5f", "#e65f5c", "#b5367a", "#721f81", "#2c115f")
"""From pale to dark, so that they need no eye for colour."""
ROLLING_ON = "#d9ecf5"
LEFT, TOP, SIDE = 44, 8, 240
LEADS_DRAWN = 60


def strategy_map(solution: Solution) -> tuple[str, str]:
    """The picture, and its caption."""
    race = solution.race
    if isinstance(race, Rounds):
        widest = min(LEADS_DRAWN, race.widest_lead)
        standings = np.arange(-widest, widest + 1) + race.widest_lead
        limits = np.array([lowest_holds(solution, side)[standings, 0] for side in race.sides[::2]])
        axes = _axes("your lead", -widest, widest, "round", 1, race.rules.rounds)
    else:
        limits = lowest_holds(solution, race.sides[0]).T
        axes = _axes("your score", 0, race.standings - 1, "their score", 0, race.standings - 1)
    numbers = limits[limits != NEVER]
    spread = np.linspace(0, 1, len(SHADES), endpoint=False)
    lows = np.unique(np.quantile(numbers, spread, method="lower")) if len(numbers) else numbers
    shades = [SHADES[at * (len(SHADES) - 1) // max(1, len(lows) - 1)] for at in range(len(lows))]
    ends = pairwise([*lows, numbers.max(initial=0) + 1])
    words = [span_in_words(low, next_low - 1) for low, next_low in ends]
    legend = [*zip(shades, words, strict=True), (ROLLING_ON, "roll on")]
    bands = np.where(limits == NEVER, len(lows), np.digitize(limits, lows) - 1)
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 380 290" font-size="13" '
        'font-family="sans-serif">',
        *(_cells(bands, band, shade) for band, (shade, _) in enumerate(legend)),
        *axes,
        *(_key(band, *entry) for band, entry in enumerate(legend) if band in bands),
        "</svg>",
    ]
    return "".join(parts), _caption(solution)


def _caption(solution: Solution) -> str:
    race = solution.race
    if race.most_dice:
        return "How many dice the best player throws."
    cases = [
        "going first" * any(side.goes_last for side in race.sides),
        "once nobody has a nudge" * bool(race.nudges),
        "before the last roll that is allowed" * bool(race.rules.most_rolls),
    ]
    return ", ".join(["The fewest points that the best player holds", *filter(None, cases)]) + "."


def _cells(bands: Integers, band: int, shade: str) -> str:
    """`bands` is by [up, across]. Each run of cells in a row is one rectangle."""
    outline = []
    for up, row in enumerate((bands == band).tolist()):
        across = 0
        for is_in_it, run in groupby(row):
            length = len([*run])
            outline += [f"M{across} {up}h{length}v1h-{length}z"] * is_in_it
            across += length
    scale = f"{SIDE / bands.shape[1]:.4f} {-SIDE / bands.shape[0]:.4f}"
    return (
        f'<path fill="{shade}" shape-rendering="crispEdges" d="{"".join(outline)}" '
        f'transform="translate({LEFT} {TOP + SIDE}) scale({scale})"/>'
    )


def _axes(across: str, left: int, right: int, up: str, bottom: int, top: int) -> list[str]:
    middle, end, under = 'text-anchor="middle"', 'text-anchor="end"', TOP + SIDE + 16
    return [
        f'<text x="{LEFT}" y="{under}">{left}</text>',
        f'<text x="{LEFT + SIDE}" y="{under}" {end}>{right}</text>',
        f'<text x="{LEFT + SIDE / 2}" y="{under + 14}" {middle}>{across}</text>',
        f'<text x="{LEFT - 4}" y="{TOP + SIDE}" {end}>{bottom}</text>',
        f'<text x="{LEFT - 4}" y="{TOP + 10}" {end}>{top}</text>',
        f'<text x="{-TOP - SIDE / 2}" y="22" {middle} transform="rotate(-90)">{up}</text>',
    ]


def _key(place: int, shade: str, words: str) -> str:
    x, y = LEFT + SIDE + 12, TOP + 24 * place
    swatch = f'<rect x="{x}" y="{y}" width="18" height="18" fill="{shade}"/>'
    return f'{swatch}<text x="{x + 24}" y="{y + 14}">{words}</text>'

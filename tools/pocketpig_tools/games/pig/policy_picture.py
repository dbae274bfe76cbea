"""A person's decisions, drawn over the optimal policy. MicroPython can run this.

The policy has three axes: own score, turn total and the opponent's score. Each panel has the first
two, for a band of the third, and shades apart the places where the best move varies within it.
"""

from __future__ import annotations

from pocketpig_tools.games.api.judged import Picture
from pocketpig_tools.games.race.graph import HOLD
from pocketpig_tools.wording.commentary import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig_tools.games.race.judge import Decision
    from pocketpig_tools.records.wire import Record

ROLLING, EITHER, HOLDING = "#d9ecf5", "#f6e7cf", "#f0bd7e"
RIGHT, WRONG = "#33475b", "#c1121f"
LEFT, TOP, WIDTH, HEIGHT = 38, 22, 220, 180
TICKS = 4


def draw(bands: Sequence[Record], decisions: Sequence[Decision]) -> Picture:
    """`bands` are from `policy_bands.py`."""
    goal = bands[-1]["last"] + 1
    totals = min(goal, max([goal // 2] + [decision.in_hand + 2 for decision in decisions]))
    panels = [_panel(band, goal, totals, decisions) for band in bands]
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


def _panel(band: Record, goal: int, totals: int, decisions: Sequence[Decision]) -> str:
    """`totals` is how many turn totals the upright axis spans."""
    across, up = WIDTH / goal, HEIGHT / totals
    first, last = band["first"], band["last"]
    title = f"Opponent on {first}" + (f" to {last}" if last > first else "")

    def x(score: int) -> float:
        return LEFT + (score + 0.5) * across

    def y(in_hand: int) -> float:
        return TOP + HEIGHT - (in_hand + 0.5) * up

    parts = [
        f'<svg viewBox="0 0 {LEFT + WIDTH + 8} {TOP + HEIGHT + 34}" role="img" '
        f'aria-label="{title}" font-size="11" text-anchor="middle" fill="currentColor">',
        f'<g transform="translate({LEFT} {TOP + HEIGHT}) scale({across:.4f} {-up:.4f})" '
        'shape-rendering="crispEdges">',
        _shaded(ROLLING, band["can_be"], totals),
        _shaded(EITHER, band["sometimes_holds"], totals),
        _shaded(HOLDING, band["always_holds"], totals),
        "</g>",
        _text(LEFT + WIDTH / 2, TOP - 8, title, 'font-weight="bold"'),
        _text(LEFT + WIDTH / 2, TOP + HEIGHT + 29, "your score"),
        _text(-TOP - HEIGHT / 2, 10, "turn total", 'transform="rotate(-90)"'),
    ]
    parts += [_text(x(score), TOP + HEIGHT + 14, score) for score in _ticks(goal)]
    parts += [_text(LEFT - 4, y(total) + 4, total, 'text-anchor="end"') for total in _ticks(totals)]
    # Each is drawn once, and the costliest on top.
    shown = {
        (made.cost, made.me, made.other, made.in_hand, made.move): made
        for made in decisions
        if first <= made.other <= last
    }
    for made in [shown[key] for key in sorted(shown)]:
        place, held = (x(made.me), y(made.in_hand)), made.move == HOLD
        if made.cost:
            size = 3.5 + 6 * made.cost**0.5
            parts.append(f"<g><title>{made.in_words()}</title>")
            parts.append(_mark(place[0], place[1], size, held, WRONG) + "</g>")
        else:
            parts.append(_mark(place[0], place[1], 2.6 if held else 1.4, held, RIGHT))
    return "".join(parts) + "</svg>"


def _shaded(colour: str, strips: list[list[int]], totals: int) -> str:
    """As far up as the panel goes."""
    outline = [
        f"M{score} {bottom}h1V{min(top, totals)}h-1z"
        for score, bottom, top in strips
        if bottom < totals
    ]
    return '<path fill="{}" d="{}"/>'.format(colour, "".join(outline))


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

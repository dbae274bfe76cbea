"""A picture of the case: closed, inside, and taken apart."""

import io

import numpy as np
from manifold3d import Manifold
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pocketpig_tools.case.assembly import Assembly
from pocketpig_tools.case.render import View

PINK, DARK, STEEL = "#f4b6c2", "#4a4e57", "#c9ced6"
BUTTONS = ("Roll button", "Hold button", "Nudge button")
COLOURS = {
    "base": PINK,
    "cell cover": PINK,
    "deck": PINK,
    "lid": PINK,
    "names": "#f4f8fb",
    "keypad": "#5b8fd0",
    "grid": DARK,
    "diffuser": "#f4f8fb",
    "left panel": "#7fae8e",
    "right panel": "#7fae8e",
    "board": "#5b8fd0",
    "cell": "#e9d98a",
    "divider": "#d9a066",
    "piezo": DARK,
    "switch": DARK,
    "board's screws": STEEL,
    "lid's screws": STEEL,
    **dict.fromkeys(BUTTONS, "#d8433b"),
}
OUTSIDE = ("base", "lid", "names", "lid's screws", "diffuser", "switch", "keypad", *BUTTONS)
INSIDE = ("base", "board", "board's screws", "divider", "piezo", "cell", "switch", "keypad")
INSIDE_LABELS = {
    "board": (0, 0),
    "cell": (0, 0),
    "divider": (-18, 42),
    "piezo": (38, 18),
    "switch": (-55, 8),
    "keypad": (0, 0),
}
"""Where each label stands from its part, in points."""
APART_LABELS = ("base", "cell cover", "deck", "right panel", "grid", "diffuser", "lid")
LIFTS = {
    "cell cover": 42,
    "deck": 68,
    "left panel": 98,
    "right panel": 98,
    "grid": 134,
    "diffuser": 172,
    "lid": 218,
    "names": 218,
    **dict.fromkeys(BUTTONS, 218),
}
"""How far each is raised when the case is taken apart."""


def case_png(assembly: Assembly) -> bytes:
    figure = Figure(figsize=(13, 9), layout="constrained")
    axes = figure.subplot_mosaic([["closed", "apart"], ["inside", "apart"]], width_ratios=[6, 5])
    solids = assembly.solids

    closed = {name: solids[name] for name in OUTSIDE if name in solids}
    size = " × ".join(
        f"{side:.0f}" for side in (*assembly.layout.outside.size, assembly.layout.lid_z[1])
    )
    _draw(axes["closed"], f"Closed: {size} mm", closed, turn=25, tilt=55)

    inside = {name: solids[name] for name in INSIDE if name in solids}
    view = _draw(axes["inside"], "In the base, from the USB side", inside, turn=170, tilt=30)
    for name in filter(inside.__contains__, INSIDE_LABELS):
        left, bottom, _, right, top, highest = inside[name].bounding_box()
        middle = ((left + right) / 2, (bottom + top) / 2, highest)
        _label(axes["inside"], view, name, middle, INSIDE_LABELS[name])

    lifted = {
        name: solids[name].translate((0, 0, lift)) for name, lift in LIFTS.items() if name in solids
    }
    apart = inside | lifted
    view = _draw(axes["apart"], "Taken apart", apart, turn=-15, tilt=66)
    for name in filter(apart.__contains__, APART_LABELS):
        _, bottom, _, right, top, highest = apart[name].bounding_box()
        edge = (right, (bottom + top) / 2, highest)
        _label(axes["apart"], view, name.replace("right panel", "panels"), edge, (55, 0))

    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=100)
    return png.getvalue()


def _draw(axes: Axes, title: str, solids: dict[str, Manifold], turn: float, tilt: float) -> View:
    view = View([(solid, COLOURS[name]) for name, solid in solids.items()], turn, tilt)
    axes.imshow(view.pixels())
    axes.set_title(title)
    axes.set_axis_off()
    return view


def _label(
    axes: Axes, view: View, text: str, point: tuple[float, float, float], offset: tuple[int, int]
) -> None:
    column, row, _ = view.at(np.array(point))
    axes.annotate(
        text,
        (column, row),
        xytext=offset,
        textcoords="offset points",
        ha="center",
        va="center",
        bbox={"boxstyle": "round", "facecolor": "white", "edgecolor": "grey"},
        arrowprops={"arrowstyle": "-"},
    )

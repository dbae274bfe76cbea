"""Panels that may be wired in any way, and an owner who answers by what they show."""

from itertools import product
from typing import NamedTuple

from pocketpig.menu import panels
from pocketpig.pictures.canvas import PALETTE, Canvas

NEW = {"PANEL": None}
"""Settings that say nothing of the layout."""
ORDERS = ("GRB", "RGB", "BRG", "BGR", "GBR", "RBG", "GRBW", "RGBW")


def wire_order(width, height, wired_in, rotation, serpentine, mirror):
    """Where each LED is, found by following the wire and then turning the whole panel."""
    if rotation % 180:
        width, height = height, width
    lines = [[(x, y) for x in range(width)] for y in range(height)]
    lines = list(zip(*lines, strict=True)) if wired_in == "columns" else lines
    ways = [-1 if mirror != (serpentine and at % 2) else 1 for at in range(len(lines))]
    places = [place for line, way in zip(lines, ways, strict=True) for place in line[::way]]
    for _ in range(rotation // 90):
        places, width, height = [(height - 1 - y, x) for x, y in places], height, width
    return places


class Panels(NamedTuple):
    wired_in: str = "rows"
    rotation: int = 0
    second_rotation: int = 0
    serpentine: bool = True
    mirror: bool = True
    right_first: bool = False
    order: str = "GRB"

    def frame(self, wire):
        seen, size = {}, len(self.order)
        data = iter(wire.ljust(128 * size, b"\0"))
        for panel, turn in enumerate((self.rotation, self.second_rotation)):
            for x, y in wire_order(8, 8, self.wired_in, turn, self.serpentine, self.mirror):
                parts = {"W": 0} | {channel: next(data) for channel in self.order}
                colour = tuple(max(parts[channel], parts["W"]) for channel in "RGB")
                seen[y, x + 8 * (panel != self.right_first)] = colour
        return tuple(seen[place] for place in sorted(seen))

    def lit(self, wire):
        return [tuple(part > 0 for part in colour) for colour in self.frame(wire)]


TURNS, EITHER = (0, 90, 180, 270), (False, True)
EVERY_LAYOUT = [
    Panels(*ways)
    for ways in product(("rows", "columns"), TURNS, TURNS, EITHER, EITHER, EITHER, ORDERS)
]


def as_in_the_guide(step):
    panels._draw(canvas := Canvas(), step)
    colours = (PALETTE.get(bytes([letter]), (0, 0, 0)) for letter in canvas.pixels)
    return [tuple(part > 0 for part in colour) for colour in colours]


def looks_right(step, lit):
    """The guide lets triangles lie any way, and one arrow be on either side."""
    wanted = as_in_the_guide(step)
    if step not in (1, 2):
        return lit == wanted
    shapes = [
        {(at % 8, at // 16) for at in range(128) if at % 16 // 8 == side and any(picture[at])}
        for picture in (wanted, lit)
        for side in (0, 1)
    ]
    if step == 2:
        return shapes[0] in shapes[2:]
    turned = [shapes[0], {(7 - y, x) for x, y in shapes[0]}]
    turned += [{(7 - x, 7 - y) for x, y in shape} for shape in turned]
    return all(shape in turned for shape in shapes[2:]) and len(set(lit)) == 2


def answer(driver, fitted):
    """Returns the number of presses."""
    driver.wait_for("panels")
    driver.run(0.4)
    step = presses = 0
    while step < 7:
        is_right = looks_right(step, fitted.lit(driver.machine.wire))
        driver.press("hold" if is_right else "roll")
        step, presses = (7 if is_right else 1) if step == 0 else step + is_right, presses + 1
        assert presses < 30
    driver.wait_for("menu")
    return presses

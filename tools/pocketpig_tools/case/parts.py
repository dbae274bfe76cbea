"""The printed parts, each where it sits in the closed case."""

from dataclasses import dataclass

from manifold3d import Manifold

from pocketpig_tools.case import drawings
from pocketpig_tools.case.base import base, bevelled_slab
from pocketpig_tools.case.layout import (
    BOSS,
    INNER_WALL,
    LID,
    SCREW,
    THINNEST,
    Layout,
)
from pocketpig_tools.case.shapes import Rect, block, rods, union

SCREW_HOLE = SCREW + 0.4
STANDING_RIBS = range(-2, 3)
"""In pixels from the middle. The next ribs out cross the panels' solder holes."""


@dataclass(frozen=True)
class Part:
    name: str
    solid: Manifold
    prints_face_down: bool = False

    def on_the_bed(self) -> Manifold:
        solid = self.solid.rotate((0, 180, 0)) if self.prints_face_down else self.solid
        left, bottom, lowest = solid.bounding_box()[:3]
        return solid.translate((-left, -bottom, -lowest))


def printed_parts(layout: Layout) -> list[Part]:
    width = layout.options.button_thread + 2 * layout.options.clearance
    button_holes = rods(layout.buttons, width, (layout.rim - 1, layout.lid_z[1] + 1))
    return [
        Part("base", base(layout)),
        Part("cell cover", cell_cover(layout)),
        Part("grid", _grid(layout), prints_face_down=True),
        Part("lid", lid(layout, button_holes), prints_face_down=True),
    ]


def cell_cover(layout: Layout) -> Manifold:
    plate = block(layout.bay.grown(INNER_WALL), layout.cover_z)
    ears = rods(layout.cover_screws, BOSS, layout.cover_z)
    return plate + ears - rods(layout.cover_screws, SCREW_HOLE, (0, layout.rim))


def _grid(layout: Layout) -> Manifold:
    """Some ribs between rows stand on the panels. The rest pass over what is soldered there."""
    foot, face = layout.grid_z
    raised = foot + layout.options.led_height + layout.options.clearance
    pitch = drawings.PITCH
    ribs = union(
        block(Rect.around((0, row * pitch), layout.grid.size[0], THINNEST), (foot, face))
        for row in STANDING_RIBS
    )
    return block(layout.grid, (raised, face)) + ribs - light_wells(layout, pitch, raised)


def light_wells(layout: Layout, pitch: float, bottom: float) -> Manifold:
    well = block(Rect(0, 0, pitch, pitch).grown(-THINNEST / 2), (bottom - 0.1, layout.rim + 1))
    return union(
        well.translate(
            (layout.display.left + column * pitch, layout.display.bottom + row * pitch, 0)
        )
        for column in range(2 * drawings.PIXELS)
        for row in range(drawings.PIXELS)
    )


def lid(layout: Layout, openings_for_keys: Manifold) -> Manifold:
    through = (layout.rim - 1, layout.lid_z[1] + 1)
    plate = bevelled_slab(layout, LID).mirror((0, 0, 1)).translate((0, 0, layout.lid_z[1]))
    holes = [block(layout.window, through), rods(layout.lid_screws, SCREW_HOLE, through)]
    return plate - union([*holes, openings_for_keys])

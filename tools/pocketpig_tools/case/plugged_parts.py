"""The printed parts of the builds that need no soldering, and the room that the rest takes."""

from manifold3d import Manifold

from pocketpig.pictures import font
from pocketpig_tools.case import drawings
from pocketpig_tools.case.base import POST, screw_holes, tub
from pocketpig_tools.case.components import common_components, screws
from pocketpig_tools.case.layout import FLOOR, THINNEST
from pocketpig_tools.case.parts import Part, cell_cover, lid, light_wells
from pocketpig_tools.case.plugged_layout import PluggedLayout
from pocketpig_tools.case.shapes import Rect, block, rods, union

KEYPAD_POST = 4.9
"""Any wider would stand on a NeoKey's resistors."""
DECK_RIM = 8.0
LEAD_SLOT = 5.0
NAME_SPACING = 27.0
QT_PLUG = (9.0, 9.0, 3.0)
KEYCAP = (18.0, 7.0, 15.0)
"""Its width, and how far its bottom and top are above the lid."""


def plugged_parts(layout: PluggedLayout) -> list[Part]:
    return [
        Part("base", _base(layout)),
        Part("cell cover", cell_cover(layout)),
        Part("deck", _deck(layout)),
        Part("grid", _grid(layout), prints_face_down=True),
        Part("lid", lid(layout, _openings_for_keys(layout)), prints_face_down=True),
    ] + ([Part("names", _names(layout))] if layout.is_neokey else [])


def plugged_components(layout: PluggedLayout) -> dict[str, Manifold]:
    side, top = drawings.FLEXIBLE_PANEL, layout.keypad_z[1]
    left, right = (block(Rect.around(at, side, side), layout.panel_z) for at in layout.panels)
    keypad = block(layout.keypad, layout.keypad_z, drawings.BOARD_CORNER)
    keypad -= rods(layout.keypad_screws, drawings.BOARD_HOLE, (0, top + 1))
    keys = zip(("Roll", "Hold", "Nudge"), layout.buttons, strict=True)
    return common_components(layout) | {
        "left panel": left,
        "right panel": right,
        "keypad": keypad,
        "keypad's plug": _keypad_plug(layout),
        "keypad's screws": screws(layout, layout.keypad_screws, top),
        **{f"{name} button": _key(layout, centre) for name, centre in keys},
    }


def _base(layout: PluggedLayout) -> Manifold:
    under = layout.keypad_z[0]
    posts = rods(layout.deck_posts, POST, (FLOOR / 2, layout.deck_z[0]))
    posts += rods(layout.keypad_screws, KEYPAD_POST, (FLOOR / 2, under))
    in_the_wall = Rect.around((layout.inside.left, layout.keypad.centre[1]), 10, LEAD_SLOT)
    for_a_switchs_leads = block(in_the_wall, (layout.rim - LEAD_SLOT, layout.rim + 1))
    return tub(
        layout, posts, screw_holes(layout, layout.keypad_screws, under) + for_a_switchs_leads
    )


def _deck(layout: PluggedLayout) -> Manifold:
    """Each panel is taped to its rim. Makers put the leads anywhere, so the middle is open."""
    side = drawings.FLEXIBLE_PANEL - 2 * DECK_RIM
    openings = (block(Rect.around(at, side, side), (0, layout.rim)) for at in layout.panels)
    return block(layout.grid, layout.deck_z) - union(openings)


def _grid(layout: PluggedLayout) -> Manifold:
    """Its frame stands on the deck, and its ribs pass over the panels."""
    clearance = layout.options.clearance
    over_the_panels = block(layout.display.grown(clearance), (0, layout.panel_z[1] + clearance))
    wells = light_wells(layout, drawings.FLEXIBLE_PANEL / drawings.PIXELS, layout.panel_z[1])
    return block(layout.grid, layout.grid_z) - over_the_panels - wells


def _names(layout: PluggedLayout) -> Manifold:
    """A strip to stick on the lid, which prints face down and so cannot have raised letters."""
    face, y, dots = layout.lid_z[1] + THINNEST, layout.window.bottom - 4.5, []
    for place, name in enumerate(("ROLL", "HOLD", "NUDGE"), -1):
        left = place * NAME_SPACING - font.width_of(name) * THINNEST / 2
        for letter in name:
            for row, pixels in enumerate(font.glyph(letter).decode().split()):
                lit = [column for column, pixel in enumerate(pixels) if pixel == "#"]
                dots += [(left + (x + 0.5) * THINNEST, y + (2 - row) * THINNEST) for x in lit]
            left += (font.width_of(letter) + 1) * THINNEST
    wide = THINNEST + 0.2  # So that dots which meet at a corner are joined.
    letters = union(block(Rect.around(at, wide, wide), (face - 0.1, face + 0.8)) for at in dots)
    left, bottom, _, right, top, _ = letters.bounding_box()
    return letters + block(Rect(left, bottom, right, top).grown(1), (layout.lid_z[1], face))


def _openings_for_keys(layout: PluggedLayout) -> Manifold:
    through, clearance = (layout.rim - 1, layout.lid_z[1] + 1), layout.options.clearance
    if not layout.is_neokey:  # A Gamepad's buttons are low, so all of it lies level with the lid.
        left, bottom, _, right, top, _ = _keypad_plug(layout).bounding_box()
        plug = Rect(left, bottom, right, top)
        return union(block(area.grown(clearance), through) for area in (layout.keypad, plug))
    hole = drawings.MX_PLATE_HOLE + 0.1
    holes = union(block(Rect.around(at, hole, hole), through) for at in layout.buttons)
    thinned = layout.keypad.grown(THINNEST)
    return holes + block(thinned, (through[0], layout.lid_z[1] - drawings.MX_PLATE))


def _keypad_plug(layout: PluggedLayout) -> Manifold:
    (width, length, height), keypad, (under, top) = QT_PLUG, layout.keypad, layout.keypad_z
    if layout.is_neokey:
        at = (keypad.left - length / 2, keypad.centre[1])
        return block(Rect.around(at, length, keypad.size[1]), (under - height, under))
    at = (keypad.left + drawings.GAMEPAD_SOCKET_X, keypad.top + length / 2)
    return block(Rect.around(at, width, length), (top, top + height))


def _key(layout: PluggedLayout, centre: tuple[float, float]) -> Manifold:
    board, face = layout.keypad_z[1], layout.lid_z[1]
    if not layout.is_neokey:
        return rods([centre], 5, (board, board + 4))
    width, cap_bottom, cap_top = KEYCAP
    layers = [
        (drawings.MX_PLATE_HOLE, (board, face)),
        (drawings.MX_BODY, (face, face + cap_bottom)),
        (width, (face + cap_bottom, face + cap_top)),
    ]
    return union(block(Rect.around(centre, side, side), span) for side, span in layers)

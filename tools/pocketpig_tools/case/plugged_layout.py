"""Where everything goes in the builds that need no soldering."""

from pocketpig_tools.case import drawings
from pocketpig_tools.case.layout import LID, Layout
from pocketpig_tools.case.options import Options
from pocketpig_tools.case.shapes import Point, Rect

DECK = 2.0
LEAD_ROOM = 8.0
"""Under the deck, for the panels' plugs to pass over the board and the cell."""
BAND = 40.0
"""Below the display. It leaves room for a STEMMA QT plug."""

_KEYPADS = {
    "neokey": (drawings.NEOKEY, drawings.NEOKEY_HOLES, drawings.NEOKEY_KEYS),
    "gamepad": (drawings.GAMEPAD, drawings.GAMEPAD_HOLES, drawings.GAMEPAD_KEYS),
}


class PluggedLayout(Layout):
    def __init__(self, options: Options, build: str) -> None:
        self.is_neokey = build == "neokey"
        super().__init__(options)
        size, holes, keys = _KEYPADS[build]
        # A NeoKey's middle switch lies under the middle of the display.
        left = -keys[1][0] if self.is_neokey else -size[0] / 2
        bottom = self.inside.bottom + 4
        self.keypad = Rect(left, bottom, left + size[0], bottom + size[1])
        self.keypad_screws: list[Point] = [(left + x, bottom + y) for x, y in holes]
        self.buttons = [(left + x, bottom + y) for x, y in keys]
        face = self.lid_z[1] - (drawings.MX_PLATE_TOP if self.is_neokey else 0)
        self.keypad_z = (face - options.board_thickness, face)

    def _place_outline(self) -> None:
        self._place_walls(drawings.FLEXIBLE_PANEL, BAND, 1.5 * drawings.FLEXIBLE_PANEL)
        edge = self.display.grown(-1.5)
        self.deck_posts = [
            (x, y) for x in (edge.left, 0, edge.right) for y in (edge.bottom, edge.top)
        ]

    def _stack(self) -> None:
        super()._stack()
        options, under = self.options, self.panel_z[0] + LEAD_ROOM
        self.deck_z = (under, under + DECK)
        self.panel_z = (under + DECK, under + DECK + drawings.FLEXIBLE_THICKNESS)
        self.grid_z = (under + DECK, under + DECK + options.grid_depth)
        self.rim = self.grid_z[1] + options.diffuser
        self.diffuser_z, self.lid_z = (self.grid_z[1], self.rim), (self.rim, self.rim + LID)

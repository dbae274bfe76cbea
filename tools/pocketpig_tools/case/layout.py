"""Where everything goes.

Seen from the front, x runs to the right and y upwards, from the middle of the display. Heights run
from the outside of the back towards the player.
"""

from pocketpig_tools.case import drawings
from pocketpig_tools.case.options import Options
from pocketpig_tools.case.shapes import Point, Rect, Span

THINNEST = 1.2
FLOOR = 2.0
LID = 2.4
COVER = 2.0
INNER_WALL = 1.6
GRID_FRAME = 3.0
WIRE_ROOM = 2.0

# One size of screw serves throughout: M2.5 × 6 with a pan head.
SCREW, SCREW_LENGTH, SCREW_HEAD = 2.5, 6.0, (5.0, 2.1)
SCREW_HOLE_DEPTH = 5.0
BOSS = 6.5
BOSS_IN_WALL = 0.5
BOARD_POST_HEIGHT = 4.4

BUTTON_SPACING = 44.0
BOARD_LEFT = -50.0
DIVIDER_ROOM = (8.0, 20.0, 5.0)
"""Two quarter-watt resistors side by side, with their joints in sleeving."""


class Layout:
    def __init__(self, options: Options) -> None:
        self.options = options
        self._place_outline()
        self._place_contents()
        self._stack()

    def on_board(self, point: Point) -> Point:
        """From the board's drawing to the case, in which USB points away from the player."""
        return BOARD_LEFT + point[1], self.inside.top - self.options.clearance - point[0]

    def area_on_board(self, area: tuple[float, float, float, float]) -> Rect:
        (left, top), (right, bottom) = self.on_board(area[:2]), self.on_board(area[2:])
        return Rect(left, bottom, right, top)

    def _place_outline(self) -> None:
        band = max(self.options.button_nut + 5, self.options.switch_length + 13)
        self._place_walls(drawings.PANEL, band, BUTTON_SPACING)
        self.panel_holes = [(at + x, y) for at, _ in self.panels for x, y in drawings.PANEL_HOLES]
        self.buttons = [(x * BUTTON_SPACING, self.pocket.bottom - band / 2) for x in (-1, 0, 1)]

    def _place_walls(self, panel: float, band: float, screw_spacing: float) -> None:
        """Round two panels of that size and a band below, where two lid screws hold the grid."""
        options = self.options
        self.panels = [(-panel / 2, 0.0), (panel / 2, 0.0)]
        self.display = Rect.around((0, 0), 2 * panel, panel)
        self.window = self.display.grown(-THINNEST / 2)
        self.grid = self.display.grown(GRID_FRAME)

        # The side walls, and the bosses above and below, keep the grid and the diffuser in place.
        self.pocket = pocket = self.grid.grown(options.clearance)
        self.inside = pocket._replace(
            bottom=pocket.bottom - band, top=pocket.top + BOSS - BOSS_IN_WALL
        )
        self.outside = self.inside.grown(options.wall)
        self.inside_corner = BOSS / 2 - BOSS_IN_WALL
        corners = self.inside.grown(-self.inside_corner)
        self.lid_screws = [(x, corners.top) for x in (corners.left, 0, corners.right)]
        self.lid_screws += [(x, corners.bottom) for x in (corners.left, corners.right)]
        self.lid_screws += [(x * screw_spacing, pocket.bottom - BOSS / 2) for x in (-0.5, 0.5)]

    def _place_contents(self) -> None:
        options = self.options
        self.board = self.area_on_board((0, 0, *drawings.BOARD))
        self.board_screws = [self.on_board(hole) for hole in drawings.USB_END_HOLES]
        self.board_pegs = [self.on_board(hole) for hole in drawings.FAR_END_HOLES]
        socket = self.area_on_board(drawings.USB_SOCKET)
        self.usb_plug = Rect.around((socket.centre[0], socket.top + 10), options.plug_width, 20)
        self.divider = Rect.around(
            (self.board.right + 9, self.board.bottom + 16), *DIVIDER_ROOM[:2]
        )
        self.piezo = (-20.0, -25.0)

        self.cell = Rect.around(self.panels[1], options.cell_width, options.cell_length)
        self.bay = self.cell.grown(options.cell_padding)
        # The screws stand outside the bay's walls, so that none can reach the cell.
        reach = BOSS / 2 + BOSS_IN_WALL
        self.cover_screws = [(self.bay.left - reach, 0.0), (self.bay.right + reach, 0.0)]

        # The knob is short, so the wall in front of the switch is as thin as may be.
        face = self.outside.left + THINNEST + options.clearance
        end = self.pocket.bottom - 1 - INNER_WALL - options.clearance
        self.switch = Rect(face, end - options.switch_length, face + options.switch_depth, end)

    def _stack(self) -> None:
        options = self.options
        self.board_z = _layer(FLOOR + BOARD_POST_HEIGHT, options.board_thickness)
        usb_middle = self.board_z[1] + options.usb_height / 2
        self.usb_plug_z = _layer(usb_middle - options.plug_thickness / 2, options.plug_thickness)
        self.cell_z = _layer(FLOOR + options.cell_padding, options.cell_thickness)
        self.cover_z = _layer(self.cell_z[1] + options.cell_padding, COVER)

        display = options.panel_thickness + options.grid_depth + options.diffuser
        tallest = max(
            self.board_z[0] + drawings.BOARD_HEIGHT,
            self.cover_z[1] + SCREW_HEAD[1],
            FLOOR + options.button_depth - LID - display,
        )
        self.panel_z = _layer(tallest + WIRE_ROOM, options.panel_thickness)
        self.grid_z = _layer(self.panel_z[1], options.grid_depth)
        self.diffuser_z = _layer(self.grid_z[1], options.diffuser)
        self.rim = self.diffuser_z[1]
        self.lid_z = _layer(self.rim, LID)
        self.switch_z = _layer(
            self.rim - options.clearance - options.switch_width, options.switch_width
        )


def _layer(bottom: float, thickness: float) -> Span:
    return bottom, bottom + thickness

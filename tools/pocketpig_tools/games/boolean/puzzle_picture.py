"""Draws a solved block unfolded, and each of its dice unfolded the same way."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from pocketpig.games.boolean.cubes import NAMES
from pocketpig_tools.games.boolean.puzzle import (
    BOTTOM,
    CORNERS,
    EAST,
    FACES,
    NORTH,
    SOUTH,
    TOP,
    WEST,
    Block,
    corner_name,
)

# Where each face lies in the net, and which faces lie beyond its upper, lower, left and right edge.
NET = {
    NORTH: ((1, 0), (BOTTOM, TOP), (WEST, EAST)),
    WEST: ((0, 1), (NORTH, SOUTH), (BOTTOM, TOP)),
    TOP: ((1, 1), (NORTH, SOUTH), (WEST, EAST)),
    EAST: ((2, 1), (NORTH, SOUTH), (TOP, BOTTOM)),
    SOUTH: ((1, 2), (TOP, BOTTOM), (WEST, EAST)),
    BOTTOM: ((1, 3), (SOUTH, NORTH), (WEST, EAST)),
}
OUTSIDE, INSIDE = "#1d2330", "#9aa1ad"
BLOCK_SQUARE, DIE_SQUARE = 62, 40


def block_png(block: Block, title: str) -> bytes:
    image = Image.new("RGB", (1160, 680), "white")
    draw = ImageDraw.Draw(image)
    draw.text((24, 16), title, "black", ImageFont.load_default(24))
    key = "Each die is unfolded like the block. Its grey faces are hidden inside."
    draw.text((480, 630), key, "black", ImageFont.load_default(16))
    _draw_block(draw, block, 24, 70)
    for at, corner in enumerate(CORNERS):
        x, y = 480 + at % 4 * 168, 90 + at // 4 * 270
        label = f"die {NAMES[block[corner].die]}\n{corner_name(corner)}"
        draw.text((x, y), label, "black", ImageFont.load_default(16))
        _draw_die(draw, block[corner].cube, corner, x, y + 48)
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _draw_block(draw: ImageDraw.ImageDraw, block: Block, left: int, top: int) -> None:
    small = ImageFont.load_default(13)
    for face, ((across, down), rows, columns) in NET.items():
        x, y = left + across * (2 * BLOCK_SQUARE + 18), top + down * (2 * BLOCK_SQUARE + 24)
        draw.text((x, y), FACES[face], "black", small)
        for corner, (die, cube) in block.items():
            if face in corner:
                square_x = x + BLOCK_SQUARE * (columns[1] in corner)
                square_y = y + 17 + BLOCK_SQUARE * (rows[1] in corner)
                _square(draw, square_x, square_y, BLOCK_SQUARE, cube[face], OUTSIDE)
                draw.text((square_x + 4, square_y + 2), NAMES[die], "#ffcf5a", small)


def _draw_die(
    draw: ImageDraw.ImageDraw, cube: Sequence[int], shown: Sequence[int], left: int, top: int
) -> None:
    for face, ((across, down), _, _) in NET.items():
        x, y = left + across * DIE_SQUARE, top + down * DIE_SQUARE
        _square(draw, x, y, DIE_SQUARE, cube[face], OUTSIDE if face in shown else INSIDE)


def _square(draw: ImageDraw.ImageDraw, x: int, y: int, size: int, dot: int, colour: str) -> None:
    draw.rectangle((x, y, x + size - 2, y + size - 2), colour)
    if dot:
        inset = size // 4
        draw.ellipse((x + inset, y + inset, x + size - 2 - inset, y + size - 2 - inset), "white")

"""The firmware's colours and its pig, in the forms that a browser wants."""

import io
from typing import Any

from PIL import Image, ImageDraw

from pocketpig.pictures.canvas import HEIGHT, PALETTE, PLAYER, WIDTH, Canvas
from pocketpig.pictures.overlays import PIG_FACE
from pocketpig_tools.firmware import frames

_ICON_LEDS = 14  # Across. A phone may crop an icon to a circle, so the pig has a margin.


def for_the_page() -> dict[str, Any]:
    splash = Canvas()
    splash.art((WIDTH - len(PIG_FACE.split()[0])) // 2, 0, PIG_FACE)
    colours = _colours()
    return {
        "width": WIDTH,
        "height": HEIGHT,
        "colours": colours,
        "seats": [colours[letter] for letter in PLAYER.decode()],
        "usualPeak": frames.USUAL_PEAK,
        "splash": splash.pixels.decode(),
    }


def icon(size: int) -> bytes:
    colours, rows = _colours(), PIG_FACE.decode().split()
    pitch = size // _ICON_LEDS
    left, top = (size - pitch * len(rows[0])) // 2, (size - pitch * len(rows)) // 2
    image = Image.new("RGB", (size, size), frames.CASE)
    draw, gap = ImageDraw.Draw(image), max(1, pitch // 12)
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            x, y = left + column * pitch, top + row * pitch
            box = (x + gap, y + gap, x + pitch - gap, y + pitch - gap)
            draw.rounded_rectangle(box, pitch // 4, colours.get(letter, frames.CASE))
    png = io.BytesIO()
    image.save(png, "PNG", optimize=True)
    return png.getvalue()


def _colours() -> dict[str, frames.Colour]:
    letters = b"".join(PALETTE).decode()
    return dict(zip(letters, frames.on_screen(frames.from_text(letters)), strict=True))

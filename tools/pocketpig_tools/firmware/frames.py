"""LED frames for human eyes: as screen colours, as text, and as pictures."""

import io
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw

from pocketpig.pictures.canvas import FAINTEST, HEIGHT, PALETTE, WIDTH
from pocketpig.platform import dimmed

Colour = tuple[int, int, int]
Frame = tuple[Colour, ...]
"""What each LED was sent, row by row from the top left."""

BLACK = (0, 0, 0)
DARK_FRAME: Frame = (BLACK,) * (WIDTH * HEIGHT)
CASE = (14, 14, 18)
UNLIT = (32, 32, 38)
USUAL_PEAK = 32
PITCH = 20
MARGIN = 10


def on_screen(frame: Frame) -> list[Colour]:
    """LEDs are linear and screens are not, so dim pixels need a gamma to look as they would."""
    peak = max(USUAL_PEAK, max(map(max, frame)))
    return [_screen_colour(colour, peak) for colour in frame]


@cache
def _screen_colour(colour: Colour, peak: int) -> Colour:
    if colour == BLACK:
        return UNLIT
    red, green, blue = (round(255 * (part / peak) ** 0.55) for part in colour)
    return red, green, blue


def as_text(frame: Frame) -> str:
    """The frame in the canvas's palette letters, with a dot for a dark pixel."""
    used, brightest = set(frame), max(map(max, frame))
    for peak in (*range(brightest, 256), *range(brightest)):
        letters = _letters_at(peak)
        if used <= letters.keys():
            text = "".join(letters[colour] for colour in frame)
            return "\n".join(text[at : at + WIDTH] for at in range(0, len(text), WIDTH))
    raise ValueError(f"these are not the palette's colours at any brightness: {sorted(used)}")


@cache
def _letters_at(peak: int) -> dict[Colour, str]:
    letters = {
        dimmed(colour, peak, FAINTEST[letter]): letter.decode()
        for letter, colour in PALETTE.items()
    }
    return letters | {BLACK: "."}


def from_text(text: str) -> Frame:
    colours = {letter: colour for colour, letter in _letters_at(USUAL_PEAK).items()}
    return tuple(colours[letter] for letter in "".join(text.split()))


def picture(frame: Frame) -> Image.Image:
    image = Image.new("RGB", (WIDTH * PITCH + 2 * MARGIN, HEIGHT * PITCH + 2 * MARGIN), CASE)
    draw = ImageDraw.Draw(image)
    for place, colour in enumerate(on_screen(frame)):
        x, y = MARGIN + place % WIDTH * PITCH, MARGIN + place // WIDTH * PITCH
        draw.rounded_rectangle((x + 1, y + 1, x + PITCH - 3, y + PITCH - 3), 5, colour)
    return image


def animation(timed: Sequence[tuple[int, Frame]], end_ms: int) -> bytes:
    """A GIF of frames, each with the millisecond at which it appeared."""
    ends = [ms for ms, _ in timed[1:]] + [end_ms]
    # GIF counts in hundredths, and browsers stretch anything under two of those.
    kept = [
        (frame, end - ms) for (ms, frame), end in zip(timed, ends, strict=True) if end - ms > 19
    ]
    images = (picture(frame).quantize(64, dither=Image.Dither.NONE) for frame, _ in kept)
    gif = io.BytesIO()
    durations = [min(600_000, round(ms, -1)) for _, ms in kept]
    next(images).save(gif, "GIF", save_all=True, append_images=images, duration=durations, loop=0)
    return gif.getvalue()

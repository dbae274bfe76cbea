"""What a button would do, above a row of the three buttons with that one lit."""

from __future__ import annotations

from pocketpig.pictures import font
from pocketpig.pictures.canvas import GREEN, GREY, WHITE, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.pictures.canvas import Canvas

THROW = "\b"  # Stands for the picture of a die being shaken.
SHAKE_ALONE, LONG_ROLL = 3, 4  # 0 to 2 are the buttons.
_DIE = b"W###W ##### ##W## ##### W###W"
_SWISH = b".Y Y. Y. Y. .Y", b"Y. .Y .Y .Y Y."
_PITCH = 6


def draw(canvas: Canvas, button: int, text: str, colour: int, beat: int) -> None:
    """On each `beat` of four the die jumps, a long word moves on, and the button blinks."""
    canvas.clear()
    if text == THROW:
        shaken_die(canvas, beat, colour)
    else:
        text = font.fitted(text)
        spare = WIDTH - font.width_of(text)
        font.write(canvas, spare // 2 if spare >= 0 else spare * beat // 3, 0, text, colour)
    if button == LONG_ROLL:  # It stays down, while a bar fills.
        canvas.box(0, 7, 4 * (beat + 1), 1, WHITE)
        canvas.box(0, 6, 4, 2, GREEN)
    for each in range(3 if button < SHAKE_ALONE else 0):
        lit = WHITE if beat % 2 else GREEN
        canvas.box(_PITCH * each, 6, 4, 2, lit if each == button else GREY)


def shaken_die(canvas: Canvas, beat: int, colour: int) -> None:
    canvas.clear_text()
    canvas.art(4 + 3 * (beat % 2), 0, _DIE, colour | 0x20)  # A small letter is the dim colour.
    canvas.art(1, 0, _SWISH[0])
    canvas.art(13, 0, _SWISH[1])

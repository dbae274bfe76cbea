"""Reading what is on the LEDs."""

from pocketpig.pictures import font
from pocketpig.pictures.canvas import TEXT_ROWS, WIDTH, Canvas


def text_rows(screen):
    return "".join(screen.split()[:TEXT_ROWS])


def written(*words):
    """The text rows with each (x, text, colour letter) written on them."""
    canvas = Canvas()
    for x, text, colour in words:
        font.write(canvas, x, 0, text, ord(colour))
    return canvas.pixels[: TEXT_ROWS * WIDTH].decode()


def shows_hourglasses(frame):
    necks = frame[3 * 16 : 4 * 16]
    return [x for x, colour in enumerate(necks) if any(colour)] == [3, 4, 11, 12]

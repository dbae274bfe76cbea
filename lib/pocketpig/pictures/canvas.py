"""A 16x8 picture, held as one palette letter for each pixel so that it reads as text."""

from __future__ import annotations

WIDTH = 16
HEIGHT = 8
TEXT_ROWS = 5  # At the top, for words and dice.

PALETTE = {
    b"W": (255, 255, 255),
    b"w": (36, 36, 36),
    b"C": (0, 200, 255),
    b"c": (0, 28, 40),
    b"O": (255, 100, 0),
    b"o": (48, 22, 0),
    b"R": (255, 0, 0),
    b"r": (40, 0, 0),
    b"G": (0, 255, 40),
    b"Y": (255, 200, 0),
    b"P": (255, 70, 110),
    b"p": (70, 12, 24),
    b"B": (0, 0, 255),
    b"V": (90, 0, 255),
    b"v": (18, 0, 48),
    b"L": (190, 255, 90),
    b"l": (43, 58, 26),
}
# The least that each is sent, however dim the picture, so that it stays lit and unlike the others.
FAINTEST = {
    b"W": (2, 2, 1),
    b"w": (1, 1, 1),
    b"C": (0, 3, 2),
    b"c": (0, 1, 1),
    b"O": (3, 2, 0),
    b"o": (1, 1, 0),
    b"R": (3, 0, 0),
    b"r": (1, 0, 0),
    b"G": (0, 3, 0),
    b"Y": (2, 3, 0),
    b"P": (3, 1, 1),
    b"p": (2, 0, 1),
    b"B": (0, 0, 3),
    b"V": (1, 0, 3),
    b"v": (0, 0, 1),
    b"L": (1, 3, 1),
    b"l": (1, 2, 1),
}
WHITE, GREY, CYAN, ORANGE, RED, GREEN, YELLOW, PINK, BLUE, DARK = b"WwCORGYPB."

# By seat. To a colour-blind player they are a pale and a deep blue, a deep and a pale yellow.
PLAYER = b"COVL"
PLAYER_DIM = b"covl"

_BLANK = memoryview(b"." * (WIDTH * HEIGHT))  # So that a slice of it is no copy.
_NEXT_ROW, _INK = b" #"


class Canvas:
    def __init__(self) -> None:
        self.pixels = bytearray(_BLANK)

    def clear(self, rows: int = HEIGHT) -> None:
        self.pixels[: rows * WIDTH] = _BLANK[: rows * WIDTH]

    def clear_text(self) -> None:
        self.clear(TEXT_ROWS)

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """The box must lie on the canvas."""
        pixels = self.pixels
        for start in range(y * WIDTH + x, (y + height) * WIDTH, WIDTH):
            for place in range(start, start + width):
                pixels[place] = colour

    def dot(self, x: int, y: int, colour: int) -> None:
        self.pixels[y * WIDTH + x] = colour

    def art(self, left: int, top: int, art: bytes, ink: int = WHITE) -> None:
        """Rows are parted by spaces. A dot is see-through, # is `ink`, and a letter is itself."""
        pixels = self.pixels
        x, row = left, top * WIDTH
        for letter in art:
            if letter == _NEXT_ROW:
                x, row = left, row + WIDTH
                continue
            if letter != DARK and 0 <= x < WIDTH:
                pixels[row + x] = ink if letter == _INK else letter
            x += 1

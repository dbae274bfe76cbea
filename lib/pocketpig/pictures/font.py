"""Capitals and digits, five pixels high."""

from __future__ import annotations

from pocketpig.pictures.canvas import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.pictures.canvas import Canvas

GLYPHS = {
    "0": b"### #.# #.# #.# ###",
    "1": b".# ## .# .# .#",
    "2": b"### ..# ### #.. ###",
    "3": b"### ..# ### ..# ###",
    "4": b"#.# #.# ### ..# ..#",
    "5": b"### #.. ### ..# ###",
    "6": b"### #.. ### #.# ###",
    "7": b"### ..# ..# .#. .#.",
    "8": b"### #.# ### #.# ###",
    "9": b"### #.# ### ..# ###",
    "A": b".#. #.# ### #.# #.#",
    "B": b"##. #.# ##. #.# ##.",
    "C": b".## #.. #.. #.. .##",
    "D": b"##. #.# #.# #.# ##.",
    "E": b"### #.. ##. #.. ###",
    "F": b"### #.. ##. #.. #..",
    "G": b".## #.. #.# #.# .##",
    "H": b"#.# #.# ### #.# #.#",
    "I": b"### .#. .#. .#. ###",
    "J": b"..# ..# ..# #.# .#.",
    "K": b"#.# #.# ##. #.# #.#",
    "L": b"#.. #.. #.. #.. ###",
    "M": b"#...# ##.## #.#.# #...# #...#",
    "N": b"#..# ##.# #.## #..# #..#",
    "O": b".#. #.# #.# #.# .#.",
    "P": b"##. #.# ##. #.. #..",
    "Q": b".#. #.# #.# ##. .##",
    "R": b"##. #.# ##. #.# #.#",
    "S": b".## #.. .#. ..# ##.",
    "T": b"### .#. .#. .#. .#.",
    "U": b"#.# #.# #.# #.# ###",
    "V": b"#.# #.# #.# #.# .#.",
    "W": b"#...# #...# #.#.# ##.## #...#",
    "X": b"#.# #.# .#. #.# #.#",
    "Y": b"#.# #.# .#. .#. .#.",
    "Z": b"### ..# .#. #.. ###",
    " ": b". . . . .",
    "-": b".. .. ## .. ..",
    "+": b"... .#. ### .#. ...",
    "=": b".. ## .. ## ..",
    "<": b"..# .#. #.. .#. ..#",
    ">": b"#.. .#. ..# .#. #..",
    "_": b".. .. .. .. ##",
    "/": b"..# ..# .#. #.. #..",
    "'": b"# # . . .",
    "!": b"# # # . #",
    "?": b"##. ..# .#. ... .#.",
}


def width_of(text: str) -> int:
    width = -1
    for letter in text:
        width += len(GLYPHS[letter]) // 5 + 1
    return width


def write(canvas: Canvas, x: int, y: int, text: str, colour: int) -> None:
    for letter in text:
        if x >= WIDTH:
            return
        glyph = GLYPHS[letter]
        after = x + len(glyph) // 5 + 1
        if after > 1:
            canvas.art(x, y, glyph, colour)
        x = after


def centre(canvas: Canvas, y: int, text: str, colour: int) -> None:
    write(canvas, (WIDTH - width_of(text)) // 2, y, text, colour)


def writable(text: str) -> str:
    return "".join([letter if letter in GLYPHS else "?" for letter in text.upper()])

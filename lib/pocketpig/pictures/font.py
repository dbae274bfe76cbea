"""Capitals and digits, five pixels high."""

from __future__ import annotations

from pocketpig.pictures.canvas import TEXT_ROWS, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.pictures.canvas import Canvas

ROBOT = "\a"  # Written like a letter: the face of a seat that the gadget plays.
DIE = "\f"

_WITHOUT_ACCENTS = "AAAAAAACEEEEIIIIDNOOOOOXOUUUUYPS"  # From À on, and again from à.
_GLYPHS = {
    ROBOT: b"..#.. ##### #.#.# ##### .#.#.",
    DIE: b"##### #.### ##.## ###.# #####",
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
    "N": b"##. #.# #.# #.# #.#",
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
    # Narrower forms, for `fitted`.
    "m": b"#..# #### #### #..# #..#",
    "w": b"#..# #..# #### #### #..#",
    "\t": b"    ",
    "-": b".. .. ## .. ..",
    "+": b"... .#. ### .#. ...",
    "=": b".. ## .. ## ..",
    "%": b"#.# ..# .#. #.. #.#",
    "<": b"..# .#. #.. .#. ..#",
    ">": b"#.. .#. ..# .#. #..",
    "_": b".. .. .. .. ##",
    "/": b"..# ..# .#. #.. #..",
    "'": b"# # . . .",
    "!": b"# # # . #",
    "?": b"##. ..# .#. ... .#.",
}


def glyph(letter: str) -> bytes:
    """A question mark for a letter that the font lacks."""
    return _GLYPHS.get(letter) or _GLYPHS["?"]


def legible(text: str) -> str:
    """In capitals without accents; or empty if the font lacks one of its letters."""
    letters = [
        _WITHOUT_ACCENTS[ord(letter) % 32] if "\xc0" <= letter <= "\xff" else letter
        for letter in text.upper()
    ]
    return "".join(letters) if all(letter in _GLYPHS for letter in letters) else ""


def width_of(text: str) -> int:
    width = -1
    for letter in text:
        width += len(glyph(letter)) // TEXT_ROWS + 1
    return width


def fitted(text: str) -> str:
    """A text that is one column too wide would jitter, so it gets a narrower letter or space."""
    for wide, narrow in (" \t", "Mm", "Ww"):
        if width_of(text) == WIDTH + 1:
            text = text.replace(wide, narrow, 1)
    return text


def write(canvas: Canvas, x: int, y: int, text: str, colour: int) -> None:
    for letter in text:
        if x >= WIDTH:
            return
        art = glyph(letter)
        canvas.art(x, y, art, colour)
        x += len(art) // TEXT_ROWS + 1


def centre(canvas: Canvas, y: int, text: str, colour: int) -> None:
    write(canvas, (WIDTH - width_of(text)) // 2, y, text, colour)

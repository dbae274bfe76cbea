"""Users' names in a picture, in whatever script they are written."""

import unicodedata
from functools import cache

from anyascii import anyascii
from matplotlib.font_manager import fontManager, get_font

USUAL_FAMILY = "DejaVu Sans"
NORMAL_WEIGHT = 400


def lettering(texts: list[str]) -> tuple[list[str], list[str]]:
    """The texts as they can be drawn, and the font families that draw them.

    A letter that none of this computer's fonts has is spelled in Latin ones.
    """
    texts = [unicodedata.normalize("NFC", text) for text in texts]
    drawn = [
        "".join(letter if _family_with(letter) else anyascii(letter) or "?" for letter in text)
        for text in texts
    ]
    families = filter(None, map(_family_with, "".join(drawn)))
    return drawn, [*dict.fromkeys([USUAL_FAMILY, *families])]


@cache
def _family_with(letter: str) -> str | None:
    for font in sorted(
        fontManager.ttflist, key=lambda font: (font.name != USUAL_FAMILY, font.name)
    ):
        is_plain = font.style == "normal" and font.weight == NORMAL_WEIGHT
        # The font of last resort has every letter, each as a box.
        if is_plain and "Last Resort" not in font.name and _has(font.fname, letter):
            return font.name
    return None


def _has(font_file: str, letter: str) -> bool:
    try:
        return bool(get_font(font_file).get_char_index(ord(letter)))
    except (OSError, RuntimeError):  # It may have been removed since Matplotlib listed it.
        return False

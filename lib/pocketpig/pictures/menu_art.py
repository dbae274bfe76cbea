"""The menu's pictures, and the dots that say where in a list you are."""

from __future__ import annotations

from pocketpig.pictures.canvas import GREY, WHITE, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.pictures.canvas import Canvas

_PIG = b"P...P PPPPP P.P.P PpppP .ppp."

# Each is parts to be drawn side by side.
ICONS = {
    "resume": (b"G.... GGG.. GGGGG GGG.. G....",),
    "pig": (_PIG, b"WcccW ccccc ccWcc ccccc WcccW"),
    "two-dice": (_PIG, b"Wcc.... ccc.... ccW.WcW ....cWc ....WcW"),
    "boolean": (b"ccccc cWWWc cWWWc cWWWc ccccc", b"ooooo ooooo ooooo ooooo ooooo"),
    "dice": (b"WcccW ccccc WcccW ccccc WcccW", b"..O.. ..O.. .OoO. .OoO. OOOOO"),
    "record": (b"YYYYY YYYYY .YYY. ..Y.. .YYY.",),
    "settings": (b"wwWwwwwww ......... wwwwwwWww ......... wwwwWwwww",),
}


def icon(canvas: Canvas, parts: tuple[bytes, ...]) -> None:
    widths = [len(part) // 5 for part in parts]
    x = (WIDTH + 2 - sum(widths) - 2 * len(parts)) // 2
    for part, width in zip(parts, widths):
        canvas.art(x, 0, part)
        x += width + 2


def place_dots(canvas: Canvas, place: int, count: int) -> None:
    if count > WIDTH:
        place, count = place * WIDTH // count, WIDTH
    step = 2 if count <= WIDTH // 2 else 1
    left = (WIDTH - step * (count - 1)) // 2
    for at in range(count):
        canvas.dot(left + step * at, 7, WHITE if at == place else GREY)

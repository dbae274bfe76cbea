"""The menu's pictures, and the dots that say where in a list you are."""

from __future__ import annotations

from pocketpig.pictures.canvas import GREY, HEIGHT, TEXT_ROWS, WHITE, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.pictures.canvas import Canvas

# Each is parts to be drawn side by side.
ICONS = {
    "resume": (b"G.... GGG.. GGGGG GGG.. G....",),
    "dice": (b"WcccW ccccc WcccW ccccc WcccW", b"..O.. ..O.. .OoO. .OoO. OOOOO"),
    "record": (b"YYYYY YYYYY .YYY. ..Y.. .YYY.",),
    "settings": (b"wwWwwwwww ......... wwwwwwWww ......... wwwwWwwww",),
    "self-test": (b"RR.GG.BB RR.GG.BB ........ WW.WW.WW WW.WW.WW",),
}
# No turn, mirror or zigzag leaves either panel looking the same, and R, G, B name their colours.
WIRING = (
    b"WWW............. W............... ..RR....GG.BB... ..R.R..G...B.B.. "
    b"..RR...G.G.BB... ..R.R..G.G.B.B.. ..R.R...GG.BB... ...............W"
)
HOUSE = (b"...R... ..RRR.. .RRRRR. .PP.PP. .PP.PP.",)
_ROBOT = b"..O.. OOOOO O.O.O OOOOO .O.O."
_PERSON = b".#. ### .#. .#. #.#"
PLAYER_ICONS = {
    "BEST": (_ROBOT, b"....Y ....Y ..Y.Y ..Y.Y Y.Y.Y"),
    "FAIR": (_ROBOT, b"....w ....w ..Y.w ..Y.w Y.Y.w"),
    "EASY": (_ROBOT, b"....w ....w ..w.w ..w.w Y.w.w"),
    "2P": (_PERSON.replace(b"#", b"C"), _PERSON.replace(b"#", b"O")),
}


def icon(canvas: Canvas, parts: tuple[bytes, ...]) -> None:
    widths = [len(part) // TEXT_ROWS for part in parts]
    x = (WIDTH + 2 - sum(widths) - 2 * len(parts)) // 2
    for part, width in zip(parts, widths):
        canvas.art(x, 0, part)
        x += width + 2


def place_dots(canvas: Canvas, place: int, count: int) -> None:
    if count > WIDTH:
        place, count = place * WIDTH // count, WIDTH
    pitch = 2 if count <= WIDTH // 2 else 1
    left = (WIDTH - pitch * (count - 1)) // 2
    for dot in range(count):
        canvas.dot(left + pitch * dot, HEIGHT - 1, WHITE if dot == place else GREY)

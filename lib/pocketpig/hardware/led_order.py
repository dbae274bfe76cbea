"""Which LED shows each pixel, however the panels are wired and turned."""

from __future__ import annotations

from pocketpig.platform import layout as ways

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.hardware.wiring import Wiring

_WIDTH = 16
_HEIGHT = 8


def follow(wiring: Wiring, layout: int) -> None:
    """As if settings.toml had described this layout."""
    wiring.serpentine, wiring.mirror = bool(layout & ways.ZIGZAG), bool(layout & ways.FLIPPED)
    wiring.right_first = bool(layout & ways.RIGHT_FIRST)
    turns = [layout // unit % 4 for unit in (ways.FIRST_TURN, ways.SECOND_TURN)]
    # MIRROR acts before the turn, so on a panel that lies on its side it swaps top and bottom.
    wiring.quarter_turns = [each ^ 2 if wiring.mirror and each % 2 else each for each in turns]
    others, red = "BG" if layout & ways.BLUE_BEFORE_GREEN else "GB", layout // ways.RED_PLACE % 4
    wiring.colour_order = others[:red] + "R" + others[red:] + "W" * bool(layout & ways.WHITE_TOO)


def leds_by_place(wiring: Wiring) -> bytes:
    """For each pixel of a frame, how far along the wire its LED is. The frame is centred."""
    width, height = wiring.panel
    panels = wiring.leds // (width * height)
    shown = _WIDTH // panels
    left, top = (width - shown) // 2, (height - _HEIGHT) // 2
    led_at = bytearray(_WIDTH * _HEIGHT)
    for side in range(panels):
        panel = side ^ wiring.right_first if panels > 1 else 0
        for y in range(_HEIGHT):
            row = _row_of_leds(wiring, panel, top + y)
            start = y * _WIDTH + side * shown
            led_at[start : start + shown] = row[left : left + shown]
    return bytes(led_at)


def _row_of_leds(wiring: Wiring, panel: int, y: int) -> bytes:
    """How far along the wire each LED of a panel's row `y` is, from the left."""
    width, height = wiring.panel
    first, turns = panel * width * height, wiring.quarter_turns[panel]
    from_right, from_bottom = turns in (1, 2), turns in (2, 3)
    y = height - 1 - y if from_bottom else y
    backwards = (wiring.mirror, wiring.mirror != wiring.serpentine)  # In even lines, and in odd.
    if wiring.in_columns != (turns % 2 == 1):
        xs = range(width - 1, -1, -1) if from_right else range(width)
        return bytes([first + x * height + (height - 1 - y if backwards[x % 2] else y) for x in xs])
    leds = range(first + y * width, first + (y + 1) * width)
    return bytes(reversed(leds) if backwards[y % 2] != from_right else leds)

"""Power-on: light something at once, load the rest, and restart it if it fails."""

from __future__ import annotations

from pocketpig.hardware.leds import Leds
from pocketpig.hardware.wiring import Wiring
from pocketpig.pictures.canvas import PALETTE, Canvas
from pocketpig.pictures.pig_face import PIG_FACE

FIRST_PEAK = 12  # A bright first frame on a weak cell would be a reboot loop.


def main() -> None:
    wiring = Wiring()
    leds = Leds(wiring, PALETTE)
    splash = Canvas()
    splash.art(4, 0, PIG_FACE)
    leds.show(bytes(splash.pixels), FIRST_PEAK)

    # Imports are compiled on the chip, which takes most of a second: the picture comes first.
    from pocketpig.app.crashes import keep_running

    keep_running(wiring, leds, FIRST_PEAK)

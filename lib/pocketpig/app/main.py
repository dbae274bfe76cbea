"""Power-on: light something at once, load the rest, and restart it if it fails."""

from __future__ import annotations

import gc

from pocketpig.hardware.leds import Leds
from pocketpig.pictures.canvas import FAINTEST, PALETTE
from pocketpig.platform import DIM_PEAK
from pocketpig.platform.modules import Borrowing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pocketpig.hardware.wiring import Wiring

FIRST_PEAK = DIM_PEAK
# Two white dice, which look the same in any layout: the stored one has yet to be read.
_DIE = b"........ .WwwwwW. .wwwwww. .wwWWww. .wwWWww. .wwwwww. .WwwwwW. ........"
_FIRST_LIGHT = b"".join([row * 2 for row in _DIE.split()])
_POINTER_BYTES = 4
_ANCHOR_ITEMS = 16  # A piece of heap with only its first 16 bytes in use is taken for empty.


def main(check_files: Callable[[int], None]) -> None:
    wiring, jolted = _read_wiring()
    leds = Leds(wiring, PALETTE, FAINTEST, on=not jolted)
    if leds.on:
        leds.show(_FIRST_LIGHT, FIRST_PEAK)

    # Loading the rest takes half a second, so the picture comes first.
    heap_anchor = _claim_the_heap()
    check_files(1)
    from pocketpig.app.board import keep_running

    keep_running(wiring, leds, FIRST_PEAK)
    del heap_anchor


def _claim_the_heap() -> list[None]:
    """Take the heap in one piece, which stays for as long as the list that is returned.

    CircuitPython collects garbage after every import, and each time the heap must grow by a piece.
    Every piece makes a collection slower.
    """
    for sixteenths in range(15, 7, -1):
        try:
            anchor = [None] * (gc.mem_free() * sixteenths // 16 // _POINTER_BYTES)  # type: ignore[attr-defined]
        except MemoryError:
            continue
        anchor.clear()  # This shrinks it where it lies.
        anchor.extend([None] * _ANCHOR_ITEMS)
        return anchor
    return []


def _read_wiring() -> tuple[Wiring, bool]:
    with Borrowing():
        from pocketpig.hardware.configuration import read_wiring, was_jolted

    wiring = read_wiring()
    return wiring, was_jolted(wiring)

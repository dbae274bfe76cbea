"""All that the firmware is handed of the world, and the parts of it that need no device."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pocketpig.platform.files import Files
    from pocketpig.platform.interfaces import (
        Battery,
        Buttons,
        DeepSleep,
        Display,
        Keypad,
        Motion,
        Panels,
        Port,
        Power,
        Slots,
        Sound,
        Store,
    )

    Colour = tuple[int, int, int]

STORE_SIZE = 4096
DIM_PEAK = 12  # For the first frames: a bright one on a weak cell would be a reboot loop.
FAINT_BELOW_PEAK = 20  # From here up, no colour needs raising to its faintest.
FAINTEST_LOAD = 5  # The most that the three parts of a faintest colour add up to.


def dimmed(colour: Colour, peak: int, faintest: Colour | None = None) -> Colour:
    """What an LED is sent. Plain scaling would make dim colours alike, and then dark."""
    red, green, blue = colour[0] * peak // 255, colour[1] * peak // 255, colour[2] * peak // 255
    if faintest is None or peak >= FAINT_BELOW_PEAK:
        return red, green, blue
    return max(red, faintest[0]), max(green, faintest[1]), max(blue, faintest[2])


class Platform:
    def __init__(
        self,
        display: Display,
        buttons: Buttons,
        motion: Motion,
        sound: Sound,
        store: Store,
        files: Files,
        port: Port,
        random_below: Callable[[int], int],
        power: Power,
    ) -> None:
        self.display = display
        self.buttons = buttons
        self.motion = motion
        self.sound = sound
        self.store = store
        self.store_image = bytearray(STORE_SIZE)  # Claimed while the heap is still in one piece.
        self.files = files
        self.port = port
        self.random_below = random_below
        self.power = power
        self.slots: Slots | None = None  # Without them, only the latest games are kept.
        self.keypad: Keypad | None = None  # Buttons that can come unplugged.
        self.panels: Panels | None = None  # The display again, unless settings give its layout.
        self.battery: Battery | None = None  # Without one, no level is shown.
        self.deep_sleep: DeepSleep | None = None  # Without one, it only dozes.
        self.dim_peak = DIM_PEAK
        self.start = ""  # The game or mode to open at power-on, if not the menu.
        self.seats = ""  # Who plays that game, if not a person and the strongest opponent.
        self.problems: list[tuple[str, str]] = []  # Each a wrong setting's key, and a message.
        self.crashes = 0  # In a row. The app clears it once it has run for a while.

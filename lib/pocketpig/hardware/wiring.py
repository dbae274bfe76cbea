"""How this gadget is wired. `wiring_rules` fills this in."""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

PREFIX = "POCKETPIG_"
DEFAULT_IS_USED = "; the default is used"
WIRED = "wired"  # The build with a pin for each button.
DARK_MILLIAMPS = 1  # For each LED.
FULL_MILLIAMPS = 20  # For each colour of an LED, at 255.

Problem = namedtuple("Problem", ("key", "message"))  # The key has no prefix.


class Wiring:
    pins: dict[str, Pin]  # By role, such as "ROLL". An optional part may have none.
    default_pins: dict[str, Pin]  # Those of the board file's pins that this board has.
    build: str  # Empty, like the sensor, for whichever answers.
    sensor: str
    panel: tuple[int, int]  # Its width and height. There are two if it is 8 by 8.
    leds: int
    has_layout: bool  # A setting says how the panels are wired.
    in_columns: bool
    right_first: bool
    first_turns: int
    second_turns: int | None
    quarter_turns: list[int]  # For each panel, along the wire.
    mirror: bool
    serpentine: bool
    colour_order: str
    most_milliamps: int
    battery_ratio: float | None
    start: str
    seats: str

    def __init__(self) -> None:
        self.problems: list[tuple[str, str]] = []  # The app takes out each one that it reports.
        self.speaker: list[Pin] = []  # As I2SOut takes them.
        self.names_no_pin = False  # One of them is a pin that this board does not have.
        self._ever_found: list[Problem] = []

    def reject(self, key: str, wanted: str) -> None:
        problem = Problem(key, f"{PREFIX}{key} must be {wanted}{DEFAULT_IS_USED}")
        if problem not in self._ever_found:
            self._ever_found.append(problem)
            self.problems.append(problem)

    def use_default(self, role: str, wanted: str) -> None:
        """Reject the pin that settings.toml gives this role. With no default, the pin stays."""
        if self.pins.get(role) != self.default_pins.get(role):
            self.reject(role + "_PIN", wanted)
            if role in self.default_pins:
                self.pins[role] = self.default_pins[role]

"""How this gadget is wired. `configuration` fills this in, and is then dropped from the heap."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


class Wiring:
    pins: dict[str, Pin]  # By role, such as "ROLL". An optional part may have none.
    default_pins: dict[str, Pin]
    right_first: bool
    quarter_turns: tuple[int, int]
    mirror: bool
    serpentine: bool
    colour_order: str
    most_milliamps: int
    start: str

    def __init__(self) -> None:
        self.problems: list[tuple[str, str]] = []  # A key without its prefix, and a message.

    def reject(self, key: str, wanted: str) -> None:
        self.problems.append((key, f"POCKETPIG_{key} must be {wanted}; the default is used"))

    def use_default(self, role: str, wanted: str) -> None:
        if self.pins.get(role) is not self.default_pins.get(role):
            self.reject(role + "_PIN", wanted)
            del self.pins[role]
            if role in self.default_pins:
                self.pins[role] = self.default_pins[role]

"""How this gadget is wired: the board file, overridden by settings.toml."""

from __future__ import annotations

import os

import board
import microcontroller

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

PREFIX = "POCKETPIG_"
PINS = ("LED", "LED_POWER", "ROLL", "HOLD", "NUDGE", "PIEZO", "SDA", "SCL")
_OPTIONAL_PINS = ("LED_POWER", "PIEZO")
_ROTATIONS = ("0", "90", "180", "270")
_NO_YES = ("false", "true", "0", "1", "no", "yes")
_COLOUR_ORDERS = ("grb", "rgb", "brg", "bgr", "gbr", "rbg", "grbw", "rgbw")


class Wiring:
    def __init__(self) -> None:
        self.problems: list[tuple[str, str]] = []  # A key without its prefix, and a message.
        self._board_file = __import__("boards." + board.board_id, None, None, ("CHIP",))
        self._pins = {role: self._chosen_pin(role) for role in PINS}
        self._undo_clashes()
        self.right_first = self._choice("PANEL_ORDER", ("left-first", "right-first")) == 1
        first = self._choice("ROTATION", _ROTATIONS)
        self.quarter_turns = (first, self._choice("SECOND_ROTATION", _ROTATIONS, first))
        self.mirror = self._choice("MIRROR", _NO_YES) % 2 == 1
        self.serpentine = self._choice("SERPENTINE", _NO_YES) % 2 == 1
        self.colour_order = _COLOUR_ORDERS[self._choice("COLOR_ORDER", _COLOUR_ORDERS)].upper()
        self.most_milliamps = self._number("MAX_MA", 400, 180, 5000)
        self.start = (_setting("START") or "").lower()

    def pin(self, role: str) -> microcontroller.Pin:
        pin = self._pins[role]
        if pin is None:
            raise ValueError(f"the board file has no usable {role}_PIN")
        return pin

    def has(self, role: str) -> bool:
        return self._pins[role] is not None

    def use_default(self, role: str, wanted: str) -> None:
        if self._pins[role] is not self._default_pin(role):
            self._pins[role] = self._default_pin(role)
            self._reject(role + "_PIN", wanted)

    def _reject(self, key: str, wanted: str) -> None:
        self.problems.append((key, f"{PREFIX}{key} must be {wanted}; the default is used"))

    def _default_pin(self, role: str) -> microcontroller.Pin | None:
        return getattr(board, getattr(self._board_file, role + "_PIN"), None)

    def _chosen_pin(self, role: str) -> microcontroller.Pin | None:
        name = _setting(role + "_PIN")
        if name is not None:
            pin = getattr(board, name.upper(), None)
            if isinstance(pin, microcontroller.Pin):
                return pin
            if name.lower() == "none" and role in _OPTIONAL_PINS:
                return None
            self._reject(role + "_PIN", "a pin of this board, in quotes")
        return self._default_pin(role)

    def _undo_clashes(self) -> None:
        # A pin put back to its default may clash with another override, so go round again.
        known = -1
        while known != len(self.problems):
            known = len(self.problems)
            for role in PINS:
                if self.has(role) and list(self._pins.values()).count(self._pins[role]) > 1:
                    self.use_default(role, "a pin that nothing else uses")

    def _choice(self, key: str, choices: Sequence[str], default: int = 0) -> int:
        value = _setting(key)
        if value is not None:
            if value.lower() in choices:
                return choices.index(value.lower())
            self._reject(key, 'one of "' + '", "'.join(choices) + '"')
        return default

    def _number(self, key: str, default: int, least: int, most: int) -> int:
        value = _setting(key)
        if value is not None:
            if value.isdigit() and least <= int(value) <= most:
                return int(value)
            self._reject(key, f"a number from {least} to {most}")
        return default


def _setting(key: str) -> str | None:
    """Before 10.2 a number arrives as an int, and a bare word raises ValueError."""
    try:
        value = os.getenv(PREFIX + key)
    except ValueError:
        return "?"
    return None if value is None else str(value).strip()

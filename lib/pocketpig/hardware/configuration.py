"""Reads the wiring from the board file, overridden by settings.toml."""

from __future__ import annotations

import os

import board
import microcontroller

from pocketpig.hardware.wiring import Wiring


def read_wiring() -> Wiring:
    wiring = Wiring()
    _read_pins(wiring)
    wiring.right_first = _choice(wiring, "PANEL_ORDER", "left-first right-first") == 1
    first = _choice(wiring, "ROTATION", "0 90 180 270")
    wiring.quarter_turns = (first, _choice(wiring, "SECOND_ROTATION", "0 90 180 270", first))
    wiring.mirror = _choice(wiring, "MIRROR", "false true 0 1 no yes") % 2 == 1
    wiring.serpentine = _choice(wiring, "SERPENTINE", "false true 0 1 no yes") % 2 == 1
    choices = "grb rgb brg bgr gbr rbg grbw rgbw"
    wiring.colour_order = choices.split()[_choice(wiring, "COLOR_ORDER", choices)].upper()
    wiring.most_milliamps = 400
    value = _setting("MAX_MA")
    if value and value.isdigit() and 180 <= int(value) <= 5000:
        wiring.most_milliamps = int(value)
    elif value is not None:
        wiring.reject("MAX_MA", "a number from 180 to 5000")
    wiring.start = _setting("START") or ""
    return wiring


def _read_pins(wiring: Wiring) -> None:
    module = __import__("boards." + board.board_id, None, None, ("CHIP",))
    wiring.pins, wiring.default_pins = {}, {}
    for role in "LED LED_POWER ROLL HOLD NUDGE PIEZO SDA SCL".split():
        name = getattr(module, role + "_PIN")
        if name != "none":
            wiring.pins[role] = wiring.default_pins[role] = getattr(board, name)
        name = _setting(role + "_PIN")
        pin = getattr(board, name.upper(), None) if name else None
        if isinstance(pin, microcontroller.Pin):
            wiring.pins[role] = pin
        elif name == "none" and role in ("LED_POWER", "PIEZO"):
            wiring.pins.pop(role, None)
        elif name is not None:
            wiring.reject(role + "_PIN", "a pin of this board, in quotes")
    # A pin put back to its default may clash with another override, so go round again.
    before = -1
    while before != len(wiring.problems):
        before = len(wiring.problems)
        for role in sorted(wiring.pins):
            if list(wiring.pins.values()).count(wiring.pins[role]) > 1:
                wiring.use_default(role, "a pin that nothing else uses")


def _choice(wiring: Wiring, key: str, choices: str, default: int = 0) -> int:
    value = _setting(key)
    if value in choices.split():
        return choices.split().index(value)
    if value is not None:
        wiring.reject(key, "in quotes, and one of: " + choices)
    return default


def _setting(key: str) -> str | None:
    """Before 10.2 a number arrives as an int, and a bare word raises ValueError."""
    try:
        value = os.getenv("POCKETPIG_" + key)
    except ValueError:
        return "?"
    return None if value is None else str(value).strip().lower()

"""Reads the wiring from the board file, overridden by settings.toml."""

from __future__ import annotations

import os

import board
import digitalio
import microcontroller

from pocketpig.hardware.wiring import DARK_MILLIAMPS
from pocketpig.hardware.wiring_rules import (
    BYTES_THAT_SHOW_THE_ENCODING,
    LEAST_LIT_MILLIAMPS,
    encoding_problem,
    missing_pins,
    wire_up,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.hardware.wiring import Wiring

_SPEAKER_MILLIAMPS = 20  # For the 25 mW that `sound` puts into 4 ohms, and the amplifier itself.


def read_wiring() -> Wiring:
    board_file: dict[str, str] = {}
    try:
        with open(f"/boards/{board.board_id}.py", "rb") as file:
            exec(file.read(), board_file)
    except OSError:
        pass  # Then settings.toml gives every pin.
    wiring = wire_up(os.getenv, board_file.get, _pin_named)
    missing = missing_pins(wiring)
    if missing:
        raise ValueError("settings.toml must give a pin of this board to " + ", ".join(missing))
    problem = encoding_problem(_start_of_settings())
    if problem:
        wiring.problems.append(problem)
    _use_spare_terminals(wiring)
    return wiring


def _use_spare_terminals(wiring: Wiring) -> None:
    """A Prop-Maker's, unless settings.toml has given their pins other work."""
    button = _pin_named("EXTERNAL_BUTTON")
    if button and button not in wiring.pins.values():
        wiring.pins["TERMINAL"] = button
    pins = [_pin_named("I2S_" + name) for name in ("BIT_CLOCK", "WORD_SELECT", "DATA")]
    speaker = [pin for pin in pins if pin and pin not in wiring.pins.values()]
    spare = wiring.most_milliamps - wiring.leds * DARK_MILLIAMPS - LEAST_LIT_MILLIAMPS
    if button and speaker == pins and spare >= _SPEAKER_MILLIAMPS:
        wiring.speaker = speaker
        wiring.most_milliamps -= _SPEAKER_MILLIAMPS


def was_jolted(wiring: Wiring) -> bool:
    """Out of deep sleep. The accelerometer keeps its pin high until it is set up again."""
    if "WAKE" not in wiring.pins:
        return False
    line = digitalio.DigitalInOut(wiring.pins["WAKE"])
    line.pull = digitalio.Pull.DOWN
    is_high = line.value
    line.deinit()
    return is_high


def _pin_named(name: str) -> microcontroller.Pin | None:
    pin = getattr(board, name, None)
    return pin if isinstance(pin, microcontroller.Pin) else None


def _start_of_settings() -> bytes:
    try:
        with open("/settings.toml", "rb") as file:
            return file.read(BYTES_THAT_SHOW_THE_ENCODING)
    except OSError:
        return b""

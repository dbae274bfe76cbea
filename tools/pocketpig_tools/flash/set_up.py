"""Tries the board file and settings.toml by the firmware's own rules, before any write."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

from pocketpig.hardware.wiring import DEFAULT_IS_USED, PREFIX, WIRED, Wiring
from pocketpig.hardware.wiring_rules import NO_PIN, missing_pins, wire_up
from pocketpig.menu.entries import Entry, entries, find
from pocketpig.platform.files import HOUSE_GAMES, Files
from pocketpig.rules.seats import parse_seats
from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.board_pins import Definition
from pocketpig_tools.firmware.settings_toml import getenv
from pocketpig_tools.flash.drives import Board
from pocketpig_tools.flash.plan import Plan
from pocketpig_tools.flash.settings_lines import SettingsLines
from pocketpig_tools.flash.spare_pins import pin_names, suggested_settings
from pocketpig_tools.system.terminal import say

SETTINGS = "settings.toml"
USB_PORT_MA, DIODE_MA, BOARD_MA = 500, 1000, 30


class PlannedFiles(Files):
    """The games that the gadget will find once the plan has been carried out."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def open(self, path: str) -> BinaryIO:
        content = self._plan.wanted.get(path.lstrip("/"))
        return io.BytesIO(content or (self._plan.drive / path.lstrip("/")).read_bytes())

    def house_games(self) -> list[str]:
        return [HOUSE_GAMES + game for game in self._plan.house_games]


def check_set_up(plan: Plan, board: Board, definition: Definition | None, wiring: Wiring) -> None:
    """Refuses settings that the gadget would ignore, and a gadget that could not start."""
    _check_start(wiring, entries(PlannedFiles(plan)))
    rejected = {PREFIX + key: text.removesuffix(DEFAULT_IS_USED) for key, text in wiring.problems}
    faults = SettingsLines(_settings_on(plan.drive), board.version_numbers).faults(rejected)
    if (plan.drive / f"{SETTINGS}.txt").is_file():
        faults.append(f"{SETTINGS}.txt is not read; rename it to {SETTINGS}")
    for fault in faults:
        say(fault)
    if definition and wiring.names_no_pin:
        say(f"The pins of this board are {pin_names(definition)}.")
    if missing_pins(wiring):
        raise _refusal_for_want_of_pins(wiring, board, definition)
    if faults:
        raise Refusal(f"nothing was written; mend {SETTINGS} and run this again")
    if (most := wiring.most_milliamps) + BOARD_MA > USB_PORT_MA:
        diode = f", and the Pico build's diode carries {DIODE_MA}" if most > DIODE_MA else ""
        say(
            f"{PREFIX}MAX_MA is {most}, but a plain USB port gives {USB_PORT_MA} mA for the board "
            f"and the LEDs together{diode}. Unless your supply and wires carry more, set it to "
            f"{USB_PORT_MA - BOARD_MA} or less."
        )


def _refusal_for_want_of_pins(
    wiring: Wiring, board: Board, definition: Definition | None
) -> Refusal:
    if definition and (lines := suggested_settings(definition, wiring.build in ("", WIRED))):
        print(f"# Pocket Pig pins for {board.id}", *lines, sep="\n")
        mend = f"Wire it by these lines and paste them into {SETTINGS}, or name other pins there"
    else:
        mend = f"Name them in {SETTINGS}, or borrow a known board's with --board"
    roles = ", ".join(key.removeprefix(PREFIX) for key in missing_pins(wiring))
    return Refusal(
        f"{'this' if definition else 'the unknown board'} {board.id} needs {roles}. {mend}"
    )


def _check_start(wiring: Wiring, menu: list[Entry]) -> None:
    """On the gadget the menu does this, because it knows the games."""
    entry = find(wiring.start, menu) if wiring.start else None
    if wiring.start and not entry:
        wiring.reject("START", f"one of: {' '.join(entry.name for entry in menu)}")
    elif wiring.seats and not (entry and entry.kind):
        wiring.reject("SEATS", f"used with a {PREFIX}START that names a game")
    elif wiring.seats and entry and entry.kind:
        try:
            parse_seats(wiring.seats, entry.kind.rules_class())
        except ValueError as problem:
            wiring.problems.append(("SEATS", f"{PREFIX}SEATS: {problem}"))


def _settings_on(drive: Path) -> bytes:
    path = drive / SETTINGS
    return path.read_bytes() if path.is_file() else b""


def wiring_on(
    drive: Path, board: Board, definition: Definition | None, board_file: Mapping[str, str]
) -> Wiring:
    content = _settings_on(drive)

    def pin_named(name: str) -> Any:
        if definition:
            return definition.pins.get(name)
        return name if name.isidentifier() and name.lower() != NO_PIN else None

    wiring = wire_up(
        lambda key: getenv(content, key, board.version_numbers), board_file.get, pin_named
    )
    # The gadget finds this out by opening the bus, and has no shaking until it can.
    bus = [str(wiring.pins[role]) for role in ("SDA", "SCL") if role in wiring.pins]
    if definition and len(bus) == 2 and not definition.is_i2c_pair(*bus):
        overridden = [r for r in ("SDA", "SCL") if wiring.pins[r] != wiring.default_pins.get(r)]
        for role in overridden or ("SDA", "SCL"):
            wiring.reject(f"{role}_PIN", f"one of an I2C pair, which {' and '.join(bus)} are not")
    battery = wiring.pins.get("BATTERY")
    if definition and battery and not definition.is_analog(str(battery)):
        wiring.reject("BATTERY_PIN", "an analog pin")
    return wiring

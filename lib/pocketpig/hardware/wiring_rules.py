"""What settings.toml and a board file may say. It is pure, so `flash` checks by the same rules.

A new setting is a line in SETTINGS and an attribute of Wiring. A new pin is a line in PIN_ROLES.
"""

from __future__ import annotations

from collections import namedtuple

from pocketpig.hardware.wiring import DARK_MILLIAMPS, PREFIX, WIRED, Problem, Wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from microcontroller import Pin

NO_PIN = "none"
# A board that borrows another's file can do without these.
_NOT_MISSED = (NO_PIN, "VOLTAGE_MONITOR", "ACCELEROMETER_INTERRUPT")
_UNREADABLE = "?"  # Stands for a value that CircuitPython refuses to read.
BYTES_THAT_SHOW_THE_ENCODING = 32
LEAST_LIT_MILLIAMPS = 52  # Enough for any picture in its faintest colours.
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"

PinRole = namedtuple("PinRole", ("name", "optional"))
Setting = namedtuple("Setting", ("key", "attribute", "values", "default"))
# `wanted` describes them to a person. `meaning_of(text)` is None for a text that is not one.
Values = namedtuple("Values", ("wanted", "meaning_of"))


def _one_of(words: tuple[str, ...], meaning_at: Callable[[int], object]) -> Values:
    return Values(
        "one of: " + " ".join(words),
        lambda text: meaning_at(words.index(text)) if text in words else None,
    )


def _number(least: int, most: int) -> Values:
    def meaning_of(text: str) -> int | None:
        is_number = 0 < len(text) < 10 and not text.strip("0123456789")
        return int(text) if is_number and least <= int(text) <= most else None

    return Values(f"a number from {least} to {most}", meaning_of)


def _ratio(text: str) -> float | None:
    is_decimal = 0 < len(text) < 10 and text.replace(".", "", 1).isdigit() and max(text) <= "9"
    return float(text) if is_decimal and 1 <= float(text) <= 10 else None


_PANELS = ("8x8", "16x8", "16x10", "16x16", "32x8")
_PANEL = _one_of(_PANELS, lambda place: tuple(map(int, _PANELS[place].split("x"))))
_BUILDS, _SENSORS = (WIRED, "neokey", "gamepad"), ("lis3dh", "mpu6050")
_ORDERS = ("grb", "rgb", "brg", "bgr", "gbr", "rbg", "grbw", "rgbw")
_COLOUR_ORDER = _one_of(_ORDERS, lambda place: _ORDERS[place].upper())
_YES_OR_NO = _one_of(("false", "true", "0", "1", "no", "yes"), lambda place: place % 2 == 1)
_QUARTER_TURNS = _one_of(("0", "90", "180", "270"), int)

_PARTS = (
    Setting("BUILD", "build", _one_of(_BUILDS, lambda place: _BUILDS[place]), ""),
    Setting("SENSOR", "sensor", _one_of(_SENSORS, lambda place: _SENSORS[place]), ""),
)
_LAYOUT = (
    Setting("PANEL", "panel", _PANEL, (8, 8)),
    Setting("WIRED_IN", "in_columns", _one_of(("rows", "columns"), bool), False),
    Setting("PANEL_ORDER", "right_first", _one_of(("left-first", "right-first"), bool), False),
    Setting("ROTATION", "first_turns", _QUARTER_TURNS, 0),
    Setting("SECOND_ROTATION", "second_turns", _QUARTER_TURNS, None),
    Setting("MIRROR", "mirror", _YES_OR_NO, False),
    Setting("SERPENTINE", "serpentine", _YES_OR_NO, None),
    Setting("COLOR_ORDER", "colour_order", _COLOUR_ORDER, "GRB"),
)
_OTHERS = (
    Setting("MAX_MA", "most_milliamps", _number(180, 5000), 400),
    Setting("BATTERY_RATIO", "battery_ratio", Values("from 1 to 10", _ratio), None),
    Setting("START", "start", Values("a game or mode", str), ""),  # The menu knows which there are.
    Setting("SEATS", "seats", Values("seats such as you,you,best", str), ""),
)
SETTINGS = _PARTS + _LAYOUT + _OTHERS

PIN_ROLES = (
    PinRole("LED", optional=False),
    PinRole("LED_POWER", optional=True),
    PinRole("ROLL", optional=False),
    PinRole("HOLD", optional=False),
    PinRole("NUDGE", optional=False),
    PinRole("PIEZO", optional=True),
    PinRole("SDA", optional=False),
    PinRole("SCL", optional=False),
    PinRole("BATTERY", optional=True),
    PinRole("WAKE", optional=True),
)
_BUTTON_ROLES = ("ROLL", "HOLD", "NUDGE")


def wire_up(
    getenv: Callable[[str], object],
    board_file: Callable[[str], str | None],
    pin_named: Callable[[str], Pin | None],
) -> Wiring:
    """`board_file` gives the value of a key such as LED_PIN. Wrong settings become problems."""
    wiring = Wiring()
    wiring.pins, wiring.default_pins, wiring.has_layout = {}, {}, False
    for role in PIN_ROLES:
        key = role.name + "_PIN"
        _choose_pin(wiring, role, board_file(key) or NO_PIN, _text(getenv, key), pin_named)
    _separate_pins(wiring)
    for setting in SETTINGS:
        text = _text(getenv, setting.key)
        text = board_file(setting.key) if text is None else text
        value = None if text is None else setting.values.meaning_of(text)
        if text is not None and value is None:
            in_quotes = "in quotes, and " if text == _UNREADABLE else ""
            wiring.reject(setting.key, in_quotes + setting.values.wanted)
        if value is not None and setting in _LAYOUT:
            wiring.has_layout = True
        setattr(wiring, setting.attribute, setting.default if value is None else value)
    has_a_keypad = wiring.build in _BUILDS[1:]
    if wiring.serpentine is None:  # Keypad builds have flexible panels, which are wired so.
        wiring.serpentine = has_a_keypad
    for name in _BUTTON_ROLES * has_a_keypad:
        wiring.pins.pop(name, None)
    first, second = wiring.first_turns, wiring.second_turns
    wiring.quarter_turns = [first, first if second is None else second]
    _count_the_leds(wiring)
    return wiring


def missing_pins(wiring: Wiring) -> list[str]:
    """The keys of the pins that the gadget lacks, and cannot run without."""
    is_wired = wiring.build == WIRED or any(role in wiring.pins for role in _BUTTON_ROLES)
    on_the_bus = () if is_wired else _BUTTON_ROLES
    needed = (role.name for role in PIN_ROLES if not (role.optional or role.name in on_the_bus))
    return [PREFIX + role + "_PIN" for role in needed if role not in wiring.pins]


def encoding_problem(file_start: bytes) -> Problem | None:
    """CircuitPython passes over such a file, or its first line, without a word."""
    if b"\0" in file_start:
        fault = "is not UTF-8, so none of it is read; save it as UTF-8"
    elif file_start.startswith(_BYTE_ORDER_MARK) and _begins_with_a_key(file_start):
        fault = "starts with a byte-order mark, which hides its first key; save it without one"
    else:
        return None
    return Problem("SETTINGS", "settings.toml " + fault)


def _count_the_leds(wiring: Wiring) -> None:
    """A limit that dark LEDs would use up is raised, but no further than a picture needs."""
    width, height = wiring.panel
    wiring.leds = width * height * (2 if width == 8 else 1)
    least = wiring.leds * DARK_MILLIAMPS + LEAST_LIT_MILLIAMPS
    if wiring.most_milliamps < least:
        wiring.most_milliamps = least
        message = f"{PREFIX}MAX_MA must be at least {least} for {wiring.leds} LEDs; that is used"
        wiring.problems.append(Problem("MAX_MA", message))


def _begins_with_a_key(file_start: bytes) -> bool:
    return file_start[len(_BYTE_ORDER_MARK) :].lstrip(b" \t")[:1].isalpha()


def _text(getenv: Callable[[str], object], key: str) -> str | None:
    """Before 10.2 a number arrives as an int, and a bare word raises ValueError."""
    try:
        value = getenv(PREFIX + key)
    except ValueError:
        return _UNREADABLE
    return None if value is None else str(value).strip(" \t\r\n").lower()


def _choose_pin(
    wiring: Wiring,
    role: PinRole,
    default_name: str,
    override: str | None,
    pin_named: Callable[[str], Pin | None],
) -> None:
    """A borrowed board file may name pins that this board lacks: an override must not need them."""
    pin = pin_named(default_name)
    if pin is not None:
        wiring.default_pins[role.name] = pin
    if override == NO_PIN and role.optional:
        return
    chosen = pin_named(override.upper()) if override else None
    if chosen is not None:
        pin = chosen
    elif override is not None:
        wiring.reject(role.name + "_PIN", "a pin of this board")
        wiring.names_no_pin = True
    elif pin is None and default_name not in _NOT_MISSED:
        message = f"{PREFIX}{role.name}_PIN must be set, as this board has no {default_name}"
        wiring.problems.append(Problem(role.name + "_PIN", message))
        wiring.names_no_pin = True
    if pin is not None:
        wiring.pins[role.name] = pin


def _separate_pins(wiring: Wiring) -> None:
    """A pin put back to its default may clash with another override, so each mend starts afresh."""
    pins = wiring.pins
    while len(set(pins.values())) < len(pins):
        in_use = list(pins.values())
        clashing = [role for role in sorted(pins) if in_use.count(pins[role]) > 1]
        overridden = [role for role in clashing if pins[role] != wiring.default_pins.get(role)]
        role = (overridden or clashing)[0]
        wiring.reject(role + "_PIN", "a pin that nothing else uses")
        if overridden and role in wiring.default_pins:
            pins[role] = wiring.default_pins[role]
        else:
            del pins[role]

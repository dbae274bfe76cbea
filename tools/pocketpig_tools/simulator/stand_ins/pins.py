"""board, digitalio, keypad and pwmio."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace
from typing import Any, Self

from pocketpig_tools.firmware.board_pins import definition_of
from pocketpig_tools.firmware.bundle import board_facts
from pocketpig_tools.simulator.bench import Bench

RADIO_PIN = -1


def gpio_numbers(board_id: str) -> dict[str, int]:
    """A board that CircuitPython's stubs lack has just the pins that its board file names."""
    facts = board_facts(board_id)
    names = [facts["SDA_PIN"], facts["SCL_PIN"], *facts.values()]
    return _defined_pins(board_id) or {name: names.index(name) for name in names if name != "none"}


@cache
def _defined_pins(board_id: str) -> dict[str, int]:
    definition = definition_of(board_id)
    pins = definition.pins.items() if definition and definition.is_rp2 else ()
    return {name: int(pin.removeprefix("GPIO")) for name, pin in pins if pin.startswith("GPIO")}


@dataclass(eq=False)
class Pin:
    name: str
    gpio: int


class Claims:
    def __init__(self) -> None:
        self._claimed: set[Pin] = set()

    def claim(self, *pins: Pin) -> None:
        for pin in pins:
            self.check_free(pin)
            self._claimed.add(pin)

    def release(self, *pins: Pin) -> None:
        self._claimed.difference_update(pins)

    def check_free(self, *pins: Pin) -> None:
        for pin in pins:
            if not isinstance(pin, Pin):
                raise TypeError(f"pin must be of type Pin, not {type(pin).__name__}")
            if pin in self._claimed:
                raise ValueError(f"{pin.name} in use")


class DigitalInOut:
    def __init__(self, bench: Bench, claims: Claims, pin: Pin) -> None:
        claims.claim(pin)
        self._bench, self.name = bench, pin.name
        self._claims, self._pin = claims, pin
        self.direction = "INPUT"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.deinit()

    def deinit(self) -> None:
        self.switch_to_input()
        self._claims.release(self._pin)
        del self._bench  # Any further use fails.

    def switch_to_input(self) -> None:
        bench = self._bench
        if bench.outputs.pop(self.name, None) is False and self.name == bench.i2c_pins[0]:
            bench.sda_held_for_clocks = max(0, bench.sda_held_for_clocks - 1)
        self.direction = "INPUT"

    def switch_to_output(self, value: bool = False) -> None:
        self.direction = "OUTPUT"
        self.value = value

    @property
    def value(self) -> bool:
        bench = self._bench
        if self.direction == "OUTPUT":
            return bench.outputs.get(self.name, False)
        if self.name == bench.i2c_pins[1]:
            return bench.i2c_pulled_up and not bench.sda_held_for_clocks
        if self.name == board_facts(bench.board_id)["WAKE_PIN"]:
            return bench.accelerometer.interrupts()
        return self.name == "VBUS_SENSE" and bench.cell_volts() is None

    @value.setter
    def value(self, value: bool) -> None:
        if self.direction != "OUTPUT":
            raise AttributeError("Cannot set value when direction is input.")
        self._bench.outputs[self.name] = value


@dataclass
class Event:
    key_number: int = 0
    pressed: bool = True


class EventQueue:
    def __init__(self, size: int) -> None:
        self._events: deque[Event] = deque()
        self._size = size
        self.overflowed = False

    def __bool__(self) -> bool:
        return bool(self._events)

    def record(self, event: Event) -> None:
        if len(self._events) < self._size:
            self._events.append(event)
        else:
            self.overflowed = True

    def get_into(self, event: Event) -> bool:
        if not self._events:
            return False
        oldest = self._events.popleft()
        event.key_number, event.pressed = oldest.key_number, oldest.pressed
        return True

    def clear(self) -> None:
        self._events.clear()
        self.overflowed = False


class Keys:
    """Every change of a pin is reported, however brief: worse bounce than the real scan lets by."""

    def __init__(
        self,
        bench: Bench,
        claims: Claims,
        pins: Sequence[Pin],
        *,
        value_when_pressed: bool,
        interval: float = 0.02,
        max_events: int = 64,
        debounce_threshold: int = 1,
    ) -> None:
        if value_when_pressed or interval < 0 or not 1 <= debounce_threshold <= 127:
            raise ValueError("the buttons are wired to ground, and scanned at a sane rate")
        claims.claim(*pins)
        self._bench, self._claims, self._pins = bench, claims, pins
        self.events = EventQueue(max_events)
        self.reset()
        bench.scanners.append(self._scan)

    def deinit(self) -> None:
        self._bench.scanners.remove(self._scan)
        self._claims.release(*self._pins)

    def reset(self) -> None:
        self._down = [False] * len(self._pins)
        self._scan()

    def _scan(self) -> None:
        for number, pin in enumerate(self._pins):
            if self._down[number] != (pin.name in self._bench.grounded):
                self._down[number] = not self._down[number]
                self.events.record(Event(number, self._down[number]))


class PWMOut:
    def __init__(
        self, bench: Bench, claims: Claims, pin: Pin, *, variable_frequency: bool = False
    ) -> None:
        claims.claim(pin)
        self._bench, self._variable = bench, variable_frequency
        self._frequency, self._duty_cycle = 500, 0

    @property
    def frequency(self) -> int:
        return self._frequency

    @frequency.setter
    def frequency(self, hertz: int) -> None:
        if not self._variable:
            raise AttributeError("PWM frequency not writable when variable_frequency is False")
        if hertz < 1:
            raise ValueError("Invalid frequency")
        self._frequency = hertz

    @property
    def duty_cycle(self) -> int:
        return self._duty_cycle

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        if not 0 <= duty <= 0xFFFF:
            raise ValueError("duty_cycle must be 0-65535")
        self._duty_cycle = duty
        self._bench.on_tone(self._frequency if duty else 0)


def modules(bench: Bench, claims: Claims) -> dict[str, Any]:
    numbers = gpio_numbers(bench.board_id)
    # A pin with several names goes by the one in the board file.
    names = [
        *reversed(numbers),
        *filter(numbers.__contains__, board_facts(bench.board_id).values()),
    ]
    by_gpio = {numbers[name]: Pin(name, numbers[name]) for name in names}
    board = {name: by_gpio[gpio] for name, gpio in numbers.items()}
    if bench.board_id.startswith("raspberry_pi_pico"):
        board.setdefault("VBUS_SENSE", Pin("VBUS_SENSE", RADIO_PIN))
    return {
        "board": SimpleNamespace(board_id=bench.board_id, **board),
        "digitalio": SimpleNamespace(
            DigitalInOut=lambda pin: DigitalInOut(bench, claims, pin),
            Pull=SimpleNamespace(DOWN="DOWN"),
            Direction=SimpleNamespace(INPUT="INPUT", OUTPUT="OUTPUT"),
        ),
        "keypad": SimpleNamespace(
            Event=Event, Keys=lambda pins, **options: Keys(bench, claims, pins, **options)
        ),
        "pwmio": SimpleNamespace(
            PWMOut=lambda pin, **options: PWMOut(bench, claims, pin, **options)
        ),
    }

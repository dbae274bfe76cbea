"""The buttons: any that are wired to ground, and those of a keypad on the bus."""

from __future__ import annotations

import keypad
from adafruit_ticks import ticks_diff, ticks_ms

from pocketpig.hardware.bus import Bus, BusPart, has_jammed_since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C
    from microcontroller import Pin

    from pocketpig.hardware.wiring import Wiring
    from pocketpig.platform.interfaces import KeyListener

_KEYS = {"ROLL": 0, "HOLD": 1, "NUDGE": 2, "TERMINAL": 0}  # The button at Btn is another Roll.
_NEOKEY, _GAMEPAD = 0x30, 0x50
_ADDRESSES = {"neokey": (_NEOKEY,), "gamepad": (_GAMEPAD,), "": (_NEOKEY, _GAMEPAD)}
_SOONEST_MS = 4  # So that passes which follow at once are not slowed.
_MOST_FAILURES = 4  # In a row, since a busy seesaw refuses its address.
_MOST_CHANGES = 16


class Buttons:
    def __init__(self, wiring: Wiring, bus: Bus) -> None:
        addresses, is_needed = _ADDRESSES.get(wiring.build, ()), "ROLL" not in wiring.pins
        self.keypad = Keypad(bus, "keypad", addresses, is_needed)
        self._roles = [role for role in _KEYS if role in wiring.pins]
        self._pins = pins = [wiring.pins[role] for role in self._roles]
        self._keys = keypad.Keys(
            pins, value_when_pressed=False, interval=0.002, debounce_threshold=2, max_events=32
        )
        self._event = keypad.Event()

    def have_moved(self) -> bool:
        return bool(self._keys.events) or self.keypad.has_moved()

    def report_to(self, listener: KeyListener) -> None:
        events = self._keys.events
        if events.overflowed:
            # A release may be among what was lost. After a reset, held keys are reported afresh.
            events.clear()
            self._keys.reset()
            listener.restart()
        while events.get_into(self._event):
            listener.key(_KEYS[self._roles[self._event.key_number]], self._event.pressed)
        self.keypad.report_to(listener)

    def let_go(self) -> list[Pin]:
        """Stop scanning for good, and give up the pins."""
        self._keys.deinit()
        return self._pins


class Keypad(BusPart):
    """Its cable has no interrupt wire, so it is asked between passes, and cannot end deep sleep."""

    is_lit = False  # What its own LEDs should be.
    _down = _told = 0  # A bit for each pin: as last read, and as the listener has heard.
    _asked_at = _failures = 0
    _unreported: tuple[int, ...] = ()  # Each reading that differed from the one before.

    def driver_at(self, i2c: I2C, address: int) -> object:
        from pocketpig.hardware.seesaw import Gamepad, NeoKey

        return (NeoKey if address == _NEOKEY else Gamepad)(self.bus.slowed(), address)

    def has_moved(self) -> bool:
        if self.chip is None:
            self.look_again()
        elif self.chip.is_lit != self.is_lit or not (
            0 <= ticks_diff(ticks_ms(), self._asked_at) < _SOONEST_MS
        ):
            self._ask()
        return bool(self._unreported)

    def report_to(self, listener: KeyListener) -> None:
        readings, self._unreported = self._unreported, ()
        if self.chip is None:
            if self._told or self._down:
                self._down = self._told = 0
                listener.restart()  # A key that was down as the cable came out makes no move.
            return
        for down in readings:
            changed, self._told = down ^ self._told, down
            for number, pin in enumerate(self.chip.PINS):
                if changed >> pin & 1:
                    listener.key(number, bool(down >> pin & 1))

    def _ask(self) -> None:
        self._asked_at = ticks_ms()
        try:
            self.chip.light(self.is_lit)
            down = self.chip.pins_down()
        except OSError:
            self._failures += 1
            if self._failures == _MOST_FAILURES or has_jammed_since(self._asked_at):
                self._failures = 0
                self.lose()
            return
        self._failures = 0
        if down != self._down:
            self._down, self._unreported = down, self._unreported[-_MOST_CHANGES:] + (down,)

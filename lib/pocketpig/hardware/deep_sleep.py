"""The two ways of sleeping until a press or a jolt. It is loaded only to sleep or to wake."""

from __future__ import annotations

import sys
import time

import microcontroller
import supervisor

from pocketpig.hardware import chip

# An RP2350's pull-downs are unreliable, so an `alarm` module there is left alone.
HAS_ALARM = sys.platform == "RP2040"
if HAS_ALARM:
    import alarm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.hardware.buttons import Buttons
    from pocketpig.hardware.leds import Leds

_MARK = b"Pig:"  # Sleep memory may hold what another program left.
_NOTE_BYTES = 224
_SLOWEST_HERTZ = 48_000_000  # The slowest clock at which USB still works.
_NAP_SECONDS = 0.05  # Shorter than a tap, which buttons on the bus do not remember.


def take_place() -> str:
    """The place that `power_down` kept, once only; or else nothing."""
    note = bytes(alarm.sleep_memory[:_NOTE_BYTES]) if HAS_ALARM else b""
    if not note.startswith(_MARK):
        return ""
    alarm.sleep_memory[0] = 0
    return note[len(_MARK) :].rstrip(b"\0").decode()


def power_down(
    place: str, buttons: Buttons, leds: Leds, jolt_pin: microcontroller.Pin | None
) -> None:
    """Ends the program. CircuitPython then lets go of every pin that has no alarm."""
    note = _MARK + place.encode() + bytes(_NOTE_BYTES)
    alarm.sleep_memory[:_NOTE_BYTES] = note[:_NOTE_BYTES]
    chip.stop_watchdog()
    # On an edge, because a level would have a stuck button wake it again at once.
    alarms = [
        alarm.pin.PinAlarm(pin, value=False, edge=True, pull=True) for pin in buttons.let_go()
    ]
    if jolt_pin:  # On its level, which cannot be missed while CircuitPython gets ready.
        alarms.append(alarm.pin.PinAlarm(jolt_pin, value=True, pull=True))
    if not leds.switchable:
        # Powered LEDs could take noise on a loose line for a picture. Only an alarm keeps a pull.
        alarms.append(alarm.pin.PinAlarm(leds.let_go(), value=True, edge=True, pull=True))
    alarm.exit_and_deep_sleep_until_alarms(*alarms)


def idle_slowly(buttons: Buttons) -> None:
    """Where no alarm could wake it. Returns when a key moves or a USB host comes."""
    chip.stop_watchdog()
    cpu = microcontroller.cpu
    full_speed, cpu.frequency = cpu.frequency, _SLOWEST_HERTZ
    try:
        while not (buttons.have_moved() or supervisor.runtime.usb_connected):
            time.sleep(_NAP_SECONDS)
    finally:
        cpu.frequency = full_speed

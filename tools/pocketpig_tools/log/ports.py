"""Finds and opens a gadget's data port, and explains why when it cannot."""

import errno
import os
import sys
import time
from collections.abc import Generator
from pathlib import Path

import serial
from adafruit_board_toolkit import circuitpython_serial

from pocketpig_tools.errors import Refusal
from pocketpig_tools.terminal import say

POLL_SECONDS = 0.25
READ_SECONDS = 0.05
GRACE_POLLS = 8
"""A port that has just appeared is briefly busy or locked while the system sets it up."""
CONSOLE_SIGNS = (">>>", "CircuitPython", "Auto-reload", "code.py", "\x1b]0;", "Traceback")


def connections(named: str | None) -> Generator[serial.Serial, None, None]:
    """An open port each time the gadget turns up. Each is closed before the next is looked for."""
    usb_serial_number = None
    patience = 0
    waiting = ""
    while True:
        device = _find(named, usb_serial_number)
        try:
            port = _open(device) if device else None
        except Refusal:
            if not patience:
                raise
            patience, port = patience - 1, None
        if port:
            ours = (p for p in circuitpython_serial.data_comports() if _same(p.device, port.name))
            usb_serial_number = next((found.serial_number for found in ours), None)
            with port:
                yield port
            patience, waiting = GRACE_POLLS, ""
        elif waiting != (message := _waiting_message(named)):
            say(waiting := message)
            patience = GRACE_POLLS
        time.sleep(POLL_SECONDS)


def exchange(port: serial.Serial, outgoing: bytes) -> bytes | None:
    """Send, then return what arrives within a moment; None once the gadget is unplugged."""
    try:
        port.write(outgoing)
    except serial.SerialTimeoutException:
        pass  # Nothing is listening yet. Whatever mattered is sent again.
    except OSError:
        return None
    try:
        return port.read(4096)
    except OSError:
        return None


def refuse_if_console(name: str | None, noise: str) -> None:
    if any(sign in noise for sign in CONSOLE_SIGNS):
        raise _console_refusal(name)


def _find(named: str | None, usb_serial_number: str | None) -> str | None:
    data_ports = circuitpython_serial.data_comports()
    for found in data_ports:
        if usb_serial_number and found.serial_number == usb_serial_number:
            return str(found.device)  # The same gadget, whatever its port is called now.
    if named:
        if any(_same(found.device, named) for found in circuitpython_serial.repl_comports()):
            raise _console_refusal(named)
        return named
    if len(data_ports) > 1:
        names = ", ".join(found.device for found in data_ports)
        raise Refusal(f"there is more than one gadget: {names}; choose with --port")
    return str(data_ports[0].device) if data_ports else None


def _open(device: str) -> serial.Serial | None:
    try:
        return serial.serial_for_url(device, timeout=READ_SECONDS, write_timeout=1, exclusive=True)
    except ValueError as error:
        raise Refusal(f"{device} is not a serial port: {error}") from None
    except serial.SerialException as error:
        # Windows says that access is denied when another program has the port.
        if error.errno in {errno.EBUSY, errno.EAGAIN} or "PermissionError" in str(error):
            raise Refusal(f"{device} is busy; close the program that has it open") from None
        if error.errno == errno.EACCES:
            raise Refusal(
                f"no permission to open {device}; {_how_to_get_permission(device)}"
            ) from None
        if error.errno == errno.EISDIR or "Inappropriate ioctl" in str(error):
            raise Refusal(f"{device} is not a serial port") from None
        return None


def _how_to_get_permission(device: str) -> str:
    group = "dialout"
    if sys.platform != "win32" and Path(device).exists() and Path(device).stat().st_gid:
        group = Path(device).group()
    return f"run `sudo usermod -aG {group} $USER`, then log out and in again"


def _waiting_message(named: str | None) -> str:
    if not named and circuitpython_serial.repl_comports():
        return "A board is here but has no data port. Run `pocketpig flash`, then reset the board."
    return f"Waiting for {named or 'a gadget to be plugged in'}. Ctrl-C stops."


def _console_refusal(name: str | None) -> Refusal:
    return Refusal(f"{name} is the console port, not the data port; leave out --port to find that")


def _same(one: str, other: str | None) -> bool:
    return other is not None and os.path.realpath(one) == os.path.realpath(other)

"""Finds and opens a gadget's data port, and explains why when it cannot."""

import errno
import os
import sys
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

import serial

from pocketpig_tools.errors import Refusal
from pocketpig_tools.system.terminal import say

POLL_SECONDS = 0.25
READ_SECONDS = 0.05
GRACE_POLLS = 8
"""A port that has just appeared is briefly busy or locked while the system sets it up."""
CONSOLE_SIGNS = (">>>", "CircuitPython", "Auto-reload", "code.py", "\x1b]0;", "Traceback")


def connections(
    named: str | None, board: Callable[[], str | None] = lambda: None
) -> Generator[serial.Serial, None, None]:
    """An open port each time the gadget turns up. Each is closed before the next is looked for.

    `board` gives the id of the gadget that has answered so far, to follow it to another port.
    """
    patience = 0
    waiting = ""
    while True:
        try:
            port = _open_named(named, board()) if named else _open_found(board())
        except Refusal:
            if not patience:
                raise
            patience, port = patience - 1, None
        if port:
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
        raise Refusal(
            f"{name} is the console port, not the data port; leave out --port to find that"
        )


def _open_named(named: str, board: str | None) -> serial.Serial | None:
    if (port := _open(named)) or not board:
        return port
    with suppress(Refusal):  # Where ports cannot be searched, the name is all there is.
        for device, owner in data_ports().items():
            if owner == board:
                return _open(device)
    return None


def _open_found(board: str | None) -> serial.Serial | None:
    found = data_ports()
    devices = [device for device, owner in found.items() if owner == board] or list(found)
    if len(devices) > 1:
        raise Refusal(f"there is more than one gadget: {', '.join(devices)}; choose with --port")
    return _open(devices[0]) if devices else None


def _open(device: str) -> serial.Serial | None:
    try:
        return serial.serial_for_url(device, timeout=READ_SECONDS, write_timeout=1, exclusive=True)
    except ValueError as error:
        raise Refusal(f"{device} is not a serial port: {error}") from None
    except OSError as error:
        if os.path.isfile(device) or os.path.isdir(device) or "Inappropriate ioctl" in str(error):
            raise Refusal(f"{device} is not a serial port") from None
        # Windows says that access is denied when another program has the port.
        if error.errno in {errno.EBUSY, errno.EAGAIN} or "PermissionError" in str(error):
            raise Refusal(f"{device} is busy; close the program that has it open") from None
        if error.errno == errno.EACCES:
            raise Refusal(f"no permission to open {device}{_how_to_get_it(device)}") from None
        return None


def _how_to_get_it(device: str) -> str:
    advice = ""
    if sys.platform == "linux":
        group = "dialout"
        with suppress(OSError, KeyError):  # The port has gone, or its group has no name.
            group = Path(device).group() if Path(device).stat().st_gid else group
        advice = f"; run `sudo usermod -aG {group} $USER`, then log out and in again"
    return advice


def _waiting_message(named: str | None) -> str:
    if not named and has_console_port():
        return "A board is here but has no data port. Run `pocketpig flash`, then reset the board."
    return f"Waiting for {named or 'a gadget to be plugged in'}. Ctrl-C stops."


def data_ports() -> dict[str, str]:
    """Each data port, with the id of its board."""
    return {found.device: (found.serial_number or "").lower() for found in _listed("data_comports")}


def has_console_port() -> bool:
    return bool(_listed("repl_comports"))


def _listed(function: str) -> list[Any]:
    try:
        # Importing this binds system libraries, which fails where they lack a function.
        from adafruit_board_toolkit import circuitpython_serial

        return list(getattr(circuitpython_serial, function)())
    except (ImportError, AttributeError, OSError) as error:
        raise Refusal(f"cannot search for the gadget ({error}); name it with --port") from None

"""The USB serial ports, set never to block. Nothing may print(), which can block for ever."""

from __future__ import annotations

import usb_cdc


class Usb:
    def __init__(self, identity: tuple[str, str]) -> None:
        self.identity = identity
        self.data = usb_cdc.data  # None until the first hard reset after boot.py was installed.
        if self.data is not None:
            self.data.timeout = self.data.write_timeout = 0

    def tell_console(self, text: str) -> None:
        """What does not fit in the port's buffer is dropped."""
        console = usb_cdc.console
        if console is not None and console.connected:
            console.write_timeout = 0
            console.write((text.rstrip() + "\n").replace("\n", "\r\n").encode())

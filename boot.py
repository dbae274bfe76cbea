"""Runs once after a hard reset, before USB starts."""

import supervisor
import usb_cdc
import usb_hid
import usb_midi

usb_cdc.enable(console=True, data=True)
usb_hid.disable()
usb_midi.disable()
# CircuitPython's own title updates would block on a console that is open and unread.
supervisor.status_bar.console = False

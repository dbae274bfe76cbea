"""Runs once after a hard reset, before USB starts."""

import os

import storage
import supervisor
import usb_cdc
import usb_hid
import usb_midi

usb_cdc.enable(console=True, data=True)
usb_hid.disable()
usb_midi.disable()
# Title updates would block on a console that is open and unread.
supervisor.status_bar.console = False
# Or else a code.txt would run in its place.
supervisor.set_next_code_file(
    "code.py", sticky_on_success=True, sticky_on_error=True, sticky_on_reload=True
)

# The firmware writes within GAMES.PIG, whether or not a PC has the drive.
storage.remount("/", readonly=True, disable_concurrent_write_protection=True)

# A dragged install has none yet. It can be made only now, while no PC holds a copy of the FAT.
cluster, _, clusters, free = os.statvfs("/")[:4]
drive_kb = cluster * clusters // 1024
size = 1024 * (1024 if drive_kb > 2048 else 288 if drive_kb > 768 else 48)
with open("/GAMES.PIG", "ab") as file:
    if not file.tell() and size <= cluster * free:
        file.seek(size)

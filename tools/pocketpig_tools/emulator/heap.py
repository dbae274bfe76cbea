"""Takes heap away from a CircuitPython build, so that a roomy one cannot hide a shortage."""

import math
import struct
from typing import NamedTuple

import numpy as np

RAM_START = 0x20000000
LEAST_FREE = 144 * 1024
"""As code.py starts. That is 8 KB less than the least of any build that has been measured."""

PROBE = """
import gc, time, usb_cdc
free = gc.mem_free()
time.sleep(0.5)
usb_cdc.data.write(b"%d\\n" % free)
time.sleep(1)
"""
_HEADER_WORDS = 7
_STEP = 4096  # `gc.mem_free` rounds the untouched heap down to this.


class Heap(NamedTuple):
    start: int
    """Its address in the build as it came."""
    withheld: int
    free: int
    """Measured as code.py starts."""

    def less(self, size: int) -> "Heap":
        return self._replace(withheld=self.withheld + _STEP * math.ceil(size / _STEP))

    def withhold_in(self, flash: bytearray, firmware_size: int) -> None:
        """The firmware holds the address as a constant, and never uses what lies below it."""
        old, new = (struct.pack("<I", self.start + lift) for lift in (0, self.withheld))
        flash[:firmware_size] = bytes(flash[:firmware_size]).replace(old, new)


def start_of_heap(ram: bytes) -> int:
    """The allocator's header lies there, and ends in two pointers to the lists just after it."""
    words = np.frombuffer(ram, "<u4").astype(np.int64)
    ahead = words - (RAM_START + 4 * np.arange(len(words)))
    [place] = np.flatnonzero((ahead[:-1] == 8) & (ahead[1:] > 32) & (ahead[1:] < 128))
    return RAM_START + 4 * (int(place) - _HEADER_WORDS)

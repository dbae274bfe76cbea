"""Measures the deepest that Python's call stack gets on the emulated chip, from outside."""

import numpy as np

from pocketpig_tools.emulator.builds import CALL_STACK_BYTES
from pocketpig_tools.emulator.rig import Rig

RAM_START = 0x20000000
PAINT = b"\xa5"


class CallStack:
    """Paints the stack's unused part. Whatever is no longer paint has been used."""

    def __init__(self, rig: Rig) -> None:
        self._ram = rig.mcu.sram
        # CircuitPython keeps the stack's start, end and top in three words side by side.
        words = np.frombuffer(bytes(self._ram), "<u4").astype(np.int64) - RAM_START
        start, end, top = words[:-2], words[1:-1], words[2:]
        fits = (start > 0) & (end - start == CALL_STACK_BYTES) & (start < top) & (top < end)
        place = np.flatnonzero(fits)[0]  # Any others are stale copies, above the static variables.
        self._start, self._end = int(start[place]), int(end[place])
        self._ram[int(top[place]) : self._end] = PAINT * int(self._end - top[place])

    def deepest(self) -> int:
        return len(bytes(self._ram[self._start : self._end]).rstrip(PAINT))

"""The hardware on the bench: what the stand-ins act on, and what a test can do to it."""

import random
from binascii import crc32
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pocketpig.platform import STORE_SIZE
from pocketpig_tools.firmware.bundle import REFERENCE_BOARD, Files
from pocketpig_tools.simulator.bus_chips import BusChips

USB_BUFFER = 256
SLEEP_MEMORY_SIZE = 256


class Interruption(BaseException):
    """Ends the program from outside. As on the chip, `except Exception` does not catch it."""


class PowerCut(Interruption):
    pass


class Reset(Interruption):
    def __init__(self, reason: str) -> None:
        self.reason = reason


class Reload(Interruption):
    def __init__(self, reason: str) -> None:
        self.reason = reason


@dataclass(frozen=True)
class PinAlarm:
    pin: str
    value: bool
    edge: bool
    pull: bool


class DeepSleepRequest(Interruption):
    def __init__(self, alarms: tuple[PinAlarm, ...]) -> None:
        self.alarms = alarms


class Blocked(BaseException):
    """The firmware made a call that would never return."""


class Nvm:
    """One flash sector. A write over anything but 0xFF erases and rewrites all of it."""

    def __init__(self, content: bytes = b"\xff" * STORE_SIZE) -> None:
        self.content = bytearray(content)
        self.erases = 0
        self.before_write: Callable[[bytes, bytes], None] = lambda _old, _new: None
        """Sees the sector before and after each write. A test may cut the power from here."""

    def __len__(self) -> int:
        return STORE_SIZE

    def __getitem__(self, where: Any) -> Any:
        return self.content[where]

    def __setitem__(self, where: slice, data: bytes | bytearray) -> None:
        old = self.content[where]
        if len(old) != len(data):
            raise ValueError("Slice and value different lengths.")
        new = self.content.copy()
        new[where] = data
        self.before_write(bytes(self.content), bytes(new))
        self.erases += old.count(0xFF) != len(old)
        self.content = new


class ArchiveFile:
    """GAMES.PIG, with its sectors side by side. With no size, there is no such file."""

    def __init__(self, size: int = 0, owner: int = 0) -> None:
        self.content, self.owner = bytearray(size), owner
        self.writes = 0
        self.before_write: Callable[[int, bytes], None] = lambda _slot, _new: None

    def read(self, slot: int) -> bytearray | None:
        if not self.content:
            raise OSError("it is missing")
        return self.content[slot * STORE_SIZE : (slot + 1) * STORE_SIZE] or None

    def check_writable(self) -> None:
        pass

    def write(self, slot: int, image: bytearray) -> None:
        self.before_write(slot, bytes(image))
        self.content[slot * STORE_SIZE : (slot + 1) * STORE_SIZE] = image
        self.writes += 1


class UsbPort:
    """One serial port, as both ends see it."""

    def __init__(self, connected: bool) -> None:
        self.connected = connected
        self.host_reads = True
        self.buffered = bytearray()
        self.to_host = bytearray()
        self.to_gadget = bytearray()

    def accept(self, data: bytes) -> int:
        if not self.connected:
            self.buffered = (self.buffered + data)[-USB_BUFFER:]
            return len(data)
        taken = data[: USB_BUFFER - len(self.buffered)]
        self.buffered += taken
        self.drain()
        return len(taken)

    def drain(self) -> None:
        if self.connected and self.host_reads and self.buffered:
            self.to_host += self.buffered
            self.buffered = bytearray()

    def take(self) -> bytes:
        data, self.to_host = bytes(self.to_host), bytearray()
        return data


@dataclass
class Bench:
    drive: Files
    board_id: str = REFERENCE_BOARD
    version: tuple[int, int, int] = (10, 2, 1)
    uid: bytes = bytes(8)
    urandom: Callable[[int], bytes] = field(default_factory=lambda: random.Random(0).randbytes)
    nvm: Nvm = field(default_factory=Nvm)
    archive: ArchiveFile = field(default_factory=ArchiveFile)
    drive_bytes: int = 7 << 20
    directory_writes: int = 0
    data: UsbPort = field(default_factory=lambda: UsbPort(connected=True))
    console: UsbPort = field(default_factory=lambda: UsbPort(connected=False))

    now_ms: int = 0
    powered_at_ms: int = 0
    grounded: set[str] = field(default_factory=set)
    """The pins whose button is down."""
    outputs: dict[str, bool] = field(default_factory=dict)
    on_pixels: Callable[[str, bytes], None] = lambda _pin, _wire: None
    on_tone: Callable[[int], None] = lambda _hertz: None
    on_wave: Callable[[bytes, int], None] = lambda _samples, _rate: None
    """What the speaker repeats. Silence has no samples."""
    i2c_pulled_up: bool = True
    i2c_jammed: bool = False

    data_port_enabled: bool = False
    drive_is_writable: bool = False
    reset_reason: str = "POWER_ON"
    run_reason: str = "STARTUP"
    safe_mode_reason: str = "NONE"
    watchdog_due_ms: int | None = None
    scanners: list[Callable[[], None]] = field(default_factory=list)
    pass_time: Callable[[int], None] = lambda _ms: None
    """How the firmware waits. The simulator sets it, and moves the clock in it."""

    sda_held_for_clocks: int = 0
    """The accelerometer is in the middle of a byte, and lets go after this many clocks."""
    i2c_pins: tuple[str, str] = ("", "")
    """SCL and SDA, as the firmware last named them."""
    i2c_hertz: int = 0
    usb_host: bool = True
    """What CircuitPython believes. A test may still listen on the ports without one."""
    cell_volts: Callable[[], float | None] = lambda: None
    """None while it runs from USB."""
    divider_ratio: float = 2
    cpu_hertz: int = 125_000_000
    sleep_memory: bytearray = field(default_factory=lambda: bytearray(SLEEP_MEMORY_SIZE))
    alarms: tuple[PinAlarm, ...] | None = None
    """What would wake it, while it is in deep sleep."""

    @property
    def own_archive(self) -> ArchiveFile:
        """As the firmware on this board sees it."""
        self.archive.owner = crc32(self.uid)
        return self.archive

    def __post_init__(self) -> None:
        self.chips = BusChips(lambda: self.now_ms / 1000)
        self.accelerometer = self.chips.lis3dh

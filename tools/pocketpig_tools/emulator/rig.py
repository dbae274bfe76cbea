"""One emulated board: real CircuitPython, with the gadget's parts attached."""

import random
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from rp2040py.boards import BoardSpec
from rp2040py.device.base_device import BaseDevice
from rp2040py.external.key_mock import KeyMock
from rp2040py.external.ws2812 import Ws2812
from rp2040py.peripherals.peripheral import BasePeripheral

from pocketpig.platform import STORE_SIZE
from pocketpig_tools.emulator import i2c
from pocketpig_tools.emulator.dormant import Dormancy
from pocketpig_tools.emulator.drive_image import DriveImage
from pocketpig_tools.emulator.heap import LEAST_FREE, PROBE, Heap, start_of_heap
from pocketpig_tools.firmware.bundle import ROOT, board_facts
from pocketpig_tools.firmware.frames import DARK_FRAME, Frame
from pocketpig_tools.movement import motion
from pocketpig_tools.simulator.bus_chips import BusChips
from pocketpig_tools.simulator.simulator import BUTTONS, frame_from_wire
from pocketpig_tools.simulator.stand_ins.pins import gpio_numbers

DRIVE_START = 0x100000
NVM_START = DRIVE_START - STORE_SIZE
RING_OSCILLATOR = 0x40060
RANDOM_BIT = 0x1C
FLASH_COMMAND_SIZES = {b"\x02": 256, b"\x20": 4096, b"\xd8": 65_536}


class RingOscillator(BasePeripheral):
    """The noise behind os.urandom, which the emulator leaves constant."""

    def __init__(self, mcu: Any, seed: int) -> None:
        super().__init__(mcu, "ROSC")
        self._noise = random.Random(seed)

    def read_uint32(self, offset: int) -> int:
        return self._noise.getrandbits(1) if offset == RANDOM_BIT else 0xFFFFFFFF

    def write_uint32(self, offset: int, value: int) -> None:
        pass


class FlashWrite(NamedTuple):
    """An erase or a program."""

    address: int
    result: bytes
    time: float

    @property
    def is_an_erase(self) -> bool:
        return len(self.result) >= STORE_SIZE


class Rig:
    """Times are seconds on the chip's clock. `serial` is the data port, once boot.py enables it."""

    def __init__(
        self,
        drive: Path | bytes,
        uf2: Path,
        board_id: str,
        nvm: bytes | None = None,
        seed: int = 1,
        usb_host: bool = True,
        heap: Heap | int | None = LEAST_FREE,
    ) -> None:
        """A number for `heap` is the most bytes that are free as code.py starts.

        `drive` is a folder to copy, or the drive's image.
        """
        self._device: Any = BaseDevice(board=BoardSpec(image=uf2))
        self.mcu: Any = self._device.mcu
        if isinstance(heap, int):
            heap = capped_heap(uf2, board_id, heap)
        if heap:
            heap.withhold_in(self.mcu.flash, NVM_START)
        image = drive if isinstance(drive, bytes) else bytes(DriveImage.of(drive).content)
        self._drive_end = DRIVE_START + len(image)
        self.mcu.flash[DRIVE_START : self._drive_end] = image
        self.mcu.flash[NVM_START:DRIVE_START] = nvm or b"\xff" * STORE_SIZE
        self.mcu.peripherals[RING_OSCILLATOR] = RingOscillator(self.mcu, seed)

        numbers = gpio_numbers(board_id)
        gpio = {role: numbers.get(name, -1) for role, name in board_facts(board_id).items()}
        self.chips = BusChips(lambda: self.now)
        self.accelerometer = self.chips.lis3dh
        self._wake_pin = gpio["WAKE_PIN"]
        i2c.obey_resets(self.mcu)
        for bus in self.mcu.i2c:
            i2c.attach_to_bus(self.chips, bus)
        sda, scl = self.mcu.gpio[gpio["SDA_PIN"]], self.mcu.gpio[gpio["SCL_PIN"]]
        i2c.answer_probes(self.chips, sda, scl)
        self.frames: list[tuple[float, Frame]] = []
        self.wire = b""
        """The last frame as it went down the data line, for any number of LEDs."""
        self._leds = Ws2812(gpio["LED_PIN"], color_order="RGB", on_pixels=self._latch)
        self._leds.attach(self.mcu)
        self._button_pins = {button: gpio[f"{button.upper()}_PIN"] for button in BUTTONS}
        self._button_pins |= {name: numbers[name] for name in {"EXTERNAL_BUTTON"} & {*numbers}}
        self._keys = {b: KeyMock(pin, active_high=False) for b, pin in self._button_pins.items()}
        self._down: set[str] = set()
        self.dormancy = Dormancy(self.mcu, self._device.simulator.stop)
        for key in self._keys.values():
            key.attach(self.mcu)

        self.passes: list[tuple[float, int]] = []
        """When each pass of the loop began, and how many cycles the core had run by then."""
        self._watch_the_watchdog()
        self.flash_writes: list[FlashWrite] = []
        self._watch_the_flash()

        self.serial = bytearray()
        self._received = 0
        self._device.cdc.on_serial_data = self.serial.extend
        self._device.cdc.on_device_connected = self._open_data_port
        self._deliver: Any = self.mcu.usb_ctrl.on_endpoint_read
        self._waiting_read: tuple[int, int] | None = None
        self.mcu.usb_ctrl.on_endpoint_read = self._read_when_there_is_data
        if not usb_host:
            self.mcu.usb_ctrl.on_usb_enabled = None
        self.mcu.core.pc = 0x10000000
        self._hurry_through_boot()
        self.booted_at = self.now
        self._wake_on_pending_interrupts()

    @property
    def now(self) -> float:
        return float(self.mcu.clock.nanos) / 1e9

    @property
    def frame(self) -> Frame:
        return self.frames[-1][1] if self.frames else DARK_FRAME

    @property
    def nvm(self) -> bytes:
        return bytes(self.mcu.flash[NVM_START:DRIVE_START])

    @property
    def drive(self) -> DriveImage:
        return DriveImage(bytes(self.mcu.flash[DRIVE_START : self._drive_end]))

    def run(self, seconds: float) -> None:
        simulator = self._device.simulator
        for button in self._down:
            self._try_to_wake(button, just_fell=False)
        if self._wake_pin >= 0:
            is_high = self.accelerometer.interrupts()
            self.mcu.gpio[self._wake_pin].set_input_value(is_high)
            if is_high and self.dormancy.is_woken_by_high(self._wake_pin):
                self._boot_again()
        if self.dormancy.asleep:
            self.mcu.clock.tick(seconds * 1e9)
            return
        self.mcu.clock.create_alarm(simulator.stop).schedule(seconds * 1e9)
        simulator.stopped = False
        while not simulator.stopped:
            simulator._execute_batch()

    def run_until(self, done: Callable[[], object], most_seconds: float) -> None:
        deadline = self.now + most_seconds
        while not done():
            if self.now > deadline:
                raise TimeoutError(f"not within {most_seconds} s; serial ends {self.serial[-900:]}")
            self.run(0.01)

    def has_said_a_line(self) -> bool:
        return self.serial.endswith(b"\n")

    def set_button(self, button: str, down: bool) -> None:
        if self.chips.keypad and button in BUTTONS:
            self.chips.keypad.set_button(button, down)
            return
        (self._keys[button].press if down else self._keys[button].release)()
        if down:
            self._try_to_wake(button, just_fell=button not in self._down)
        (self._down.add if down else self._down.discard)(button)

    def start_moving(self, movement: motion.Motion) -> None:
        self.accelerometer.motion = motion.starting_at(self.now, movement)

    def send(self, data: bytes) -> None:
        for byte in data:
            self._device.cdc.send_serial_byte(byte)
        if data and self._waiting_read:
            read, self._waiting_read = self._waiting_read, None
            self._deliver(*read)

    def receive(self) -> bytes:
        data = bytes(self.serial[self._received :])
        self._received = len(self.serial)
        return data

    def _try_to_wake(self, button: str, just_fell: bool) -> None:
        if self.dormancy.is_woken_by(self._button_pins[button], just_fell):
            self._boot_again()

    def _boot_again(self) -> None:
        self.run_until(lambda: not self.mcu.usb_ctrl._main_ctrl & 1, 1)  # It resets itself.
        self._hurry_through_boot()

    def _latch(self, pixels: list[tuple[int, ...]]) -> None:
        self.wire = bytes(part for pixel in pixels for part in pixel)
        if len(pixels) == len(DARK_FRAME):
            frame = frame_from_wire(self.wire, serpentine=self.chips.keypad is not None)
            self.frames.append((self.now, frame))

    def _watch_the_watchdog(self) -> None:
        """Every pass starts by feeding it, which times the loop with no help from the firmware."""
        timer = self.mcu.watchdog.timer
        reload = timer.set

        def fed(value: int) -> None:
            self.passes.append((self.now, self.mcu.core.cycles))
            reload(value)

        timer.set = fed

    def _watch_the_flash(self) -> None:
        ssi = self.mcu.ssi
        obey = ssi._apply_command

        def note() -> None:
            command = bytes(ssi._tx_buffer)
            obey()
            if size := FLASH_COMMAND_SIZES.get(command[:1]):
                start = int.from_bytes(command[1:4]) // size * size
                self.flash_writes.append(
                    FlashWrite(start, bytes(self.mcu.flash[start : start + size]), self.now)
                )

        ssi._apply_command = note

    def _wake_on_pending_interrupts(self) -> None:
        """A real core does not sleep with an interrupt pending. This one does, and never wakes."""
        core = self.mcu.core

        def check() -> None:
            if core.waiting and core.check_for_interrupts():
                core.waiting = False
            alarm.schedule(1e6)

        alarm = self.mcu.clock.create_alarm(check)
        alarm.schedule(1e6)

    def _hurry_through_boot(self) -> None:
        """Skip the busy waits before USB starts. Time from here on is true, and code.py is next."""
        while not self.mcu.usb_ctrl._main_ctrl & 1 and self.now < 60:
            if not (self._leds._bytes or self._leds._bit_count):  # A jump would tear a frame.
                self.mcu.clock.tick(20e6)
            self.run(0.001)

    def _open_data_port(self) -> None:
        """The emulator raises DTR on the console alone; the data port's interface is two on."""
        cdc = self._device.cdc
        self.mcu.clock.create_alarm(
            lambda: cdc._cdc_set_control_line_state(None, cdc._control_interface + 2)
        ).schedule(5e6)

    def _read_when_there_is_data(self, endpoint: int, size: int) -> None:
        """The emulator answers with empty packets at once, which keeps the core from idling."""
        cdc = self._device.cdc
        if endpoint == cdc._out_endpoint and cdc.tx_fifo.empty:
            self._waiting_read = (endpoint, size)
        else:
            self._deliver(endpoint, size)


@cache
def capped_heap(uf2: Path, board_id: str, most_free: int = LEAST_FREE) -> Heap:
    """Boots the build with less and less heap, until no more than `most_free` is free."""
    heap = None
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "boot.py").write_bytes((ROOT / "boot.py").read_bytes())
        Path(scratch, "code.py").write_text(PROBE)
        while True:
            rig = Rig(Path(scratch), uf2, board_id, heap=heap)
            rig.run_until(rig.has_said_a_line, 5)
            free = int(rig.serial)
            heap = heap or Heap(start_of_heap(bytes(rig.mcu.sram)), 0, free)
            if free <= most_free:
                return heap._replace(free=free)
            heap = heap.less(free - most_free)

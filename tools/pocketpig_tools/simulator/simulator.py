"""A gadget on the bench: the firmware runs until the virtual clock reaches the time asked for."""

import os
import random
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Self

from greenlet import getcurrent, greenlet

from pocketpig.input.shakes import SAMPLE_MS
from pocketpig_tools.firmware import bundle
from pocketpig_tools.firmware.frames import DARK_FRAME, Frame
from pocketpig_tools.movement import motion
from pocketpig_tools.records.wire import LineReader, command
from pocketpig_tools.simulator.bench import (
    ArchiveFile,
    Bench,
    DeepSleepRequest,
    Interruption,
    PinAlarm,
    PowerCut,
    Reload,
    Reset,
    UsbPort,
)
from pocketpig_tools.simulator.interpreter import Interpreter

BUTTONS = ("roll", "hold", "nudge")
QUIET_BEFORE_RELOAD_MS = 750
BOOT_MS = 100
BOOT_OUTPUT = b"boot.py output:\r\n"
LONGEST_WATCH_MS = 2 * 3_600_000  # In a longer sleep, only the last moments can bring a jolt.
SOONEST_DEEP_SLEEP_MS = 5000


def settings_text(settings: Mapping[str, object]) -> str:
    """With a line on the layout, so that the gadget does not ask. None leaves a key out."""
    given = ({"PANEL": "8x8"} | dict(settings)).items()
    return "".join(f'POCKETPIG_{key} = "{value}"\n' for key, value in given if value is not None)


def new_bench(
    seed: int | None = None,
    settings: Mapping[str, object] | None = None,
    board_id: str = bundle.REFERENCE_BOARD,
) -> Bench:
    """A freshly flashed gadget. The keys of `settings` go without their POCKETPIG_ prefix."""
    drive = bundle.files_for(board_id)
    drive["settings.toml"] = settings_text(settings or {}).encode()
    urandom = os.urandom if seed is None else random.Random(seed).randbytes
    bench = Bench(drive, board_id, uid=urandom(8), urandom=urandom)
    bench.archive = ArchiveFile(bundle.archive_bytes(bench.drive_bytes))
    bench.chips.fit(*(str((settings or {}).get(key, "")) for key in ("SENSOR", "BUILD")))
    return bench


class Onlooker:
    def __init__(self, port: UsbPort) -> None:
        self.scene = self.caption = ""
        self._port = port
        self._unfinished = b""

    def look(self) -> None:
        """Takes the scenes out of what the gadget has sent. The other reader must come next."""
        *lines, self._unfinished = (self._unfinished + self._port.take()).split(b"\n")
        for line in lines:
            [record] = LineReader().feed(line + b"\n") or [{"event": ""}]
            if record["event"] == "scene":
                self.scene, self.caption = record["scene"], record["text"]
            elif record["event"] not in ("aside", "missed"):
                self._port.to_host += line + b"\n"
            if record["event"] == "hello":
                self._port.to_gadget += command("watch")


class Simulator:
    """The firmware's loop never returns, so it runs in a greenlet that pauses in `time.sleep`."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.wire = bytes(3 * len(DARK_FRAME))
        """The last frame as it went down the LEDs' data line."""
        self.on_frame: Callable[[], None] = lambda: None
        self.interpreter: Interpreter | None = None
        self.onlooker = Onlooker(bench.data)
        self.pins = bundle.board_facts(bench.board_id)
        self._until_ms = 0
        self._pending: Interruption | None = None
        self._firmware: greenlet | None = None
        self._has_booted = False
        bench.on_pixels, bench.pass_time = self._latch, self._pass_time
        self.power_on()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.power_off()

    @property
    def frame(self) -> Frame:
        """What two standard panels show, wired as the build guide says."""
        power = self.pins["LED_POWER_PIN"]
        lit = power == "none" or self.bench.outputs.get(power)
        return (
            frame_from_wire(self.wire, self.bench.chips.keypad is not None) if lit else DARK_FRAME
        )

    @property
    def now(self) -> float:
        return self.bench.now_ms / 1000

    def power_on(self) -> None:
        self.power_off()
        self.bench.reset_reason = "POWER_ON"
        for chip in self.bench.chips:
            chip.power_cycle()
        self.bench.sleep_memory[:] = bytes(len(self.bench.sleep_memory))
        self._firmware = greenlet(self._supervise)

    def power_off(self) -> None:
        if self._firmware:  # False before it starts and after it ends.
            self._firmware.parent = getcurrent()
            self._firmware.throw(PowerCut)
        self._firmware, self._pending, self._has_booted = None, None, False

    def run(self, seconds: float) -> None:
        self._until_ms = self.bench.now_ms + round(1000 * seconds)
        if self._firmware is not None and not self._firmware.dead:
            self._firmware.parent = getcurrent()
            self._firmware.switch()
        self.bench.now_ms = self._until_ms

    def set_button(self, button: str, down: bool) -> None:
        """One of the three, or the button on a pin of this name."""
        if self.bench.chips.keypad and button in BUTTONS:
            self.bench.chips.keypad.set_button(button, down)
            return
        grounded, pin = self.bench.grounded, self.pins.get(f"{button.upper()}_PIN", button)
        (grounded.add if down else grounded.discard)(pin)
        for scan in self.bench.scanners:
            scan()

    def start_moving(self, movement: motion.Motion) -> None:
        self.bench.accelerometer.motion = motion.starting_at(self.now, movement)

    def send(self, data: bytes) -> None:
        self.bench.data.to_gadget += data

    def receive(self) -> bytes:
        return self.bench.data.take()

    def host_writes(self, path: str, content: bytes) -> None:
        self.bench.drive[path] = content
        if self._has_booted:  # Otherwise the start that is under way will find it.
            self._pending = Reload("AUTO_RELOAD")

    def _supervise(self) -> None:
        """What CircuitPython does around the three entry points."""
        bench = self.bench
        hard_reset = True
        while True:
            try:
                if hard_reset:
                    bench.run_reason = "STARTUP"
                    bench.powered_at_ms, bench.data_port_enabled = bench.now_ms, False
                    bench.drive_is_writable = self._has_booted = False
                self._fresh_interpreter()
                self._pass_time(BOOT_MS if hard_reset else QUIET_BEFORE_RELOAD_MS)
                if bench.safe_mode_reason != "NONE":
                    self._fresh_interpreter().run("safemode.py")
                    return
                if hard_reset:
                    self._run_boot()
                    self._has_booted = True
                self._run_code()
                while True:
                    self._pass_time(1000)
            except Reload as reload:
                hard_reset, bench.run_reason = False, reload.reason
            except Reset as reset:
                hard_reset, bench.reset_reason, bench.safe_mode_reason = True, reset.reason, "NONE"
            except PowerCut:
                return

    def _run_boot(self) -> None:
        printed = bytearray()
        self._fresh_interpreter(printed.extend).run("boot.py")
        heading = self.bench.drive.get("boot_out.txt", b"").partition(BOOT_OUTPUT)[0]
        self.bench.drive = self.bench.drive | {"boot_out.txt": heading + BOOT_OUTPUT + printed}

    def _run_code(self) -> None:
        bench = self.bench
        while True:
            try:
                return self._fresh_interpreter().run("code.py")
            except DeepSleepRequest as request:
                bench.scanners.clear()
                bench.outputs.clear()  # Every pad is shut off, but a watchdog goes on.
                self._pass_time(max(0, bench.powered_at_ms + SOONEST_DEEP_SLEEP_MS - bench.now_ms))
                only_pretends = bench.usb_host
                self._wait_for(request.alarms)
                if not only_pretends:
                    raise Reset("SOFTWARE") from None
                bench.run_reason = "STARTUP"

    def _wait_for(self, alarms: tuple[PinAlarm, ...]) -> None:
        bench = self.bench
        rung: list[PinAlarm] = []

        def is_met(alarm: PinAlarm) -> bool:
            """Only a button or the sensor drives a pin. Any other stays as it is pulled."""
            if alarm.pin == self.pins["WAKE_PIN"]:
                return bench.accelerometer.interrupts() == alarm.value
            return alarm.pin in bench.grounded and alarm.pull and not alarm.value

        def scan() -> None:
            rung.extend(a for a in alarms if is_met(a) and not (a.edge and a in met))
            met[:] = filter(is_met, alarms)

        met = list(filter(is_met, alarms))
        bench.alarms = alarms
        bench.scanners.append(scan)
        scan()
        try:
            while not rung:
                left_ms = self._until_ms + 1 - bench.now_ms
                self._pass_time(left_ms if left_ms > LONGEST_WATCH_MS else SAMPLE_MS)
                scan()
        finally:
            bench.alarms = None

    def _fresh_interpreter(self, output: Callable[[bytes], object] | None = None) -> Interpreter:
        self.bench.scanners.clear()
        self.bench.outputs.clear()
        self.bench.watchdog_due_ms = None
        self.interpreter = Interpreter(self.bench, output)
        return self.interpreter

    def _pass_time(self, ms: int) -> None:
        bench = self.bench
        wake_ms = bench.now_ms + ms
        bites = bench.watchdog_due_ms is not None and wake_ms > bench.watchdog_due_ms
        if bites:
            wake_ms = bench.watchdog_due_ms or 0
        while wake_ms > self._until_ms:
            bench.now_ms = max(bench.now_ms, self._until_ms)
            caller = getcurrent().parent
            assert caller is not None
            caller.switch()
        bench.now_ms = max(bench.now_ms, wake_ms)
        bench.data.drain()
        if bites:
            raise Reset("WATCHDOG")
        if self._pending:
            interruption, self._pending = self._pending, None
            raise interruption

    def _latch(self, pin: str, wire: bytes) -> None:
        if pin == self.pins["LED_PIN"]:
            self.wire = wire
            self.on_frame()


@lru_cache(maxsize=512)
def frame_from_wire(wire: bytes, serpentine: bool = False) -> Frame:
    """Two GRB panels, the left one first, each wired row by row."""
    places = (
        (x // 8, y, 7 - x % 8 if serpentine and y % 2 else x % 8)
        for y in range(8)
        for x in range(16)
    )
    starts = (3 * (64 * panel + 8 * row + along) for panel, row, along in places)
    return tuple((wire[at + 1], wire[at], wire[at + 2]) for at in starts)

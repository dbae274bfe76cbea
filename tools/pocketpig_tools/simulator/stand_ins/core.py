"""microcontroller, supervisor and watchdog."""

from types import SimpleNamespace
from typing import Any

from pocketpig_tools.simulator.bench import Bench, Reload, Reset
from pocketpig_tools.simulator.stand_ins.pins import Pin

TICKS_PERIOD = 1 << 29
FIRST_WRAP_MS = 65_536
LONGEST_WATCHDOG_SECONDS = 8
SLOWEST_HERTZ = 16_000_000

RESET_REASONS = ("POWER_ON", "RESET_PIN", "SOFTWARE", "WATCHDOG")
SAFE_MODE_REASONS = ("NONE", "BROWNOUT", "HARD_FAULT", "NO_CIRCUITPY", "PROGRAMMATIC", "USER")


class Watchdog:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._timeout = 0.0

    @property
    def timeout(self) -> float:
        return self._timeout

    @timeout.setter
    def timeout(self, seconds: float) -> None:
        if not 0 < seconds <= LONGEST_WATCHDOG_SECONDS:
            raise ValueError("timeout must be <= 8")
        self._timeout = seconds

    @property
    def mode(self) -> str | None:
        return None if self._bench.watchdog_due_ms is None else "RESET"

    @mode.setter
    def mode(self, mode: str | None) -> None:
        self._bench.watchdog_due_ms = self._due() if mode else None

    def feed(self) -> None:
        if self.mode is None:
            raise ValueError("WatchDogTimer is not currently running")
        self._bench.watchdog_due_ms = self._due()

    def _due(self) -> int:
        return self._bench.now_ms + round(1000 * self._timeout)


class Processor:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.uid, self.reset_reason = bytearray(bench.uid), bench.reset_reason

    @property
    def frequency(self) -> int:
        return self._bench.cpu_hertz

    @frequency.setter
    def frequency(self, hertz: int) -> None:
        if hertz < SLOWEST_HERTZ:
            raise ValueError("Invalid frequency")
        self._bench.cpu_hertz = hertz


class Runtime:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.safe_mode_reason, self.run_reason = bench.safe_mode_reason, bench.run_reason

    @property
    def usb_connected(self) -> bool:
        return self._bench.usb_host


def modules(bench: Bench) -> dict[str, Any]:
    def ticks_ms() -> int:
        return (bench.now_ms - bench.powered_at_ms - FIRST_WRAP_MS) % TICKS_PERIOD

    def reset() -> None:
        raise Reset("SOFTWARE")

    def reload() -> None:
        raise Reload("SUPERVISOR_RELOAD")

    return {
        "microcontroller": SimpleNamespace(
            Pin=Pin,
            ResetReason=_enum(RESET_REASONS),
            cpu=Processor(bench),
            delay_us=lambda microseconds: bench.pass_time(-(-microseconds // 1000)),
            nvm=bench.nvm,
            reset=reset,
            watchdog=Watchdog(bench),
        ),
        "supervisor": SimpleNamespace(
            SafeModeReason=_enum(SAFE_MODE_REASONS),
            RunReason=_enum(("STARTUP", "AUTO_RELOAD", "SUPERVISOR_RELOAD")),
            reload=reload,
            set_next_code_file=lambda _path, **_when: None,  # The simulator runs only code.py.
            runtime=Runtime(bench),
            status_bar=SimpleNamespace(console=True),
            ticks_ms=ticks_ms,
        ),
        "watchdog": SimpleNamespace(WatchDogMode=_enum(("RESET",))),
    }


def _enum(names: tuple[str, ...]) -> SimpleNamespace:
    return SimpleNamespace(**{name: name for name in names})

"""usb_cdc, where a call that would wait for ever is a hang, as it is on the chip."""

from types import SimpleNamespace
from typing import Any

from pocketpig_tools.simulator.bench import Bench, Blocked, UsbPort


class Serial:
    def __init__(self, port: UsbPort) -> None:
        self._port = port
        self.timeout: float | None = None
        self.write_timeout: float | None = None

    @property
    def connected(self) -> bool:
        return self._port.connected

    @property
    def in_waiting(self) -> int:
        return len(self._port.to_gadget)

    def read(self, size: int) -> bytes:
        if self.timeout is None and size > self.in_waiting:
            raise Blocked("read() with nothing to read and no timeout")
        data = bytes(self._port.to_gadget[:size])
        del self._port.to_gadget[:size]
        return data

    def write(self, data: bytes) -> int:
        written = self._port.accept(data)
        if self.write_timeout is None and written < len(data) and not self._port.host_reads:
            raise Blocked("write() to a port that is open and unread")
        return written


def modules(bench: Bench) -> dict[str, Any]:
    def enable(*, console: bool, data: bool) -> None:
        bench.data_port_enabled = data

    return {
        "usb_cdc": SimpleNamespace(
            enable=enable,
            console=Serial(bench.console),
            data=Serial(bench.data) if bench.data_port_enabled else None,
        ),
        "usb_hid": SimpleNamespace(disable=lambda: None),
        "usb_midi": SimpleNamespace(disable=lambda: None),
    }

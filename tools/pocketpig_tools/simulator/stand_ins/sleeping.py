"""alarm, as the RP2040 has it. The simulator does the sleeping, once the program has ended."""

from types import SimpleNamespace
from typing import Any

from pocketpig_tools.firmware.bundle import board_facts
from pocketpig_tools.simulator.bench import Bench, DeepSleepRequest, PinAlarm
from pocketpig_tools.simulator.stand_ins.pins import Claims, Pin


class SleepMemory:
    def __init__(self, content: bytearray) -> None:
        self._content = content

    def __getitem__(self, where: slice) -> bytearray:
        return self._content[where]

    def __setitem__(self, where: Any, data: Any) -> None:
        if isinstance(where, slice) and len(self._content[where]) != len(data):
            raise ValueError("Slice and value different lengths.")
        self._content[where] = data


def modules(bench: Bench, claims: Claims) -> dict[str, Any]:
    def pin_alarm(pin: Pin, *, value: bool, edge: bool = False, pull: bool = False) -> PinAlarm:
        claims.check_free(pin)
        return PinAlarm(pin.name, value, edge, pull)

    def deep_sleep(*alarms: PinAlarm, preserve_dios: tuple[object, ...] = ()) -> None:
        if not all(isinstance(alarm, PinAlarm) for alarm in alarms):
            raise TypeError("Expected a kind of Alarm")
        if preserve_dios:
            raise NotImplementedError("preserve_dios")
        raise DeepSleepRequest(alarms)

    if board_facts(bench.board_id)["CHIP"] != "rp2040" and bench.version < (11,):
        return {}
    return {
        "alarm": SimpleNamespace(
            pin=SimpleNamespace(PinAlarm=pin_alarm),
            sleep_memory=SleepMemory(bench.sleep_memory),
            exit_and_deep_sleep_until_alarms=deep_sleep,
        )
    }

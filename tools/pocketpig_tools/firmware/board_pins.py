"""What a board really has, from the definitions in CircuitPython's own stubs package."""

import re
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

STUBS = "circuitpython-stubs"


@dataclass(frozen=True)
class Definition:
    pins: dict[str, str]
    """The chip's name for each pin of `board`, such as GPIO16 for GP16."""
    is_rp2: bool
    port: str = ""
    """CircuitPython's name for the family of its chip."""

    def is_i2c_pair(self, sda: str, scl: str) -> bool:
        """An RP2's pins go SDA, SCL for one bus, then for the other, and so on round the chip."""
        if not (self.is_rp2 and sda.startswith("GPIO") and scl.startswith("GPIO")):
            return True
        data, clock = (int(pin.removeprefix("GPIO")) % 4 for pin in (sda, scl))
        return (data, clock) in {(0, 1), (2, 3)}

    def is_analog(self, pin: str) -> bool:
        """An RP2 measures on the four pins from GPIO26, or in its larger package from GPIO40."""
        if not (self.is_rp2 and pin.startswith("GPIO")):
            return True
        return int(pin.removeprefix("GPIO")) in {*range(26, 30), *range(40, 48)}


def definition_of(board_id: str) -> Definition | None:
    try:
        stub = metadata.distribution(STUBS).locate_file(
            f"board_definitions/{board_id}/__init__.pyi"
        )
        text = Path(str(stub)).read_text(encoding="utf-8")
    except (metadata.PackageNotFoundError, OSError):
        return None
    # A few names are left unmapped. The radio's pins, CYW0 and on, can drive none of our parts.
    unmapped = {name: name for name in re.findall(r"MP_QSTR_(\w+)", text)}
    mapped = dict(re.findall(r"^(\w+): microcontroller\.Pin  # (?!CYW)(\w+)", text, re.MULTILINE))
    [port] = re.findall(r"- port: (\S+)", text)
    return Definition(unmapped | mapped, port == "raspberrypi", port)

"""Which processors and CircuitPythons can run the firmware, and why the others cannot."""

import re

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware import bundle, bytecode
from pocketpig_tools.firmware.board_pins import Definition
from pocketpig_tools.flash.drives import Board, version_numbers

# 9.2.0 loses track of held buttons, and until 9.2.5 a Pico W has too little memory.
_OLDEST, _OLDEST_BY_BOARD = "9.2.1", {"raspberry_pi_pico_w": "9.2.5"}
# By CircuitPython's name for the family, or the start of the chip's own.
_ERASE_ON_EVERY_WRITE = re.compile(r"espressif|nordic|atmel-samd|esp|nrf|sam[de]", re.IGNORECASE)


def check_chip(board: Board, definition: Definition | None) -> None:
    family = definition.port if definition else board.chip
    if not family or re.match("raspberrypi|rp2", family, re.IGNORECASE):
        return
    reason = "Pocket Pig has not been made for its chip"
    if _ERASE_ON_EVERY_WRITE.match(family):
        reason = (
            "its chip erases all of nvm on every write, so a power cut in any move could lose "
            "every stored game"
        )
    raise Refusal(f"this {board.id} will not do: {reason}. Use a board with an RP2040 or an RP2350")


def check_version(board: Board, as_source: bool) -> None:
    oldest = _OLDEST_BY_BOARD.get(board.id, _OLDEST)
    if board.version_numbers < version_numbers(oldest):
        fault = f"is too old for this board, which needs {oldest} or later"
    elif not (as_source or board.version_numbers[0] in bytecode.MAJOR_VERSIONS):
        fault = "is too new: its bytecode format is not known"
    else:
        return
    raise Refusal(
        f"CircuitPython {board.version} {fault}. Download 10.x from circuitpython.org/downloads, "
        "plug the board in holding BOOT, and run this again with --uf2 FILE"
    )


def check_room_for_source(board: Board) -> None:
    chip = bundle.board_facts(board.id)["CHIP"] if board.id in bundle.board_ids() else board.chip
    if not chip.lower().startswith("rp2350"):
        raise Refusal(
            "--source needs the memory of an RP2350. On this board, edit the firmware on your "
            "computer and run flash again; or use --modules for programs of your own"
        )

"""What the linker must know of the firmware, and of the CircuitPython that it runs on."""

import array
import io
import re
import zlib
from functools import cache
from importlib import metadata
from pathlib import Path
from types import GeneratorType

from pocketpig.platform.files import LINK_MAP
from pocketpig_tools.firmware import linker
from pocketpig_tools.firmware.board_pins import STUBS, definition_of
from pocketpig_tools.firmware.bundle import (
    DRIVERS,
    ENTRY_POINTS,
    REFERENCE_BOARD,
    SUMS,
    Files,
    searching,
)
from pocketpig_tools.firmware.bytecode import without_typing
from pocketpig_tools.firmware.linker.program import Script, unit_name

_PACKAGE = "lib/pocketpig/"
FOLDER = f"{_PACKAGE}linked/"
_LINKED = (_PACKAGE, *(f"lib/{driver}" for driver in DRIVERS))
_FROM_IMPORT = re.compile(rb"^\s*from (pocketpig[\w.]*) import (\w+)", re.MULTILINE)
_LINES_A_BLOCK = 46
_BEFORE_FIRST_LIGHT = ("pocketpig.app.main", "pocketpig.hardware.configuration")
_RESIDENT = ("pocketpig.app.main", "pocketpig.app.board")
_LOADED_WITH = {
    # Nearly every game needs these, and CircuitPython collects garbage after each import.
    "pocketpig.app.board": [
        f"pocketpig.{name}"
        for name in (
            "app.loop",
            "hardware.stuck_bus",
            "modes.catalogue",
            "modes.playing",
            "pictures.battery",
            "pictures.dice",
            "rules.chance",
        )
    ],
    # This joins Pig's play to that of all races, which saves Pig and Nudge Pig an import. Hog then
    # takes no more memory than Nudge Pig does.
    "pocketpig.games.hog.play": ["pocketpig.games.pig.play"],
    # Each file takes half a kilobyte of a small drive, however little is in it.
    "pocketpig.records.starting_over": ["pocketpig.records.packed"],
    "pocketpig.games.pig.play": ["pocketpig.games.pig.rules"],
    "pocketpig.menu.panels": ["pocketpig.modes.choosing"],
    "pocketpig.menu.self_test": ["pocketpig.modes.choosing"],
    "pocketpig.hardware.battery": ["pocketpig.input.gauge"],
    "pocketpig.hardware.deep_sleep": ["pocketpig.app.waking"],
    "adafruit_seesaw.seesaw": [
        f"adafruit_seesaw.{chip}"
        for chip in ("attiny8x7", "attinyx16", "crickit", "robohat", "samd09")
    ],
}
LOOKS_UP_BY_NAME = (
    "adafruit_register.i2c_struct_array",
    "pocketpig.app.navigation",
    "pocketpig.games",
    "pocketpig.hardware.configuration",
    "pocketpig.hardware.wiring_rules",
    "pocketpig.platform.modules",
)
_BUILT_IN_TYPES = (
    *(str, bytes, bytearray, memoryview, int, float, list, tuple, dict, set, range, property),
    *(array.array, io.BytesIO, GeneratorType, StopIteration, OSError),
)
# Every supported board has these, so their names are in its flash already.
_COMMON_MODULES = """
    alarm analogbufio analogio audiobusio audiocore audiomixer audiomp3 audiopwmio adafruit_pixelbuf
    bitbangio bitmaptools busdisplay busio countio digitalio displayio epaperdisplay fontio
    framebufferio i2ctarget keypad math memorymap microcontroller nvm onewireio os pulseio pwmio
    qrio rainbowio random rgbmatrix rotaryio rp2pio rtc sdcardio storage struct supervisor synthio
    aesio atexit bitmapfilter bitops codeop floppyio fourwire getpass gifio hashlib i2cdisplaybus
    imagecapture jpegio keypad_demux msgpack paralleldisplaybus sharpdisplay usb usb_host usb_video
    zlib _bleio _pixelmap
    terminalio time touchio traceback usb_cdc usb_hid usb_midi vectorio watchdog ulab
"""


def linked(files: Files, library_names: frozenset[str] = frozenset()) -> Files:
    """`files` with the firmware and its drivers joined into units, which are still source.

    With `library_names`, it also looks for modules in the drive's own `lib`.
    """
    modules = {
        path: text if path.startswith(_PACKAGE) else without_typing(text)
        for path, text in files.items()
        if path.startswith(_LINKED) and path.endswith(".py")
    }
    starts = (found for path in ENTRY_POINTS for found in _FROM_IMPORT.findall(files[path]))
    others = {path: content for path, content in files.items() if path not in modules}
    script = Script(
        entries={module.decode(): [name.decode()] for module, name in starts},
        resident=_RESIDENT,
        folder=FOLDER,
        loaded_with=_LOADED_WITH,
        looks_up_by_name=LOOKS_UP_BY_NAME,
        takes_module_names=("Kind", "OtherMode", "forget", "opening_of"),
        foreign_names={*built_in_names(), *_names_in_flash(), *library_names},
        called_back=["_transmit"],
        free_names=_names_in_flash() - built_in_names() - library_names,
    )
    result = linker.link(modules, script)
    for path in ENTRY_POINTS:
        for module in script.entries:
            others[path] = others[path].replace(module.encode(), unit_name(module).encode())
    folders = (FOLDER, "lib") if library_names else (FOLDER,)
    return (
        searching(others, *folders)
        | result.sources
        | {LINK_MAP.lstrip("/"): _in_blocks(result.map)}
    )


def with_sums(files: Files) -> Files:
    """With the list by which code.py checks the units. docs/formats.md gives its layout."""
    first = tuple(f"{unit_name(module)}." for module in _BEFORE_FIRST_LIGHT)
    stages = ["", ""]
    for path in sorted(path for path in files if path.startswith(FOLDER)):
        name = path.removeprefix(FOLDER)
        stages[0 if name.startswith(first) else 1] += f"{name}={zlib.crc32(files[path]):x}\n"
    return files | {SUMS: "|".join(stages).encode()}


def _in_blocks(text: bytes) -> bytes:
    """Each is compressed by itself, so that the chip can read it with little memory."""
    lines = text.replace(FOLDER.encode(), b"").splitlines()
    starts = range(0, len(lines), _LINES_A_BLOCK)
    blocks = (zlib.compress(b"\n".join(lines[at : at + _LINES_A_BLOCK]), 9) for at in starts)
    return b"".join(len(block).to_bytes(2, "little") + block for block in blocks)


def built_in_names() -> set[str]:
    return {name for kind in _BUILT_IN_TYPES for name in dir(kind)}


@cache
def _names_in_flash() -> frozenset[str]:
    """Other names take heap, and past 630 of them CircuitPython asks for 4 KB in one piece."""
    stubs = metadata.distribution(STUBS)
    folders = (Path(str(stubs.locate_file(f"{name}-stubs"))) for name in _COMMON_MODULES.split())
    texts = (path.read_text("utf-8") for folder in folders for path in folder.rglob("*.pyi"))
    board = definition_of(REFERENCE_BOARD)
    pins = [*(f"GPIO{number}" for number in range(30)), *(board.pins if board else ())]
    defined = (name for text in texts for name in _defined_in(text))
    return frozenset([*_COMMON_MODULES.split(), *pins, *defined])


def _defined_in(source: str) -> list[str]:
    """Functions, classes, attributes, and the parameters that can be passed by name."""
    code = re.sub(r'(?s)""".*?"""', "", source)
    pattern = r"(?m)(?:\b(?:def|class) |self\.|^ *(?=\w+: )|(?=\b\w+: [^,=\n]+ = ))([A-Za-z]\w*)"
    return re.findall(pattern, code)

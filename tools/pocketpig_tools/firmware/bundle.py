"""Every file that goes on a board. `flash` installs these, and the simulator runs them."""

import ast
import json
import re
import unicodedata
from binascii import crc32
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import pocketpig
from pocketpig.games.pig.rules import Rules
from pocketpig.hardware import wiring_rules
from pocketpig.pictures.font import glyph
from pocketpig_tools.errors import Refusal

Files = dict[str, bytes]
"""Contents by path from the root of the drive, with forward slashes."""

FIRMWARE = Path(pocketpig.__file__).parent
GAMES = FIRMWARE / "games"
_IN_A_WHEEL = Path(__file__).parents[1] / "drive_root"
ROOT = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else FIRMWARE.parent.parent

ENTRY_POINTS = ("code.py", "boot.py", "safemode.py")
DRIVERS = {
    "adafruit_lis3dh": "adafruit-circuitpython-lis3dh",
    "adafruit_mpu6050": "adafruit-circuitpython-mpu6050",
    "adafruit_register": "adafruit-circuitpython-register",
    "adafruit_seesaw": "adafruit-circuitpython-seesaw",
    "adafruit_ticks": "adafruit-circuitpython-ticks",
    "neopixel": "adafruit-circuitpython-neopixel",
}
_USED_OF_PACKAGES = {
    "adafruit_register": ("__init__", "i2c_bit", "i2c_bits", "i2c_struct", "i2c_struct_array"),
    "adafruit_seesaw": ("seesaw", "attiny8x7", "attinyx16", "crickit", "robohat", "samd09"),
}
PIN_ROLES = tuple(role.name for role in wiring_rules.PIN_ROLES)
HOUSE = "lib/pocketpig/house/"
SUMS = "lib/pocketpig/sums.txt"
"""The files that code.py checks. Source is there to be edited, so it lists none of that."""
REFERENCE_BOARD = "adafruit_feather_rp2040_prop_maker"


def board_ids() -> list[str]:
    return sorted(path.stem for path in (ROOT / "boards").glob("*.py"))


def board_facts(board_id: str) -> dict[str, str]:
    if board_id not in board_ids():
        raise Refusal(f"unknown board {board_id!r}; the boards are {', '.join(board_ids())}")
    return read_board_file(ROOT / "boards" / f"{board_id}.py")


def read_board_file(path: Path) -> dict[str, str]:
    """The names that a board file sets. It is only data, so it is read and not run."""
    try:
        lines = [node for node in ast.parse(path.read_bytes()).body if isinstance(node, ast.Assign)]
        facts = {ast.unparse(line.targets[0]): ast.literal_eval(line.value) for line in lines}
    except (SyntaxError, ValueError):
        raise Refusal(f'{path}: each line must have the form LED_PIN = "GP16"') from None
    pin_keys = [f"{role}_PIN" for role in PIN_ROLES]
    # A file may leave out the optional parts, but a misspelt name must not pass.
    if all(name in pin_keys for name in facts if name.endswith("_PIN")):
        for role in wiring_rules.PIN_ROLES:
            if role.optional:
                facts.setdefault(f"{role.name}_PIN", wiring_rules.NO_PIN)
    for name in ("CHIP", *pin_keys):
        if not isinstance(facts.get(name), str):
            raise Refusal(f"{path}: {name} is missing, or is not in quotes")
    return facts | {"CHIP": facts["CHIP"].lower()}


def files_for(board_id: str) -> Files:
    board_facts(board_id)  # A faulty board file is refused here, not found out on the board.
    names = (*ENTRY_POINTS, f"boards/{board_id}.py")
    return {name: (ROOT / name).read_bytes() for name in names} | {SUMS: b"|", **_library()}


@cache
def _library() -> Mapping[str, bytes]:
    from importlib import metadata  # It is slow to import.

    files = {
        f"lib/pocketpig/{path.relative_to(FIRMWARE).as_posix()}": path.read_bytes()
        for path in sorted(FIRMWARE.rglob("*"))
        if path.suffix in {".py", ".json", ".table"} and not path.name.startswith(".")
    }
    licences = [(ROOT / "LICENSE").read_bytes()]
    for module, package in DRIVERS.items():
        # Read, not imported: on a PC they would pull in Blinka and look for real hardware.
        shipped = {file.name: file for file in metadata.files(package) or ()}
        for name in _USED_OF_PACKAGES.get(module, [module]):
            files[f"lib/{shipped[f'{name}.py']}"] = shipped[f"{name}.py"].read_binary()
        licences.append(shipped["LICENSE"].read_binary())
    return files | {"lib/pocketpig/licences.txt": _as_one_notice(licences)}


def _as_one_notice(licences: list[bytes]) -> bytes:
    """All are the MIT licence, and a Pico W has little room for copies of it."""
    owners = sorted({line for text in licences for line in re.findall(rb"Copyright.*", text)})
    terms = licences[0][licences[0].index(b"Permission") :]
    return b"\n".join([b"Pocket Pig, and Adafruit's drivers.", b"", *owners, b"", terms])


def archive_bytes(drive_bytes: int) -> int:
    """The size of a new GAMES.PIG. boot.py has the same rule, since it can import none of this."""
    drive_kb = drive_bytes // 1024
    return 1024 * (1024 if drive_kb > 2048 else 288 if drive_kb > 768 else 48)


def is_a_driver(path: str) -> bool:
    return path.startswith("lib/") and not path.startswith("lib/pocketpig/")


def searching(files: Files, *folders: str) -> Files:
    """`files` with entry points that look for modules in these folders."""
    path = json.dumps([f"/{folder.rstrip('/')}" for folder in folders]).encode()
    return files | {name: files[name].replace(b'["/lib"]', path) for name in ENTRY_POINTS}


def rules_record(rules: Rules) -> bytes:
    """A game's rules as the gadget reads them, with its name in letters that the LEDs have."""
    letters = (letter for letter in _plain(rules.name).upper() if glyph(letter) != glyph("?"))
    label = " ".join("".join(letters).split()) or "HOUSE"
    kind = {} if rules.kind == Rules.kind else {"kind": rules.kind}
    record = {"v": rules.format_version(), **kind, "label": label, "rules": rules.to_record()}
    return json.dumps(record).encode() + b"\n"


def slug(name: str) -> str:
    """A name for a house game's files. Names that would lose letters keep apart by a checksum."""
    plain = _plain(name).lower()
    words = re.findall("[a-z0-9]+", plain)
    if not words or any(letter.isalnum() and not letter.isascii() for letter in plain):
        words.append(f"{crc32(name.encode()):08x}")
    return "-".join(words)


def _plain(name: str) -> str:
    decomposed = unicodedata.normalize("NFKD", name)
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))

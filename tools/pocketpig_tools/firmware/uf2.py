"""The UF2 format, in which a bootloader takes what goes into flash."""

import re
import struct
from typing import NamedTuple

BLOCK_BYTES = 512
CHIPS = {0xE48BFF56: "rp2040", 0xE48BFF59: "rp2350"}
"""By their family's number."""
_LAYOUT = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)


class Block(NamedTuple):
    data: bytes
    total: int
    """How many blocks there are for this chip."""
    chip: str | None


def blocks(uf2: bytes) -> list[Block]:
    """Every whole block, or none if this is no UF2."""
    found = []
    for fields in _LAYOUT.iter_unpack(uf2[: len(uf2) - len(uf2) % BLOCK_BYTES]):
        first, second, _, _, size, _, total, family, data, last = fields
        if (first, second, last) != _MAGIC:
            return []
        found.append(Block(data[:size], total, CHIPS.get(family)))
    return found


def version_in(uf2: bytes) -> str | None:
    """Of the CircuitPython that it holds."""
    found = re.search(rb"CircuitPython (\d+\.\d+\.\d+(-[a-z]+\.\d+)?)", _image_in(uf2))
    return found[1].decode() if found else None


def is_for(uf2: bytes, board_id: str) -> bool:
    return f"{board_id}\0".encode() in _image_in(uf2)


def _image_in(uf2: bytes) -> bytes:
    return b"".join(block.data for block in blocks(uf2))

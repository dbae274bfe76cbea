"""Finds the flash sectors that hold nothing but one file of a FAT12 or FAT16 drive."""

from __future__ import annotations

import struct

from pocketpig.platform import STORE_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pocketpig.platform.interfaces import Sector

BLOCK = 512
_ENTRY = 32
_MOST_FAT12_CLUSTERS = 4085


def is_a_drive(flash: Sector) -> bool:
    return bool(flash[11:13] == b"\x00\x02" and flash[510:512] == b"\x55\xaa")


def whole_sectors(drive: Sector, name: bytes) -> Iterator[tuple[int, int]]:
    """Where each begins on the drive, and in the file. `name` is as the root directory has it."""
    blocks_a_cluster, reserved, fats, entries, blocks, _, fat_blocks = struct.unpack(
        "<BHBHHBH", drive[13:24]
    )
    fat, root = reserved * BLOCK, (reserved + fats * fat_blocks) * BLOCK
    data, size = root + entries * _ENTRY, blocks_a_cluster * BLOCK
    clusters = ((blocks or struct.unpack("<I", drive[32:36])[0]) * BLOCK - data) // size
    cluster, length = _first_cluster_and_length(drive, range(root, data, _ENTRY), name)
    is_fat16, past_the_last = clusters > _MOST_FAT12_CLUSTERS, clusters + 2
    run_start = run_end = 0  # Of the clusters in a row that have given no sector yet.
    for offset in range(0, length - size + 1, size):
        if not 2 <= cluster < past_the_last:
            raise OSError("the drive is damaged")
        start = data + (cluster - 2) * size
        if start != run_end:
            run_start = start + -start % STORE_SIZE
        run_end = start + size
        while run_start + STORE_SIZE <= run_end:
            yield run_start, offset + run_start - start
            run_start += STORE_SIZE
        at = fat + (2 * cluster if is_fat16 else cluster * 3 // 2)
        entry = drive[at] | drive[at + 1] << 8
        cluster = entry if is_fat16 else entry >> 4 * (cluster & 1) & 0xFFF


def _first_cluster_and_length(drive: Sector, entries: range, name: bytes) -> tuple[int, int]:
    for at in entries:
        if not drive[at]:
            break
        if drive[at : at + len(name)] == name:
            cluster, length = struct.unpack("<HI", drive[at + 26 : at + _ENTRY])
            return cluster, length
    raise OSError("it is missing, so switch off and on")

"""Packs the values of a fair deal into the table that the firmware reads, and reads them back."""

import io
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pocketpig.games.boolean.rules import FAIR_DEALS, fair_deal
from pocketpig.games.boolean.table import BITS, MARK, MIRRORED, WIN, BooleanTable, table_key
from pocketpig_tools.firmware.table_file import table_file


def fair_games() -> list[tuple[int, ...]]:
    """One deal for each of the six fair games: the set that has the blank die."""
    deals = sorted(fair_deal(number) for number in range(FAIR_DEALS))
    return list({table_key(deal): deal for deal in reversed(deals) if 0 in deal}.values())[::-1]


def pack(deal: Sequence[int], values: NDArray[np.float64]) -> bytes:
    players = np.arange(4, 256)
    mirrored = np.array([4 * MIRRORED[player >> 2] + (player & 3) for player in players])
    high, low = np.tril_indices(len(players), -1)
    with_blank = values[0 if 0 in deal else 1]
    # The first rounding takes the last bits out of play, so that every PC writes the same table.
    stored = np.rint((with_blank[players[high], mirrored[low]] * WIN).round(6)).astype(np.uint16)
    bits = (stored[:, None] >> np.arange(BITS) & 1).astype(np.uint8)
    return table_file(MARK, table_key(deal), np.packbits(bits, bitorder="little").tobytes())


def unpack(deal: Sequence[int], table: bytes) -> NDArray[np.float64]:
    """Every value as the firmware's reader gives it, from 0 to WIN, in the solver's order."""
    value = BooleanTable(io.BytesIO(table), deal).value
    players = [divmod(player, 4) for player in range(256)]
    return np.array(
        [
            [[value(*me, *them, have_blank) for them in players] for me in players]
            for have_blank in (0 in deal, 0 not in deal)
        ],
        float,
    )


def is_fair(deal: Sequence[int]) -> bool:
    return any(fair_deal(number) == tuple(deal) for number in range(FAIR_DEALS))

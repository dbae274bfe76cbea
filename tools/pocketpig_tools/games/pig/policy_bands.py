"""The optimal policy, boiled down to what `policy_picture.py` shades."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pocketpig_tools.games.race.solution import Solution
from pocketpig_tools.records.wire import Record

BANDS = 4


def bands_of(solution: Solution) -> list[Record]:
    """Each is for the opponent's scores from `first` to `last`, by own score and turn total."""
    goal = solution.rules.goal
    me, in_hand = np.indices((goal, goal))
    can_be = me + in_hand < goal
    reached = np.minimum(me + in_hand, goal - 1)
    bands = []
    for low, high in pairwise(sorted({goal * band // BANDS for band in range(BANDS + 1)})):
        holding_others = solution.holds[:, low:high].sum(axis=1)[me, reached] * can_be
        bands.append(
            {
                "first": low,
                "last": high - 1,
                "can_be": _strips(can_be),
                "sometimes_holds": _strips(holding_others > 0),
                "always_holds": _strips(holding_others == high - low),
            }
        )
    return bands


def _strips(cells: NDArray[np.bool_]) -> list[list[int]]:
    """Each upright run of cells, as its score, its first turn total and the one after its last."""
    scores, edges = np.nonzero(np.diff(cells, prepend=False, append=False))
    strips: list[list[int]] = np.stack([scores[::2], edges[::2], edges[1::2]], axis=1).tolist()
    return strips

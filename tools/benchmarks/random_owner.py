"""Seeded random owners, who play and meddle for 2,000 games. The tests run a short version."""

import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.figures import Figures
from pocketpig_tools.dev.owner import Owner

OWNERS, GAMES = 10, 200


def one_owner(seed: int) -> tuple[list[str], Counter[str]]:
    """Every fifth only cuts the power, and so may lose nothing."""
    with tempfile.TemporaryDirectory() as scratch:
        owner = Owner(seed, Path(scratch), meddles=seed % 5 > 0)
        owner.play(GAMES)
        return [f"owner {seed}: {fault}" for fault in owner.faults()], owner.done


if __name__ == "__main__":
    figures = Figures()
    with ProcessPoolExecutor(2) as pool:
        runs = list(pool.map(one_owner, range(OWNERS)))
    faults = [fault for its_faults, _ in runs for fault in its_faults]
    print(*faults, dict(sum((done for _, done in runs), Counter[str]())), sep="\n")
    figures.add("games lost without a word, changed or doubled", len(faults), "", 0)
    figures.finish()

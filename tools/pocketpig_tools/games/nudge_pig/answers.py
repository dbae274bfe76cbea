"""What `solve` answers for Nudge Pig."""

from collections.abc import Iterator

from pocketpig_tools.games.nudge_pig import packing
from pocketpig_tools.games.pig.answers import PigAnswers


class NudgePigAnswers(PigAnswers):
    def table(self) -> bytes:
        return packing.pack(self.solution)

    def dump(self, table: bytes) -> Iterator[str]:
        return packing.dump(table, self.solution.race.rules)

    def plot(self) -> bytes:
        from pocketpig_tools.games.race.plots import nudges_png

        return nudges_png(self.solution)

    def remarks(self) -> Iterator[str]:
        return iter(())

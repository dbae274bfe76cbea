"""What `solve` answers for Hog."""

from collections.abc import Iterator

from pocketpig.games.hog.play import dice_in_words
from pocketpig_tools.games.hog import packing
from pocketpig_tools.games.pig.answers import NOTHING_TO_DECIDE, PigAnswers
from pocketpig_tools.games.race.arrays import Integers


class HogAnswers(PigAnswers):
    @property
    def counts(self) -> Integers:
        """The best number of dice, by [own score, the other's]."""
        dice: Integers = self.solution.policy_of(self.solution.race.first_side)[0] + 1
        return dice

    def table(self) -> bytes:
        return packing.pack(self.solution.rules, self.counts.tolist())

    def dump(self, table: bytes) -> Iterator[str]:
        return packing.dump(table, self.solution.race.rules)

    def plot(self) -> bytes:
        from pocketpig_tools.games.race.plots import dice_png

        return dice_png(self.solution.race, self.counts)

    def remarks(self) -> Iterator[str]:
        counts = self.counts
        yield f"opening throw: {dice_in_words(counts[0, self.solution.rules.head_start])}"
        if counts.min() == counts.max():
            yield f"{NOTHING_TO_DECIDE} throw {dice_in_words(counts[0, 0])}"

    def plain_rule(self, number: int) -> str:
        return f"always throw {dice_in_words(number)}"

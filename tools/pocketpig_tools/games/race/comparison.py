"""Several players' chances against each other: the pairs, a ranking, and a range's curve."""

from collections.abc import Callable, Sequence
from itertools import combinations
from statistics import fmean

from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.race.matchup import Chances, chances_of
from pocketpig_tools.games.race.players import Players, is_a_file
from pocketpig_tools.system.terminal import printable, progress_bar

MOST_PAIRS = 2000


class Comparison:
    def __init__(self, players: Players, typed: Sequence[str]) -> None:
        """The players of a range meet only those who are named singly, if any are."""
        self._players = players
        groups = [players.all_in(text) for text in typed]
        self.ranges = [group for group in groups if len(group) > 1]
        self.names = [name for group in groups for name in group]
        if len(self.names) < 2:
            raise Refusal("name at least two players, such as optimal hold-at-20")
        with progress_bar("Asking the files", shown=any(map(is_a_file, self.names))) as progress:
            bad_files = players.ask_the_files(self.names, progress)
        self.faults = [*bad_files.values()]
        self.names = [name for name in self.names if name not in bad_files]
        if len(self.names) < 2:
            raise Refusal("; ".join(self.faults))
        singles = [one for one, *more in groups if not more and one not in bad_files]
        self.field = list(dict.fromkeys(singles or self.names))
        pairs = dict.fromkeys(combinations(self.names, 2))
        self.pairs = [pair for pair in pairs if {*pair} & {*self.field}]
        if len(self.pairs) > MOST_PAIRS:
            raise Refusal(f"that is {len(self.pairs):,} pairs; add one rival, such as best")
        self.chances: dict[tuple[str, str], Chances] = {}
        """Of each pair, both ways round."""

    def work_out(self, progress: Callable[[float], None]) -> None:
        race, named = self._players.race, self._players.named
        for done, (one, other) in enumerate(self.pairs, 1):
            try:
                chances = chances_of(race, named(one), named(other))
            except ArithmeticError as reason:
                self.faults.append(f"cannot compare {one} with {other}: {reason}")
                continue
            self.chances[other, one] = Chances(1 - chances.going_second, 1 - chances.going_first)
            self.chances[one, other] = chances
            progress(done / len(self.pairs))
        if not self.chances:
            raise Refusal("; ".join(self.faults))

    def against(self, name: str, rivals: Sequence[str]) -> float:
        """The mean chance, with the starter tossed for."""
        pairs = ((name, rival) for rival in rivals if rival != name)
        chances = [self.chances[pair].tossed_for for pair in pairs if pair in self.chances]
        return fmean(chances or [0.5])

    def ranking(self) -> list[tuple[str, float]]:
        means = {name: self.against(name, self.field) for name in self.names}
        return sorted(means.items(), key=lambda pair: -round(pair[1], 12))  # Ties stay as typed.

    def png(self) -> bytes:
        from pocketpig_tools.games.race.plots import curves_png, ranking_png

        if not self.ranges:
            title = f"{self._players.race.rules.name}: the average chance of beating the others"
            return ranking_png(title, [(printable(name), mean) for name, mean in self.ranking()])
        is_named = len(self.field) < len(set(self.names))
        curves = {
            f"{names[0].rpartition('-')[0]}-N against {rivals[0] if is_named else 'the rest'}": {
                int(name.rpartition("-")[2]): self.against(name, rivals) for name in names
            }
            for names in self.ranges
            for rivals in ([[rival] for rival in self.field] if is_named else [self.field])
        }
        return curves_png(self._players.race.rules.name, curves)

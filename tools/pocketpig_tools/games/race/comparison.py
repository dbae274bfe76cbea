"""Several players' chances against each other: the pairs, a ranking, and a range's curve."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.race.matchup import Chances, chances_of
from pocketpig_tools.games.race.players import Players, is_a_file
from pocketpig_tools.system.terminal import printable, progress_bar

MOST_PAIRS = 5000
TIE = 1e-9
SHOWN = 1e-4
"""The least difference that two decimals of a percentage show."""
TOO_FEW = "name at least two players, such as optimal hold-at-20"


class Ranked(NamedTuple):
    place: int
    """Players who tie have the same."""
    name: str
    mean: float
    against_best: float


class Comparison:
    def __init__(self, players: Players, groups: Sequence[list[str]]) -> None:
        """Each group is one player or a range, who meet only those named singly, if any are."""
        self._players = players
        self.ranges = [group for group in groups if len(group) > 1]
        self.names = [name for group in groups for name in group]
        if len(self.names) < 2:
            raise Refusal("; ".join(players.faults) or TOO_FEW)
        with progress_bar("Asking the files", shown=any(map(is_a_file, self.names))) as progress:
            bad_files = players.ask_the_files(self.names, progress)
        self.faults = [*players.faults, *bad_files.values()]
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
        self._chances_of = cache(partial(chances_of, players.race))  # Pupils may share a rule.

    def work_out(self, progress: Callable[[float], None]) -> None:
        named = self._players.named
        for done, (one, other) in enumerate(self.pairs, 1):
            try:
                chances = self._chances_of(named(one), named(other))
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

    def ranking(self) -> list[Ranked]:
        """Those who tie stay in the order in which they were named."""
        means = {name: round(self.against(name, self.field), 12) for name in self.names}
        return [
            Ranked(
                1 + sum(its > mean + TIE for its in means.values()),
                name,
                mean,
                self._against_best(name),
            )
            for name, mean in sorted(means.items(), key=lambda pair: -round(pair[1], 9))
        ]

    def why_orders_differ(self) -> str:
        """A sentence, if someone is ranked above a player who does better against best."""
        pairs = [*combinations(self.ranking(), 2)]
        # Someone above best itself is the greatest surprise.
        for higher, lower in sorted(pairs, key=lambda pair: pair[1].against_best < 0.5 - TIE):
            if higher.place < lower.place and lower.against_best > higher.against_best + SHOWN:
                if self._players.named(lower.name).is_best:
                    but = f"wins only {higher.against_best:.2%} against it. Nobody beats best"
                else:
                    chances = f"{higher.against_best:.2%} to {lower.against_best:.2%}"
                    but = f"does worse against best: {chances}"
                return (
                    f"{higher.name} is ranked above {lower.name} by gaining more from the others' "
                    f"mistakes, but {but}."
                )
        return ""

    def _against_best(self, name: str) -> float:
        named = self._players.named
        return 1 - self._chances_of(named("best"), named(name)).tossed_for

    def png(self) -> bytes:
        from pocketpig_tools.games.race.plots import curves_png, ranking_png

        if not self.ranges:
            title = f"{self._players.race.rules.name}: the average chance of beating the others"
            bars = [(f"{it.place}. {printable(it.name)}", *it[2:]) for it in self.ranking()]
            return ranking_png(title, bars, printable(self.why_orders_differ()))
        is_named = len(self.field) < len(set(self.names))
        curves = {
            f"{names[0].rpartition('-')[0]}-N against {rivals[0] if is_named else 'the rest'}": {
                int(name.rpartition("-")[2]): self.against(name, rivals) for name in names
            }
            for names in self.ranges
            for rivals in ([[rival] for rival in self.field] if is_named else [self.field])
        }
        return curves_png(self._players.race.rules.name, curves)

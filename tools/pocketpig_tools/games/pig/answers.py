"""What `solve` answers for Pig. Hog and Nudge Pig change only what is their own."""

from argparse import Namespace
from collections.abc import Iterator

import numpy as np

from pocketpig.games.pig.endings import landings
from pocketpig.games.pig.rules import BUST, Rules
from pocketpig_tools.games.pig import packing
from pocketpig_tools.games.pig.rules_file import built_in_name
from pocketpig_tools.games.race.advice import TIE
from pocketpig_tools.games.race.arrays import turn_arrays
from pocketpig_tools.games.race.matchup import best_of
from pocketpig_tools.games.race.strategies import Strategies
from pocketpig_tools.games.race.why import OF_DRAWS
from pocketpig_tools.system.files import replace_file
from pocketpig_tools.system.terminal import printable, progress_bar

NOTHING_TO_DECIDE = "there is nothing to decide: the best move is always to"


class PigAnswers:
    def __init__(self, rules: Rules) -> None:
        self._strategies = Strategies(rules)
        self.solution = self._strategies.solution

    def table(self) -> bytes:
        return packing.pack(self.solution)

    def dump(self, table: bytes) -> Iterator[str]:
        return packing.dump(table, self.solution.race)

    def plot(self) -> bytes:
        from pocketpig_tools.games.race.plots import boundary_png, rounds_png

        return (rounds_png if self.solution.rules.rounds else boundary_png)(self.solution)

    def remarks(self) -> Iterator[str]:
        if only_move := self._only_move():
            yield f"{NOTHING_TO_DECIDE} {only_move}"
        race, edges = self.solution.race, self.solution.edges
        if race.rules.rounds:
            yield OF_DRAWS
            return  # A pass is no better than a bust.
        possible = np.array([not race.overshoots(score) for score in range(race.goal)])
        gains = (-edges[-1].T - edges[0]) * possible * possible[:, None]
        if gains.max() > 10 * TIE:
            me, other = np.unravel_index(gains.argmax(), gains.shape)
            yield (
                f"passing would sometimes be the best move: at {me} to {other} it gains "
                f"{gains.max():.3g}. "
                "The opponent and these figures assume that everyone rolls at least once."
            )

    def plain_rule(self, number: int) -> str:
        return f"hold at {number}"

    def print_solution(self, arguments: Namespace) -> None:
        table = self.table()
        if arguments.out:
            replace_file(arguments.out, table)
        if arguments.plot:
            replace_file(arguments.plot, self.plot())
        if arguments.dump:
            print(*self.dump(table), sep="\n")
            return
        print(printable(self.solution.rules.name))
        print(f"first player wins: {self.solution.first_player_wins:.12f}")
        print(f"table size: {len(table)} bytes", *self.remarks(), sep="\n")
        if arguments.report or built_in_name(arguments.rules) is None:
            self._print_report()

    def _print_report(self) -> None:
        race, opening, strategies = self.solution.race, self.solution.opening[0], self._strategies
        opening = opening[: race.rules.goal]
        edge = 100 * (self.solution.first_player_wins - 0.5)
        print(f"first player's edge: {edge:+.4f} percentage points over an even game")
        fairest_first = abs(opening - 0.5).round(12).argsort(kind="stable").tolist()
        head_start = next(start for start in fairest_first if not race.overshoots(start))
        print(f"fairest head start: {head_start} (first player wins {opening[head_start]:.6f})")
        numbers = range(1, (race.most_dice or race.rules.goal) + 1)
        if race.rules.rounds:  # Up to twice the total at which a roll stops paying on average.
            gain = sum(points * chance for (points, _), chance in race.roll.items())
            numbers = range(1, min(race.level, round(2 * gain / race.roll[BUST, 0])) + 2)
        with progress_bar("Trying each 'hold at N'", shown=not race.most_dice) as progress:
            number, chances = best_of(race, strategies.plain, numbers, strategies.optimal, progress)
        print(
            f"best plain rule: {self.plain_rule(number)}, which wins {chances.tossed_for:.6f} "
            f"against the optimal player ({chances.going_first:.6f} going first, "
            f"{chances.going_second:.6f} going second)"
        )

    def _only_move(self) -> str:
        """The best move, if it is the same at every turn total that rolls can make."""
        race, moves = self.solution.race, set()
        possible = landings(race.furthest, race.rules.gains())
        for side in race.sides:
            turn = turn_arrays(race, side)
            can_be = [
                points > 0 and possible >> points & 1 for points in turn.points.ravel().tolist()
            ]
            where = np.array(can_be, bool)[:, None] & ~turn.stops
            moves |= {*np.unique(self.solution.policies(side)[:, where]).tolist()}
        return "" if len(moves) > 1 else "hold after one roll" if 1 in moves else "roll on"

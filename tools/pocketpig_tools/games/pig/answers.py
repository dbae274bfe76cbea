"""What `solve` answers for Pig. Hog and Nudge Pig change only what is their own."""

from argparse import Namespace
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from pocketpig.games.pig.endings import landings
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import BUST
from pocketpig_tools.games.pig import packing
from pocketpig_tools.games.pig.rules_file import built_in_name
from pocketpig_tools.games.race.advice import TIE
from pocketpig_tools.games.race.arrays import turn_arrays
from pocketpig_tools.games.race.card_layout import Card
from pocketpig_tools.games.race.fitting import Fit, fitted
from pocketpig_tools.games.race.five_by_five import FiveByFive
from pocketpig_tools.games.race.matchup import Chances, best_of
from pocketpig_tools.games.race.strategies import Strategies
from pocketpig_tools.games.race.why import OF_DRAWS
from pocketpig_tools.system.files import replace_file
from pocketpig_tools.system.terminal import printable, progress_bar
from pocketpig_tools.wording.commentary import Commentary

NOTHING_TO_DECIDE = "there is nothing to decide: the best move is always to"


class PigAnswers:
    def __init__(self, rules: Rules, commentary: type[Commentary]) -> None:
        self._strategies, self._commentary = Strategies(rules), commentary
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
        possible = np.array([not race.overshoots(score) for score in range(race.standings)])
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

    @cached_property
    def fits(self) -> list[Fit]:
        """The rule of thumb, and then the strongest such rule."""
        with progress_bar("Finding a rule of thumb", not self.solution.race.most_dice) as progress:
            return fitted(self._strategies, lambda: self._best_plain[0], progress)

    @cached_property
    def _best_plain(self) -> tuple[int, Chances]:
        race, strategies = self.solution.race, self._strategies
        with progress_bar("Trying each 'hold at N'", shown=not race.most_dice) as progress:
            numbers = self._plain_numbers()
            return best_of(race, strategies.plain, numbers, strategies.optimal, progress)

    def who_wins(self) -> str:
        first = self.solution.first_player_wins
        return f"With perfect play, whoever starts wins {first:.1%} of games."

    def in_words(self) -> list[str]:
        """What people want to know: who wins, the rule of thumb, and how well that does."""
        thumb, chance = self.fits[0]
        return [self.who_wins(), thumb.in_words(self.solution.race), f"That {against_best(chance)}"]

    def card(self) -> Card:
        rules, table = self.solution.rules, FiveByFive(self._strategies, self.fits[0].thumb)
        start = {"rules": rules.to_record(), "first": 0, "opponent": ""}
        who_wins, *thumb = self.in_words()
        lesson = [*self._commentary(start).lesson(), who_wins]
        return Card(rules.name, lesson, thumb, table, f"It {against_best(table.chance())}")

    def print_solution(self, arguments: Namespace) -> None:
        table = self.table()
        if arguments.out:
            replace_file(arguments.out, table)
        if arguments.plot:
            replace_file(arguments.plot, self.plot())
        if arguments.card:
            replace_file(arguments.card, _card_bytes(self.card(), arguments.card.suffix.lower()))
        if arguments.dump:
            print(*self.dump(table), sep="\n")
            return
        who_wins, rule, does = self.in_words()
        print(printable(self.solution.rules.name), who_wins, sep="\n")
        print(f"A rule of thumb: {rule}", does, "", sep="\n")
        print(f"first player wins: {self.solution.first_player_wins:.12f}")
        print(f"table size: {len(table)} bytes", *self.remarks(), sep="\n")
        if arguments.report or built_in_name(arguments.rules) is None:
            self._print_report()
        told, strongest = self.fits
        print(f"rule of thumb: {_named(told)}")
        if strongest.thumb.name and round(strongest.chance, 6) > round(told.chance, 6):
            print(f"with parts that gain under 0.1 points: {_named(strongest)}")

    def _print_report(self) -> None:
        race, solution = self.solution.race, self.solution
        edge = 100 * (solution.first_player_wins - 0.5)
        print(f"first player's edge: {edge:+.4f} percentage points over an even game")
        head_starts = (start for start in range(race.rules.goal) if not race.overshoots(start))
        fairest = min(head_starts, key=lambda n: round(abs(solution.chance_against(n) - 0.5), 12))
        chance = solution.chance_against(fairest)
        if fairest or chance >= 0.5:  # A head start cannot help a first player who is behind.
            print(f"fairest head start: {fairest} (first player wins {chance:.6f})")
        number, chances = self._best_plain
        print(
            f"best plain rule: {self.plain_rule(number)}, which wins {chances.tossed_for:.6f} "
            f"against the optimal player ({chances.going_first:.6f} going first, "
            f"{chances.going_second:.6f} going second)"
        )

    def _plain_numbers(self) -> list[int]:
        """The lowest for each different rule: after a total that no turn has, the next is alike."""
        race = self.solution.race
        if race.most_dice:
            return [*range(1, race.most_dice + 1)]
        highest = race.rules.goal
        if race.rules.rounds:  # Up to twice the total at which a roll stops paying on average.
            gain = sum(points * chance for (points, _), chance in race.roll.items())
            highest = min(race.most_in_hand, round(2 * gain / race.roll[BUST, 0])) + 1
        return [total + 1 for total in sorted(self._turn_totals()) if total < highest]

    def _turn_totals(self) -> set[int]:
        """Each that a player can have in hand, with a choice to make or the first roll to come."""
        race = self.solution.race
        possible = landings(race.most_in_hand, race.rules.gains())
        return {hand.points for hand in race.turn(race.nudges).hands if possible >> hand.points & 1}

    def _only_move(self) -> str:
        """The best move, if it is the same at every turn total that rolls can make."""
        race, totals, moves = self.solution.race, [*self._turn_totals() - {0}], set()
        for side in race.sides:
            turn, policy = turn_arrays(race, side), self.solution.policy_of(side)
            has_a_choice = np.isin(turn.points, totals) & ~turn.stops
            moves |= {
                move for move in (0, 1) if ((policy == move).any(axis=2) & has_a_choice).any()
            }
            if len(moves) > 1:
                return ""
        return "hold after one roll" if 1 in moves else "roll on"


def against_best(chance: float) -> str:
    return f"wins {chance:.1%} of games against the best player, where 50% is perfect."


def _named(fit: Fit) -> str:
    called = f"{fit.thumb.name}, which" if fit.thumb.name else "it"
    return f"{called} wins {fit.chance:.6f} against the optimal player"


def _card_bytes(card: Card, suffix: str) -> bytes:
    if suffix == ".svg":
        return card.svg().encode()
    from pocketpig_tools.games.race.plots import card_bytes

    return card_bytes(card, suffix[1:])

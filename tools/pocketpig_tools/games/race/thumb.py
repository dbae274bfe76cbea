"""A rule of thumb: a way to play a race that fits in a sentence or two.

Its policy and its words are side by side here, since a figure must be that of the rule as worded.
"""

from typing import NamedTuple

import numpy as np

from pocketpig.games.hog.play import dice_in_words
from pocketpig_tools.games.race.arrays import Flags, Floats, Integers, Policy, turn_arrays
from pocketpig_tools.games.race.description import Race, Rounds, Side
from pocketpig_tools.games.race.exploring import plain_nudges

NEVER = 30_000
"""A limit that no hand reaches. In a race to a goal, that is going for the goal."""


class Thumb(NamedTuple):
    """Any part that is 0 is left out."""

    number: int
    """The points to hold at, or in Hog the dice to throw. With 0 it never holds."""
    pace: int = 0
    """The number goes up by 1 for every so many points behind, and down when ahead."""
    end: int = 0
    """The score from which it goes for the goal. In Hog, the points needed for each die."""
    twist: int = 0
    """In Nudge Pig, the hand that is worth a nudge. With last turns or rounds, the lead to get."""
    big_roll: int = 0
    """With no `number`: it holds on a roll of this much or more."""

    @property
    def name(self) -> str:
        """As `compare` takes it, or nothing if it has no such name."""
        numbers = [*self[:4]]
        while len(numbers) > 1 and not numbers[-1]:
            numbers.pop()
        return "" if self.big_roll else "-".join(["rule", *map(str, numbers)])

    def limits(self, race: Race, own: Integers, rival: Integers) -> Integers:
        """For turns that begin at these standings: the hand to hold at, or the dice to throw."""
        limits = np.full(own.shape, self.number or NEVER)
        if self.pace and self.number:
            behind = -race.lead_at(own) if isinstance(race, Rounds) else rival - own
            limits = limits + (2 * behind + self.pace) // (2 * self.pace)  # Halves go up.
        if race.most_dice:
            enough = -(-(race.standings - own) // self.end) if self.end else race.most_dice
            dice: Integers = np.minimum(limits, enough).clip(1, race.most_dice)
            return dice
        return np.where(self._goes_for_it(own, rival), NEVER, limits)

    def policy(
        self, race: Race, side: Side, own: Integers, rival: Integers, limits: Integers | None = None
    ) -> Policy:
        """By [hand, ...], where the standings give the other axes. A card has its own `limits`."""
        stops_at_big_rolls, turn = self.big_roll and limits is None, turn_arrays(race, side)
        limits = self.limits(race, own, rival) if limits is None else limits
        if race.most_dice:
            return (limits[None] - 1).astype(np.int8)
        points = turn.points[..., None]
        holds = points >= limits
        if stops_at_big_rolls:
            holds = _came_by_a_big_roll(race, self.big_roll) * ~self._goes_for_it(own, rival)
        holds = self._with_the_ending(race, side, holds, own + points, rival)
        if race.nudges:
            nudges = plain_nudges(race, turn)[:, own]
            if self.twist:
                holds = holds & (turn.nudges[..., None] == 0)
                wins = own + points + turn.offers[..., None] >= race.standings
                nudges = (points >= self.twist) | (limits == NEVER) | wins
            holds = np.where(turn.offers[..., None], nudges, holds)
        return holds if stops_at_big_rolls else holds.view(np.int8)

    def in_words(self, race: Race) -> str:
        sentences = [self._base_in_words(race)]
        if self.end and race.most_dice:
            sentences.append(f"But throw only 1 die for every {self.end} you need, rounded up.")
        elif self.end:
            sentences.append(f"Once anyone has {self.end}, go for the goal.")
        return " ".join([*sentences, self.twist_in_words(race)]).strip()

    def twist_in_words(self, race: Race) -> str:
        """What it does with nudges, or at the end of a game with last turns or rounds."""
        if race.nudges and self.twist:
            return (
                f"While you have a nudge, never hold. Spend it on a bust with {self.twist} or more "
                "in hand, or where it wins, or on any bust once you go for the goal."
            )
        if race.nudges:
            return "Nudge any bust that would cost you points, or where that wins."
        if race.rules.rounds:
            first = (
                f"hold only if you also lead by {self.twist}" if self.twist else "never hold behind"
            )
            return f"In the last round: going first, {first}; going last, roll until you are ahead."
        if race.last_turn and self.twist:
            return f"At the goal or past it, roll on until you lead by {self.twist}."
        return "Hold as soon as you reach the goal." if race.last_turn else ""

    def _base_in_words(self, race: Race) -> str:
        if self.big_roll:
            is_the_most = self.big_roll == max(race.rules.gains())
            roll = f"the {self.big_roll}" if is_the_most else f"{self.big_roll} or more"
            return f"Stop when you roll {roll}, and not before."
        if not self.number:
            return "Never stop early." if race.rules.most_rolls else "Never hold short of the goal."
        if self.number == 1 and not (self.pace or race.most_dice):
            return "Hold after one roll."
        words = (
            f"Throw {dice_in_words(self.number)}" if race.most_dice else f"Hold at {self.number}"
        )
        if self.pace:
            words += f", plus 1 for every {self.pace} that you are behind"
            words += f" or less 1 for every {self.pace} ahead" + " (to the nearest)" * (
                self.pace > 1
            )
        return f"{words}."

    def _goes_for_it(self, own: Integers, rival: Integers) -> Flags:
        return np.maximum(own, rival) >= self.end if self.end else np.zeros(own.shape, bool)

    def _with_the_ending(
        self, race: Race, side: Side, holds: Policy, totals: Integers, rival: Integers
    ) -> Policy:
        if not isinstance(race, Rounds):
            is_enough = totals >= rival + self.twist if race.last_turn and self.twist else True
            return np.where(totals >= race.standings, is_enough, holds)
        if side.round < race.rules.rounds - 1:
            return np.broadcast_to(holds, totals.shape)
        may_hold: Flags = (race.lead_at(totals) >= self.twist) & (not side.goes_last)
        return holds * may_hold


def _came_by_a_big_roll(race: Race, big_roll: int) -> Floats:
    """For one who stops at such a roll, the chance that it was one, by [hand, 1, 1].

    A hand does not say how it was made, so the policy mixes its two moves in these shares.
    """
    turn = race.turn(0)
    ends, comes = len(turn.ends), np.zeros((2, len(turn.hands)))  # By a small roll, or a big one.
    comes[0, -1] = 1
    for place in reversed(range(len(turn.hands))):
        for row, chance in turn.outcomes[ends + place][0]:
            if row >= ends:
                gain = turn.hands[row - ends].points - turn.hands[place].points
                comes[int(gain >= big_roll), row - ends] += comes[0, place] * chance
    shares: Floats = comes[1] / np.maximum(comes.sum(axis=0), np.finfo(float).tiny)
    return shares.astype(np.float32)[:, None, None]

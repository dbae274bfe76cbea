"""The one turn in which to beat a score that has reached the goal. MicroPython can run this."""

from __future__ import annotations

from pocketpig.games.pig.scoring import BUST

STRIDE = 100
"""Totals past the goal are followed this many at a time."""


class LastTurn:
    def __init__(self, roll: dict[int, float]) -> None:
        """`roll` has the chance of each outcome of one roll."""
        self._gains = [(points, chance) for points, chance in roll.items() if points > 0]
        self._bust = sum([chance for points, chance in roll.items() if points <= BUST])
        self._chances = [1.0]

    def chance_of_gaining(self, points: int) -> float:
        """This many or more. There is nothing to decide: the player rolls until then."""
        known = self._chances
        for need in range(len(known), points + 1):
            known.append(sum([chance * known[max(0, need - gain)] for gain, chance in self._gains]))
        return known[max(0, points)]

    def surely_holds_from(self, goal: int) -> int:
        """A total from which one more roll risks more than it saves, whatever the rival's score."""
        past = STRIDE
        while not all(self._is_far_enough(past, need) for need in range(1, goal + 1)):
            past += STRIDE
        return goal + past

    def _is_far_enough(self, past: int, need: int) -> bool:
        """For a total `past` the goal, against a rival who is `need` short of it.

        What a roll saves is a mean of what it saves at lower totals. So if it saves too little at
        each total within one roll's reach, it does at every higher one.
        """
        lead, reach = need + past, max(self._gains)[0]
        saved = max([self._saved_by_a_roll(lead + more) for more in range(reach)])
        return any(saved <= self._bust * self._wins_by(need, mark) for mark in range(past))

    def _saved_by_a_roll(self, lead: int) -> float:
        """The rival's chance of beating this lead, less that of beating it after a roll."""
        beats = self.chance_of_gaining
        after = sum([chance * beats(lead + 1 + gain) for gain, chance in self._gains])
        return beats(lead + 1) - after

    def _wins_by(self, need: int, mark: int) -> float:
        """After a bust the rival has at least this chance: to go `mark` past, and not be beaten."""
        return self.chance_of_gaining(need + mark) * (1 - self.chance_of_gaining(mark + 2))

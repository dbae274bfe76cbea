"""The ways to end a game of Pig other than by being the first to reach the goal.

It is loaded only for rules that have one. They import it, so their types cannot be named here.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

LAST_TURN, EVEN_TURNS, EXACT = "last-turn", "even-turns", "exact"


def landings(goal: int, gains: Iterable[int]) -> int:
    """Bit n is set if some rolls add up to exactly n, for n up to the goal."""
    one_roll = sum({1 << gain for gain in gains if 0 < gain <= goal})
    found = 1
    for points in range(goal):
        if found >> points & 1:
            found |= one_roll << points
    return found


class Ending:
    """A total is a player's score with the points in their hand."""

    def __init__(self, rules: Any) -> None:
        self.is_exact = rules.finish == EXACT
        self._finish, self._goal, self._rounds = rules.finish, rules.goal, rules.rounds
        self._landings = landings(rules.goal, rules.gains()) if self.is_exact else 0

    def overshoots(self, total: int) -> bool:
        return self.is_exact and not (
            total <= self._goal and self._landings >> self._goal - total & 1
        )

    def mark(self, game: Any) -> int:
        """The best rival's score, if it is final in this player's last turn; and otherwise 0."""
        rival: int = game.position()[1]
        has_rival_to_come = rival in [game.scores[seat] for seat in self.still_to_play(game)]
        return rival if self._is_last_turn(game) and not has_rival_to_come else 0

    def still_to_play(self, game: Any) -> list[int]:
        """In the last of the rounds, the seats that come after the player to move."""
        seats = len(game.scores)
        later = range(1, (game.first - game.player - 1) % seats + 1)
        return [
            (game.player + n) % seats for n in later if self._rounds and self._is_last_turn(game)
        ]

    def loses_with(self, game: Any, total: int) -> bool:
        """Whether banking it would. Past a goal a tie loses too, but after rounds it is a draw."""
        return self._is_last_turn(game) and total < game.position()[1] + (not self._rounds)

    def goes_last(self, game: Any) -> bool:
        """Whether the player to move is last in the round, or the last who could pass the goal."""
        following = (game.player + 1) % len(game.scores)
        if self._rounds or self._finish == EVEN_TURNS:
            return bool(following == game.first)
        return bool(self.is_exact or game.scores[following] >= self._goal)

    def wins_at_once(self, game: Any, total: int) -> bool:
        return self._is_final(game, total) and total > game.position()[1]

    def is_over(self, game: Any) -> bool:
        """Whether the game is, now that a turn has ended."""
        return self._is_final(game, max(game.scores))

    def winner(self, game: Any) -> int | None:
        """Past a goal, a tie goes to whoever got there first."""
        scores: list[int] = game.scores
        in_order = [(game.player + 1 + later) % len(scores) for later in range(len(scores))]
        best = [seat for seat in in_order if scores[seat] == max(scores)]
        return None if self._rounds and len(best) > 1 else best[0]

    def rival(self, game: Any) -> int:
        """The best score of the others who may yet answer."""
        others: list[int] = [score for seat, score in enumerate(game.scores) if seat != game.player]
        return max([0] + [score for score in others if score < self._goal])

    def _is_final(self, game: Any, total: int) -> bool:
        has_got_there = game.rounds_left() == 1 if self._rounds else total >= self._goal
        return has_got_there and self.goes_last(game)

    def _is_last_turn(self, game: Any) -> bool:
        """For the player to move."""
        return bool(game.rounds_left() == 1 if self._rounds else game.position()[1] >= self._goal)

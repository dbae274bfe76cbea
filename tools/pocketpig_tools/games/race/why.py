"""Why one move is better than another, for hints and `advise`. MicroPython can run this."""

from __future__ import annotations

from pocketpig.games.hog.play import dice_in_words
from pocketpig_tools.games.race.graph import HOLD, ROLL
from pocketpig_tools.games.race.judge import DOING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig_tools.games.race.advice import Advisor, MoveChances, Position

TOO_CLOSE = 0.0005
"""What one decimal of a percentage cannot show."""
OF_DRAWS = "A draw counts as half a win."


def why(advisor: Advisor, position: Position) -> str:
    chances = advisor.chances(position)
    best = chances.best_move()
    moves = [move for move in chances.moves if move in DOING or abs(int(move) - int(best)) <= 1]
    names = [DOING[move] if isinstance(move, str) else dice_in_words(move) for move in moves]
    each = [f"{name} {100 * chances.of(move):.1f}%" for name, move in zip(names, moves)]
    return " ".join([f"Your chance of winning: {', '.join(each)}."] + remarks(advisor, chances))


def remarks(advisor: Advisor, chances: MoveChances) -> list[str]:
    found = [OF_DRAWS] if advisor.race.rules.rounds else []
    if sorted([chances.cost(move) for move in chances.moves])[1] < TOO_CLOSE:
        found.append("That is too close to matter.")
    if chances.best_move() == ROLL and chances.cost(ROLL) >= TOO_CLOSE:
        found.append("Passing would be better here, but the best player always rolls once.")
    if chances.moves == [ROLL, HOLD] and not advisor.race.rules.most_rolls:
        points = advisor.holds_from(chances.position)
        where = "roll on until it wins" if points is None else f"hold with {points} in hand"
        found.append(f"In this turn the best player would {where}.")
    return found

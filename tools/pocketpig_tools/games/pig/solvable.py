"""The limits that only the PC has: a game must end, and be solved in a minute and 500 MB.

The gadget does not know of them, so that games which were stored before a limit still open.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ceil

from pocketpig.games.pig.endings import EVEN_TURNS, LAST_TURN
from pocketpig.games.pig.limits import MOST_POINTS
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import BUST
from pocketpig_tools.games.race.description import WIDEST_LEAD, Race, one_roll, race_of, widest_lead

LAST_TURNS = (LAST_TURN, EVEN_TURNS)
MOST_POINTS_IN_A_LAST_TURN = 100
"""For one roll. The solver follows every total past the goal."""
MOST_POINTS_FOR_EACH_BUST = 2000
"""With last turns, on average. A turn may go about twice as far past the goal."""
RAREST_SCORE = 1000
"""One roll in this many must score. Beyond that a game drags, and its solution loses digits."""
MOST_TURNS_ALONE = 10_000
MOST_WORK = 2e8
"""As `_work_of` measures it. Rules that come near it take 20 to 30 s."""
OVERHEAD_IN_STATES = 250
"""Calling NumPy for one turn total takes as long as its working on so many states."""


class BadRules(ValueError):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")
        self.key = key


def most_in_one_roll(rules: Rules, times: int) -> tuple[int, str]:
    """The most for a number that one roll can count so many times, and why if that is unusual."""
    if rules.finish not in LAST_TURNS:
        return MOST_POINTS, ""
    most = MOST_POINTS_IN_A_LAST_TURN
    return max(1, most // max(1, times)), f"{rules.finish} (one roll can score at most {most})"


def check_solvable(rules: Rules) -> None:
    """For rules that are within the gadget's limits."""
    _check_one_roll(rules)
    _check_odds(rules)
    if rules.rounds and widest_lead(rules) > WIDEST_LEAD:
        raise BadRules("rounds", "these dice score too much in a turn; add or lower most_rolls")
    if not rules.rounds and _turns_alone(rules.from_numbers, rules.to_numbers()) > MOST_TURNS_ALONE:
        raise BadRules(
            "goal",
            f"one player alone needs over {MOST_TURNS_ALONE:,} turns on average to reach it, so a "
            "game would all but never end; lower the goal, or make scoring easier",
        )
    if rules.finish in LAST_TURNS and _work_of(race_of(rules)) > MOST_WORK:
        raise BadRules(
            "goal",
            f"with {rules.finish}, turns this long would take over a minute to solve; lower the "
            "goal, or make busts likelier",
        )


def _check_one_roll(rules: Rules) -> None:
    best_face = max(rules.faces, default=0)
    for key, value, times in (
        ("faces", best_face, rules.dice),
        *((f"pairs, row {number}", max(row), 1) for number, row in enumerate(rules.pairs, 1)),
        ("doubles", rules.doubles, 2 * best_face),
        ("double_bust", rules.double_bust, 1),
    ):
        most, cause = most_in_one_roll(rules, times)
        if value > most:
            raise BadRules(key, f"can be at most {most} with {cause}, not {value}")


def _check_odds(rules: Rules) -> None:
    roll = one_roll(rules).items()
    bust = sum(chance for (points, _), chance in roll if points <= BUST)
    if round((1 - bust) * RAREST_SCORE, 9) < 1:
        raise BadRules("weights", f"fewer than one roll in {RAREST_SCORE:,} would score")
    gain = sum(points * chance for (points, _), chance in roll if points > BUST)
    if (
        rules.finish in LAST_TURNS
        and (scored := ceil(round(gain / bust, 6))) > MOST_POINTS_FOR_EACH_BUST
    ):
        limit = f"rolls can average at most {MOST_POINTS_FOR_EACH_BUST:,} points for each bust"
        raise BadRules("finish", f"with {rules.finish}, {limit}, not {scored:,}")


@lru_cache(maxsize=32)
def _turns_alone(from_numbers: Callable[[Sequence[int]], Rules], numbers: tuple[int, ...]) -> float:
    """On average with the best play; or any number above that, if it is within the limit."""
    rules = from_numbers(numbers)
    if not rules.setbacks() and rules.finish != "exact":
        # Holding after every roll is no quicker than the best, and needs no NumPy to work out.
        roll = one_roll(rules).items()
        gain = sum(min(points, rules.goal) * chance for (points, _), chance in roll)
        if (turns := 2 * rules.goal / gain) <= MOST_TURNS_ALONE:
            return turns
    from pocketpig_tools.games.race.alone import quickest

    if rules.finish in LAST_TURNS:  # With no rival, reaching the goal is the end.
        rules.finish = "first"
    return quickest(race_of(rules))[0]


def _work_of(race: Race) -> int:
    """Of solving a race with last turns, which goes through every turn total for each score."""
    return (
        len(race.sides) * race.standings * race.most_in_hand * (race.standings + OVERHEAD_IN_STATES)
    )

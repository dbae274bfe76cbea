"""The exact edge at the start of each turn, when both play perfectly and nobody passes.

There are three methods, by where a turn can lead:

- In rounds, only onwards. Backward induction goes from the last turn to the first.
- In a race with no setbacks, to a higher sum of the scores, or by a bust to the state's mirror
  image. Backward induction goes down the sums, and Newton's method settles each mirrored pair.
- With wipes or penalties, anywhere. Policy iteration finds the edges of a policy exactly, takes the
  best moves by those, and repeats.

Edges are by [side, the mover's standing, the rival's]. But in rounds, where one standing says it
all, they are by [side, 0, the rival's standing]. That is the mover's standing in reverse, since one
player's lead is the other's deficit.
"""

from collections.abc import Callable

import numpy as np

from pocketpig_tools.games.race.alone import quickest
from pocketpig_tools.games.race.arrays import (
    Floats,
    Policy,
    Progress,
    edges_after_a_turn,
    turn_arrays,
)
from pocketpig_tools.games.race.chain import Chain, Turns, states_of
from pocketpig_tools.games.race.description import WIN, Race, Side

SETTLED = 4e-15
"""How far an edge may be from what its best move gives."""
NEARLY_SETTLED = 1e-13
"""That will do, where rounding stops it from getting any closer."""
NEWTON_STEPS = 12
SLOPE_STEP = 1e-11
"""Small enough to stay on one side of a change of policy, and still well above rounding."""
MOST_POLICIES = 60
EVALUATION = 1e-4
"""The share of its error that finding a policy's edges may leave, since another policy follows."""

Openings = Callable[[Floats], tuple[Floats, Floats]]


def solve_edges(race: Race, progress: Progress) -> Floats:
    """Raises ArithmeticError if they do not settle."""
    if race.rules.rounds:
        return _back_through_the_rounds(race, progress)
    if race.has_setbacks:
        return _by_policy_iteration(race, progress)
    return _down_the_sums(race, progress)


def best_policy(race: Race, side: Side, after: Floats, tie: float) -> tuple[Policy, Floats]:
    """By `edges_after_a_turn`. Also the edge that it opens with, by [own standing, the rival's]."""
    turn, policies, openings = turn_arrays(race, side), [], []
    for own in turn.blocks(race.rival_standings):
        by_move = turn.backwards(turn.at_the_ends(after, side, own), own)
        policies.append(turn.best_policy(by_move, own, tie))
        openings.append(np.take_along_axis(by_move[:, -1], policies[-1][-1:], axis=0)[0])
    return np.concatenate(policies, axis=1), np.concatenate(openings)


def _back_through_the_rounds(race: Race, progress: Progress) -> Floats:
    edges = np.zeros((len(race.sides), 1, race.standings))
    for place, side in reversed([*enumerate(race.sides)]):
        turn, after = turn_arrays(race, side), edges_after_a_turn(race, edges)
        blocks = turn.blocks(race.rival_standings)
        openings = [turn.opening_edges(turn.at_the_ends(after, side, own), own) for own in blocks]
        edges[place, 0] = np.concatenate(openings)[::-1, 0]  # One's lead is the other's deficit.
        progress(1 - place / len(race.sides))
    return edges


def _down_the_sums(race: Race, progress: Progress) -> Floats:
    goal = race.standings
    after = edges_after_a_turn(race, np.zeros((len(race.sides), goal, goal)))
    # The edges of the player who is not to move. This is a view, so setting it fills in `after`.
    waiters = after[:, :goal].transpose(0, 2, 1)
    # Each side with the one that a bust leads to. Nudges only go down, so the fewest come first.
    mirrors = [race.sides.index(race.reply(side, side.nudges)) for side in race.sides]
    pairs = [sorted({place, mirror}) for place, mirror in enumerate(mirrors) if mirror <= place]
    for sum_of_scores in range(2 * goal - 2, -1, -1):
        own = np.arange(max(0, sum_of_scores - goal + 1), min(sum_of_scores, goal - 1) + 1)
        rival = sum_of_scores - own
        # The first guess carries on the slopes of the sums above.
        more, rivals_more = np.minimum(own + 1, goal - 1), np.minimum(rival + 1, goal - 1)
        guesses = (
            waiters[:, more, rivals_more] - waiters[:, more, rival] - waiters[:, own, rivals_more]
        )
        for places in pairs:
            openings = _openings_in_a_sum(
                race, [race.sides[at] for at in places], after, own, rival
            )
            solved = _fixed_point(openings, guesses[places].ravel().clip(-WIN, WIN))
            waiters[np.array(places)[:, None], own, rival] = -solved.reshape(len(places), -1)
        progress(1 - sum_of_scores / (2 * goal))
    return -waiters


def _openings_in_a_sum(
    race: Race, sides: list[Side], after: Floats, own: np.ndarray, rival: np.ndarray
) -> Openings:
    """A function from a guess at these states' edges to what the best turns then give.

    The states of both sides are laid end to end, so reversing them gives their mirror images. It
    also gives each result's slope against the mirror image's edge, which is its chance of a bust.
    """
    scores, turns = slice(own[0], own[-1] + 1), []
    for side in sides:
        turn = turn_arrays(race, side)
        at_the_ends = after[turn.replies(side)[:, None], turn.standings_after[:, scores], rival]
        twice = np.stack([at_the_ends, at_the_ends], axis=2)
        turns.append((turn, twice, turn.changes_nothing[:, scores].nonzero()))

    def openings(guess: Floats) -> tuple[Floats, Floats]:
        after_busts = -guess[::-1].reshape(len(sides), -1, 1) + [0, SLOPE_STEP]
        found = []
        for (turn, at_the_ends, (busts, states)), after_a_bust in zip(
            turns, after_busts, strict=True
        ):
            at_the_ends[busts, states] = after_a_bust[states]
            found.append(turn.opening_edges(at_the_ends, scores))
        edges, a_step_on = np.concatenate(found).T
        return edges, (a_step_on - edges) / SLOPE_STEP

    return openings


def _fixed_point(openings: Openings, guess: Floats) -> Floats:
    """The edges that `openings` gives back unchanged, by Newton's method on each mirrored pair."""
    for _ in range(NEWTON_STEPS):
        edges, slopes = openings(guess)
        errors = edges - guess
        if abs(errors).max() < SETTLED:
            return edges
        determinant = np.maximum(1 - slopes * slopes[::-1], 1e-3)
        guess = (guess + (errors - slopes * errors[::-1]) / determinant).clip(-WIN, WIN)
    # Newton's method can circle between two policies. Bisection cannot: two busts lead back to the
    # same state, and what those give is above the guess only if the answer is too.
    guess, step = np.zeros_like(guess), WIN / 2
    while step > SETTLED / 8:
        guess += step * np.sign(openings(openings(guess)[0])[0] - guess)
        step /= 2
    return guess


def _by_policy_iteration(race: Race, progress: Progress) -> Floats:
    """This is Newton's method too, on all the states at once."""
    policy_of, edges, error = quickest(race)[1], np.zeros(states_of(race).numbers.shape), np.inf
    for count in range(MOST_POLICIES):
        edges = _edges_when_both_play(race, policy_of, guess=edges)
        policy_of, improved = _best_policies(race, edges_after_a_turn(race, edges))
        last_error, error = error, abs(improved - edges).max()
        if error < SETTLED or last_error / 2 < error < NEARLY_SETTLED:
            progress(1.0)
            return improved
        progress(max(count / (count + 6), np.log(error) / np.log(SETTLED)))
    raise ArithmeticError("its best strategy did not settle")


def _edges_when_both_play(race: Race, policy_of: Callable[[Side], Policy], guess: Floats) -> Floats:
    numbers, turns = states_of(race).numbers, Turns(race, policy_of)
    by_state = np.empty(numbers.size)
    by_state[numbers] = guess
    edges = Chain(race, turns, turns).edges(EVALUATION, np.array([by_state, -by_state]))
    by_standings: Floats = edges[0, numbers]
    return by_standings


def _best_policies(race: Race, after: Floats) -> tuple[Callable[[Side], Policy], Floats]:
    """As `best_policy`, for all the sides."""
    best = [best_policy(race, side, after, tie=SETTLED / 4) for side in race.sides]
    policies, openings = zip(*best, strict=True)
    return dict(zip(race.sides, policies, strict=True)).__getitem__, np.array(openings)

"""What `advise` answers for every game of the Pig family."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import product

from pocketpig.games.hog.play import dice_in_words
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import number_of
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.race.advice import Advisor, MoveChances, Position
from pocketpig_tools.games.race.description import Race, Side, race_of
from pocketpig_tools.games.race.graph import ACCEPT, HOLD, NUDGE, ROLL
from pocketpig_tools.games.race.judge import DOING, position_in
from pocketpig_tools.games.race.solution import solve
from pocketpig_tools.games.race.why import why
from pocketpig_tools.wording.commentary import counted

LARGEST_TOTAL = 9999
"""To advise on, with last turns. The best player has held long before."""
NO_HOPE = "There is all but no chance of winning from here, whatever you do."


def advice(rules: Rules, arguments: Namespace) -> Iterator[str]:
    """A line at a time."""
    race, me, other = race_of(rules), arguments.me, arguments.opponent
    if race.most_dice and arguments.turn:
        raise Refusal("Hog has no turn total; give only ME and OPPONENT")
    in_hand = 0 if race.most_dice else arguments.turn
    _check_position(race, me, other, in_hand)
    mine, theirs = arguments.nudges or (race.nudges, race.nudges)
    if Side(mine, theirs, False, 0) not in race.sides:
        raise Refusal(f"--nudges is out of range: each player has from 0 to {race.nudges}")
    rolls = _count(arguments.rolls, "--rolls", bool(in_hand), rules.most_rolls - 1, in_hand == 0)
    round_number = _count(arguments.round, "--round", 1, rules.rounds, False) or 1
    if rules.most_rolls and (in_hand, 0, 0, rolls) not in race.turn(0).rows:
        raise Refusal(f"no turn goes on with {in_hand} in hand after {counted(rolls, 'roll')}")
    advisor = solve(rules).advisor
    sides = [Side(mine, theirs, last, round_number - 1) for last in (False, True)]
    if sides[1] not in race.sides:
        yield from _advise(advisor, Position(sides[0], me, other, in_hand, 0, rolls))
        return
    is_a_last_turn = other >= rules.goal and not rules.rounds
    for side, heading in zip(sides, ("if you went first:", "if you went second:"), strict=True):
        is_won = side.goes_last and race.stops(side, race.standings_of(me, other)[0] + in_hand)
        if side.goes_last if is_a_last_turn else not is_won:
            yield heading
            yield from _advise(advisor, Position(side, me, other, in_hand, 0, rolls))


def _count(given: int | None, option: str, least: int, most: int, may_be_left_out: bool) -> int:
    """`most` is below `least` in a game that does not count these."""
    if given is None and (most < least or may_be_left_out):
        return 0
    if given is None or not least <= given <= most:
        wanted = f"needs {option}, from {least:d} to {most}"
        raise Refusal(f"this game {wanted if most >= least else f'takes no {option}'}")
    return given


def _advise(advisor: Advisor, position: Position) -> Iterator[str]:
    chances = advisor.chances(position)
    best = chances.best_move()
    if isinstance(best, int):
        yield f"throw {dice_in_words(best)}"
        for dice in range(1, len(chances.moves) + 1) if _has_hope(chances) else ():
            yield f"chance of winning with {dice_in_words(dice)}: {chances.of(dice):.12f}"
    else:
        yield best
        yield from _exact_chances(chances, ROLL, HOLD)
    for offer in advisor.race.offers if position.side.nudges else ():
        on_a_bust = advisor.chances(position._replace(offer=offer))
        yield f"on a bust that a nudge would turn into {offer}: {on_a_bust.best_move()}"
        yield from _exact_chances(on_a_bust, NUDGE, ACCEPT)
    yield from ("", why(advisor, position) if _has_hope(chances) else NO_HOPE, "")
    if not isinstance(best, int):
        yield from _after_each_roll(advisor, position)


def _has_hope(chances: MoveChances) -> bool:
    return round(max(map(chances.of, chances.moves)), 12) > 0


def _after_each_roll(advisor: Advisor, position: Position) -> Iterator[str]:
    """Played by the firmware's rules. Rolls of two dice are told by their points."""
    race, rules, side, lines = advisor.race, advisor.race.rules, position.side, {}
    highest = 0.0
    for roll in product(range(rules.sides), repeat=rules.dice):
        game = rules.new_game(first=int(side.goes_last))
        game.player, game.scores = 0, [position.me, position.other]
        game.turn_total, game.rolls = position.in_hand, position.rolls
        game.turns = 2 * side.round + side.goes_last
        game.nudges = [side.nudges, side.rivals_nudges]
        event = game.apply(tuple(map(number_of, roll)))[0]
        chance = 0.5 if game.winner is None else 1.0 - game.winner
        if not game.over:
            chance = advisor.chances(position_in(game, race)).with_perfect_play()
            chance = 1 - chance if game.player else chance
        points = rules.outcome(roll)
        does = f"{event['turn_total']} in hand" if event["result"] == "points" else event["result"]
        name = rules.face_text(roll[0]) if rules.dice == 1 else f"{max(0, points)} points"
        place = (roll[0] if rules.dice == 1 else points, name)
        lines[place] = f"after rolling {name} ({does}): {chance:.6f}"
        highest = max(highest, round(chance, 6))
    return (lines[place] for place in sorted(lines) if highest)


def _exact_chances(chances: MoveChances, *moves: str) -> Iterator[str]:
    for move in moves if _has_hope(chances) else ():
        yield f"chance of winning by {DOING[move]}: {chances.of(move):.12f}"


def _check_position(race: Race, me: int, other: int, turn: int | None) -> None:
    if turn is None:
        raise Refusal("TURN is missing: give the turn total, or 0 at the start of a turn")
    highest = LARGEST_TOTAL if race.last_turn or race.rules.rounds else race.rules.goal - 1
    own_highest = highest if race.rules.rounds else race.rules.goal - 1
    for name, score, most in (("ME", me, own_highest), ("OPPONENT", other, highest)):
        if not 0 <= score <= most:
            raise Refusal(f"{name} is out of range: {score} is not from 0 to {most}")
    most = (other if other >= race.rules.goal and race.last_turn else highest) - me
    if not 0 <= turn <= most:
        won = (
            f"beaten {other}"
            if other >= race.rules.goal
            else f"reached the goal, {race.rules.goal}"
        )
        why = f"; with more, ME + TURN has {won}" if turn > 0 and me + most != LARGEST_TOTAL else ""
        raise Refusal(f"TURN is out of range: {turn} is not from 0 to {most}{why}")
    totals = [me + turn] * bool(turn) if race.has_setbacks else [me, other, me + turn]
    if dead := [*filter(race.overshoots, totals)]:
        raise Refusal(
            f"nobody can stand on {dead[0]}, since no rolls lead to exactly {race.rules.goal}"
        )

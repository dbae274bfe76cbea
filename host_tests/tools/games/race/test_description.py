"""The description of a turn against the firmware's game, and what rests on it against itself."""

from collections import Counter
from itertools import product
from math import prod
from random import Random

import pytest

from pocketpig.games.nudge_pig import rules as nudge_pig
from pocketpig.games.pig import scoring as pig
from pocketpig_tools.games.pig.rules_keys import BadRules, checked_rules
from pocketpig_tools.games.race.advice import Position
from pocketpig_tools.games.race.arrays import turn_arrays
from pocketpig_tools.games.race.description import race_of
from pocketpig_tools.games.race.graph import ACCEPT, HOLD, NUDGE, End, Hand
from pocketpig_tools.games.race.judge import position_in
from pocketpig_tools.games.race.solution import solve

PLAIN_MOVES = {HOLD: pig.HOLD, ACCEPT: nudge_pig.ACCEPT, NUDGE: nudge_pig.NUDGE}
VARIANTS = [
    {},
    {"dice": 2, "doubles": 2, "double_bust": 5},
    {"dice": 2, "double_bust": "wipe"},
    {"faces": ["wipe", 0, 2, 7]},
    {"dice": 2, "pairs": [[1, 0, 9], [0, "wipe", 4], [2, 3, 30]]},
    *({"finish": finish} for finish in pig.FINISHES[1:]),
    {"finish": "exact", "dice": 2},
    {"most_dice": 3},
    {"nudges": 1},
    {"nudges": 3},
    {"most_rolls": 3},
    {"faces": [-3, 0, 2, 7]},
    {"faces": [-3, "wipe", 2, 7], "most_rolls": 2},
    *({"faces": [-1, 0, 2, 4], "finish": finish} for finish in pig.FINISHES[1:]),
    *({"faces": ["wipe", 0, 2, 5], "finish": finish} for finish in pig.FINISHES[1:]),
    {"rounds": 2, "faces": [0, 0, 1, 3]},
    {"rounds": 3, "most_rolls": 2},
]
SEEDS = range(2 * len(VARIANTS))


def random_rules(seed):
    random, keys = Random(seed), VARIANTS[seed % len(VARIANTS)]
    while True:
        faces = random.choices([0, 0, 1, 2, 3, 5, 8, 21], k=6 if "nudges" in keys else 4)
        die = ({} if "pairs" in keys else {"faces": faces}) | keys
        weights = random.choices(range(1, 5), k=len(die.get("faces") or die["pairs"]))
        goal = {} if "rounds" in keys else {"goal": random.randint(5, 16)}
        try:
            return checked_rules({"name": "a", "weights": weights} | goal | die)
        except BadRules:
            continue


def firmware_moves(rules, move):
    """Each way that the dice of one of the description's moves can fall, with its chance."""
    if move in PLAIN_MOVES:
        return {PLAIN_MOVES[move]: 1.0}
    die, count = rules.chance_outcomes(), move if isinstance(move, int) else rules.dice
    total = sum(face.weight for face in die) ** count
    return {
        tuple(face.number for face in faces): prod(face.weight for face in faces) / total
        for faces in product(die, repeat=count)
    }


def described(race, at, to):
    """The position that a hand or an end comes to, or the mover's chance if the race is run."""
    me, other = race.standings_of(at.me, at.other)
    if isinstance(to, Hand):
        if not race.stops(at.side, me + to.points):
            return Position(at.side._replace(nudges=to.nudges), me, other, to.points, *to[2:])
        to = End(to.points, to.nudges)
    reply, standing = race.reply(at.side, to.nudges), race.standing_after(at.side, me, to.gain)
    if standing >= race.standings and not (race.last_turn and not at.side.goes_last):
        return 0.5 - race.final_edge(reply, other, standing)
    standings = (race.standings - 1 - standing, 0) if race.rules.rounds else (other, standing)
    return Position(reply, *standings, 0, 0, 0)


def counted(race, rolls):
    return rolls if race.rules.most_rolls else 0


def in_the_firmware(race, game, move):
    after = race.rules.new_game(0)
    after.restore(game.snapshot())
    after.apply(move)
    if after.over:
        return 0.5 if after.winner is None else float(after.winner == game.player)
    side, me, other, in_hand, offer, rolls = position_in(after, race)
    assert (after.player == game.player) == bool(in_hand or offer)
    return Position(side, *race.standings_of(me, other), in_hand, offer, counted(race, rolls))


@pytest.mark.parametrize("seed", SEEDS)
def test_every_move_leads_where_it_does_in_the_firmware(seed):
    rules, random = random_rules(seed), Random(seed)
    race, game = race_of(rules), rules.new_game(0)
    for _ in range(80):
        if (
            game.over
            or max(game.scores) >= min(rules.goal, race.most_in_hand)
            or game.turn_total > 40
        ):
            game = rules.new_game(0)
        at = position_in(game, race)
        moves = race.moves(Hand(at.in_hand, at.side.nudges, at.offer, counted(race, at.rolls)))
        assert len(moves) == len(game.legal_moves()) - 1  # A hint is no move.
        for move, outcomes in moves:
            ours, theirs = Counter(), Counter()
            for to, chance in outcomes.items():
                ours[described(race, at, to)] += chance
            for numbers, chance in firmware_moves(rules, move).items():
                theirs[in_the_firmware(race, game, numbers)] += chance
            assert ours == pytest.approx(theirs, abs=1e-14), (at, move)
        move = moves[0][0] if random.random() < 0.5 else random.choice(moves)[0]
        game.apply(random.choice([*firmware_moves(rules, move)]))


@pytest.mark.parametrize("finish", ["last-turn", "even-turns"])
def test_the_chance_in_a_last_turn_is_that_of_rolling_on_in_the_firmware(finish):
    rules = random_rules(VARIANTS.index({"finish": finish}))
    race, rolls = race_of(rules), firmware_moves(rules, "roll")
    for score, mark in product(range(rules.goal), range(rules.goal, rules.goal + 6)):
        wins = {}
        for in_hand in reversed(range(mark - score + 1)):
            game = rules.new_game(0)
            game.restore((1, mark, score, in_hand))
            afters = [(in_the_firmware(race, game, roll), its) for roll, its in rolls.items()]
            wins[in_hand] = sum(
                chance * (wins[to.in_hand] if isinstance(to, Position) else to)
                for to, chance in afters
            )
        assert 0.5 + race.final_edge(race.sides[-1], score, mark) == pytest.approx(wins[0])


@pytest.mark.parametrize("seed", range(len(VARIANTS)))
def test_plain_python_and_numpy_agree_on_every_move(seed):
    solution = solve(random_rules(seed))
    race = solution.race
    for side, other in product(race.sides, range(0, race.rival_standings, 3)):
        by_move, policy = (
            solution.by_move(side, slice(None))[..., other],
            solution.policy_of(side)[..., other],
        )
        stops = turn_arrays(race, side).stops
        for (row, hand), me in product(
            enumerate(race.turn(side.nudges).hands), range(race.standings)[:40]
        ):
            if hand.nudges == side.nudges and not stops[row, me]:
                scores = (me, race.widest_lead) if race.rules.rounds else (me, other)
                its = solution.advisor.chances(Position(side, *scores, hand.points, *hand[2:]))
                edges = [its.of(move) - 0.5 for move in its.moves]
                assert max(abs(edges - by_move[:, row, me])) < 1e-14
                if hand.points or HOLD not in its.moves:
                    assert its.best_move() == its.moves[policy[row, me]]

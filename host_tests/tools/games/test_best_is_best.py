"""BEST is best, and every figure is true, under any rules that can be written."""

import csv
import io
from itertools import product
from random import Random

import pytest

from pocketpig.games.hog.table import HogTable
from pocketpig.games.nudge_pig import rules as nudge_pig
from pocketpig.games.nudge_pig.table import NudgeTable
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import HOLD
from pocketpig.games.pig.table import PigTable
from pocketpig.rules import OPTIMAL, against
from pocketpig.rules.match import Match
from pocketpig_tools.catalogue.kinds import JUDGES, KINDS
from pocketpig_tools.games.pig.rules_keys import KEYS
from pocketpig_tools.games.race.judge import position_in
from pocketpig_tools.games.race.solution import solve
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.review.judging import verdict_on
from support.logs import as_log, game_records
from support.random_rules import allowed_file, any_keys, written

SEEDS = range(60)
READERS = {"pig": PigTable, "hog": HogTable, "nudge-pig": NudgeTable}
WITHOUT_DICE = {"hold": HOLD, "accept": nudge_pig.ACCEPT, "nudge": nudge_pig.NUDGE}
FURTHEST_TOTAL = 30
"""With last turns or rounds there is no end to the positions, so they are followed this far."""


def table_of(rules):
    return READERS[rules.kind](io.BytesIO(KINDS[rules.kind].table_of(rules)), rules)


def move_by(table, game):
    """As `advise` names it."""
    rules, position = game.rules, game.position()
    if rules.kind == "hog":
        return table.dice(*position[:2])
    if rules.kind == "pig":
        return "hold" if table.holds_in(game, game.turn_total) else "roll"
    if game.on_offer() is None:
        return "hold" if table.holds(game.nudges_in_play(), *position) else "roll"
    spends = table.nudges(game.nudges_in_play(), rules.faces[game.on_offer()], *position)
    return "nudge" if spends else "accept"


def throws_of(rules, move):
    if move in WITHOUT_DICE:
        return [WITHOUT_DICE[move]]
    numbers = [face.number for face in rules.chance_outcomes()]
    return [*product(numbers, repeat=rules.dice if move == "roll" else move)]


def reachable_games(rules):
    """Each position that any play can come to, once."""
    waiting, seen = [rules.new_game(0).snapshot()], set()
    while waiting:
        game = rules.new_game(0)
        game.restore(snapshot := waiting.pop())
        yield game
        moves = ["roll", "hold"]
        if rules.kind == "hog":
            moves = [1, 2]
        elif rules.kind == "nudge-pig" and game.on_offer() is not None:
            moves = ["accept", "nudge"]
        for throw in (throw for move in moves for throw in throws_of(rules, move)):
            game.restore(snapshot)
            game.apply(throw)
            if rules.kind != "nudge-pig" or game.on_offer() is None:
                game.last_roll = ()  # It is only for show, and would multiply the positions.
            game.turns *= bool(rules.rounds)  # Otherwise their count makes no difference.
            is_near = max(game.scores) + game.turn_total < FURTHEST_TOTAL
            if not game.over and is_near and game.snapshot() not in seen:
                seen.add(game.snapshot())
                waiting.append(game.snapshot())
            game = rules.new_game(0)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_packed_table_makes_the_move_that_advise_gives(seed, tmp_path):
    _, rules = allowed_file(seed, tmp_path)
    table, solution = table_of(rules), solve(rules)
    for game in reachable_games(rules):
        advised = solution.advisor.chances(position_in(game, solution.race)).best_move()
        assert move_by(table, game) == advised, game.snapshot()
        assert advised != "hold" or game.turn_total


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_no_plain_rule_beats_best_and_a_file_does_as_the_same_rule_built_in(
    seed, tmp_path, pocketpig
):
    path, rules = allowed_file(seed, tmp_path)
    is_there = "False" if rules.rounds else f"me + turn_total >= {rules.goal}"
    plain = [f"hold-at-{points}" for points in (1, 3, 6)] + ["rolls-2"]
    built_in, source = Random(seed).choice(
        [
            ("hold-at-3", f"holds = lambda me, turn_total: turn_total >= 3 or {is_there}"),
            ("rolls-2", f"holds = lambda me, turn_total, rolls: rolls >= 2 or {is_there}"),
        ]
    )
    if rules.kind == "hog":
        plain, built_in, source = ["dice-1", "dice-2"], "dice-2", "dice = lambda me: 2"
    (file := tmp_path / "same.py").write_text(source)
    out = pocketpig("compare", path, "best", *plain, file, "--csv").out
    rows = [row for row in csv.reader(io.StringIO(out)) if row[1] == "best"]
    against_best = {name: [*map(float, chances)] for name, _, *chances in rows}
    assert against_best[str(file)] == pytest.approx(against_best[built_in], abs=1.1e-6)
    best_going_first = solve(rules).first_player_wins
    for name in plain:
        first, second, _ = against_best[name]
        assert first <= best_going_first + 1e-6
        assert second <= 1 - best_going_first + 1e-6


@pytest.mark.parametrize("seed", SEEDS)
def test_a_review_finds_no_mistake_in_the_moves_of_best(seed, tmp_path):
    """The person plays by the table too, since it is the person whom a review judges."""
    _, rules = allowed_file(seed, tmp_path)
    table, dice, games = table_of(rules), Random(seed), []
    for number in range(4):
        match, moves = Match(rules, against(OPTIMAL), number % 2), []
        while not match.game.over and len(moves) < 300:
            moves.append(dice.choice(throws_of(rules, move_by(table, match.game))))
            match.apply(moves[-1])
        games.append(game_records(rules, moves, number=number, first=number % 2))
    (tmp_path / "log").write_text(as_log(*games))
    for game in load_log(tmp_path / "log").games:
        verdict = verdict_on(game, JUDGES)
        assert not verdict.mistakes


@pytest.mark.parametrize("seed", range(12))
def test_any_rules_file_is_solved_or_refused_by_name_and_the_firmware_agrees(
    seed, tmp_path, pocketpig
):
    random = Random(seed)
    for _ in range(12):
        keys = any_keys(random)
        if random.random() < 0.2:
            keys[random.choice([*keys])] = random.choice([-1, 251, 1000])
        outcome = pocketpig("solve", written(keys, tmp_path))
        if outcome.status:
            assert outcome.refusal.split(": ")[2].partition(",")[0] in KEYS, keys
        else:
            assert "best plain rule" in outcome.out
        is_only_for_the_pc = "10,000 turns" in outcome.err or "score too much" in outcome.err
        if not ({"most_dice", "nudges"} & keys.keys() or is_only_for_the_pc):
            assert firmware_takes(keys) == (not outcome.status), (keys, outcome.err)


def firmware_takes(keys):
    try:
        rules = Rules.from_record({"name": "random"} | keys)
        return rules.is_within_limits() and not rules.why_not_from((0, 0))
    except (TypeError, ValueError, KeyError):
        return False

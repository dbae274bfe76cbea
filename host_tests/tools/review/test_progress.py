"""A trend is told when there is one, and no more often than the manual says when there is none."""

import random

import pytest

from pocketpig.games.pig.scoring import HOLD
from pocketpig.rules import EASY, OPTIMAL, against
from pocketpig.rules.chance import throw
from pocketpig.rules.match import ABANDON, Match
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.review.progress import Progress
from support.logs import as_log, game_records
from support.player import PIG

ONE_IN_TWENTY = 0.05


@pytest.mark.parametrize(
    ("games", "slope", "words"),
    [(9, -1, "Too few"), (30, -0.3, "Improving"), (30, 0.3, "Slipping"), (30, 0, "No clear")],
)
def test_the_verdict(games, slope, words):
    dice = random.Random(1)
    costs = [12 + slope * game + dice.uniform(-2, 2) for game in range(games)]
    assert Progress(costs, [""] * games).in_words().startswith(words)


def test_ten_thousand_games_are_drawn_as_a_few_dots():
    assert Progress([0.0] * 10_000, [""] * 10_000).dots == [0.0] * 200


def holding_at(limit, rules, level, dice):
    match = Match(rules, against(level), 0)
    while not match.game.over:
        game = match.game
        holds = game.turn_total >= (limit if game.player == 0 else rules.goal // 5 // level)
        move = HOLD if holds else throw(game.rolling(), rules.chance_outcomes(), dice.randrange)
        match.apply(move)
        yield move


def test_games_that_were_given_up_and_other_games_are_no_improvement(reviewed):
    dice, piglet = random.Random(1), load_rules("piglet")
    plays = [(PIG, list(holding_at(8, PIG, OPTIMAL, dice))) for _ in range(6)]
    plays += [(PIG, [(2,), (2,), ABANDON])] * 10
    plays += [(piglet, list(holding_at(2, piglet, OPTIMAL, dice))) for _ in range(5)]
    report = reviewed(as_log(*(game_records(*play, number=n) for n, play in enumerate(plays))))
    [trend] = report.person("You")["trends"]
    assert trend["words"] == "Pig. Too few finished games to tell: 6, and it takes 10."


@pytest.mark.parametrize(("games", "trends"), [(10, 1), (12, 3), (25, 1), (100, 2)])
def test_someone_who_never_changes_is_seldom_told_that_they_have(reviewed, games, trends):
    """Real games' costs are far from normal, and halfway through they move up to BEST."""
    dice, costs = random.Random(games), {}
    for level in (EASY, OPTIMAL):
        plays = (holding_at(12, PIG, level, dice) for _ in range(40))
        log = as_log(
            *(game_records(PIG, its, number=n, level=level) for n, its in enumerate(plays))
        )
        costs[level] = [100 * part.given_up for part in reviewed(log).people[0].measured()]
    levels = [EASY] * (games // 2) + [OPTIMAL] * (games - games // 2)

    def is_told():
        return Progress([dice.choice(costs[level]) for level in levels], levels, trends).trend

    people = [any(is_told() for _ in range(trends)) for _ in range(2000)]
    assert 0 < sum(people) <= ONE_IN_TWENTY * len(people)

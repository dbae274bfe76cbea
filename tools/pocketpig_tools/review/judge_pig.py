"""Measures each move of a Pig game against perfect play.

The chance of winning moves in two ways. A decision can give some up, and that is skill. A roll
moves it from the average of what might have come to what did, and that is luck. Nothing else does,
so the chance at the start, luck and skill add up to the result.
"""

from collections.abc import Iterator
from functools import lru_cache

from pocketpig.rules.pig import Game, Rules
from pocketpig_tools.pig.solution import TIE, Solution, solve
from pocketpig_tools.review.verdict import Decision, Verdict
from pocketpig_tools.wire import Record


def judge_pig(verdict: Verdict, game: Game, moves: Iterator[list[Record]], detailed: bool) -> None:
    solution = _solution(game.rules.strategy_key())
    people = 2 if verdict.opponent == "human" else 1
    start = _chance(solution, game)
    verdict.chances.append(start)
    luck = skill = 0.0
    player, position = game.player, game.position()
    for events in moves:
        name = events[0]["event"]
        verdict.hints += name == "hint"
        chance = _chance(solution, game)
        if name in {"roll", "hold"}:
            held, sign = name == "hold", 1 - 2 * player
            rolling, holding = solution.chances(*position)
            cost = solution.best_chance(*position) - (holding if held else rolling)
            skill -= sign * cost
            luck += 0 if held else chance - (1 - rolling if player else rolling)
            if player < people and (held or position[2]):
                _count(verdict, Decision(player, *position, held, cost * (cost > TIE)), detailed)
            verdict.chances.append(chance)
        player, position = game.player, game.position()
        verdict.score = f"{game.scores[0]}–{game.scores[1]}"
    if game.winner is not None:
        verdict.split = (start, luck, skill)


def _count(verdict: Verdict, decision: Decision, detailed: bool) -> None:
    verdict.decisions += 1
    if decision.cost:
        verdict.mistakes.append(decision)
    else:
        verdict.optimal += 1
    if detailed:
        verdict.story.append(verdict.who(decision) + decision.in_words())


def _chance(solution: Solution, game: Game) -> float:
    """Player 0's, with perfect play from here on."""
    if game.winner is not None:
        return 1.0 - game.winner
    best = solution.best_chance(*game.position())
    return 1 - best if game.player else best


@lru_cache(maxsize=2)
def _solution(strategy_key: tuple[int, ...]) -> Solution:
    rules = Rules.from_numbers((0, 0, *strategy_key))
    rules.name = "a game in the log"
    return solve(rules)

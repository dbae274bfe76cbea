from xml.etree import ElementTree

import pytest

from pocketpig.games.pig.rules import Rules
from pocketpig_tools.games.pig.policy_bands import bands_of
from pocketpig_tools.games.pig.policy_picture import draw
from pocketpig_tools.games.race.advice import Position
from pocketpig_tools.games.race.graph import HOLD, ROLL
from pocketpig_tools.games.race.judge import Decision
from pocketpig_tools.games.race.solution import solve
from support.player import PIG
from support.solved import gain_by_holding


def decision(solution, me, other, in_hand, move):
    position = Position(solution.race.first_side, me, other, in_hand, 0, 0)
    return Decision(0, 0, solution.advisor.chances(position), move)


def others_in(band):
    return range(band["first"], band["last"] + 1)


def test_the_shading_is_the_policy_at_every_score_of_a_band():
    solution = solve(PIG)
    for band in bands_of(solution):
        for me in range(0, 100, 7):
            for in_hand in range(1, 100 - me):
                holds = [
                    gain_by_holding(solution, me, other, in_hand) > 0 for other in others_in(band)
                ]
                shaded = tuple(
                    any(score == me and low <= in_hand < high for score, low, high in band[shade])
                    for shade in ("sometimes_holds", "always_holds")
                )
                assert shaded == (any(holds), all(holds))


def test_a_decision_is_drawn_where_it_was_made():
    mistake = decision(solve(PIG), 40, 60, 10, HOLD)
    right = decision(solve(PIG), 5, 0, 3, ROLL)
    panels = [
        ElementTree.fromstring(panel)
        for panel in draw(bands_of(solve(PIG)), [mistake, right]).panels
    ]
    assert [len(list(panel.iter("circle"))) for panel in panels] == [1, 0, 0, 0]
    assert [len(list(panel.iter("rect"))) for panel in panels] == [0, 0, 1, 0]
    mark = panels[2].find(".//rect")
    x, y = (float(mark.get(axis)) + float(mark.get("width")) / 2 for axis in "xy")
    across = panels[2].find("text[.='40']")
    up = panels[2].find("text[.='10'][@text-anchor]")
    assert x == pytest.approx(float(across.get("x")), abs=0.2)
    assert y == pytest.approx(float(up.get("y")) - 4, abs=0.2)
    assert panels[2].find(".//title").text == mistake.in_words()


@pytest.mark.parametrize("goal", [1, 2, 3, 7])
def test_a_tiny_game_has_each_score_in_one_band(goal):
    solution = solve(Rules("tiny", [0, 1], goal))
    bands = bands_of(solution)
    assert [other for band in bands for other in others_in(band)] == list(range(goal))
    assert len(draw(bands, [decision(solution, 0, 0, 0, HOLD)]).panels) == len(bands)

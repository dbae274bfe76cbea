"""Pig, Hog and Nudge Pig to 50, from the tables of the whole games."""

import io

import pytest

from pocketpig.games.hog.table import HogTable
from pocketpig.games.nudge_pig.table import NudgeTable
from pocketpig.games.pig.table import PigTable
from pocketpig_tools.catalogue.kinds import KINDS, commentary_of
from pocketpig_tools.firmware.bundle import GAMES
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.log.collector import Collector
from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.review.report import Report

TO_ACT = ("pig-start", "pig-turn", "hog-choosing", "nudge-pig-waiting", "over")


@pytest.mark.parametrize("name", ["Pig", "Hog", "Nudge Pig"])
def test_it_is_chosen_resumed_logged_and_reviewed_as_a_game_to_50(switch_on, name, tmp_path):
    player = switch_on()
    player.open(name.upper(), "TO 50", "BEST")
    player.wait_for(*TO_ACT)
    player.power_cycle()
    while player.scene != "over":
        player.press({"pig-turn": "hold", "nudge-pig-waiting": "nudge"}.get(player.scene, "roll"))
        player.wait_for(*TO_ACT)
    rules, scores = player.events("start")[0]["rules"], player.events("end")[0]["scores"]
    assert (rules["name"], rules["goal"], player.notices) == (f"{name} to 50", 50, "")
    assert 50 <= max(scores) < 100
    with LogFile(tmp_path / "log") as log:
        collector, simulator = Collector(log, commentary_of, lambda _: None), player.simulator
        while not log.games_added:
            simulator.send(collector.exchange(simulator.receive(), simulator.now))
            simulator.run(0.02)
            assert simulator.now < 600
    [game] = Report(load_log(tmp_path / "log")).verdicts
    assert (game.flaw, game.result in ("won", "lost")) == ("", True)


def decisions(table, rules):
    scores = [(me, other) for me in range(50) for other in range(50)]
    if isinstance(table, HogTable):
        return [table.dice(*pair) for pair in scores]
    hands = [(me, other, total) for me, other in scores[::7] for total in range(2, 50 - me)]
    if isinstance(table, NudgeTable):
        return [table.nudges((1, 1), tip, *hand) for hand in hands for tip in (0, 5)]
    return [table.holds_in(rules.new_game(0, (me, other)), total) for me, other, total in hands]


@pytest.mark.parametrize(
    ("name", "reader"), [("pig", PigTable), ("hog", HogTable), ("nudge-pig", NudgeTable)]
)
def test_the_whole_games_table_is_optimal_for_it(name, reader):
    rules = load_rules(name)
    whole = reader(io.BytesIO((GAMES / f"{name}.table").read_bytes()), rules)
    whole.lead_in = rules.goal = 50
    its_own = reader(io.BytesIO(KINDS[name].table_of(rules)), rules)
    assert decisions(whole, rules) == decisions(its_own, rules)

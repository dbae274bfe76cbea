"""A rule of thumb does as well as is said, when it is played from its words alone."""

import re
from itertools import product
from math import floor, prod
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy.sparse import coo_array, eye_array
from scipy.sparse.linalg import spsolve

from pocketpig.games.nudge_pig.rules import ACCEPT, NUDGE
from pocketpig.games.pig.scoring import HOLD
from pocketpig.rules.chance import Choice
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.games.race.five_by_five import FiveByFive
from pocketpig_tools.games.race.matchup import chances_of
from pocketpig_tools.games.race.strategies import Strategies
from pocketpig_tools.games.race.thumb import Thumb
from support.random_rules import allowed_file

DIE = "faces = [0, 1, 2, 3]\n"
WORDED = {
    "pace and end": (f"{DIE}goal = 14", Thumb(4, 3, 10)),
    "halves": (f"{DIE}goal = 14", Thumb(3, 2)),
    "penalty": ("faces = [-2, 1, 2, 3]\ngoal = 10", Thumb(4, 4, 8)),
    "exact": ('faces = [0, 2, 3]\ngoal = 12\nfinish = "exact"', Thumb(4, 3)),
    "hog": (f"{DIE}goal = 14\nmost_dice = 3", Thumb(2, 4, 2)),
    "nudges": ("faces = [0, 0, 1, 2, 3, 4]\nnudges = 1\ngoal = 9", Thumb(3, 0, 7, 4)),
    "plain nudges": ("faces = [0, 0, 1, 2, 3, 4]\nnudges = 1\ngoal = 9", Thumb(3)),
    "last turn": (f'{DIE}goal = 9\nfinish = "last-turn"', Thumb(4, 3, 0, 4)),
    "even turns": (f'{DIE}goal = 9\nfinish = "even-turns"', Thumb(4, 0, 6, 3)),
    "rounds": (f"{DIE}rounds = 2", Thumb(4, 3, 0, 2)),
    "plain rounds": (f"{DIE}rounds = 2", Thumb(4)),
    "three rolls": (f"{DIE}goal = 12\nmost_rolls = 3", Thumb(0)),
    "jackpot": ("faces = [0, 1, 1, 5]\ngoal = 14", Thumb(0, end=9, big_roll=5)),
}


def choice_by_the_words(words, game, last_gain):
    def number_in(phrase):
        found = re.search(phrase.replace("N", r"(\d+)"), words)
        return int(found[1]) if found else None

    rules, (me, other, in_hand) = game.rules, game.position()
    limit = number_in("(?:Hold at|Throw) N")
    if pace := number_in("for every N that you are behind"):
        limit += floor((other - me) / pace + 0.5)
    if rules.kind == "hog":
        enough = -((me - rules.goal) // number_in("1 die for every N"))
        return Choice((), max(1, min(limit, enough, rules.most_dice)))
    goes_for_it = max(me, other) >= (number_in("Once anyone has N") or np.inf)
    holds = in_hand >= limit if limit is not None else last_gain == number_in("roll the N")
    holds = holds and not goes_for_it
    lead = me + in_hand - other
    if rules.kind == "nudge-pig":
        worth_it = number_in("a bust with N or more")
        if game.on_offer() is not None:
            wins = me + in_hand + rules.faces[game.on_offer()] >= rules.goal
            spends = in_hand >= worth_it or goes_for_it if worth_it else in_hand > 0
            return Choice(NUDGE if spends or wins else ACCEPT, 0)
        holds = holds and not (worth_it and game.nudges[game.player])
    elif rules.rounds:
        if game.turns >= 2 * rules.rounds - 2:
            holds = holds and not game.turns % 2 and lead >= (number_in("also lead by N") or 0)
    elif other >= rules.goal:
        holds = False
    elif me + in_hand >= rules.goal:
        holds = lead >= (number_in("until you lead by N") or 0)
    return Choice(HOLD, 0) if holds and in_hand else game.rolling()


def played_out(rules, sentences):
    """The starter's chance, from every state that the firmware's own game can reach."""
    queue = [(rules.new_game(0).snapshot(), 0)]
    places, steps, wins = {queue[0]: 0}, [], []
    for place, (snapshot, last_gain) in enumerate(queue):
        game = rules.new_game(0)
        game.restore(snapshot)
        choice = choice_by_the_words(sentences[game.player], game, last_gain)
        before, ways = game.position()[2], rules.chance_outcomes()
        wins.append(0.0)
        for dice in product(ways, repeat=choice.dice):
            game = rules.new_game(0)
            game.restore(snapshot)
            game.apply(choice.move + tuple(die.number for die in dice))
            chance = prod(die.weight / sum(way.weight for way in ways) for die in dice)
            if game.over:
                wins[place] += chance * (0.5 if game.winner is None else game.winner == 0)
                continue
            if rules.most_rolls and not rules.rounds:
                game.turns = 0  # They would make every state a new one.
            state = game.snapshot(), max(0, game.position()[2] - before)
            if places.setdefault(state, len(places)) == len(queue):
                queue.append(state)
            steps.append((chance, place, places[state]))
    chances, *ends = zip(*steps, strict=True)
    moves = coo_array((chances, ends), shape=(len(queue), len(queue)))
    return spsolve((eye_array(len(queue)) - moves).tocsc(), np.array(wins))[0]


def rules_of(text, folder):
    (folder / "game.toml").write_text(text)
    return load_rules(str(folder / "game.toml"))


@pytest.mark.parametrize("case", WORDED)
def test_a_figure_is_that_of_the_rule_as_it_is_worded(case, tmp_path):
    text, thumb = WORDED[case]
    rules = rules_of(text, tmp_path)
    strategies, rival = Strategies(rules), thumb._replace(number=2, big_roll=0)
    found = chances_of(strategies.race, *map(strategies.by_thumb, (thumb, rival)))
    words = [each.in_words(strategies.race) for each in (thumb, rival)]
    assert found.going_first == pytest.approx(played_out(rules, words), abs=1e-7)
    assert found.going_second == pytest.approx(1 - played_out(rules, words[::-1]), abs=1e-7)


def test_pigs_rule_is_neller_and_pressers_and_comes_first(pocketpig):
    lines = pocketpig("solve", "pig").out.splitlines()
    assert lines[1] == "With perfect play, whoever starts wins 53.1% of games."
    assert lines[2].startswith("A rule of thumb: Hold at 21, plus 1 for every 8 that you are")
    assert lines[2].endswith("Once anyone has 71, go for the goal.")
    assert lines[-1].startswith("rule of thumb: rule-21-8-71, which wins 0.495390 ")
    assert "0.495390" in pocketpig("compare", "pig", "rule-21-8-71", "best").out


@pytest.mark.slow
def test_a_part_that_gains_little_is_named_but_not_told(pocketpig):
    said = pocketpig("solve", "big-pig").out
    assert "A rule of thumb: Hold at 29. Once anyone has 60, go for the goal.\n" in said
    assert "under 0.1 points: rule-28-14-60, which wins 0.494016" in said


@pytest.mark.parametrize(
    ("text", "idea"),
    [
        ("faces = [0, 0, 1, 1, 1, 20]\ngoal = 40", "Stop when you roll the 20, and not before."),
        ("faces = [0, 2, 3, 4, 5, 6]\ngoal = 60\nmost_rolls = 3", "Never stop early."),
    ],
)
def test_the_rule_shows_the_idea(pocketpig, tmp_path, text, idea):
    rules_of(text, tmp_path)
    assert f"A rule of thumb: {idea}" in pocketpig("solve", tmp_path / "game.toml").out


@pytest.mark.parametrize("seed", range(20))
def test_any_game_gets_a_rule_that_compare_agrees_with_and_a_card(pocketpig, tmp_path, seed):
    path, _ = allowed_file(seed, tmp_path)
    said = pocketpig("solve", path, "--card", tmp_path / "card.svg").out
    name, chance = re.search(r"\nrule of thumb: (\S+?),? (?:which )?wins (\S+)", said).groups()
    plain = re.search(r"best plain rule: .*? wins (\S+)", said)[1]
    assert float(plain) - 0.0011 <= float(chance) <= 0.5  # Its number, too, must gain 0.1 points.
    if name != "it":
        assert f",{chance}\n" in pocketpig("compare", path, name, "best", "--csv").out
    card = ElementTree.parse(tmp_path / "card.svg")
    words = " ".join(element.text for element in card.findall("{*}text"))
    assert re.search("A rule of thumb: (.*)", said)[1] in words


@pytest.mark.parametrize(("game", "chance"), [("pig", 0.493699), ("big-pig", 0.497021)])
def test_the_cards_table_does_as_well_as_it_is_known_to(game, chance):
    table = FiveByFive(Strategies(load_rules(game)), Thumb(20))
    assert table.chance() == pytest.approx(chance, abs=5e-7)


def test_a_card_is_one_grey_page_inside_both_a4_and_letter(pocketpig, tmp_path):
    rules_of(f'name = "<b>$x$ & {"W" * 30}"\n{DIE}goal = 20', tmp_path)
    for suffix in ("png", "pdf", "svg"):
        card = tmp_path / f"card.{suffix}"
        for _ in range(2):  # A card may replace a card.
            assert pocketpig("solve", tmp_path / "game.toml", "--card", card).status == 0
    pixels = np.array(Image.open(tmp_path / "card.png").convert("RGB"))
    assert (pixels == pixels[..., :1]).all()
    margin = len(pixels) // 28
    assert (pixels[-margin:] == 255).all()
    assert (pixels[:, -margin:] == 255).all()
    [size] = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+)", (tmp_path / "card.pdf").read_bytes())
    assert float(size[0]) <= 595.3
    assert float(size[1]) <= 792
    assert ElementTree.parse(card).find("{*}text").text.startswith("<b>$x$ &")


def test_a_card_of_another_kind_is_refused(pocketpig, tmp_path):
    assert ".pdf, .png or .svg" in pocketpig("solve", "pig", "--card", tmp_path / "card.doc").err
    assert pocketpig("solve", "boolean", "--card", tmp_path / "card.pdf").status == 1


def test_a_first_player_who_is_behind_is_offered_no_head_start_of_0(pocketpig, tmp_path):
    rules_of(f"{DIE}rounds = 2", tmp_path)
    assert "fairest" not in pocketpig("solve", tmp_path / "game.toml").out


def test_a_hopeless_position_has_no_rows_of_noughts(pocketpig, tmp_path):
    rules_of(f"{DIE}rounds = 2\nmost_rolls = 2", tmp_path)
    said = pocketpig("advise", tmp_path / "game.toml", 0, 50, 0, "--round", 2).out
    assert "no chance of winning" in said
    assert "0.000" not in said

"""The positions that make the opponents work hardest."""

import io
import random
from collections.abc import Callable
from itertools import product

from pocketpig.games.boolean import rules as boolean
from pocketpig.games.boolean.player import choose_nudges
from pocketpig.games.boolean.rules import FAIR_DEALS, fair_deal
from pocketpig.games.boolean.table import BooleanTable, table_name
from pocketpig.games.hog import rules as hog
from pocketpig.games.hog.table import HogTable
from pocketpig.games.nudge_pig import rules as nudge_pig
from pocketpig.games.nudge_pig.table import HOLDING, NudgeTable
from pocketpig.rules import OPTIMAL
from pocketpig_tools.firmware.bundle import GAMES
from pocketpig_tools.games.pig.rules_file import load_rules

POSITIONS_TRIED = 30_000
ROWS_TIMED = 4
DIE = "faces = [0, 2, 3, 4, 5, 6]\n"
CLASSROOM = {
    "ten rounds": f"{DIE}rounds = 10",
    "five rounds of three rolls": f"{DIE}rounds = 5\nmost_rolls = 3",
    "four rolls at most": f"{DIE}goal = 100\nmost_rolls = 4",
    "a penalty of 5": "faces = [-5, 2, 3, 4, 5, 6]\ngoal = 100",
    "two dice with a penalty of 25": f"{DIE}goal = 100\ndice = 2\ndouble_bust = -25",
    "wipes and a last turn": f'{DIE}goal = 100\ndice = 2\ndouble_bust = "wipe"\n'
    'finish = "last-turn"',
}

# The last score of a row makes the reader go through all of it. Prints microseconds.
PIG_PROBE = """
import gc, time, usb_cdc
from pocketpig.games.pig import KIND
from pocketpig.modes import catalogue
from pocketpig.games.pig.table import PigTable
from pocketpig.platform.files import DRIVE, GAMES

slowest = 0
for path in [GAMES + game.name for game in KIND.games] + DRIVE.house_games():
    rules = catalogue.rules_at(path, DRIVE)
    table = PigTable(DRIVE.open(path + ".table"), rules)
    game = rules.new_game(1 if rules.finish == "even-turns" else 0)
    game.player, game.rolls = 0, 2
    for me in range(rules.goal):
        for other in range(table._span - 1, rules.goal + table._span - 1, table._span):
            game.scores = [me, min(other, rules.goal - 1)]
            game.turns = me % (2 * rules.rounds or 1)
            gc.collect()  # Collections are counted with the passes of the loop.
            start = time.monotonic_ns()
            table.holds_in(game, 1)
            slowest = max(slowest, time.monotonic_ns() - start)
usb_cdc.data.write(b"%d\\n" % (slowest // 1000))
time.sleep(1)
"""

FAMILY_PROBE = """
import gc, time, usb_cdc
from pocketpig.modes import catalogue
from pocketpig.games.hog.table import HogTable
from pocketpig.games.nudge_pig.table import NudgeTable
from pocketpig.platform.files import DRIVE, GAMES

hog, nudge = (
    reader(DRIVE.open(GAMES + name + ".table"), catalogue.rules_at(GAMES + name, DRIVE))
    for reader, name in ((HogTable, "hog"), (NudgeTable, "nudge-pig"))
)
slowest = 0
for decide, arguments in DECISIONS:
    gc.collect()
    start = time.monotonic_ns()
    decide(*arguments)
    slowest = max(slowest, time.monotonic_ns() - start)
usb_cdc.data.write(b"%d\\n" % (slowest // 1000))
time.sleep(1)
"""


def family_probe() -> str:
    """Times the ends of the longest rows in Hog's table, and in each sheet of Nudge Pig's."""
    hog_rules, nudge_rules = load_rules("hog"), load_rules("nudge-pig")
    assert isinstance(hog_rules, hog.Rules)
    assert isinstance(nudge_rules, nudge_pig.Rules)
    file = _Measured((GAMES / "hog.table").read_bytes())
    longest = file.longest_rows(HogTable(file, hog_rules).dice, hog_rules.goal)
    decisions = [f"(hog.dice, {scores})" for scores in longest]
    file = _Measured((GAMES / "nudge-pig.table").read_bytes())
    for (mine, theirs, points), sheet in NudgeTable(file, nudge_rules).sheets.items():
        method, on_offer = ("holds", ()) if points == HOLDING else ("nudges", (points,))
        for scores in file.longest_rows(sheet.switches, nudge_rules.goal):
            decisions.append(f"(nudge.{method}, {((mine, theirs), *on_offer, *scores, 1)})")
    return FAMILY_PROBE.replace("DECISIONS", f"[{', '.join(decisions)}]")


class _Measured(io.BytesIO):
    last_size = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.last_size = len(content := super().read(size))
        return content

    def longest_rows(
        self, decide: Callable[[int, int], object], goal: int
    ) -> list[tuple[int, int]]:
        """A decision's last read is its row."""
        sizes: dict[int, tuple[int, int]] = {}
        for me, other in product(range(goal), repeat=2):
            decide(me, other)
            sizes[me] = max(sizes.get(me, (0, 0)), (self.last_size, other))
        return [(me, sizes[me][1]) for me in sorted(sizes, key=sizes.__getitem__)[-ROWS_TIMED:]]


def hardest_boolean_position() -> tuple[boolean.Rules, tuple[int, ...], tuple[int, ...]]:
    """Rules, a position and a roll: of many with all nudges left, the one of most steps."""
    dice = random.Random(1)
    deals = [fair_deal(number) for number in range(FAIR_DEALS)]
    files = {name: (GAMES / name).read_bytes() for name in map(table_name, deals)}
    tables = {deal: BooleanTable(io.BytesIO(files[table_name(deal)]), deal) for deal in deals}
    tried = []
    for _ in range(POSITIONS_TRIED):
        rules = boolean.Rules(dice.choice(deals), take_turns=False)
        snapshot = (0, 0, dice.randint(1, 63), dice.randint(1, 63), 3, 3)
        roll = (boolean.ROLL, *(dice.randrange(24) for _ in range(10)))
        game = rules.new_game(0)
        game.restore(snapshot)
        game.apply(roll)
        steps = sum(1 for _ in choose_nudges(game, OPTIMAL, tables[rules.deal], dice.randrange))
        tried.append((steps, (rules, snapshot, roll)))
    return max(tried, key=lambda pair: pair[0])[1]

"""The positions that make the opponents work hardest."""

import io
import random

from pocketpig.opponents.boolean_player import choose_nudges
from pocketpig.opponents.boolean_table import BooleanTable, table_name
from pocketpig.rules import OPTIMAL, boolean
from pocketpig.rules.deals import FAIR_DEALS, fair_deal
from pocketpig_tools.bundle import GAMES

POSITIONS_TRIED = 30_000

# The last score of a row makes the reader go through all of it. Prints microseconds.
PIG_PROBE = """
import gc, time, usb_cdc
from pocketpig.hardware import drive
from pocketpig.modes import catalogue
from pocketpig.opponents.pig_table import PigTable

slowest = 0
for game in drive.pig_games():
    rules = catalogue.load(game)
    table = PigTable(drive.open_table(game + ".table"), rules)
    for step in range(rules.goal):
        me = step * 37 % rules.goal
        for other in range(table._span - 1, rules.goal + table._span - 1, table._span):
            gc.collect()  # Collections are counted with the passes of the loop.
            start = time.monotonic_ns()
            table.holds(me, min(other, rules.goal - 1), 1)
            slowest = max(slowest, time.monotonic_ns() - start)
usb_cdc.data.write(b"%d\\n" % (slowest // 1000))
time.sleep(1)
"""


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

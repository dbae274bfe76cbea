"""The exact strength of the Boolean dice player, rounding included, on each fair game."""

from benchmarks.figures import Figures
from pocketpig.games.boolean.plans import greedy
from pocketpig.games.boolean.table import table_name
from pocketpig_tools.firmware.bundle import GAMES
from pocketpig_tools.games.boolean.names import spell
from pocketpig_tools.games.boolean.packing import fair_games, unpack
from pocketpig_tools.games.boolean.solver import START, score_gadget, solve_deal


def main() -> None:
    figures, size = Figures(), 0
    for deal in fair_games():
        table = (GAMES / table_name(deal)).read_bytes()
        size += len(table)
        believed = unpack(deal, table)
        gain = 100 * (solve_deal(deal) - score_gadget(deal, believed, None))
        name = f"{spell(deal)}:"
        figures.add(
            f"{name} a best response gains, from the start",
            gain[:, START, START].max(),
            "points",
            0.02,
        )
        figures.add(f"{name} a best response gains, from any state", gain.max(), "points", 0.5)
        for level, policy in (("greedy", greedy), ("never-nudges", lambda plans, _: plans[0])):
            score = score_gadget(deal, believed, policy)[:, START, START].mean()
            figures.add(f"{name} score against {level}", 100 * score, "%")
    figures.add("the six tables", size, "B", 400_000)
    figures.finish()


if __name__ == "__main__":
    main()

"""What the three tips in docs/boolean-dice.md are worth, exactly, over the six fair games."""

from functools import partial
from statistics import fmean

from benchmarks.figures import Figures
from pocketpig.games.boolean.plans import Plan, greedy
from pocketpig.games.boolean.table import table_name
from pocketpig_tools.firmware.bundle import GAMES
from pocketpig_tools.games.boolean.packing import fair_games, unpack
from pocketpig_tools.games.boolean.solver import START, score_gadget, score_policy

RAREST = (0, 5)


def following(tips: int, options: list[Plan], open_numbers: int) -> Plan:
    """One who follows the first so many tips. With none, it plays as FAIR does."""
    useful = [plan for plan in options if open_numbers >> plan.final & 1]
    if open_numbers.bit_count() > 1:
        if tips >= 1:
            useful = [plan for plan in useful if not plan.cost or plan.final in RAREST]
        if tips >= 2:
            useful = [plan for plan in useful if plan.cost < 2]
        if tips >= 3:
            useful.sort(key=lambda plan: plan.final not in RAREST)
    return (useful or options)[0]


def main() -> None:
    figures = Figures()
    tables = {deal: unpack(deal, (GAMES / table_name(deal)).read_bytes()) for deal in fair_games()}
    for tips in range(4):
        player = partial(following, tips)
        scores = {
            "FAIR": [score_policy(deal, player, greedy) for deal in tables],
            "BEST": [1 - score_gadget(deal, table, player) for deal, table in tables.items()],
        }
        for rival, by_deal in scores.items():
            # The 24 fair splits are four of each of these games.
            score = fmean(values[:, START, START].mean() for values in by_deal)
            figures.add(f"with {tips} tips, against {rival}", 100 * score, "%")
    figures.finish()


if __name__ == "__main__":
    main()

"""Reviews logs of 5,000 and 10,000 games. Name a folder to keep the larger one's page."""

import random
import sys
import tempfile
from pathlib import Path

from benchmarks.commands import timed
from benchmarks.figures import Figures
from pocketpig.games.boolean import rules as boolean
from pocketpig.games.boolean.rules import FAIR_DEALS, fair_deal
from pocketpig.records.lines import to_line
from pocketpig.rules import OPTIMAL, against
from pocketpig.rules.match import Match
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.simulator.staging import casual_moves


def write_log(path: Path, games: int) -> None:
    """Eight in ten are Pig, one Two-Dice Pig and one Boolean dice."""
    dice, pig, two_dice = random.Random(1), load_rules("pig"), load_rules("two-dice")
    with path.open("wb") as file:
        for number in range(1, games + 1):
            dealt = boolean.Rules(fair_deal(dice.randrange(FAIR_DEALS)), False)
            race = two_dice if number % 10 == 1 else pig
            match = Match(race if number % 10 else dealt, against(OPTIMAL), 0)
            events = [match.start_event()]
            for move in casual_moves(match, dice):
                events += match.apply(move)
            for seq, event in enumerate(events):
                header = (
                    f',"board":"e6614103e7","game":"abcdef-{number}","seq":{seq},"ms":{1500 * seq}'
                )
                file.write(to_line(event | {"date": "2026-01-01T12:00:00+00:00"}, header))


def main() -> None:
    figures = Figures()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch)
        for games in (5_000, 10_000):
            log, page = folder / "games.jsonl", folder / "review.html"
            write_log(log, games)
            cache = Path(scratch, f"cache-{games}")
            run = timed("review", log, "--html", page, "--csv", folder / "review.csv", cache=cache)
            figures.add(f"review {games:,} games, with page and spreadsheet", run.seconds, "s", 30)
            figures.add("  peak memory", run.megabytes, "MB", 300)
            figures.add("  the page", page.stat().st_size / 1e6, "MB")
    figures.finish()


if __name__ == "__main__":
    main()

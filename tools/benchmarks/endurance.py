"""How many games the journal holds, and how often its page is turned."""

import random

from benchmarks.figures import Figures
from pocketpig.games.boolean import rules as boolean
from pocketpig.games.boolean.rules import FAIR_DEALS, fair_deal
from pocketpig.records.keys import COLLECTED, SOON_TO_GO
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.simulator.bench import ArchiveFile
from pocketpig_tools.simulator.staging import Stage

GAMES = 1000
# The size of GAMES.PIG in KB, and the games of Pig and of Boolean dice that it must keep.
BOARDS = {"Prop-Maker": (1024, 8000, 750), "Pico": (288, 2200, 200), "Pico W": (48, 280, 20)}
NOTICE = 5


def journal(figures: Figures) -> None:
    for board, (kilobytes, *wanted) in BOARDS.items():
        for rules, least in zip(("Pig", "Boolean dice"), wanted, strict=True):
            # One sector is lost where the file does not begin on one, and one where it is in two.
            stage, dice = Stage(archive=ArchiveFile(1024 * (kilobytes - 8))), random.Random(1)
            kept: list[int] = []
            notices, warned, pig = [], 0, load_rules("pig")
            while len(kept) < GAMES:
                deal = boolean.Rules(fair_deal(dice.randrange(FAIR_DEALS)), take_turns=False)
                stage.whole_game(pig if rules == "Pig" else deal, dice)
                journal = stage.journal
                if kept or journal.oldest > 1:
                    kept.append(journal.newest - journal.oldest + 1)
                warned = warned + 1 if journal.nearly_full else 0
                if journal.oldest > journal.values[COLLECTED] + 1:
                    notices.append(warned - 1)
                    journal.set(COLLECTED, journal.values[SOON_TO_GO])
            figures.add(f"{board}: fewest games of {rules} kept", min(kept), "", least=least)
            figures.add("  fewest begun with FULL on show", min(notices), "", least=NOTICE)
            figures.add("  games for each page", stage.journal.newest / stage.nvm.erases, "")


if __name__ == "__main__":
    results = Figures()
    journal(results)
    results.finish()

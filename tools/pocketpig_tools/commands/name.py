"""pocketpig name"""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.log.renaming import name_games
from pocketpig_tools.records.names import checked_people
from pocketpig_tools.system.terminal import printable
from pocketpig_tools.wording.commentary import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("log", type=Path, metavar="LOG")
    parser.add_argument(
        "games", metavar="GAMES", help="as `review LOG` numbers them: 3, or 3-7, or 1,3-7"
    )
    parser.add_argument(
        "people", nargs="+", metavar="NAME", help="each person, in the order of their seats"
    )


def run(arguments: Namespace) -> None:
    people = checked_people(arguments.people, "NAME")
    named = name_games(arguments.log, _ranges(arguments.games), people)
    for names, games in named.items():
        print(printable(f"{counted(games, 'game')}: {', '.join(names)}"))


def _ranges(text: str) -> list[range]:
    ranges = []
    for part in text.split(","):
        found = re.fullmatch(r"\s*(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?\s*", part)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise Refusal(f"cannot read {text[:40]!r} as games; write 3, or 3-7, or 1,3-7")
        ranges.append(range(int(found[1]), int(found[2] or found[1]) + 1))
    return ranges

"""pocketpig solve"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from pocketpig_tools.catalogue import kinds
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.pig.rules_file import SHORT_GAMES, built_in_name
from pocketpig_tools.system.file_kinds import TABLE
from pocketpig_tools.system.files import check_output, check_picture

CARD_SUFFIXES = (".pdf", ".png", ".svg")


def add_arguments(parser: ArgumentParser) -> None:
    games = ", ".join(kinds.game_names() + SHORT_GAMES)
    parser.add_argument("rules", metavar="RULES", help=f"{games}, or a rules file")
    parser.add_argument("--out", type=Path, metavar="TABLE", help="write the gadget's table")
    parser.add_argument("--plot", type=Path, metavar="PNG", help="draw the optimal strategy")
    parser.add_argument(
        "--card", type=Path, metavar="PDF", help="write a page to print: .pdf, .png or .svg"
    )
    parser.add_argument("--dump", action="store_true", help="print only every decision")
    parser.add_argument(
        "--report",
        action="store_true",
        help="add the fairest head start and the best plain rule, as a rules file always does",
    )
    parser.add_argument("--deal", help="for boolean: five dice, such as 0,2a,3c,4a,6")


def run(arguments: Namespace) -> None:
    is_a_name = built_in_name(arguments.rules) or arguments.rules.lower() in kinds.game_names()
    source = None if is_a_name else Path(arguments.rules)
    check_output(arguments.out, source, arguments.plot, arguments.card, kind=TABLE)
    check_picture(arguments.plot, ".png", source, arguments.card)
    if arguments.card:
        suffix = arguments.card.suffix.lower()
        if suffix not in CARD_SUFFIXES:
            raise Refusal(f"{arguments.card}: a card's name must end in .pdf, .png or .svg")
        check_picture(arguments.card, suffix, source)
    kind = kinds.of_game(arguments.rules)
    kinds.check_options(kind, arguments, ("out", "plot", "card", "dump", "report", "deal"))
    kind.solve(arguments)

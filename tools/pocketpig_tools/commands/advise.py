"""pocketpig advise"""

from argparse import ArgumentParser, Namespace

from pocketpig_tools.catalogue import kinds


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("rules", metavar="RULES", help="a built-in game or a rules file")
    parser.add_argument("me", metavar="ME", type=int, help="your score")
    parser.add_argument("opponent", metavar="OPPONENT", type=int, help="their score")
    parser.add_argument(
        "turn", metavar="TURN", type=int, nargs="?", help="your turn total; Hog has none"
    )
    parser.add_argument(
        "--nudges",
        type=int,
        nargs=2,
        metavar=("MINE", "THEIRS"),
        help="for Nudge Pig: the nudges that each has left, if not all",
    )
    parser.add_argument("--rolls", type=int, metavar="N", help="with most_rolls: those so far")
    parser.add_argument("--round", type=int, metavar="N", help="with rounds: this one, from 1")


def run(arguments: Namespace) -> None:
    kind = kinds.of_game(arguments.rules)
    kinds.check_options(kind, arguments, ("nudges", "rolls", "round"))
    kind.advise(arguments)

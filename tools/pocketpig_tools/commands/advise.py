"""pocketpig advise"""

from argparse import ArgumentParser, Namespace

from pocketpig_tools.errors import Refusal
from pocketpig_tools.pig.rules_file import load_rules
from pocketpig_tools.pig.solution import TIE, solve


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("rules", metavar="RULES", help="a built-in game or a rules file")
    parser.add_argument("me", metavar="ME", type=int, help="your score")
    parser.add_argument("opponent", metavar="OPPONENT", type=int, help="their score")
    parser.add_argument("turn", metavar="TURN", type=int, help="your turn total")


def run(arguments: Namespace) -> None:
    rules = load_rules(arguments.rules)
    me, other, turn = arguments.me, arguments.opponent, arguments.turn
    for name, score in (("ME", me), ("OPPONENT", other), ("TURN", turn)):
        if not 0 <= score < rules.goal:
            raise Refusal(f"{name} is out of range: {score} is not from 0 to {rules.goal - 1}")
    if me + turn >= rules.goal:
        raise Refusal(f"ME + TURN is {me + turn}, which has already reached the goal, {rules.goal}")
    rolling, holding = solve(rules).chances(me, other, turn)
    print("roll" if rolling >= holding - TIE else "hold" if turn else "hold (pass)")
    print(f"chance of winning by rolling: {rolling:.12f}")
    print(f"chance of winning by holding: {holding:.12f}")

"""The `pocketpig` command."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from pocketpig import VERSION
from pocketpig_tools.errors import Refusal
from pocketpig_tools.terminal import say

COMMANDS = {
    "play": "play the firmware in the terminal, or from a script",
    "solve": "solve a Pig game or a deal of Boolean dice",
    "advise": "roll or hold, and the chance of winning with each",
    "shakes": "count the rolls in motion recordings, or record one",
    "flash": "install the firmware on a board",
    "log": "collect games from a gadget over USB",
    "review": "tell luck from skill in a log",
    "puzzle": "build the checkerboard block from eight Boolean dice",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        say(f"{self.prog}: {message} (see {self.prog} --help)")
        raise SystemExit(2)


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else list(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = _parser(words[:1]).parse_args(words)
        arguments.run(arguments)
        sys.stdout.flush()
    except Refusal as refusal:
        say(f"pocketpig: {refusal}")
        return 1
    except BrokenPipeError:
        # Whoever was reading has had enough. This keeps the last flush at exit quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        say(f"pocketpig: {where}{error.strerror or error}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser(wanted: list[str]) -> Parser:
    """Only the wanted command is imported: some take most of a second to load."""
    parser = Parser(prog="pocketpig", description="Pocket Pig, a handheld dice game.")
    parser.add_argument("--version", action="version", version=f"pocketpig {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in wanted:
            module = importlib.import_module(f"pocketpig_tools.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser

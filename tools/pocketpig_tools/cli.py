"""The `pocketpig` command."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from pocketpig import VERSION
from pocketpig_tools.errors import Refusal
from pocketpig_tools.system.stopping import Stopped, interrupt, on_request_to_stop
from pocketpig_tools.system.streams import safe_streams
from pocketpig_tools.system.terminal import say

COMMANDS = {
    "play": "play the firmware in the terminal, or from a script",
    "web": "play the firmware in a browser, or on a phone",
    "solve": "solve a Pig game or a deal of Boolean dice",
    "advise": "the best move, and the chance of winning with each",
    "compare": "the exact chances of one strategy against another",
    "shakes": "count the rolls in motion recordings, or record one",
    "flash": "install the firmware on a board",
    "log": "collect games from a gadget over USB",
    "review": "tell luck from skill in a log",
    "name": "say who played some of the games in a log",
    "puzzle": "build the checkerboard block from eight Boolean dice",
    "case": "write a printable case as STL files",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        say(f"{self.prog}: {message} (see {self.prog} --help)")
        raise SystemExit(2)


def main(argv: Sequence[str] | None = None) -> int:
    # The solvers' products are small, and on a busy computer threads make them 30 times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with safe_streams() as output, on_request_to_stop(interrupt):
        status = _run(sys.argv[1:] if argv is None else list(argv))
        output.flush()
        if output.failure:
            say(f"pocketpig: cannot write to standard output: {output.failure.strerror}")
            return 1
        return status


def _run(words: list[str]) -> int:
    try:
        for word in words:
            if "\0" in word:
                raise Refusal(f"{word}: a name cannot hold a NUL character")
        arguments = _parser(words[:1]).parse_args([*map(_not_an_option, words)])
        arguments.run(arguments)
    except Refusal as refusal:
        say(f"pocketpig: {refusal}")
        return 1
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        say(f"pocketpig: {where}{error.strerror or error}")
        return 1
    except Stopped as stop:
        return stop.status
    except KeyboardInterrupt:
        return 130
    return 0


def _not_an_option(word: str) -> str:
    """A * can bring in a file such as -sam.py."""
    is_a_file = word.startswith("-") and "." in word and os.path.isfile(word)
    return f"./{word}" if is_a_file else word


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

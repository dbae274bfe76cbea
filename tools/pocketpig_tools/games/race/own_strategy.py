"""A strategy in a user's own Python file. Another process asks it, so that it can be stopped."""

import pickle
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from pocketpig.games.pig.rules import Rules
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.race.arrays import Policy

Answers = dict[tuple[int, int], Policy]
"""For each turn total and count of rolls that a file comes to: by [the other's score, own score],
or in a game of rounds by [round, lead]. One that does not ask for `rolls` has only 0 of those."""

ASKER = "pocketpig_tools.games.race.asking"
PATIENCE_SECONDS = 10.0
"""And a little more for each question."""


def answers_in(path: Path, rules: Rules) -> Answers:
    """Whatever the file prints is dropped."""
    with tempfile.TemporaryDirectory() as scratch:
        result, stack = Path(scratch, "result"), Path(scratch, "stack")
        subprocess.run(
            [sys.executable, "-P", "-m", ASKER],
            input=pickle.dumps((path, rules, PATIENCE_SECONDS, result, stack)),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            check=False,
        )
        if not result.exists():
            raise _refusal_of_the_stopped(path, stack.read_text("ascii") if stack.exists() else "")
        answers: Answers | Refusal | OSError = pickle.loads(result.read_bytes())
    if isinstance(answers, Exception):
        raise answers
    return answers


def _refusal_of_the_stopped(path: Path, stack: str) -> Refusal:
    spelled = str(path).encode("ascii", "backslashreplace").decode()  # As faulthandler has it.
    line = re.search(rf'File "{re.escape(spelled)}"(, line \d+)', stack)
    cause = "it took too long, and was stopped" if stack else "it ended the program"
    return Refusal(f"{path}{line[1] if line else ''}: {cause}")

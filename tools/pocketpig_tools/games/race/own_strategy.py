"""A strategy in a user's own Python file. Another process asks it, so that it can be stopped."""

import pickle
import re
import sys
import tempfile
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

from pocketpig.games.pig.rules import Rules
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.race.arrays import Progress
from pocketpig_tools.games.race.exploring import Policies

ASKER = "pocketpig_tools.games.race.asking"
PATIENCE_SECONDS = 10.0
"""And a little more for each question."""
TOO_LONG, ENDED = "it took too long, and was stopped", "it ended the program"


def policies_in(path: Path, rules: Rules, progress: Progress) -> Policies:
    with tempfile.TemporaryDirectory() as scratch:
        result, stack = Path(scratch, "result"), Path(scratch, "stack")
        command = [sys.executable, "-P", "-m", ASKER]
        with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as asker:
            assert asker.stdin
            assert asker.stdout
            pickle.dump((path, rules, PATIENCE_SECONDS, result, stack), asker.stdin)
            asker.stdin.close()
            for share_done in asker.stdout:
                progress(float(share_done))
        if not result.exists():
            raise _refusal_of_the_stopped(path, stack.read_text("ascii") if stack.exists() else "")
        with result.open("rb") as file:
            found: Policies | Refusal | OSError = pickle.load(file)
    if isinstance(found, Exception):
        raise found
    return found


def _refusal_of_the_stopped(path: Path, stack: str) -> Refusal:
    spelled = str(path).encode("ascii", "backslashreplace").decode()  # As faulthandler has it.
    line = re.search(rf'File "{re.escape(spelled)}"(, line \d+)', stack)
    cause = TOO_LONG if stack else ENDED
    return Refusal(f"{path}{line[1] if line else ''}: {cause}")

"""Asks pupils' code what it would do, as `asking.py` does on a PC, in a worker that can be ended.

That worker is not trusted afterwards. Only arrays of numbers come back from it.
"""

import io
import json
import os
import tempfile
from base64 import b64decode, b64encode
from collections.abc import Callable
from pathlib import Path, PurePosixPath

import numpy as np

from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.race.asking import Interview, Watchdog
from pocketpig_tools.games.race.description import race_of
from pocketpig_tools.games.race.exploring import Policies
from pocketpig_tools.games.race.own_strategy import ENDED, PATIENCE_SECONDS, TOO_LONG
from pocketpig_tools.records.wire import Record
from pocketpig_tools.web.workshop import form


class Interviewer:
    def __init__(self, tell: Callable[[str], None]) -> None:
        """`tell` takes the seconds after which the page is to end this worker, as JSON."""
        self._tell = tell

    def ask(self, question: str) -> str:
        """It gives the form, the file to ask, and all the files, since one may import another."""
        _, (typed, name, files) = json.loads(question)
        race = race_of(form.rules_of(typed))
        os.chdir(tempfile.mkdtemp())
        for its_name, content in files.items():
            Path(PurePosixPath(its_name).name).write_bytes(b64decode(content))
        watchdog = Watchdog(PATIENCE_SECONDS, lambda left: self._tell(json.dumps({"left": left})))
        try:
            policies = Interview(Path(name), race, watchdog).policies(lambda _: None)
        except Refusal as refusal:
            return json.dumps({"refusal": str(refusal)})
        arrays = {f"{nudges} {round}": its for (nudges, round), its in policies.items()}
        np.savez_compressed(packed := io.BytesIO(), allow_pickle=False, **arrays)
        return json.dumps({"answer": b64encode(packed.getvalue()).decode()})


def policies_from(name: str, reply: Record) -> Policies:
    """`reply` is what `ask` gave, or else says whether the worker ran out of time."""
    if "answer" not in reply:
        raise Refusal(reply.get("refusal") or f"{name}: {TOO_LONG if reply['isLate'] else ENDED}")
    with np.load(io.BytesIO(b64decode(reply["answer"]))) as arrays:
        return {(int(key.split()[0]), int(key.split()[1])): arrays[key] for key in arrays}

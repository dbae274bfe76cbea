"""Times whole runs of the `pocketpig` command."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    megabytes: float


def timed(*words: object, cache: Path) -> Run:
    """POSIX only, for the peak memory."""
    command = [str(Path(sys.executable).with_name("pocketpig")), *map(str, words)]
    environment = os.environ | {"POCKETPIG_CACHE": str(cache), "NUMBA_CACHE_DIR": str(cache)}
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return Run(
        time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    )

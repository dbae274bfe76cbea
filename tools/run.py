"""Sets up .venv on first use, then runs `pocketpig`, or the tests.

python3 tools/run.py play
python3 tools/run.py test
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(extras: str) -> None:
    """Does nothing if these extras were installed from this very pyproject.toml."""
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / "installed.txt"
    installed = stamp.read_text() if stamp.exists() else ""
    installed = installed if installed.startswith(project) else ""
    if installed and extras in installed:
        return
    print("Setting up .venv; this happens once.", file=sys.stderr)
    try:
        venv.create(ENVIRONMENT, with_pip=True)
        pip = [str(SCRIPTS / "python"), "-I", "-m", "pip", "--disable-pip-version-check"]
        subprocess.run([*pip, "install", "-q", "-e", f".{extras}"], cwd=ROOT, check=True)
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed. It needs Python's venv module and a way to reach PyPI.")
    stamp.write_text((installed or project) + extras)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Pocket Pig needs Python 3.11 or later.")
    if words[:1] == ["test"]:
        install("[dev]")
        return subprocess.call([str(SCRIPTS / "pytest"), "-n", "auto", *words[1:]], cwd=ROOT)
    install("[boolean]" if words[:2] == ["solve", "boolean"] else "")
    command = [str(SCRIPTS / "pocketpig"), *words]
    if os.name != "nt":
        os.execv(command[0], command)  # So that Ctrl-C reaches the command alone.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

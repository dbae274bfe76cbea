"""Sets up .venv on first use, then runs `pocketpig`, or the tests.

python3 tools/run.py play
python3 tools/run.py test
"""

import hashlib
import os
import signal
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
        venv.create(ENVIRONMENT, symlinks=os.name != "nt", with_pip=True)  # As `-m venv` does.
        try:
            pip_install("-e", f".{extras}")
        except subprocess.CalledProcessError:
            if extras:
                raise
            install_without_the_compiler()
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed. It needs Python's venv module and a way to reach PyPI.")
    stamp.write_text((installed or project) + extras)


def install_without_the_compiler() -> None:
    """mpy-cross has no wheel for musl or an old macOS, which pyproject.toml cannot express."""
    import tomllib  # Here, so that an older Python gets as far as being told so.

    print("Trying without mpy-cross, which only `flash` needs.", file=sys.stderr)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pip_install(*(name for name in project["dependencies"] if not name.startswith("mpy-cross")))
    pip_install("--no-deps", "-e", ".")


def pip_install(*words: str) -> None:
    pip = [str(SCRIPTS / "python"), "-I", "-m", "pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "-q", *words], cwd=ROOT, check=True)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Pocket Pig needs Python 3.11 or later.")
    if words[:1] == ["test"]:
        install("[dev]")
        return subprocess.call([str(SCRIPTS / "pytest"), "-n", "auto", *words[1:]], cwd=ROOT)
    extra = "[boolean]" if words[:2] == ["solve", "boolean"] else ""
    extra = "[lan]" if any(word.startswith("--lan") for word in words) else extra
    install("[case]" if words[:1] == ["case"] else extra)
    command = [str(SCRIPTS / "pocketpig"), *words]
    if os.name != "nt":
        os.execv(command[0], command)  # So that Ctrl-C reaches the command alone.
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows sends it to both.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

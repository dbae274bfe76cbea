"""Other people's packages, fetched once by the user's npm or pip and checked by their hashes."""

import base64
import hashlib
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.bundle import Files
from pocketpig_tools.system.files import cached
from pocketpig_tools.system.terminal import say

MOST_SECONDS = 300


def from_npm(package: str, sha512: str, members: Mapping[str, str]) -> Files:
    """`package` is a name@version. `members` has the path in it of each file that is wanted."""

    def fetch() -> bytes:
        npm = shutil.which("npm")
        if npm is None:
            raise Refusal(
                f"the page needs {package}, which is fetched once with npm; "
                "install Node.js, which has npm, and try again"
            )
        options = ["--ignore-scripts", "--prefer-offline", "--fetch-retries=0", "--loglevel=error"]
        return _fetched(package, "npm", "the npm registry", [npm, "pack", package, *options])

    with tarfile.open(fileobj=io.BytesIO(_genuine(package, sha512, fetch))) as archive:
        return {name: _read(archive, f"package/{member}") for name, member in members.items()}


def from_pip(package: str, sha512: str, options: list[str]) -> bytes:
    """The wheel of a name==version."""
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    command += ["--retries=0", "--no-deps", "--only-binary=:all:", *options, package]
    return _genuine(package, sha512, lambda: _fetched(package, "pip", "PyPI", command))


def _genuine(package: str, sha512: str, fetch: Callable[[], bytes]) -> bytes:
    def checked() -> bytes:
        content = fetch()
        if hashlib.sha512(content).digest() != base64.b64decode(sha512):
            raise Refusal(f"what was fetched for {package} has the wrong hash, and was not used")
        return content

    return cached("package", sha512, checked)


def _fetched(package: str, tool: str, registry: str, command: list[str]) -> bytes:
    say(f"Fetching {package} with {tool}; this happens once.")
    with tempfile.TemporaryDirectory() as folder:
        try:
            result = subprocess.run(
                command, cwd=folder, input=b"", capture_output=True, timeout=MOST_SECONDS
            )
            complaint = result.stderr.decode(errors="replace").strip().partition("\n")[0].strip()
        except subprocess.TimeoutExpired:
            complaint = f"no answer in {MOST_SECONDS} s"
        for file in Path(folder).iterdir():
            return file.read_bytes()
    raise Refusal(
        f"{tool} could not fetch {package} ({complaint or 'it gave no reason'}); "
        f"it needs to reach {registry}, this once"
    )


def _read(archive: tarfile.TarFile, member: str) -> bytes:
    file = archive.extractfile(member)
    assert file
    return file.read()

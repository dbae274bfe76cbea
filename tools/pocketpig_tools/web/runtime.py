"""MicroPython's WebAssembly build, fetched once through the user's npm and checked by its hash."""

import base64
import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.bundle import Files
from pocketpig_tools.system.files import cached
from pocketpig_tools.system.terminal import say

NAME = "@micropython/micropython-webassembly-pyscript"
VERSION = "1.27.0"  # It must read the bytecode of the mpy-cross that pyproject.toml pins.
SHA512 = "DnXx4EqxgkeaFESrS3uKrL7mLMk4mRTd0mMzaOd3HUSiZUOAE7t11uLnjf3ftF87N2xm4knHnWEKcVK4IYIUDA=="
COPYRIGHT = "Copyright (c) 2013-2025 Damien P. George"
MOST_SECONDS = 120

# Some hosts do not know that .mjs is JavaScript.
_MEMBERS = {"micropython.js": "micropython.mjs", "micropython.wasm": "micropython.wasm"}


def files() -> Files:
    with tarfile.open(
        fileobj=io.BytesIO(cached("micropython", SHA512, _genuine_package))
    ) as package:
        return {name: _read(package, f"package/{member}") for name, member in _MEMBERS.items()}


def _read(package: tarfile.TarFile, member: str) -> bytes:
    file = package.extractfile(member)
    assert file
    return file.read()


def _genuine_package() -> bytes:
    package = _fetch()
    if hashlib.sha512(package).digest() != base64.b64decode(SHA512):
        raise Refusal(f"what npm gave for {NAME}@{VERSION} has the wrong hash, and was not used")
    return package


def _fetch() -> bytes:
    npm = shutil.which("npm")
    if npm is None:
        raise Refusal(
            "the page needs MicroPython's WebAssembly build, which is fetched once with npm; "
            "install Node.js, which has npm, and try again"
        )
    say(f"Fetching {NAME} {VERSION} with npm; this happens once.")
    options = ["--ignore-scripts", "--prefer-offline", "--fetch-retries=0", "--loglevel=error"]
    with tempfile.TemporaryDirectory() as folder:
        try:
            result = subprocess.run(
                [npm, "pack", f"{NAME}@{VERSION}", *options],
                cwd=folder,
                input=b"",
                capture_output=True,
                timeout=MOST_SECONDS,
            )
            complaint = result.stderr.decode(errors="replace").strip().partition("\n")[0].strip()
        except subprocess.TimeoutExpired:
            complaint = f"no answer in {MOST_SECONDS} s"
        for package in Path(folder).glob("*.tgz"):
            return package.read_bytes()
    raise Refusal(
        f"npm could not fetch {NAME} ({complaint or 'it gave no reason'}); "
        "it needs to reach the npm registry, this once"
    )

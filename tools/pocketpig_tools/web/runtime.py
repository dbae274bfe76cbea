"""MicroPython's WebAssembly build, on which the gadget's page runs."""

from pocketpig_tools.firmware.bundle import Files
from pocketpig_tools.web.fetching import from_npm

NAME = "@micropython/micropython-webassembly-pyscript"
VERSION = "1.27.0"  # It must read the bytecode of the mpy-cross that pyproject.toml pins.
SHA512 = "DnXx4EqxgkeaFESrS3uKrL7mLMk4mRTd0mMzaOd3HUSiZUOAE7t11uLnjf3ftF87N2xm4knHnWEKcVK4IYIUDA=="
COPYRIGHT = "Copyright (c) 2013-2025 Damien P. George"

# Some hosts do not know that .mjs is JavaScript.
_MEMBERS = {"micropython.js": "micropython.mjs", "micropython.wasm": "micropython.wasm"}


def files() -> Files:
    return from_npm(f"{NAME}@{VERSION}", SHA512, _MEMBERS)

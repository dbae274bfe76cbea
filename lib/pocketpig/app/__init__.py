"""Builds the parts and runs the one loop."""

import sys


def unload(name: str) -> None:
    """Forget a module, so that the heap its code takes can be collected."""
    del sys.modules[name]
    package, _, module = name.rpartition(".")
    delattr(sys.modules[package], module)

"""The Pocket Pig firmware. Everything in this package runs on CircuitPython."""

VERSION = "1.4.0"

"""Prints measured figures beside their limits, and fails if any is over."""

import sys


class Figures:
    def __init__(self) -> None:
        self._over = 0

    def add(self, what: str, value: float, unit: str, most: float | None = None) -> None:
        over = most is not None and bool(value > most)
        self._over += over
        limit = "" if most is None else f"(at most {most:g}){'  OVER' * over}"
        print(f"{what:62} {value:10.{3 if abs(value) < 10 else 1}f} {unit:7} {limit}", flush=True)

    def finish(self) -> None:
        sys.exit(1 if self._over else 0)

"""Messages and progress on standard error, with other people's text made harmless."""

import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial

REPORTS_IN_A_PIPE = 4
PROGRESS_GOES_TO: ContextVar[Callable[[str, float], None]] = ContextVar("progress")
"""Where there is no terminal, this takes each bar's label and the fraction done."""


def printable(text: object) -> str:
    """`text` on one line, with control characters spelled out so that a terminal ignores them."""
    if str(text).isprintable():
        return str(text)
    return "".join(
        ascii(letter)[1:-1] if unicodedata.category(letter) in {"Cc", "Cf", "Cs"} else letter
        for letter in str(text)
    )


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


@contextmanager
def progress_bar(label: str, shown: bool = True) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the fraction done. A pipe gets a few plain lines instead."""
    if elsewhere := PROGRESS_GOES_TO.get(None):
        yield partial(elsewhere, label)
        return
    if not (shown and sys.stderr.isatty()):
        reported = 0

        def report(fraction: float) -> None:
            nonlocal reported
            step = int(fraction * REPORTS_IN_A_PIPE)
            if shown and step > reported:
                reported = step
                say(f"{label}: {step / REPORTS_IN_A_PIPE:.0%}")

        yield report
        return

    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console, shares_the_terminal = Console(stderr=True), sys.stdout.isatty()
    with Progress(console=console, transient=True, redirect_stdout=shares_the_terminal) as bar:
        task = bar.add_task(escape(printable(label)), total=1.0)
        yield lambda fraction: bar.update(task, completed=fraction)

"""A review as one file that opens offline: the page's own views, with all their data."""

import html
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from pocketpig_tools.review.report import Report
from pocketpig_tools.system.terminal import printable
from pocketpig_tools.wording.commentary import counted

VIEWS = Path(__file__).with_name("page") / "review"
SHELL = Path(__file__).with_name("review_shell")
LATEST_IN_FULL = 500
"""Telling every move of a long log would take minutes, and hundreds of megabytes."""


def html_bytes(report: Report, title: str, also_in_full: int | None = None) -> bytes:
    games, flagged = counted(len(report.verdicts), "game"), len(report.flawed)
    blanks = {
        "TITLE": html.escape(printable(title)),
        "COUNTS": f"{games}, {flagged:,} flagged",
        "/* STYLES */": (VIEWS / "review.css").read_text("utf-8"),
        "// SCRIPTS": _one_script(),
    }
    shell = (SHELL / "shell.html").read_text("utf-8")
    before, after = (
        re.sub("|".join(map(re.escape, blanks)), lambda blank: blanks[blank[0]], half)
        for half in shell.split("<!-- DATA -->")
    )
    page = io.BytesIO()
    page.write(before.encode())
    for name, data in _all_data(report, also_in_full):
        # Each has an element of its own, so the browser reads only those that are looked at.
        text = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
        page.write(f'<script type="application/json" id="{name}">{text}</script>\n'.encode())
    page.write(after.encode())
    return page.getvalue()


def _all_data(report: Report, also_in_full: int | None) -> Iterator[tuple[str, object]]:
    yield "overview", report.overview()
    yield "dice", report.dice()
    for place, person in enumerate(report.people):
        yield f"person-{place}", report.person(person.name)
        yield f"pictures-{place}", report.pictures(person.name)
    in_full = {verdict.number for verdict in report.kept[-LATEST_IN_FULL:]} | {also_in_full}
    # Games under one set of rules go together, because a solution is large.
    for verdict in sorted(report.kept, key=lambda verdict: verdict.variant):
        number = verdict.number
        for seat in verdict.people:
            game = report.game(number, seat, number in in_full)
            if number not in in_full:
                game["explanation"] = f"For its other moves, run review with --game {number}."
            yield f"game-{number}-{seat}", game


def _one_script() -> str:
    """The modules end to end, since a file may not import another. Their names do not clash."""
    modules = [VIEWS.parent / "elements.js", *sorted(VIEWS.glob("*.js")), SHELL / "start.js"]
    source = "\n".join(module.read_text("utf-8") for module in modules)
    return re.sub(r"(?m)^import [^;]*;$|^export ", "", source)

"""The review as one self-contained page."""

import io
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pocketpig_tools.review.report import Report
from pocketpig_tools.system.terminal import printable

GAMES_A_PAGE = 50


def html_bytes(report: Report, title: str) -> bytes:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"text": printable, "polyline": _polyline}
    newest_first = (report.kept or report.verdicts[-1:])[::-1]
    pages = [
        newest_first[at : at + GAMES_A_PAGE] for at in range(0, len(newest_first), GAMES_A_PAGE)
    ]
    parts = environment.get_template("page.html").stream(report=report, pages=pages, title=title)
    parts.dump(page := io.BytesIO(), "utf-8")
    return page.getvalue()


def _polyline(chances: Sequence[float]) -> str:
    return " ".join(f"{at},{100 - round(100 * chance)}" for at, chance in enumerate(chances))

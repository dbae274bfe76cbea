import csv
import json
import re
from typing import NamedTuple

import pytest

from pocketpig_tools.records.logs import load_log
from pocketpig_tools.review.report import Report


class Outputs(NamedTuple):
    terminal: str
    page: str
    rows: list

    def data(self, name):
        """What the page's views are given."""
        return json.loads(re.search(f'id="{name}">(.*)</script>', self.page)[1])

    @property
    def page_text(self):
        names = re.findall(r'application/json" id="(.*?)"', self.page)
        return json.dumps([self.data(name) for name in names], ensure_ascii=False)


@pytest.fixture
def reviewed(tmp_path):
    def run(text):
        (tmp_path / "log").write_text(text, encoding="utf-8")
        return Report(load_log(tmp_path / "log"))

    return run


@pytest.fixture
def all_three(pocketpig, tmp_path):
    """Saves these texts under their file names, and reviews them together."""

    def run(logs):
        for name, text in logs.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        page, sheet = tmp_path / "page.html", tmp_path / "games.csv"
        files = [tmp_path / name for name in logs]
        outcome = pocketpig("review", *files, "--html", page, "--csv", sheet)
        assert not outcome.status, outcome.err
        with sheet.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        return Outputs(outcome.out, page.read_text(encoding="utf-8"), rows)

    return run

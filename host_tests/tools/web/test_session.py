"""The page's Python, on the PC: its log is whole whatever befalls the page."""

import json
import random
import sys

import pytest

from pocketpig.platform.files import Files
from pocketpig.records.link import Link
from pocketpig.records.settings import SOUND
from pocketpig_tools.catalogue.kinds import JUDGES
from pocketpig_tools.firmware import bundle
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.records.wire import read_line
from pocketpig_tools.review.replay import start_match
from pocketpig_tools.simulator.bench import Nvm
from pocketpig_tools.simulator.staging import journal_in
from pocketpig_tools.web import drive
from pocketpig_tools.web.in_browser import session
from pocketpig_tools.wording.words import Narrator

ROLL, HOLD = 0, 1
SAMPLE = bundle.ROOT / "host_tests/samples/browser-1.json"
FACTS = drive.facts({}, {})


class InstalledFiles(Files):
    def open(self, path):
        return (bundle.FIRMWARE / path.removeprefix("/lib/pocketpig/")).open("rb")


class Page:
    def __init__(self):
        self.state, self.games, self.story = "", [], []
        self.scene = ""
        self.reload()

    def reload(self):
        self.session = session.Session(FACTS, self.state, lambda: "2030-01-01T00:00:00+00:00")

    def step(self):
        news = json.loads(self.session.step(40))
        if "keep" in news:
            self.state = news["keep"]["state"]
            self.games += news["keep"]["games"]
        self.story += [line["words"] for line in news.get("story", ())]
        self.scene = news.get("scene", {"name": self.scene})["name"]
        return news

    def play(self, games, between_passes=lambda news: None):
        """Pig and its rematches."""
        presses = random.Random(1)
        for passes in range(100_000):
            if len(self.games) >= games:
                return
            if passes % 4 == 0 and self.scene != "handover":
                rolls = self.scene not in {"menu", "list"} and presses.random() < 0.8
                for down in (True, False):
                    self.session.move(ROLL if rolls else HOLD, down)
            between_passes(self.step())
        raise TimeoutError(f"still in scene {self.scene}")

    @property
    def journal(self):
        nvm = Nvm()
        nvm[:4096] = bytes.fromhex(json.loads(self.state)["nvm"])
        return journal_in(nvm)


@pytest.fixture
def page(monkeypatch):
    # On a PC the modules of a closed mode are shared with other tests.
    monkeypatch.setattr("pocketpig.platform.modules.forget", lambda *_: None)
    monkeypatch.setattr("pocketpig.app.restarts.forget", lambda *_: None)
    monkeypatch.setattr(session, "DRIVE", InstalledFiles())
    monkeypatch.setattr(session, "random_below", random.Random(1).randrange)
    return Page()


def check_the_log(page, tmp_path):
    """Each game is there once, in order, and is just what its moves make by the rules."""
    (tmp_path / "log").write_text("".join(page.games))
    log = load_log(tmp_path / "log")
    numbers = [int(game.key[1].rpartition("-")[2]) for game in log.games]
    assert numbers == list(range(1, len(page.games) + 1))
    for game, text in zip(log.games, page.games, strict=True):
        match, events = (
            start_match(game, JUDGES),
            [game.events[seq] for seq in range(text.count("\n"))],
        )
        while not match.game.over:
            seq = match.events
            made = match.apply(match.game.move_behind(events[seq]))
            assert made == events[seq : seq + len(made)]
        assert match.events == len(events)


def test_games_outlast_the_journals_pages(page, tmp_path, monkeypatch):
    for module in ("turning", "journal"):  # So that it fills sooner.
        monkeypatch.setattr(f"pocketpig.records.{module}.END_ROOM", 3700)
    page.play(4)
    assert page.journal.oldest > 1
    check_the_log(page, tmp_path)


def test_a_reload_after_any_write_loses_nothing(page, tmp_path):
    chance = random.Random(1)
    page.play(2, lambda news: "keep" in news and chance.random() < 0.2 and page.reload())
    check_the_log(page, tmp_path)
    assert any('"ms"' not in line for line in page.games[0].splitlines())


def test_a_crash_between_a_move_and_its_record_loses_nothing(page, tmp_path, monkeypatch):
    publish = Link.publish

    def fail_at_the_end(link, seq, ms, events):
        if events[-1]["event"] == "end":
            raise KeyError("boom")
        publish(link, seq, ms, events)

    monkeypatch.setattr(Link, "publish", fail_at_the_end)
    page.play(2)
    check_the_log(page, tmp_path)
    assert "The gadget says: restarted after KeyError: 'boom'" in page.story


def test_records_that_the_link_dropped_are_asked_for_again(page, tmp_path, monkeypatch):
    publish = Link.publish
    monkeypatch.setattr(
        Link, "publish", lambda link, seq, *rest: seq % 7 and publish(link, seq, *rest)
    )
    page.play(1)
    check_the_log(page, tmp_path)


def test_a_game_whose_journal_is_lost_is_closed_with_a_gap(page):
    page.state = json.dumps(json.loads(SAMPLE.read_text()) | {"nvm": ""})
    page.reload()
    page.play(2)
    assert '"to_the_end":true' in page.games[0].splitlines()[-1]
    assert '"event":"end"' in page.games[1].splitlines()[-1]


def test_a_fault_in_the_wording_does_not_stop_the_game(page, tmp_path, monkeypatch):
    monkeypatch.setattr(Narrator, "standing", lambda _: sys.no_such_thing)
    page.play(1)
    check_the_log(page, tmp_path)
    assert "could not be put into words: AttributeError" in page.story[-1]


def test_the_stored_state_of_version_1_resumes(page, tmp_path):
    page.state = SAMPLE.read_text()
    page.reload()
    page.step()
    assert page.story[0].startswith("Pig, against")
    page.play(1)
    check_the_log(page, tmp_path)
    stored = [read_line(line) for line in json.loads(SAMPLE.read_text())["logbook"]["lines"]]
    logged = [read_line(line) for line in page.games[0].splitlines()]
    assert [line | {"game": logged[0]["game"]} for line in stored] == logged[: len(stored)]


def test_the_page_is_told_when_the_sound_is_switched(page):
    told = [page.step().get("sound") for _ in range(9)]
    page.session._firmware.app.gadget.settings.choose(SOUND, 0)
    told += [page.step().get("sound") for _ in range(9)]
    page.reload()
    told += [page.step().get("sound") for _ in range(9)]
    assert [sound for sound in told if sound is not None] == [True, False, False]

"""The workshop in Chromium, on Pyodide, held to what the commands give."""

import re
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlencode

import pytest

from pocketpig_tools.catalogue.house_games import house_files, load_house_games
from pocketpig_tools.firmware.bundle import ROOT
from pocketpig_tools.web import site
from pocketpig_tools.web.workshop import pyodide, site_files
from support.phone import CLOCK, Phone

pytestmark = pytest.mark.slow

SMALL = {"name": "Small", "faces": "0 2 3 4 5 6", "goal": "20"}
GADGET_IS_KEPT = "(await navigator.serviceWorker.getRegistration('./'))?.active"
MIXED = {
    "two dice": 'faces = [0, 2, 3, 5]\ndice = 2\ndouble_bust = "wipe"\ndoubles = 2\ngoal = 40',
    "a last turn": 'faces = [-2, 1, 4]\nweights = [1, 3, 2]\ngoal = 25\nfinish = "last-turn"',
    "rounds": "faces = [0, 2, 3, 6]\nrounds = 3\nmost_rolls = 3\nhead_start = 2",
    "hog": "faces = [0, 2, 3, 4, 5, 6]\nmost_dice = 4\ngoal = 40",
    "nudges": "faces = [0, 2, 3, 4, 5, 6]\nnudges = 1\ngoal = 30",
}


class Workshop:
    def __init__(self, context, url, **typed):
        self.page, self.errors = context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.goto(f"{url}workshop.html#{urlencode(typed)}")

    def until(self, expression):
        for _ in range(4000):
            if self.page.evaluate(f"async () => Boolean({expression})"):
                return
            self.page.wait_for_timeout(25)
        raise TimeoutError(expression)

    def said(self, section):
        """Once nothing is left to do."""
        self.until("work.hidden && !document.querySelector('[aria-busy=true]')")
        assert not self.errors
        return self.page.locator(f"#{section}").inner_text()

    def press(self, name, section="invent"):
        self.page.get_by_role("button", name=name, exact=True).press("Enter")
        return self.said(section)

    def saved_by(self, name, path):
        with self.page.expect_download(timeout=90_000) as download:
            self.press(name)
        download.value.save_as(path)
        return path

    def try_code(self, code):
        self.page.evaluate("code.closest('details').open = true")
        self.page.fill("#code", code)
        return self.press("Try my code", "try .said")


@pytest.fixture(scope="module")
def whole_site(built):
    pyodide.files()  # The site would be built without it.
    return site_files.added_to(built)


@pytest.fixture
def server(browser, whole_site):
    from benchmarks import chromium

    with chromium.serving(dict(whole_site)) as server:
        yield server


@pytest.fixture
def context(browser):
    """The narrowest phone, on the real clock."""
    with browser.new_context(viewport={"width": 320, "height": 600}, has_touch=True) as context:
        yield context


def test_the_same_figures_sentences_and_bytes_as_the_commands(context, server, pocketpig, tmp_path):
    shop, rules = Workshop(context, server.url), tmp_path / "mixed.toml"
    assert "Hold at 21, plus 1 for every 8" in shop.said("answer")
    for name, text in MIXED.items():
        rules.write_text(f'name = "Mixed {name}"\n{text}', "utf-16")
        shop.page.set_input_files("#rules-file", rules)
        shop.until(f"verdict.innerText.includes('{name}')")
        answer, figures = shop.said("answer"), shop.page.text_content("#exact")
        said = pocketpig("solve", rules, "--card", tmp_path / "card.svg").out
        for line in said.splitlines()[:4]:
            assert line.removeprefix("A rule of thumb: ") in answer
        assert re.search(r"first player wins: \S+", said)[0] in figures
        assert re.search(r"\nrule of thumb: .* wins (\S+)", said)[1] in figures
        card = shop.saved_by("Save the card", tmp_path / "theirs.svg")
        assert card.read_bytes() == (tmp_path / "card.svg").read_bytes()

        files = zipfile.ZipFile(shop.saved_by("Files for a real gadget", tmp_path / "files.zip"))
        flashed = house_files(load_house_games([str(rules)]))
        assert {f"lib/pocketpig/house/{it}": files.read(it) for it in files.namelist()} == flashed
        saved = shop.saved_by("Save the rules", tmp_path / "saved.toml")
        assert house_files(load_house_games([str(saved)])) == flashed

        shop.page.fill("[name=me]", "3")
        shop.press("Tell me")
        more = ["--round", 1] * (name == "rounds")
        advised = pocketpig("advise", rules, 3, 0, 0, *more).out
        assert shop.page.locator("#advise details p").all_text_contents() == [
            *filter(None, advised.splitlines())
        ]
        shop.page.locator("#try input").first.fill("4")
        compared = pocketpig("compare", rules, "rule-4", "best", "--csv").out
        assert compared.splitlines()[1].rpartition(",")[2] in shop.press("Try it", "try")
        assert shop.page.evaluate("document.documentElement.scrollWidth") == 320
    shop.page.fill("[name=me]", "4")
    assert shop.said("advise .said") == ""


def test_a_fault_is_beside_its_field_and_a_link_carries_only_text(
    context, server, pocketpig, tmp_path
):
    name = "<img src=x onerror=alert(1)>"
    shop = Workshop(context, server.url, **SMALL | {"name": name, "rounds": "3", "code": "1/0"})
    (tmp_path / "bad.toml").write_text("faces = [0, 2]\ngoal = 20\nrounds = 3")
    shop.until("document.getElementById('rounds-fault').innerText")
    assert shop.said("rounds-fault") in pocketpig("solve", tmp_path / "bad.toml").err
    assert "1/0" not in shop.page.input_value("#code")
    shop.page.fill("[name=goal]", "")
    shop.until("!document.getElementById('rounds-fault').innerText")
    assert name in shop.press("Solve it", "answer")
    shop.press("Copy a link")
    pupil = Workshop(context, server.url)
    pupil.page.goto(shop.page.input_value("#invent .said input"))
    pupil.until("thumb.innerText.includes('last round')")
    assert pupil.said("answer") == shop.said("answer")
    shop.page.fill("[name=faces]", "0 9")
    assert "whoever starts" not in shop.said("answer")


def test_a_slow_game_can_be_stopped_and_another_solved(context, server):
    shop = Workshop(context, server.url, faces="-10 2 3 4 5 6", goal="200", finish="even-turns")
    shop.until("doing.innerText.startsWith('Solving')")
    assert "Stopped." in shop.press("Stop")
    shop.page.locator("[name=goal]").press("Enter")
    shop.until("doing.innerText.startsWith('Solving')")
    shop.page.select_option("#start", "Piglet")  # It does not wait for the game that was left.
    assert "whoever starts wins 52.2%" in shop.said("answer")


def test_a_class_of_rows_and_files_is_ranked_as_compare_ranks_it(
    context, server, pocketpig, tmp_path, monkeypatch
):
    folder = tmp_path / "class"
    folder.mkdir()
    monkeypatch.chdir(folder)
    (folder / "a-hang.py").write_text("while True: pass")
    (folder / "b-exit.py").write_text("import os; os._exit(1)")
    (folder / "dan.py").write_text("def holds(turn_total, rolls): return rolls > 2")
    (folder / "typo.py").write_text("def holds(me, opponent, turn):\n  return trn > 3")
    sheet = tmp_path / "class.csv"
    sheet.write_text("name;hold at\n<b>Zoë</b>;9\nBen;9\nCy;lots\n", "windows-1252")
    (tmp_path / "small.toml").write_text("faces = [0, 2, 3, 4, 5, 6]\ngoal = 20")
    shop = Workshop(context, server.url, **SMALL)
    shop.page.set_input_files("#sheet", sheet)
    shop.until("document.querySelector('.board')")
    shop.page.set_input_files("#folder", folder)
    shop.until("rank.innerText.includes('dan.py')")
    said = shop.said("rank")
    for fault in ("a-hang.py: it took too long", "b-exit.py: it ended", "typo.py, line 2", "(Cy)"):
        assert fault in said
    compared = pocketpig("compare", tmp_path / "small.toml", "best", "dan.py", sheet).out
    rows = re.findall(r"(?m)^(\d) +(\S+) +(\S+) +(\S+) against best ?(.*)", compared)
    assert len(rows) == 4
    for place, name, mean, against_best, rule in rows:
        assert f"{place}\t{name}{rule}\t{float(mean):.1%}\t{against_best}" in said
    assert shop.page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_pupils_code_reaches_neither_storage_nor_another_host(context, server):
    asked = []

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Listener) as other_host:
        threading.Thread(target=other_host.serve_forever, args=(0.02,), daemon=True).start()
        url = f"http://127.0.0.1:{other_host.server_port}/"
        shop = Workshop(context, server.url, **SMALL)
        assert "SecurityError" in shop.try_code("import js\njs.indexedDB.open('pocketpig /')")
        assert "caches" in shop.try_code("import js\njs.caches.keys()").lower()
        request = f"r = js.XMLHttpRequest.new()\nr.open('GET', '{url}', False)\nr.send()"
        assert "NetworkError" in shop.try_code(f"import js\n{request}")
        context.new_page().goto(url + "proof")
        other_host.shutdown()
    assert [path for path in asked if path != "/favicon.ico"] == ["/proof"]
    shop.page.fill("#code", "def holds(turn_total):\n    while True: pass")
    shop.page.click("#try-code")
    shop.until("doing.innerText.startsWith('Asking')")
    assert "Stopped." in shop.press("Stop", "try")
    assert "against the best player" in shop.try_code("holds = lambda turn_total: turn_total > 9")


def test_a_game_is_played_offline_through_a_new_build_and_reviewed_once_removed(context, server):
    shop = Workshop(context, server.url, **SMALL | {"faces": "0 2 3 4 5 7"})
    assert "Small is in the menu" in shop.press("Put it in the gadget's menu", "play")
    shop.page.fill("[name=name]", "Pig")
    assert "has that already" in shop.press("Put it in the gadget's menu", "name-fault")

    for name in ("Свинья", "Кабан"):
        shop.page.fill("[name=name]", name)
        said = shop.press("Put it in the gadget's menu", "play")
    assert "both this and Свинья as HOUSE" in said

    shop.until(GADGET_IS_KEPT)
    old_caches = shop.page.evaluate("caches.keys()")
    server.site = site_files.added_to(site.build({"lib/new.txt": b"new"}))
    shop.page.evaluate("navigator.serviceWorker.getRegistration('./').then(it => void it.update())")
    shop.until(f"(await Promise.all({old_caches}.map((name) => caches.has(name)))).includes(false)")
    context.add_init_script(path=CLOCK)
    requests = []
    context.on("request", lambda request: requests.append(request.url))
    phone = Phone(context, server.url)
    phone.run(2)
    phone.until("navigator.serviceWorker.controller")
    assert not [url for url in requests if "workshop" in url]
    server.site = {}
    phone.reload()
    assert "2, 3, 4, 5 or 7" in " ".join(phone.begin("SMALL", "BEST"))
    phone.win()
    assert not [line for line in phone.story if "stand" in line.lower()]

    assert "out of the menu" not in shop.press("Remove Small", "play")  # Playwright says no.
    shop.page.on("dialog", lambda question: question.accept())
    assert "out of the menu" in shop.press("Remove Small", "play")
    phone.reload()
    assert "SMALL" not in phone.page.inner_text("#list").upper()
    phone.open_games()
    assert "luck" in phone.go_to("Small").lower()
    assert not phone.errors


def test_typed_work_outlasts_a_reload_and_a_change_of_game(context, server):
    shop = Workshop(context, server.url, **SMALL | {"nudges": "1"})
    page = shop.page
    page.get_by_label("Nudge at").fill("5")
    page.fill("#rows", "Ann, 20")
    page.fill("[name=goal]", "21")
    page.select_option("#start", "Piglet")
    assert not page.get_by_label("Nudge at").count()
    page.select_option("#start", "Pig")
    page.go_back()
    shop.until("document.querySelector('[name=goal]').value === '21'")
    page.reload()
    assert (page.input_value("[name=goal]"), page.input_value("#rows")) == ("21", "Ann, 20")


def test_it_and_the_gadget_work_offline_once_it_has_been_opened(context, server):
    shop = Workshop(context, server.url, **SMALL)
    shop.until("thumb.innerText && navigator.serviceWorker.controller")
    shop.until(GADGET_IS_KEPT)
    server.site = {}
    shop.page.close()
    again = Workshop(context, server.url, **SMALL | {"goal": "21"})
    again.until("thumb.innerText")
    assert "whoever starts" in again.said("answer")
    again.press("Put it in the gadget's menu")
    again.page.get_by_role("link", name="Go and play it").click()
    again.page.locator("#list").get_by_text("Small").first.wait_for()


def test_if_python_cannot_be_fetched_it_says_so_and_tries_again(context, server, whole_site):
    del server.site[f"{pyodide.FOLDER}numpy.zip"]
    shop = Workshop(context, server.url, **SMALL)
    shop.until("document.querySelector('.said .fault')")
    assert "could not be fetched" in shop.said("invent")
    server.site = whole_site
    assert "whoever starts" in shop.press("Solve it", "answer")
    assert b"Mozilla Public License Version 2.0" in whole_site["workshop/licences.txt"]


def test_the_card_prints_on_one_page_of_either_size(context, server):
    shop = Workshop(context, server.url, **SMALL)
    shop.until("thumb.innerText")
    shop.page.evaluate("window.print = () => {}")
    shop.press("Print a card")
    for paper in ("A4", "Letter"):
        shop.page.evaluate("document.body.classList.add('prints-the-card')")
        assert re.findall(rb"/Count (\d+)", shop.page.pdf(format=paper)) == [b"1"]


def test_the_lesson(context, server):
    """Each thing that it says to press is there, and each figure that it quotes is given."""
    lesson = (ROOT / "docs/lesson.md").read_text("utf-8")
    shop = Workshop(context, server.url)
    seen = shop.said("answer")
    for number in ("20", "25"):
        shop.page.locator("#try input").first.fill(number)
        seen += shop.press("Try it", "try")
    rows = re.search(r"(?s)```csv\n(.*?) *```", lesson)[1]
    shop.page.fill("#rows", shop.page.input_value("#rows") + rows)
    seen += shop.press("Rank them", "rank")
    for name, number in {"me": "10", "opponent": "70", "turn": "25"}.items():
        shop.page.fill(f"[name={name}]", number)
    seen += shop.press("Tell me", "advise") + shop.page.text_content("main")
    steps = lesson.partition("## The answers")[0]
    for words in re.findall(r"\*([^*\n]+)\*(?!\*)", re.sub(r"\*\*.*?\*\*", "", steps)):
        assert words in seen
    for figure in re.findall(r"\d\d\.\d%", lesson.partition("## Why 25")[0]):
        assert figure in seen
    assert "is ranked above best" in seen

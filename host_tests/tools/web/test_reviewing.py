"""The page in Chromium: it reviews as `pocketpig review` does, and its log doubles nothing."""

import json

import pytest

from pocketpig.games.boolean import rules as boolean
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import HOLD
from pocketpig.rules import HUMAN, OPTIMAL, Seat
from pocketpig_tools.catalogue.house_games import house_files, load_house_games
from pocketpig_tools.firmware.bundle import ROOT
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.records.naming import with_people
from pocketpig_tools.review.report import Report
from pocketpig_tools.web import site
from support.logs import as_log, game_records
from support.player import PIG

pytestmark = pytest.mark.slow

SAMPLES = ROOT / "host_tests/samples"
STRANGER = "<img src=x> & Zoë 🐷"
PAGES_DATA = (
    """async (question) => (await import("./games/companion.js")).ask("review", ...question)"""
)


def named(game, **names):
    return [game[0] | names, *game[1:]]


def fill_in(phone, names):
    """In the fields of the view on show."""
    fields = phone.page.locator("#view input")
    for place, name in enumerate(names):
        fields.nth(place).fill(name)
    fields.first.press("Enter")
    phone.view()


def people(phone):
    phone.view()
    return phone.page.locator("#view .people button").all_text_contents()


def saved_names(phone, path):
    phone.tap("Close")
    return [game.names[:2] for game in load_log(phone.save_games(path)).in_time()]


def test_every_kind_of_game_gets_the_figures_and_sentences_of_review(server, visit, tmp_path):
    house = {
        "rounds": "faces = [0, 2, 3, 4, 5, 6]\nrounds = 3\nmost_rolls = 3",
        "last": 'faces = [-5, 2, 3, 4, 5, 6]\ngoal = 30\nfinish = "last-turn"',
        "exact": 'faces = [0, 2, 3, 4, 5, 6]\ngoal = 30\nfinish = "exact"',
    }
    paths = [str(tmp_path / f"{name}.toml") for name in house]
    for name, text in house.items():
        (tmp_path / f"{name}.toml").write_text(text)
    server.site = site.build(house_files(load_house_games(paths)))
    short = Rules.from_record(PIG.to_record() | {"name": "Pig to 50", "goal": 50})
    rules = [*map(load_rules, ["two-dice", "big-pig", "piglet", "hog", "nudge-pig", *paths]), short]
    rules += [boolean.Rules((0, 2, 4, 7, 8), False), *[PIG] * 10]
    games = [game_records(each, number=number) for number, each in enumerate(rules)]
    three = (Seat(HUMAN, 0), Seat(HUMAN, 20), Seat(OPTIMAL, 0))
    games += [
        named(game_records(PIG, number=50, level=HUMAN), person="Ann", person_2=STRANGER),
        named(game_records(PIG, number=51, seats=three), person=STRANGER.upper()[:4]),
        game_records(boolean.Rules((0, 2, 4, 7, 8), True), number=52, level=HUMAN),
        game_records(PIG, number=53)[:30],
    ]
    (tmp_path / "log").write_text(as_log(*games))
    report, phone = Report(load_log(tmp_path / "log")), visit()
    phone.open_games()
    assert phone.open_logs(tmp_path / "log") == f"log has {len(games)} games, {len(games)} new."
    questions = [["dice"]]
    questions += [[part, each.name] for each in report.people for part in ("person", "pictures")]
    questions += [["game", each.number, seat] for each in report.verdicts for seat in each.people]
    for is_recalled in (False, True):
        for method, *arguments in questions[: 5 if is_recalled else None]:
            ours = json.loads(json.dumps(getattr(report, method)(*arguments)))
            assert phone.page.evaluate(PAGES_DATA, [method, *arguments]) == ours
        assert (
            phone.page.evaluate(PAGES_DATA, ["overview"])["people"] == report.overview()["people"]
        )
        assert people(phone) == [person.name for person in report.people]
        assert "in progress" in phone.view()
        assert phone.page.locator("img").count() == 0
        phone.reload()
        phone.open_games()


def explore(page):
    """From the overview of a family's games, by keyboard, and back again."""
    view, keys = page.locator("#view"), page.keyboard

    def press(name):
        view.get_by_role("button", name=name).first.press("Enter")
        view.get_by_role("button", name="◀ Back").wait_for()

    def fits():
        return page.evaluate("view.scrollWidth <= view.clientWidth && view.clientWidth <= 320")

    view.get_by_label("Person").select_option("Ben")
    row = view.get_by_role("button", name="Game 3 · Ben · 2026-01-01 12:00")
    row.scroll_into_view_if_needed()
    place = row.bounding_box()
    assert fits()
    press("Game 3 · Ben")
    assert "Pig, against Ann: won 102–6." in view.inner_text()
    assert view.locator("h3").inner_text() == "You made costly mistakes, but were lucky."
    assert view.locator(".scale").inner_text().split() == ["100%", "50%", "0%"]
    position = view.locator(".position")
    assert "A blunder. At 0 to 6 with 90 in hand, you rolled" in position.inner_text()
    keys.press("Home")
    keys.press("ArrowRight")
    assert "Ann banks 6" in position.inner_text()
    keys.press("Shift+ArrowRight")
    assert "with 24 in hand" in position.inner_text()
    box = view.locator(".plot .mark.blunder").first.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert "A blunder" in position.inner_text()
    assert fits()

    press("Try again")
    view.get_by_role("button", name="Rolling").press("Enter")
    assert "That is what you played in the game. It is a blunder" in view.inner_text()
    view.get_by_role("button", name="Next position").press("Enter")
    view.get_by_role("button", name="Holding").press("Enter")
    assert "Right! Holding is best." in view.inner_text()
    for shown in (position, row):
        view.get_by_role("button", name="◀ Back").press("Enter")
        shown.wait_for()
    assert row.bounding_box() == place
    assert row.evaluate("(row) => row === document.activeElement")

    press("Ann")
    for details in view.locator("summary").all():
        details.press("Enter")
    view.locator(".panels svg").first.wait_for()
    assert "Costliest habit. Holding too early" in view.inner_text()
    assert fits()


@pytest.fixture
def familys_log(tmp_path):
    games = [game_records(PIG, number=number) for number in (1, 2, *range(4, 15))]
    games.insert(2, game_records(PIG, [(5,), HOLD] + [(5,)] * 17, number=3, level=HUMAN))
    pairs = (["Ann", "Ben"], ["Ben"])
    games = [[with_people(it[0], pairs[at % 2]), *it[1:]] for at, it in enumerate(games)]
    (tmp_path / "family").write_text(as_log(*games))
    return tmp_path / "family"


def test_the_file_is_explored_at_320_pixels_with_no_network(context, pocketpig, familys_log):
    file = familys_log.with_suffix(".html")
    pocketpig("review", familys_log, "--html", file)
    context.set_offline(True)
    page = context.new_page()
    page.on("pageerror", pytest.fail)
    page.set_viewport_size({"width": 320, "height": 454})
    page.goto(file.as_uri())
    explore(page)


def test_the_page_reviews_in_one_tap_and_is_explored_offline_at_320_pixels(
    context, server, visit, familys_log
):
    phone = visit()
    phone.run(1)
    phone.until("navigator.serviceWorker.controller")
    server.site = {}
    context.set_offline(True)
    phone.page.set_viewport_size({"width": 320, "height": 454})
    phone.reload()
    phone.begin("PIGLET")
    phone.win()
    phone.tap("Review")
    assert "Piglet, against BEST: won 10–0." in phone.view()
    assert "luck +" in phone.view()
    assert len(phone.page.locator("polyline").get_attribute("points").split()) == 11
    phone.tap("◀ Back")
    phone.open_logs(familys_log)
    phone.go_to("Ann")  # This clears the notice, which would leave more room for the list.
    phone.tap("◀ Back")
    explore(phone.page)
    phone.errors.clear()  # Its search for a new build.


def test_a_game_that_the_workshop_of_1_4_stored_is_played_and_judged(visit):
    phone = visit()
    phone.settle()
    phone.page.evaluate(
        """async (sample) => {
            const stored = JSON.parse(sample, (_, it) =>
                it.base64 ? Uint8Array.from(atob(it.base64), (byte) => byte.charCodeAt(0)) : it);
            const opening = indexedDB.open("pocketpig /", 1);
            await new Promise((done) => (opening.onsuccess = done));
            const writing = opening.result.transaction("gadget", "readwrite");
            for (const key in stored) writing.objectStore("gadget").put(stored[key], key);
            await new Promise((done) => (writing.oncomplete = done));
        }""",
        (ROOT / "host_tests/samples/browser-1-house-game.json").read_text("utf-8"),
    )
    phone.reload()
    phone.begin("SEVENS", "BEST")
    phone.win()
    phone.tap("Review")
    assert "Sevens, against BEST: won 14–0." in phone.view()
    assert "luck +" in phone.view()


def test_values_are_fetched_only_for_a_review_and_a_game_without_any_says_why(
    context, visit, tmp_path
):
    fetched = []
    context.on("request", lambda request: fetched.append(request.url))
    phone = visit()
    assert not [url for url in fetched if "values-" in url or "/games/" in url]
    (tmp_path / "log").write_text(as_log(game_records(Rules("Far", [0, 2, 9], 23))))
    phone.open_games()
    phone.open_logs(tmp_path / "log")
    assert "Far, against BEST" in phone.view()
    assert "this page lacks the chances for its rules" in phone.view()


def test_opening_and_saving_never_doubles_a_game_and_a_correction_stays(visit, tmp_path):
    games = [game_records(PIG, number=1, level=HUMAN), game_records(PIG, number=2)]
    (tmp_path / "part").write_text(as_log(games[0][:20], named(games[1], person="Anm")), "utf-16")
    (tmp_path / "whole").write_text(as_log(*games, games[1]) + '{"event":"roll","crc":"0"}\n')
    phone = visit()
    phone.open_games()
    assert phone.open_logs(tmp_path / "part", tmp_path / "whole").split("\n\n") == [
        "part has 2 games, 2 new.",
        "whole has 2 games, 0 new. Torn or corrupt lines, left out: 1.",
    ]
    phone.go_to("Anm")
    fill_in(phone, [" Ann "])
    phone.go_to("Game 1")
    fill_in(phone, [STRANGER, "ann"])
    phone.reload()
    phone.open_games()
    assert phone.open_logs(tmp_path / "part") == "part has 2 games, 0 new."
    assert people(phone) == [STRANGER, "ann"]
    saved = tmp_path / "saved"
    assert saved_names(phone, saved) == [[STRANGER, "ann"], ["ann", ""]]
    assert len(saved.read_text().splitlines()) == sum(map(len, games))
    assert load_log(tmp_path / "part", saved).games[1].names[0] == "ann"


def test_merging_two_people_asks_and_it_and_removing_can_be_undone(visit, familys_log, tmp_path):
    phone = visit()
    phone.open_games()
    phone.open_logs(familys_log)
    phone.go_to("Ben")
    fill_in(phone, ["ANN"])
    assert "Are Ben and Ann one person?" in phone.view()
    phone.tap("Yes, merge them")
    assert people(phone) == ["Ann"]
    phone.tap("Undo")
    assert people(phone) == ["Ann", "Ben"]
    phone.page.get_by_text("Opened logs").tap()
    phone.tap("Remove family")
    assert people(phone) == []
    phone.tap("Undo")
    phone.view()
    phone.go_to("Game 14")
    phone.tap("Remove this game")
    phone.view()
    phone.reload()
    phone.open_games()
    before = [game.names[:2] for game in load_log(familys_log).games]
    assert saved_names(phone, tmp_path / "saved") == before[:-1]


def test_unnamed_logs_are_kept_apart_even_with_one_file_name(visit, tmp_path):
    paths = [tmp_path / folder / "games.jsonl" for folder in "ab"]
    for number, path in enumerate(paths):
        path.parent.mkdir()
        path.write_text(as_log(game_records(PIG, number=number)))
    phone = visit()
    phone.open_games()
    phone.open_logs(*paths)
    phone.open_logs(*paths)
    assert people(phone) == ["games.jsonl", "games.jsonl (2)"]
    phone.tap("Close")
    report = Report(load_log(phone.save_games(tmp_path / "saved")))
    assert [person.name for person in report.people] == ["games.jsonl", "games.jsonl (2)"]


def test_a_game_is_whose_it_began_as_and_a_correction_reaches_the_next(visit, tmp_path):
    def name(*names):
        phone.tap("How to play")
        for field, its in zip(phone.page.locator("#people input").all(), names, strict=False):
            field.fill(its)
        phone.read_the_lesson()

    phone = visit()
    name("Anm", "Ben")
    phone.begin("PIGLET", "2P")
    phone.page.evaluate("loadDice", [5] * 100)
    phone.press("roll")
    phone.run(2)
    phone.reload()
    name("Anm", "Cat")
    phone.win()
    phone.open_games()
    phone.go_to("Anm")
    fill_in(phone, ["Ann"])
    phone.tap("Close")
    phone.run(3)
    phone.press("roll")
    phone.run(3)
    phone.win()
    phone.open_games()
    assert saved_names(phone, tmp_path / "saved") == [["Ann", "Ben"], ["Ann", "Cat"]]


def test_two_games_with_one_id_are_both_kept_and_named_apart(visit, tmp_path):
    one, other = (game_records(PIG, number=number) for number in (1, 2))
    other = [record | {"game": one[0]["game"]} for record in other]
    (tmp_path / "one").write_text(as_log(named(one, person="Ann")))
    (tmp_path / "other").write_text(as_log(named(other, person="Ben")))
    phone = visit()
    phone.open_games()
    said = [phone.open_logs(tmp_path / name) for name in ("one", "other", "one", "other")]
    assert [words.partition(", ")[2] for words in said] == ["1 new.", "1 new.", "0 new.", "0 new."]
    phone.go_to("Ben")
    fill_in(phone, ["Cat"])
    phone.tap("Close")
    games = load_log(phone.save_games(tmp_path / "saved")).games
    assert [(game.names[0], len(game.events)) for game in games] == [
        ("Ann", len(one)),
        ("Cat", len(other)),
    ]


def test_a_file_that_is_no_log_adds_nothing(visit):
    phone = visit()
    phone.open_games()
    assert phone.open_logs(SAMPLES / "pig-1.table") == "pig-1.table has 0 games, 0 new."


def test_what_the_last_release_stored_opens_whole(visit, tmp_path):
    """It kept each game's lines under a number, beside the gadget."""
    log = (SAMPLES / "log-1-family.jsonl").read_text("utf-8").splitlines(keepends=True)
    ids = dict.fromkeys(json.loads(line)["game"] for line in log)
    games = ["".join(line for line in log if json.loads(line)["game"] == id) for id in ids]
    gadget = {"revision": 9, "seen": [], "state": (SAMPLES / "browser-1.json").read_text()}
    phone = visit()
    phone.settle()
    phone.page.evaluate(
        """async ([gadget, games]) => {
            const opening = indexedDB.open("pocketpig /", 1);
            await new Promise((done) => (opening.onsuccess = done));
            const writing = opening.result.transaction(["gadget", "games"], "readwrite");
            writing.objectStore("gadget").put(gadget, "gadget");
            for (const game of games) writing.objectStore("games").add(game);
            await new Promise((done) => (writing.oncomplete = done));
        }""",
        [gadget, games],
    )
    phone.page.reload()
    phone.until("advance(20) && lesson.open")
    phone.read_the_lesson()
    assert any(line.startswith("Pig, against") for line in phone.story)
    assert f"Game {len(games)} " in phone.open_games()
    phone.tap("Close")
    assert phone.save_games(tmp_path / "saved").read_text("utf-8") == "".join(games)


def test_a_hint_says_why(visit, pocketpig):
    phone = visit()
    phone.begin()
    phone.page.evaluate("loadDice", [3] * 100)
    phone.press("roll")
    phone.run(2)
    phone.tap("long Nudge hint")
    phone.until("advance(20) && story.innerText.includes('Your chance')")
    rolling, holding = (
        f"{float(line.split()[-1]):.1%}"
        for line in pocketpig("advise", "pig", 0, 0, 4).out.splitlines()[1:3]
    )
    assert (
        f"Your chance of winning: rolling {rolling}, holding {holding}. "
        "In this turn the best player would hold with 21 in hand."
    ) in phone.story


def test_a_log_out_of_order_is_stored_once_and_saving_waits_for_a_name(visit, tmp_path):
    games = [named(game_records(PIG, number=number), person="Anm") for number in range(20)]
    (tmp_path / "log").write_text(as_log(games[0][1:], games[0][:1], *games))
    phone = visit()
    phone.open_games()
    phone.open_logs(tmp_path / "log")
    phone.go_to("Anm")
    phone.page.get_by_label("Name, in all").fill("Ann")
    with phone.page.expect_download() as download:
        phone.page.evaluate("view.querySelector('form').requestSubmit(), save.click()")
    saved = download.value.path()
    assert [game.names[0] for game in load_log(saved).games] == ["Ann"] * len(games)
    assert len(saved.read_text().splitlines()) == sum(map(len, games))

"""The page in Chromium: it reviews as `pocketpig review` does, and its log doubles nothing."""

import json

import pytest

from pocketpig.games.boolean import rules as boolean
from pocketpig.games.pig.rules import Rules
from pocketpig.rules import HUMAN, OPTIMAL, Seat
from pocketpig_tools.catalogue.house_games import house_files, load_house_games
from pocketpig_tools.firmware.bundle import ROOT
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.review.report import Report
from pocketpig_tools.web import site
from support.logs import as_log, game_records
from support.player import PIG

pytestmark = pytest.mark.slow

SAMPLES = ROOT / "host_tests/samples"
STRANGER = "<img src=x> & Zoë 🐷"
ASK = "(question) => import('./games/companion.js').then(({ ask }) => ask(...question))"


def named(game, **names):
    return [game[0] | names, *game[1:]]


def open_log(phone, path):
    phone.page.locator("#file").set_input_files(path)
    phone.until("notice.innerText.includes(' has ') || notice.innerText.includes('did not')")
    phone.page.wait_for_timeout(100)
    phone.view()
    said = phone.page.locator("#notice").inner_text()
    phone.page.evaluate("notice.textContent = ''")
    return said


def rename(field, name):
    field.fill(name)
    field.press("Enter")
    field.page.wait_for_timeout(500)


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
    (tmp_path / "You").write_text(as_log(*games))
    log, phone = load_log(tmp_path / "You"), visit()
    report = Report(log, None)
    for number, (game, ours) in enumerate(zip(games, report.verdicts, strict=True), 1):
        theirs = phone.page.evaluate(ASK, ["judge", as_log(game)])
        assert theirs.get("split", []) == pytest.approx(list(ours.split), abs=1e-12)
        costs = sorted(cost for _, cost, _ in theirs["mistakes"])
        assert costs == pytest.approx(sorted(each.cost for each in ours.mistakes), abs=1e-12)
        assert (theirs["result"], theirs["optimal"]) == (ours.result, ours.optimal)
        if number < 12:
            told = phone.page.evaluate(ASK, ["review", as_log(game), [""] * 4])
            assert told["story"] == Report(log, number).verdicts[number - 1].story
            assert told["split"] == ours.split_in_words()
            assert told["chances"] == pytest.approx(list(ours.chances), abs=1e-6)

    phone.open_games()
    assert open_log(phone, tmp_path / "You") == f"You has {len(games)} games, {len(games)} new."
    sections = phone.page.locator("#view section").all_inner_texts()
    assert len(sections) == len(report.people) == 6
    for person in report.people:
        name = person.name.removesuffix(" with You")
        [section] = [text for text in sections if text.startswith(f"{name}\n")]
        assert person.costliest_habit() in section
        assert person.luck_and_skill() in section
        assert person.progress().in_words() in section or not person.progress().games
        assert all("\t".join(map(str, row)) in section for row in person.record())
    assert "in progress" in phone.view()
    assert phone.page.locator("img").count() == 0


def test_one_tap_reviews_a_game_offline_at_320_pixels(context, server, visit):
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
    assert "holding was better by" in phone.page.locator("#view ol li").first.inner_text()
    assert len(phone.page.locator("polyline").get_attribute("points").split()) == 11
    for _ in range(2):
        assert phone.page.evaluate("view.scrollWidth <= view.parentElement.clientWidth")
        if phone.page.get_by_role("button", name="All games").is_visible():
            phone.tap("All games")
            phone.until("document.querySelector('#view table')")
    phone.errors.clear()  # Its search for a new build.


def test_values_are_fetched_only_for_a_review_and_a_game_without_any_says_why(
    context, visit, tmp_path
):
    fetched = []
    context.on("request", lambda request: fetched.append(request.url))
    phone = visit()
    assert not [url for url in fetched if "values-" in url or "/games/" in url]
    (tmp_path / "log").write_text(as_log(game_records(Rules("Far", [0, 2, 9], 23))))
    phone.open_games()
    open_log(phone, tmp_path / "log")
    assert "Far\tBEST" in phone.view()
    assert "this page lacks the chances for its rules" in phone.view()


def test_opening_and_saving_never_doubles_a_game_and_names_can_be_corrected(
    visit, tmp_path, all_three
):
    games = [game_records(PIG, number=1, level=HUMAN), game_records(PIG, number=2)]
    (tmp_path / "part").write_text(as_log(games[0][:20], named(games[1], person="Anm")), "utf-16")
    (tmp_path / "whole").write_text(as_log(*games, games[1]) + '{"event":"roll","crc":"0"}\n')
    phone = visit()
    phone.open_games()
    assert open_log(phone, tmp_path / "part") == "part has 2 games, 2 new."
    assert open_log(phone, tmp_path / "whole").endswith(
        "0 new. Torn or corrupt lines, left out: 1."
    )
    rename(phone.page.get_by_label("Name, for all").first, " Ann ")
    phone.page.get_by_role("button", name="1. Pig").first.tap()
    rename(phone.page.get_by_label("Player 1's name"), STRANGER)
    rename(phone.page.get_by_label("Player 2's name"), "ann")
    phone.reload()
    saved = phone.save_games(tmp_path / "saved")
    assert len(saved.read_text().splitlines()) == sum(map(len, games))
    rows = all_three({"saved": saved.read_text()}).rows
    assert [(row["player"], row["player_2"], row["flaw"]) for row in rows] == [
        (STRANGER, "ann", ""),
        ("ann", "", ""),
    ]
    phone.open_games()
    assert open_log(phone, saved) == "saved has 2 games, 0 new."
    assert phone.page.locator("#view h3").all_inner_texts() == [STRANGER, "ann"]


def test_two_games_with_one_id_are_both_kept_and_named_apart(visit, tmp_path):
    one, other = (game_records(PIG, number=number) for number in (1, 2))
    other = [record | {"game": one[0]["game"]} for record in other]
    (tmp_path / "one").write_text(as_log(named(one, person="Ann")))
    (tmp_path / "other").write_text(as_log(named(other, person="Ben")))
    phone = visit()
    phone.open_games()
    said = [open_log(phone, tmp_path / name) for name in ("one", "other", "one", "other")]
    assert [words.partition(", ")[2] for words in said] == ["1 new.", "1 new.", "0 new.", "0 new."]
    rename(phone.page.locator("#view input").last, "Cat")
    phone.tap("Back")
    games = load_log(phone.save_games(tmp_path / "saved")).games
    assert [(game.names[0], len(game.events)) for game in games] == [
        ("Ann", len(one)),
        ("Cat", len(other)),
    ]


def test_a_file_that_is_no_log_adds_nothing(visit):
    phone = visit()
    phone.open_games()
    assert open_log(phone, SAMPLES / "pig-1.table") == "pig-1.table has 0 games, 0 new."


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
    assert f"{len(games)}. " in phone.open_games()
    phone.tap("Back")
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
    open_log(phone, tmp_path / "log")
    phone.page.get_by_label("Name, for all").fill("Ann")
    with phone.page.expect_download() as download:
        phone.page.evaluate("view.querySelector('form').requestSubmit(), save.click()")
    expected = as_log(*(named(game, person="Ann") for game in games))
    assert download.value.path().read_text() == expected

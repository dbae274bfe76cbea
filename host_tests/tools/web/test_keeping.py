"""The page in Chromium: what outlasts a reload, a lost network, another tab and bad storage."""

import re

import pytest

from pocketpig_tools.catalogue.house_games import house_files, load_house_games
from pocketpig_tools.movement import motion
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.web import site
from support.phone import FILL

pytestmark = pytest.mark.slow

ASKS_FIRST = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
BLOCK = "IDBFactory.prototype.open = () => { throw new DOMException('no', 'SecurityError'); }"


def roll_a_four(phone):
    phone.wait_for("pig-start", "pig-turn")
    phone.page.evaluate("loadDice", [3] * 100)
    phone.press("roll")
    phone.run(1)
    return phone.story[-1]


def win_again(phone):
    phone.press("roll")
    phone.run(2)
    phone.win()
    phone.settle()


def set_quota(context, server):
    """Returns what frees the space again."""
    devtools, origin = context.new_cdp_session(context.new_page()), server.url.rstrip("/")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    return lambda: devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})


def cache_offline_copy(phone):
    phone.run(1)
    phone.until("navigator.serviceWorker.controller")


def look_for_a_new_build(phone):
    """Returns once the browser has taken it, or given up."""
    phone.page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (installing && !["activated", "redundant"].includes(installing.state)) {
            await new Promise((changed) => (installing.onstatechange = changed));
        }
    }""")
    phone.errors.clear()  # It complains of each file whose hash is wrong.


def has_the_new_build(phone):
    return "lib/new.txt" in phone.page.evaluate("fetch('pocketpig.bin').then((got) => got.text())")


def to_menu(phone):
    phone.page.get_by_role("button", name="long Roll menu").tap()
    phone.wait_for("menu")


def test_settings_the_game_and_the_log_survive_a_reload(visit, tmp_path):
    phone = visit()
    phone.open("SETTINGS", "PACE", "FAST")
    to_menu(phone)
    phone.begin()
    assert roll_a_four(phone) == "You roll 4: 4 in hand."
    phone.reload()
    assert phone.story[-1] == "You roll 4: 4 in hand."
    assert phone.page.locator("dialog[open]").count() == 0
    assert roll_a_four(phone) == "You roll 4: 8 in hand."
    phone.win()
    phone.reload()
    phone.open("SETTINGS", "PACE")
    assert phone.caption == "FAST"
    [game] = load_log(phone.save_games(tmp_path / "games.jsonl")).games
    assert [game.events[seq]["event"] for seq in game.events] == ["start", *["roll"] * 18, "end"]


def test_it_installs_works_offline_under_any_path_and_takes_a_new_build(
    context, server, built, visit
):
    def publish(files):
        server.site = {f"some/where/{name}": content for name, content in files.items()}

    publish(built)
    phone = visit("some/where/")
    page = phone.page
    phone.run(1)
    phone.until("navigator.serviceWorker.controller")
    faults = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {fault["errorId"] for fault in faults["installabilityErrors"]} <= {"in-incognito"}
    [old_cache] = page.evaluate("caches.keys()")

    publish({})
    context.set_offline(True)
    phone.reload()
    phone.begin()
    assert roll_a_four(phone) == "You roll 4: 4 in hand."

    context.set_offline(False)
    publish(site.build({"lib/new.txt": b"new"}))
    phone.settle()
    page.reload()
    phone.until("advance(20)[0]")
    with page.expect_event("load"):
        page.evaluate("advance(1000)")
    phone.start()
    assert "lib/new.txt" in page.evaluate("fetch('pocketpig.bin').then((reply) => reply.text())")
    [new_cache] = page.evaluate("caches.keys()")
    assert new_cache != old_cache
    assert roll_a_four(phone) == "You roll 4: 8 in hand."
    phone.errors = [error for error in phone.errors if not re.search("fetching|ERR_FAILED", error)]


def test_a_hidden_tab_sleeps_and_drops_the_press_that_was_begun(visit):
    phone = visit()
    phone.begin()
    roll_a_four(phone)
    phone.page.keyboard.down("r")
    phone.run(0.1)
    phone.page.evaluate("hide(true)")
    phone.run(600)
    phone.page.evaluate("hide(false)")
    phone.settle()
    phone.page.keyboard.up("r")
    phone.run(1)
    assert (phone.scene, phone.story[-1]) == ("pig-turn", "You roll 4: 4 in hand.")
    assert roll_a_four(phone) == "You roll 4: 8 in hand."


@pytest.mark.parametrize("hears", [True, False], ids=["told", "frozen"])
def test_two_tabs_hand_the_one_game_to_and_fro(context, visit, hears):
    if not hears:
        context.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    first = visit()
    first.begin()
    roll_a_four(first)
    first.settle()
    second = visit()
    assert roll_a_four(second) == "You roll 4: 8 in hand."
    second.settle()
    if not hears:
        first.press("hold")  # It must not be stored over the other tab's roll.
        first.run(3)
    with first.page.expect_event("load"):
        first.page.get_by_role("button", name="Bring it here").tap()
    first.start()
    assert roll_a_four(first) == "You roll 4: 12 in hand."


@pytest.mark.parametrize("cause", ["blocked", "no quota"])
def test_without_storage_it_plays_on_and_says_so(context, server, visit, tmp_path, cause):
    if cause == "blocked":
        context.add_init_script(BLOCK)
    else:
        set_quota(context, server)
    phone = visit()
    phone.begin("PIGLET")
    phone.win()
    assert len(load_log(phone.save_games(tmp_path / "games.jsonl")).games) == 1
    assert "Play on" in phone.page.get_by_role("alert").inner_text()


def test_storage_that_fills_is_caught_up_when_there_is_room(visit, tmp_path):
    phone = visit()
    phone.begin("PIGLET")
    phone.page.evaluate(FILL)
    phone.win()
    phone.settle()
    assert "full" in phone.page.get_by_role("alert").inner_text()
    phone.page.evaluate("makeRoom()")
    phone.press("roll")
    phone.run(2)
    phone.settle()
    assert phone.page.get_by_role("alert").inner_text() == ""
    phone.reload()
    assert phone.save_games(tmp_path / "games.jsonl").read_text().count('"event":"end"') == 1


@pytest.mark.parametrize("room_again", [True, False])
def test_a_second_tab_discards_no_unsaved_game_and_no_id_is_used_twice(visit, tmp_path, room_again):
    first = visit()
    first.begin("PIGLET")
    first.win()
    first.settle()
    first.page.evaluate(FILL)
    win_again(first)
    assert first.page.evaluate(ASKS_FIRST)
    assert first.page.locator("a[href='licences.txt']").get_attribute("target") == "_blank"
    if room_again:
        first.page.evaluate("makeRoom()")
    second = visit()
    first.until("document.getElementById('elsewhere').open")
    first.settle()
    second.open("PIGLET", "FAIR")
    second.win()
    second.settle()
    logs = [second.save_games(tmp_path / "second.jsonl")]
    if not room_again:
        with first.page.expect_download() as download:
            first.page.get_by_role("button", name="Save them").tap()
        logs.append(download.value.path())
    (tmp_path / "both.jsonl").write_bytes(b"".join(log.read_bytes() for log in logs))
    games = load_log(tmp_path / "both.jsonl").games
    assert sorted(game.events[0]["opponent"] for game in games) == ["hold-at-2", *["optimal"] * 2]


def test_a_write_that_met_the_real_quota_is_tried_again_by_itself(context, server, visit, tmp_path):
    make_room = set_quota(context, server)
    phone = visit()
    phone.begin("PIGLET")
    phone.win()
    phone.until("document.getElementById('trouble').textContent")
    make_room()
    phone.until("advance(1000) && !document.getElementById('trouble').textContent")
    phone.reload()
    assert len(load_log(phone.save_games(tmp_path / "games.jsonl")).games) == 1


def test_a_game_against_best_can_be_finished_when_its_rules_are_gone(
    server, built, visit, tmp_path
):
    (tmp_path / "mine.toml").write_text("faces = [0, 2, 3, 4, 5, 6]\ngoal = 17")
    server.site = site.build(house_files(load_house_games([str(tmp_path / "mine.toml")])))
    phone = visit()
    cache_offline_copy(phone)
    phone.begin("MINE")
    roll_a_four(phone)
    server.site = dict(built)
    look_for_a_new_build(phone)
    phone.reload()
    phone.wait_for("pig-turn")
    assert any("FAIR finishes this game" in line for line in phone.story)
    phone.win()


def test_half_a_build_is_not_kept_and_an_emptied_cache_is_refilled(context, server, built, visit):
    phone, new = visit(), site.build({"lib/new.txt": b"new"})
    cache_offline_copy(phone)
    phone.press("roll")
    server.site = dict(built) | {"offline.js": new["offline.js"]}
    look_for_a_new_build(phone)
    server.site = new
    assert not has_the_new_build(phone)
    look_for_a_new_build(phone)
    assert has_the_new_build(phone)

    phone.page.evaluate(
        "caches.keys().then((all) => Promise.all(all.map((c) => caches.delete(c))))"
    )
    phone.reload()
    while not phone.page.evaluate("caches.match('pocketpig.bin').then(Boolean)"):
        phone.page.wait_for_timeout(50)
    context.set_offline(True)
    phone.reload()
    assert (phone.scene, has_the_new_build(phone)) == ("menu", True)
    phone.errors.clear()


def test_the_address_without_its_last_slash_works_offline(context, server, built, visit):
    server.site = {f"pig/{name}": content for name, content in built.items()}
    phone = visit("pig/")
    cache_offline_copy(phone)
    phone.page.wait_for_load_state("networkidle")
    server.site = {}
    context.set_offline(True)
    assert visit("pig").scene == "menu"


@pytest.mark.parametrize("by", ["Space", "shaking"])
def test_a_new_build_waits_for_someone_who_touches_nothing(server, visit, by):
    phone = visit()
    cache_offline_copy(phone)
    if by == "Space":
        phone.page.keyboard.press("Space")
        phone.run(3)
    else:
        phone.feel(motion.starting_at(1, motion.shake()), 4)
    phone.page.evaluate("window.isTheSamePage = true")
    server.site = site.build({"lib/new.txt": b"new"})
    look_for_a_new_build(phone)
    phone.page.wait_for_timeout(300)
    assert phone.page.evaluate("window.isTheSamePage")


def test_a_name_goes_on_the_games_and_the_file_and_a_reload_tells_who_won(context, visit, tmp_path):
    context.add_init_script("navigator.storage.persist = async () => (window.askedToKeep = true)")
    phone, name = visit(), "=Zoë <b>/Ann"
    phone.begin("PIGLET")
    phone.win()
    assert phone.page.evaluate("askedToKeep")
    phone.page.get_by_role("button", name="How to play").tap()
    phone.page.get_by_label("Your name").fill(name)
    phone.read_the_lesson()
    win_again(phone)
    phone.reload()
    assert any(line.startswith("The last game ended: You win") for line in phone.story)
    games = load_log(phone.save_games(tmp_path / "games.jsonl")).games
    assert [game.names[0] for game in games] == ["", name]
    assert "pocketpig-Zoë-b-Ann.jsonl" in phone.page.locator("#notice").text_content()


def test_a_wake_lock_that_was_refused_at_load_is_asked_for_in_a_tap(context, visit):
    context.add_init_script("""navigator.wakeLock.request = async () => {
        if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
        window.isLocked = true;
    }""")
    phone = visit()
    phone.press("roll")
    assert phone.page.evaluate("isLocked")


def test_with_storage_full_a_reload_asks_and_a_second_tab_gets_the_game_as_it_stands(
    context, visit
):
    first = visit()
    first.begin()
    first.settle()
    assert not first.page.evaluate(ASKS_FIRST)
    context.add_init_script(f"({FILL})()")
    first.page.evaluate(FILL)
    roll_a_four(first)
    first.settle()
    assert first.page.evaluate(ASKS_FIRST)
    second = visit()
    first.until("document.getElementById('elsewhere').open")
    assert not first.page.evaluate(ASKS_FIRST)
    assert roll_a_four(second) == "You roll 4: 8 in hand."
    second.settle()
    assert second.page.evaluate(ASKS_FIRST)


def test_one_failure_to_open_or_read_is_tried_again(context, visit, tmp_path):
    phone = visit()
    phone.begin("PIGLET")
    phone.win()
    context.add_init_script("""window.failOnce = (holder, name) => {
        const real = holder[name];
        holder[name] = () => { holder[name] = real; throw new DOMException("", "UnknownError"); };
    };
    failOnce(IDBFactory.prototype, "open");""")
    phone.reload()
    assert any(line.startswith("The last game ended") for line in phone.story)
    phone.open_games()
    phone.page.evaluate("failOnce(IDBObjectStore.prototype, 'getAll')")
    with phone.page.expect_download() as download:
        phone.page.locator("#save").tap()
    assert len(load_log(download.value.path()).games) == 1
    phone.run(2)
    phone.page.evaluate("IDBObjectStore.prototype.getAll = null")
    phone.page.locator("#save").tap()
    phone.until("notice.innerText.includes('could not be read')")


def test_a_new_build_waits_while_a_name_is_typed(server, visit):
    phone = visit()
    cache_offline_copy(phone)
    phone.tap("How to play")
    phone.page.get_by_label("Your name").fill("Ann")
    phone.settle()
    server.site = site.build({"lib/new.txt": b"new"})
    look_for_a_new_build(phone)
    phone.page.evaluate("hide(true)")
    phone.page.wait_for_timeout(300)
    assert phone.page.locator("#lesson[open]").count() == 1


def test_a_double_tap_saves_one_file_and_then_leaving_asks_nothing(visit):
    phone, files = visit(), []
    phone.page.on("download", lambda file: files.append(file))
    phone.begin("PIGLET")
    phone.page.evaluate(FILL)
    phone.win()
    phone.open_games()
    assert phone.page.evaluate(ASKS_FIRST)
    phone.page.locator("#save").tap()
    phone.page.locator("#save").tap()
    phone.page.wait_for_timeout(500)
    assert (len(files), phone.page.evaluate(ASKS_FIRST)) == (1, False)


def test_with_storage_full_a_tab_that_comes_and_goes_takes_nothing_with_it(
    context, visit, tmp_path
):
    first = visit()
    first.begin("PIGLET")
    first.settle()
    context.add_init_script(f"({FILL})()")
    first.page.evaluate(FILL)
    first.win()
    first.tap("long Roll menu")
    first.begin()
    roll_a_four(first)
    second = visit()
    assert roll_a_four(second) == "You roll 4: 8 in hand."
    with second.page.expect_download() as download:
        second.tap("Save games")  # The warning has a button of its own.
    assert len(load_log(download.value.path()).games) == 1
    second.page.close()
    with first.page.expect_event("load"):
        first.tap("Bring it here")
    first.start()
    assert roll_a_four(first) == "You roll 4: 12 in hand."
    first.page.evaluate("makeRoom()")
    first.until("advance(1000) && !trouble.textContent")
    assert len(load_log(first.save_games(tmp_path / "games.jsonl")).games) == 1


@pytest.mark.parametrize(
    "silent", ["IDBFactory.prototype.open", "IDBDatabase.prototype.transaction"]
)
def test_a_database_that_never_answers_is_played_without_until_it_does(context, visit, silent):
    context.add_init_script(f"""{{
        const real = {silent}, deaf = {{ addEventListener() {{}}, get: () => ({{}}) }};
        window.goSilent = () => void ({silent} = () => ({{ ...deaf, objectStore: () => deaf }}));
        window.speak = () => void ({silent} = real);
        goSilent();
    }}""")
    phone = visit()
    assert "not storing" in phone.page.locator("#trouble").inner_text()
    phone.begin()
    roll_a_four(phone)
    phone.page.evaluate("speak()")
    phone.until("advance(100) && !trouble.textContent")
    phone.page.evaluate("goSilent(), hide(true), hide(false)")
    phone.page.wait_for_timeout(1000)
    phone.run(1)
    assert roll_a_four(phone) == "You roll 4: 8 in hand."


def test_the_page_loads_from_its_host_when_cache_storage_fails(context, visit):
    phone = visit()
    cache_offline_copy(phone)
    [worker] = context.service_workers
    worker.evaluate("caches.open = () => Promise.reject(new DOMException('', 'UnknownError')), 0")
    phone.reload()
    assert phone.scene == "menu"

"""The page in Chromium: its games, its inputs and its looks."""

import csv
import io
import random
import re

import pytest

from pocketpig.games import registry
from pocketpig_tools.catalogue import kinds
from pocketpig_tools.catalogue.house_games import house_files, load_house_games
from pocketpig_tools.catalogue.kinds import SCENES, commentary_of
from pocketpig_tools.movement import motion
from pocketpig_tools.movement.header import OWN_COLUMNS
from pocketpig_tools.records.reading import read_log
from pocketpig_tools.web import drive, site
from pocketpig_tools.wording.words import Narrator
from support.movements import carried, walking

pytestmark = pytest.mark.slow

SIZES = [(320, 480), (390, 750), (480, 320), (844, 360), (768, 1024), (900, 640), (1280, 640)]
MISFITS = """() => [...document.querySelectorAll(
        "header button, #buttons button, h1, #window, #prompt, #words")]
    .filter((element) => {
        const box = element.getBoundingClientRect();
        const isOutside = box.left < 0 || box.top < 0 || box.right > innerWidth + 1
            || box.bottom > innerHeight + 1;
        const spills = element.scrollWidth > element.clientWidth + 1
            || element.scrollHeight > element.clientHeight + 1;
        const isSmall = element.matches(".short") && Math.min(box.width, box.height) < 48;
        return isOutside || spills || isSmall;
    })
    .map((element) => element.id || element.textContent)"""


def play_out(player, scenes):
    """Each press waits until the game has been at rest a while, so timing decides nothing."""
    choices = random.Random(1)
    for _ in range(2000):
        before = player.scene
        player.run(2)
        if player.scene == "over":
            return
        if player.scene == before and before in scenes:
            player.press(choices.choices(("roll", "hold", "nudge"), (5, 4, 1))[0])
    raise TimeoutError(f"the game is still in scene {player.scene}")


def in_play(records):
    envelope = {"board", "game", "ms", "date"}
    return [
        {key: value for key, value in record.items() if key not in envelope}
        for record in records
        if "seq" in record
    ]


def your_rolls(phone):
    return sum(line.startswith("You roll") for line in phone.story)


@pytest.mark.parametrize("kind", registry.KINDS, ids=lambda kind: kind.name)
def test_a_whole_game_by_touch_is_the_simulators(visit, switch_on, pocketpig, tmp_path, kind):
    phone, player, dice = visit(), switch_on(), random.Random(2).randbytes(20_000)
    player.wait_for("menu")
    player.bench.urandom = io.BytesIO(dice).read
    phone.page.evaluate("loadDice", list(dice))
    player.open(kind.games[0].label, "BEST")
    lesson = phone.begin(kind.games[0].label)
    for each in (player, phone):
        play_out(each, kinds.KINDS[kind.name].scenes)

    log = phone.save_games(tmp_path / "games.jsonl")
    records = list(read_log(log, on_damage=pytest.fail))
    assert records[-1]["event"] == "end"
    assert in_play(records) == in_play(player.records)

    narrator = Narrator(commentary_of)
    told = list(filter(None, map(narrator.tell, records)))[-150:]
    assert [line for line in phone.story if line in told][-len(told) :] == told
    assert (phone.standing, lesson) == (narrator.standing(), narrator.lesson())
    assert not any("could not be put into words" in line for line in phone.story)

    pocketpig("review", log, "--csv", tmp_path / "games.csv")
    with (tmp_path / "games.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert row["result"] in {"won", "lost", "drawn"}
    assert not row["flaw"]
    assert row["date"]


def test_recorded_motion_goes_through_the_firmwares_detector(visit, tmp_path):
    dice = random.Random(1)
    shake, walk = motion.starting_at(21, motion.shake()), carried(dice, walking(dice), [(1, 17)])
    rows = [(ms, *(walk if ms < 18_000 else shake)(ms / 1000)) for ms in range(0, 24_000, 10)]
    lines = (",".join(map(str, row)) for row in [OWN_COLUMNS, *rows])
    (tmp_path / "recording.csv").write_text("\n".join(lines))
    recording = motion.read_recording(tmp_path / "recording.csv")
    phone = visit()
    phone.feel(motion.at_rest, 0.1)
    phone.begin()
    phone.feel(recording, 20)
    assert your_rolls(phone) == 0
    phone.feel(motion.starting_at(-20, recording), 4)
    assert your_rolls(phone) == 1
    assert not any("shaking does nothing" in line for line in phone.story)


@pytest.mark.parametrize(("answer", "told"), [("denied", "not allowed"), ("granted", "No motion")])
def test_without_motion_it_says_so_once_and_the_buttons_play(context, visit, answer, told):
    context.add_init_script(f"""window.asked = [];
        DeviceMotionEvent.requestPermission = async () => {{
            asked.push(window.event?.type);
            return "{answer}";
        }}""")
    phone = visit()
    assert phone.page.evaluate("asked") == []
    phone.begin()
    phone.press("roll")
    phone.run(1)
    assert phone.page.evaluate("asked") == ["click"]
    assert (your_rolls(phone), sum(told in line for line in phone.story)) == (1, 1)
    phone.reload()
    phone.press("nudge")
    phone.run(2)
    assert not any(told in line for line in phone.story)


def test_keys_long_presses_screen_readers_sound_and_vibration(context, visit):
    context.add_init_script("""window.felt = [], window.notes = [];
        navigator.vibrate = (pattern) => felt.push(pattern);
        AudioParam.prototype.setValueAtTime = (hertz) => notes.push(hertz);""")
    phone = visit()
    page = phone.page

    def type_in(*keys):
        for key in keys:
            page.keyboard.press(key)
            phone.run(2)

    first = phone.caption
    type_in("r", "ArrowRight", "n")
    assert phone.caption != first
    type_in("ArrowLeft")
    assert phone.caption == first
    type_in("h", "Enter")
    phone.read_the_lesson()
    page.evaluate("loadDice", [3] * 100)
    type_in("Space", "s")
    page.get_by_role("button", name="roll", exact=True).evaluate("(button) => button.click()")
    phone.run(2)
    assert phone.story[-1] == "You roll 4: 12 in hand."

    does = SCENES[phone.scene]
    assert page.locator(".short b").all_text_contents() == [does.roll, does.hold, does.nudge]
    page.get_by_role("button", name="long Nudge hint").tap()
    phone.run(1)
    assert {"You ask for a hint.", 'The coach says, "The best move: roll."'} < set(phone.story)
    phone.wait_for("pig-turn")
    phone.run(3)
    page.evaluate("felt.length = notes.length = 0")
    type_in("h")
    assert page.evaluate("notes")[:2] == [1319, 1760]
    assert 4 in map(len, page.evaluate("felt"))

    page.locator(".short").first.hover()
    page.mouse.down()
    phone.run(1)
    page.mouse.up()
    assert phone.scene == "menu"
    type_in("h", "Escape")
    assert phone.scene == "menu"


def test_everything_fits_from_320_pixels_up(visit):
    phone = visit()
    phone.feel(motion.at_rest, 0.1)
    phone.page.evaluate("import('./controls.js').then((all) => (window.controls = all))")
    phone.page.evaluate("import('./words.js').then((all) => (window.words = all))")
    scenes = [
        {"name": name, "title": does.title, "caption": "", "shake": does.shake}
        | {"short": does[2:5], "long": ("menu", *does[5:])}
        for name, does in SCENES.items()
    ]
    for width, height in SIZES:
        phone.page.set_viewport_size({"width": width, "height": height})
        misfits = phone.page.evaluate(
            f"""(scenes) => scenes.flatMap((scene) => {{
                controls.labelButtons(scene);
                words.showPrompt(scene);
                return ({MISFITS})().map((misfit) => `${{scene.name}}: ${{misfit}}`);
            }})""",
            scenes,
        )
        assert not misfits, f"at {width}×{height}: {misfits}"


def test_a_house_games_name_stays_text(server, visit, tmp_path):
    name = "</script><img src=x> & Zoë's 🐷"
    (tmp_path / "house.toml").write_text(f'name = "{name}"\nfaces = [0, 3]\ngoal = 3\n', "utf-8")
    server.site = site.build(house_files(load_house_games([str(tmp_path / "house.toml")])))
    phone = visit()
    while "IMG" not in phone.caption:
        phone.press("roll")
    phone.press("hold")
    phone.open("BEST")
    phone.read_the_lesson()
    play_out(phone, kinds.KINDS["pig"].scenes)
    assert any(line.startswith(f"{name}, against") for line in phone.story)
    assert phone.page.locator("img").count() == 0
    start, *_ = read_log(phone.save_games(tmp_path / "games.jsonl"), on_damage=pytest.fail)
    assert start["rules"]["name"] == name


def test_an_exception_is_shown_and_survived(server, visit):
    path = "lib/pocketpig/menu/record.py"
    server.site = site.build({path: drive.sources()[path] + b"\nraise KeyError('boom')\n"})
    phone = visit()
    phone.open("RECORD")
    phone.run(0.5)
    assert f'File "{path}"' in phone.story[-1] or f'File "{path}"' in phone.story[-2]
    phone.run(4)
    assert phone.story[-1] == "The gadget says: restarted after KeyError: boom"
    assert phone.begin()


def test_the_card_is_this_games_outlasts_a_double_tap_and_gives_the_keys_back(visit):
    phone = visit()
    page = phone.page
    phone.open("HOG", "BEST")
    phone.until("advance(20) && document.getElementById('lesson').open")
    page.get_by_role("button", name="Play", exact=True).tap()
    assert page.locator("#lesson[open] h2").inner_text() == "How to play Hog"
    phone.read_the_lesson()
    for game in ("PIG", "HOG"):
        page.keyboard.press("Escape")
        phone.open(game, "BEST")
        phone.run(3)
        if game == "PIG":
            phone.read_the_lesson()
    phone.wait_for("hog-choosing")
    page.get_by_role("button", name="How to play").tap()
    assert page.locator("#lesson[open] h2").inner_text() == "How to play Hog"
    phone.read_the_lesson()
    page.keyboard.press("Space")
    phone.run(3)
    assert page.locator("dialog[open]").count() == 0
    assert any(line.startswith("You throw") for line in phone.story)


def test_a_stall_does_not_shorten_a_long_press_and_caps_lock_does_not_make_one(visit):
    phone = visit()
    phone.begin()
    phone.page.evaluate("dispatchEvent(new KeyboardEvent('keydown', {key: 'H', code: 'KeyH'}))")
    phone.page.evaluate("dispatchEvent(new KeyboardEvent('keyup', {key: 'H', code: 'KeyH'}))")
    phone.run(4)
    assert not any("pass" in line for line in phone.story)
    phone.page.get_by_role("button", name="long Roll menu").tap()
    phone.page.evaluate("advance(100), stall(200), advance(100), stall(200)")
    phone.run(2)
    assert (phone.scene, your_rolls(phone)) == ("menu", 0)


def test_with_sound_off_the_buttons_do_not_vibrate(context, visit):
    context.add_init_script("window.felt = []; navigator.vibrate = (pattern) => felt.push(pattern)")
    phone = visit()
    phone.open("SETTINGS", "SOUND", "OFF")
    assert phone.page.evaluate("felt.splice(0).length")
    for _ in range(2):
        phone.press("roll", "nudge")
        assert phone.page.evaluate("felt") == []
        phone.reload()


CUT_OFF = """() => [story.lastElementChild, caption, title].filter((element) => {
    const [box, room] = [element, element.parentElement].map((it) => it.getBoundingClientRect());
    const bottom = element === title ? room.bottom : words.getBoundingClientRect().bottom;
    return element.textContent && (box.top < room.top - 1 || box.bottom > bottom + 1);
}).map((element) => element.textContent)"""


def check_small_screens(phone):
    for width, height in [(320, 568), (320, 454), (568, 320), (568, 270), (390, 750)]:
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.page.wait_for_timeout(150)
        assert phone.page.evaluate(CUT_OFF) == [], (width, height)
        assert phone.page.locator("#standing").bounding_box()["height"] >= 16
        assert (
            min(label.bounding_box()["height"] for label in phone.page.locator(".long").all()) >= 44
        )


def test_four_seats_on_a_small_screen_show_the_question_and_whose_turn_it_is(visit):
    phone = visit()
    phone.open("NUDGE PIG", "MORE", "WHO", "YOU", "BEST", "EASY", "PLAY")
    phone.read_the_lesson()
    phone.wait_for("pig-start")
    for byte in (3, 0):
        phone.page.evaluate("loadDice", [byte] * 100)
        phone.press("roll")
        phone.run(2)
    assert (len(phone.standing), phone.story[-1][-5:]) == (4, "hand?")
    assert phone.page.locator("#standing [aria-current=true]").text_content() == phone.standing[0]
    assert "Player 1" in phone.page.locator("#title").inner_text()
    check_small_screens(phone)


def test_boolean_dice_on_a_small_screen_show_the_roll_and_the_menu_no_standing(visit):
    phone = visit()
    phone.begin("BOOLEAN DICE")
    phone.wait_for("boolean-roll")
    phone.press("roll")
    phone.wait_for("boolean-turn")
    phone.press("nudge")
    phone.wait_for("boolean-die")
    check_small_screens(phone)
    phone.tap("long Roll menu")
    phone.wait_for("menu")
    assert phone.standing == []


@pytest.mark.parametrize(
    ("taps", "standing"),
    [
        (["HOG", "BEST"], ["You: 0 of 100", "The gadget: 0 of 100"]),
        (["PIG", "TO 50", "EASY"], ["You: 0 of 50", "The gadget: 0 of 50"]),
        (
            ["PIG", "MORE", "WHO", "YOU", "BEST", "EASY", "HEAD START", "P2", "+20", "PLAY"],
            [
                *("Player 1: 0 of 100", "Player 2: 20 of 100"),
                *("Gadget 3: 0 of 100", "Gadget 4: 0 of 100"),
            ],
        ),
    ],
    ids=["Hog", "a short game", "four seats"],
)
def test_each_choice_is_one_tap_and_the_scores_are_the_largest_text(visit, taps, standing):
    phone = visit()
    entries = phone.page.locator("#list button")
    assert "HOG throw as many dice as you dare" in entries.nth(5).inner_text()
    for label in taps:
        entries.filter(has=phone.page.get_by_text(label, exact=True)).tap()
        phone.run(1)
    phone.read_the_lesson()  # Which takes one more.
    assert (phone.standing, entries.count()) == (standing, 0)
    sizes = "(all) => all.map((it) => parseFloat(getComputedStyle(it).fontSize))"
    scores = phone.page.locator("#standing b").evaluate_all(sizes)
    assert min(scores) > max(phone.page.locator("main :not(#standing b)").evaluate_all(sizes))


def test_the_menu_explains_the_game_on_show_when_asked(visit):
    phone = visit()
    phone.step_to("BIG PIG")
    assert phone.page.locator("dialog[open]").count() == 0
    phone.tap("How to play")
    assert phone.page.locator("#lesson h2").inner_text() == "How to play Big Pig"
    assert "Two at once score 25" in " ".join(phone.read_the_lesson())


def test_the_story_tells_a_hold_at_once_joins_missed_shakes_and_starts_afresh(visit):
    phone = visit()
    phone.feel(motion.at_rest, 0.1)
    phone.begin("PIGLET")
    for _ in range(3):
        phone.feel(motion.starting_at(0.5, motion.shake(0.33)), 1.5)
    assert [line[-9:] for line in phone.story if "did not roll" in line] == ["(3 times)"]
    phone.page.evaluate("loadDice", [5] * 100)
    phone.press("roll")
    phone.run(1)
    phone.press("hold")
    assert phone.story[-1] == "You bank 1…"
    phone.press("nudge")
    phone.run(1)
    assert phone.story[-2:] == ["You roll 1: 1 in hand.", "That move is taken back."]
    phone.win()
    phone.press("roll")
    phone.run(0.3)
    assert phone.story == ["Piglet, against BEST. The gadget starts."]


def test_a_boolean_hint_has_a_line_for_each_move_and_leaves_the_standing_in_sight(visit):
    phone = visit()
    phone.page.set_viewport_size({"width": 320, "height": 568})
    phone.start()
    phone.begin("BOOLEAN DICE")
    phone.press("roll")
    phone.wait_for("boolean-turn")
    phone.tap("long Nudge hint")
    phone.until("advance(20) && story.innerText.includes('Your chance')")
    _, *moves = phone.story[-1].removesuffix("\nThat is too close to matter.").split("\n")
    assert len(moves) > 1
    assert all(re.fullmatch(r"[^:%]+: \d+%", move) for move in moves)
    assert phone.page.locator("#standing").bounding_box()["height"] >= 34

"""Every screen, through the real loop, against screens.txt.

After a change on purpose: python -m pocketpig_tools.dev.regenerate
That also redraws the manual's sheet of screens. Look at it before you commit.
"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from pocketpig.games.boolean.rules import ROLL
from pocketpig.games.boolean.rules import Rules as BooleanRules
from pocketpig.games.pig.rules import Rules
from pocketpig.records import keys
from pocketpig.rules import HUMAN, MEDIUM, OPTIMAL
from pocketpig.rules.seats import parse_seats
from pocketpig_tools.firmware import frames
from pocketpig_tools.simulator.staging import Stage
from support.family import HOG, TUMBLING_PIGS, nudge_pig_at, rules_with
from support.player import BIG_PIG, PIG, TO_MOVE, TWO_DICE, pig_at

SNAPSHOTS = Path(__file__).with_name("screens.txt")
IMAGES = Path(__file__).parents[2] / "docs" / "images"


def menus(switch_on):
    player = switch_on(nvm=pig_at(0, 0))
    player.simulator.run(0.1)
    while "P" not in player.screen:
        player.simulator.run(0.001)
    yield "starting, or opening a mode", player
    player.wait_for(*TO_MOVE)
    player.to_menu()
    for name in (
        *("Resume", "Pig", "Two-Dice Pig", "Big Pig", "Piglet"),
        *("Boolean dice", "Hog", "Nudge Pig", "Plain dice"),
    ):
        player.step_to(name.upper())
        yield f"menu: {name}", player
    player.step_to("RECORD")
    yield "menu: Record", player
    player.press("hold")
    player.run(2.75)
    yield "your record, scrolling", player
    player.press("nudge")
    player.run(0.2)
    player.step_to("SETTINGS", "nudge")
    yield "menu: Settings", player
    player.open("SETTINGS", "LIGHT")
    yield "brightness 3 of 5", player
    player.to_menu()
    player.open("PIG")
    player.wait_for("list")
    yield "opponent: the optimal one", player
    player.simulator.set_button("hold", True)
    player.run(0.1)
    yield "Hold is down", player
    player.run(0.35)
    yield "on the way to a long press", player
    player = switch_on("self-test")
    player.run(1)
    yield "self-test: wiring", player
    player.press("roll", "roll")
    yield "self-test: buttons", player
    player.press("hold", "nudge")
    player.run(1)
    yield "self-test: spirit level", player
    player.bench.accelerometer.present = False
    player.run(0.3)
    yield "no accelerometer", player
    player = switch_on(prepare=lambda bench: bench.drive.pop("lib/pocketpig/app/loop.py"))
    player.may_crash = True
    player.run(1)
    yield "an unexpected error", player
    player = switch_on(
        "pig", prepare=lambda bench: bench.drive.pop("lib/pocketpig/games/pig.table")
    )
    player.wait_for("message")
    yield "BAD TABLE, scrolling", player


def panels(switch_on):
    player = switch_on(settings={"PANEL": None})
    player.wait_for("panels")
    player.run(0.5)
    yield "1. a red R, a green G, a blue B", player
    player.press("roll")
    for name in (
        "2. clean white triangles, each any way",
        "3. one arrow up, on either panel",
        "4. both arrows up",
        "5. 1234",
        "6. RED in red",
        "7. BLUE in blue",
    ):
        yield name, player
        player.press("hold")


def pig(switch_on):
    player = switch_on(nvm=pig_at(41, 49))
    player.wait_for(*TO_MOVE)
    yield "your turn, at 41 to 49", player
    player.run(3)
    yield "left alone: shake, or press Roll", player
    for face in (6, 6, 6, 5):
        player.roll(face)
    yield "a 5 makes 23 in hand", player
    player.run(4.2)
    yield "left alone: Hold keeps them", player
    player.long_press("nudge")
    yield "a hint", player
    player.load_dice(4, 1)
    player.press("hold")
    yield "23 banked; Nudge takes it back", player
    player.wait_for("opponent")
    yield "the gadget's turn, at 64 to 49", player
    player.run(0.45)
    yield "it throws", player
    player.until(lambda: player.moves(1))
    player.run(0.1)
    yield "it rolls a 4", player
    player.run(0.8)
    yield "it busts", player
    player.wait_for("pig-start")
    player.long_press("hold")
    player.run(0.5)
    yield "a press takes a pass back", player
    player = switch_on(nvm=pig_at(99, 0, rules=Rules("six", [1, 2, 3, 4, 5, 0], 100), level=HUMAN))
    player.roll(6)
    yield "a house die whose 6 busts, at 99", player
    player = switch_on(nvm=pig_at(60, 30, rules=TWO_DICE, level=HUMAN))
    player.roll(3, 5)
    yield "two dice: 3 and 5", player
    player.roll(1, 1)
    yield "two 1s", player
    player.run(1.5)
    yield "the wipe", player
    player.run(1)
    yield "the second person's turn", player
    player = switch_on(nvm=pig_at(0, 0, rules=BIG_PIG))
    player.journal.set(keys.SETTINGS + 3, 3)
    player.roll(1, 1)
    yield "Big Pig: two 1s score 25", player
    player.press("hold")
    player.run(2.1)
    yield "the coach saw a mistake", player
    player = switch_on(nvm=pig_at(0, 0, rules=Rules("d12", [0, *range(2, 13)], 200), level=HUMAN))
    player.roll(9)
    yield "a house die: 9 makes 9", player
    for name, options in (
        ("you win", {}),
        ("it wins", {"player": 1}),
        ("P2 wins", {"player": 1, "level": HUMAN}),
    ):
        player = switch_on(nvm=pig_at(97, 96, **options))
        player.load_dice(6)
        if name != "it wins":
            player.roll()
        player.wait_for("over")
        yield name, player
    player = switch_on(nvm=pig_at(90, 80))
    player.roll(5), player.roll(5)
    player.wait_for("over")
    player.run(1.0 + 0.5 + 0.09 * 69)
    yield "then: best moves, 1 of 1", player


def seats(switch_on):
    player = switch_on()
    player.open("PIG", "MORE", "WHO")
    yield "setting up a seat", player
    player.open("YOU", "YOU", "EASY")
    player.wait_for("list")
    yield "three people and the gadget", player
    line_up = parse_seats("you,you,you,easy", Rules)
    player = switch_on(nvm=Stage().position(PIG, (2, 35, 90, 58, 12, 0), seats=line_up))
    player.wait_for("pig-start")
    yield "the third player has 58", player
    player.run(1.5)
    yield "and then the race at full size", player
    for face in (6, 6, 5):
        player.roll(face)
    yield "a 5 makes 17 in hand", player
    player.press("nudge")
    player.run(1.5)
    yield "Nudge: the second page of scores", player
    player.press("hold")
    player.wait_for("opponent")
    yield "the gadget has 12", player
    player.to_menu()
    player.open("PIG", "BEST")
    player.run(0.6)
    yield "a press keeps the old game", player


def family(switch_on):
    def hog_with(count, rules=HOG, level=HUMAN):
        player = switch_on(nvm=pig_at(41, 49, rules=rules, level=level))
        player.wait_for("hog-choosing")
        player.press(*["nudge"] * ((count - rules.plain_dice()[0]) % rules.most_dice))
        return player

    player = hog_with(6, level=OPTIMAL)
    yield "Hog: six dice chosen", player
    player.load_dice(2, 3, 4, 5, 6, 6)
    player.press("roll")
    yield "they tumble", player
    player.run(1.3)
    yield "and land", player
    player.run(1)
    yield "26 banked", player
    player.wait_for("opponent")
    player.run(0.6)
    yield "the gadget's choice", player
    player = hog_with(10)
    yield "ten dice chosen", player
    player.load_dice(6, 6, 6, 5, 4, 3, 2, 1, 6, 6)
    player.press("roll")
    yield "ten tumble", player
    player.run(1.2)
    yield "the first five", player
    player.run(1.5)
    yield "the rest, with a 1", player
    player = hog_with(3, rules_with(faces=[0, *range(2, 21)], most_dice=3))
    player.load_dice(17, 4, 9)
    player.press("roll")
    player.run(0.7)
    yield "Hog with d20s: 17, 4 and 9", player
    player = switch_on(nvm=nudge_pig_at(41, 49, 18))
    player.roll(1)
    yield "Nudge Pig: the 1 could be a 5", player
    player.run(1.9)
    yield "with 18 at stake", player
    player.press("nudge")
    player.run(0.25)
    yield "Nudge tips it over", player
    player.wait_for("pig-turn")
    yield "23 in hand, and no nudge left", player
    player = switch_on(nvm=nudge_pig_at(9, 30, 7, player=1, level=HUMAN, nudges=(2, 3)))
    player.roll(1)
    yield "the second player has three", player
    player = switch_on(nvm=pig_at(0, 0, rules=TUMBLING_PIGS, level=HUMAN))
    player.bench.urandom = lambda size: (700).to_bytes(size, "little")
    player.roll()
    yield "Tumbling Pigs: one on its back", player


def boolean(switch_on):
    def at(still_open, nudges, moves=((ROLL, 0, 0, 0, 8, *[0] * 6),)):
        rules = BooleanRules((0, 2, 4, 6, 8), False)
        return switch_on(nvm=Stage().position(rules, (0, 0, *still_open, *nudges), MEDIUM, moves))

    player = at((0b110101, 0b001110), (3, 2), moves=())
    player.wait_for("boolean-roll")
    yield "five dice, and three nudges", player
    player.run(2.2)
    yield "you need 0, 2 and 4", player
    player.roll(1, 1, 1, 9, *[1] * 6)
    player.wait_for("boolean-turn")
    yield "a count of 3, which is crossed out", player
    player.press("nudge")
    player.wait_for("boolean-die")
    yield "Nudge offers to make it 2", player
    player.press("nudge")
    player.wait_for("boolean-turn")
    yield "nudged to an open 2", player
    player.press("hold")
    for name, seconds in (
        ("it picks a die", 0.3),
        ("and tips it over", 0.45),
        ("to make 3", 0.35),
        ("you cross out your 2", 1.3),
    ):
        player.run(seconds)
        yield name, player
    player.run(1.8)
    yield "a swap: both had 3", player
    player.run(1.09)
    yield "the sets change sides", player
    player = at((0b000100, 63), (3, 3))
    player.wait_for("boolean-turn")
    player.long_press("nudge")
    player.run(0.3)
    yield "a hint: nudge to 2", player
    player = at((0b001000, 0b010000), (0, 0))
    player.wait_for("boolean-turn")
    player.press("nudge")
    yield "no nudges left", player
    player.wait_for("boolean-turn")
    player.press("hold")
    player.wait_for("over")
    yield "a draw", player
    player = at((0b001000, 0b010000), (2, 1))
    player.wait_for("boolean-turn")
    player.press("hold")
    player.run(3.0)
    yield "both finish: nudges decide", player
    player.wait_for("over")
    yield "you win", player


def plain_dice(switch_on):
    player = switch_on("dice")
    player.wait_for("dice")
    yield "two six-sided dice", player
    player.roll(3, 6)
    yield "a 3 and a 6", player
    player.run(1.3)
    yield "their total", player
    player.press("nudge", "nudge", "hold")
    yield "the second is kept", player
    for name, kind, faces in (
        ("coins", 0, (2, 1, 2, 1, 1)),
        ("Ur", 1, (4, 1, 1, 1, 1)),
        ("d20", 7, (17, 8, 1, 1, 1)),
        ("Boolean", 9, (1, 1, 1, 1, 1)),
    ):
        player = switch_on("dice", seed=3)
        player.journal.set(keys.PLAIN_DICE, 5 * kind + 5)
        player.roll(*faces[: 0 if kind == 9 else 5])
        yield f"{name}: the first page of five", player


def sheet_of(screens, across=4):
    margin, (width, height) = frames.MARGIN, frames.picture(frames.DARK_FRAME).size
    cell, rows = (width + margin, height + 40), -(-len(screens) // across)
    sheet = Image.new("RGB", (across * cell[0] + margin, rows * cell[1] + margin), "white")
    font = ImageFont.load_default(17)
    for at, (caption, screen) in enumerate(screens):
        x, y = margin + at % across * cell[0], margin + at // across * cell[1]
        sheet.paste(frames.picture(frames.from_text(screen)), (x, y))
        ImageDraw.Draw(sheet).text((x, y + height + 4), caption, "black", font)
    return sheet


def test_screens(switch_on, request):
    groups = {
        group.__name__: [(name, player.screen) for name, player in group(switch_on)]
        for group in (menus, panels, pig, seats, family, boolean, plain_dice)
    }
    text = "".join(
        f"{group}: {name}\n{screen}\n\n" for group in groups for name, screen in groups[group]
    )
    if request.config.getoption("--update-screens"):
        SNAPSHOTS.write_text(text)
        for group, screens in groups.items():
            sheet_of(screens).save(IMAGES / f"screens-{group.replace('_', '-')}.png", optimize=True)
    assert text == SNAPSHOTS.read_text()

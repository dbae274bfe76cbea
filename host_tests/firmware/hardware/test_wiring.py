from collections import Counter
from itertools import product

import pytest

from pocketpig.modes import MENU
from pocketpig_tools import bundle
from support.player import TO_MOVE


def lit_leds(player):
    wire = player.simulator.wire
    return [tuple(wire[at : at + 3]) for at in range(0, len(wire), 3)]


def wiring_picture(switch_on, **settings):
    player = switch_on("self-test", settings=settings)
    player.wait_for("test-picture")
    player.run(0.5)
    return player


@pytest.mark.parametrize("board", bundle.board_ids())
@pytest.mark.parametrize("version", [(9, 2, 9), (10, 2, 1)])
def test_every_board_plays(switch_on, board, version):
    player = switch_on("pig", board=board, prepare=lambda bench: setattr(bench, "version", version))
    player.wait_for(*TO_MOVE)
    player.shake()
    assert player.moves(0) == ["roll"]
    assert player.notices == ""


@pytest.mark.parametrize(
    ("settings", "place_of_led"),
    [
        ({}, lambda panel, y, x: (8 * panel + x, y)),
        ({"PANEL_ORDER": "right-first"}, lambda panel, y, x: (8 - 8 * panel + x, y)),
        ({"MIRROR": "true"}, lambda panel, y, x: (8 * panel + 7 - x, y)),
        ({"SERPENTINE": "1"}, lambda panel, y, x: (8 * panel + (7 - x if y % 2 else x), y)),
        ({"ROTATION": "90"}, lambda panel, y, x: (8 * panel + 7 - y, x)),
        ({"SECOND_ROTATION": "180"}, lambda panel, y, x: (15 - x, 7 - y) if panel else (x, y)),
    ],
)
def test_layouts(switch_on, settings, place_of_led):
    picture = wiring_picture(switch_on).simulator.frame
    sent = lit_leds(wiring_picture(switch_on, **settings))
    for led, (green, red, blue) in enumerate(sent):
        x, y = place_of_led(led // 64, led // 8 % 8, led % 8)
        assert picture[16 * y + x] == (red, green, blue)


def test_the_wiring_picture_looks_different_under_every_wrong_layout(switch_on):
    keys = ("PANEL_ORDER", "ROTATION", "MIRROR", "SERPENTINE")
    layouts = list(product(("left-first", "right-first"), (0, 90, 180, 270), (0, 1), (0, 1)))
    wires = [
        wiring_picture(switch_on, **dict(zip(keys, ways, strict=True))).simulator.wire
        for ways in layouts
    ]
    assert len(set(wires)) == len(layouts)


def test_colour_order(switch_on):
    usual, swapped = (lit_leds(wiring_picture(switch_on, COLOR_ORDER=o)) for o in ("GRB", "rgb"))
    assert swapped == [(red, green, blue) for green, red, blue in usual] != usual


def test_buttons_can_change_places(switch_on):
    player = switch_on("pig", settings={"ROLL_PIN": "D6", "HOLD_PIN": "d5"})
    player.wait_for(*TO_MOVE)
    player.press("hold")
    player.run(0.5)
    assert player.moves(0) == ["roll"]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("ROTATION", "45"),
        ("MIRROR", "maybe"),
        ("COLOR_ORDER", "RGG"),
        ("PANEL_ORDER", ""),
        ("MAX_MA", "lots"),
        ("MAX_MA", "5"),
        ("ROLL_PIN", "D99"),
        ("ROLL_PIN", "none"),
        ("HOLD_PIN", "board_id"),
        ("LED_PIN", "D5"),
        ("SDA_PIN", "D11"),
        ("START", "chess"),
    ],
)
def test_a_wrong_value_gives_the_default_and_names_the_key(switch_on, key, value):
    player = switch_on(settings={key: value})
    player.wait_for(MENU[0])
    player.choose(0, 0)
    player.wait_for(*TO_MOVE)
    player.shake()
    assert f"POCKETPIG_{key} must" in player.notices
    assert player.moves(0) == ["roll"]


def test_circuitpython_9_gives_numbers_as_ints_and_refuses_bare_words(switch_on):
    def old_release(bench):
        bench.version = (9, 2, 9)
        bench.drive["settings.toml"] = b"POCKETPIG_MAX_MA = 300\nPOCKETPIG_MIRROR = true\n"

    player = switch_on(prepare=old_release)
    player.wait_for("menu")
    assert "MIRROR" in player.notices
    assert "MAX_MA" not in player.notices


@pytest.mark.parametrize("limit", [1, 6, 24, 100, 256])
def test_dice_have_no_modulo_bias(switch_on, limit):
    player = switch_on()
    player.wait_for("menu")
    chip = player.simulator.interpreter.modules["pocketpig.hardware.chip"]
    every_byte_twice = iter([*range(256)] * 2)
    player.bench.urandom = lambda _: bytes([next(every_byte_twice)])
    draws = Counter(chip.random_below(limit) for _ in range(2 * (256 // limit) * limit))
    assert draws == dict.fromkeys(range(limit), 2 * (256 // limit))

from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pocketpig.hardware.wiring_rules import PIN_ROLES, wire_up
from pocketpig_tools.firmware import bundle
from support.panels import wire_order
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


@pytest.mark.parametrize(("width", "height"), [(16, 8), (16, 10), (16, 16), (32, 8)])
def test_one_panel_shows_the_picture_in_its_middle(switch_on, width, height):
    def letters(player):
        return [tuple(part > 0 for part in led) for led in lit_leds(player)]

    two_panels = letters(wiring_picture(switch_on))
    picture = {
        (8 * (led // 64) + led % 8 + (width - 16) // 2, led // 8 % 8 + (height - 8) // 2): colour
        for led, colour in enumerate(two_panels)
    }
    keys = ("WIRED_IN", "ROTATION", "SERPENTINE", "MIRROR")
    for ways in product(("rows", "columns"), (0, 90, 180, 270), (0, 1), (0, 1)):
        settings = dict(zip(keys, ways, strict=True), PANEL=f"{width}x{height}")
        expected = [picture.get(at, (False,) * 3) for at in wire_order(width, height, *ways)]
        assert letters(wiring_picture(switch_on, **settings)) == expected, ways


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
        ("PANEL", "8x32"),
        ("WIRED_IN", "spirals"),
        ("BATTERY_PIN", "D12"),
        ("BATTERY_RATIO", "0.5"),
        ("BATTERY_RATIO", "nan"),
        ("BATTERY_RATIO", "²"),
        ("ROLL_PIN", "D99"),
        ("ROLL_PIN", "none"),
        ("HOLD_PIN", "board_id"),
        ("LED_PIN", "D5"),
        ("SDA_PIN", "D11"),
        ("START", "chess"),
    ],
)
def test_a_wrong_value_gives_the_default_and_names_the_key(switch_on, key, value):
    player = switch_on(settings={"ROTATION": 0, "MIRROR": 0} | {key: value})
    player.wait_for("menu")
    player.open("PIG", "BEST")
    player.wait_for(*TO_MOVE)
    player.shake()
    assert f"POCKETPIG_{key} must" in player.notices
    assert player.moves(0) == ["roll"]


def test_circuitpython_9_gives_numbers_as_ints_and_refuses_bare_words(switch_on):
    def old_release(bench):
        bench.version = (9, 2, 9)
        bench.drive["settings.toml"] = b"POCKETPIG_MAX_MA = 300\nPOCKETPIG_MIRROR = true\n"

    player = switch_on(prepare=old_release)
    player.wait_for("panels")
    assert "MIRROR" in player.notices
    assert "MAX_MA" not in player.notices


def with_board_file(**pins):
    def prepare(bench):
        lines = "".join(f'{key} = "{name}"\n' for key, name in pins.items())
        bench.drive[f"boards/{bench.board_id}.py"] += lines.encode()

    return prepare


def test_an_override_does_not_need_the_default_pin_to_exist(switch_on):
    player = switch_on(
        "pig",
        settings={"LED_PIN": "EXTERNAL_NEOPIXELS", "PIEZO_PIN": "none"},
        prepare=with_board_file(LED_PIN="GP16", PIEZO_PIN="GP18"),
    )
    player.wait_for(*TO_MOVE)
    player.shake()
    assert player.moves(0) == ["roll"]
    assert player.notices == ""


def test_a_wrong_i2c_pair_with_no_default_leaves_the_buttons_working(switch_on):
    player = switch_on("pig", settings={"SDA_PIN": "D11"}, prepare=with_board_file(SDA_PIN="GP4"))
    player.roll(4)
    assert player.moves(0) == ["roll"]
    assert player.notices.count("POCKETPIG_SDA_PIN must") == 1


@given(
    st.dictionaries(
        st.sampled_from([f"POCKETPIG_{role.name}_PIN" for role in PIN_ROLES]),
        st.sampled_from([*"ABCDEFGHI", "none", "nowhere"]),
    ),
    st.sets(st.sampled_from("ABCDEFGHI"), max_size=2),
)
def test_no_two_parts_share_a_pin_and_no_override_is_dropped_in_silence(overrides, lacking):
    defaults = {f"{role.name}_PIN": pin for role, pin in zip(PIN_ROLES, "ABCDEFGH", strict=False)}
    pins = {name: name for name in "ABCDEFGHI" if name not in lacking}
    wiring = wire_up(overrides.get, defaults.get, pins.get)
    assert len(set(wiring.pins.values())) == len(wiring.pins)
    for key, default in defaults.items():
        wanted = overrides.get(f"POCKETPIG_{key}", default)
        got = wiring.pins.get(key.removesuffix("_PIN"), "none")
        assert got == wanted or key in dict(wiring.problems)


@pytest.mark.parametrize(
    ("content", "notices"),
    [
        ('POCKETPIG_MIRROR = "true"'.encode("utf-16"), ["not UTF-8"]),
        ('POCKETPIG_MIRROR = "true"'.encode("utf-8-sig"), ["byte-order mark"]),
        ('# Mine\nPOCKETPIG_MIRROR = "true"'.encode("utf-8-sig"), []),
        ('# Côte\r\nPOCKETPIG_MIRROR = "true"\r\n'.encode("cp1252"), []),
    ],
    ids=["UTF-16", "a mark before a key", "a mark before a comment", "Windows-1252"],
)
def test_an_unreadable_settings_file_gives_one_notice(switch_on, content, notices):
    player = switch_on(prepare=lambda bench: bench.drive.update({"settings.toml": content}))
    player.wait_for("panels" if notices else "menu")
    assert len(player.events("notice")) == len(notices)
    assert all(words in player.notices for words in notices)


@pytest.mark.parametrize("limit", [1, 6, 24, 100, 256])
def test_dice_have_no_modulo_bias(switch_on, limit):
    player = switch_on()
    player.wait_for("menu")
    chip = player.simulator.interpreter.modules["pocketpig.platform.randomness"]
    every_byte_twice = iter([*range(256)] * 2)
    player.bench.urandom = lambda _: bytes([next(every_byte_twice)])
    draws = Counter(chip.random_below(limit) for _ in range(2 * (256 // limit) * limit))
    assert draws == dict.fromkeys(range(limit), 2 * (256 // limit))

"""A new gadget asks how its panels are wired."""

import random

import pytest

from support.panels import EVERY_LAYOUT, NEW, Panels, answer, as_in_the_guide
from support.player import pig_at

LONGEST = Panels("rows", 90, 90, False, False, True, "BGR"), Panels("rows", 90, 90, 0, 0, 1, "RGBW")


def with_a_neokey(bench):
    bench.chips.fit(build="neokey")


def passes_the_self_test(player, fitted):
    player.wait_for("menu")
    player.press("nudge", "hold")
    player.wait_for("test-picture")
    player.run(0.2)
    return fitted.lit(player.simulator.wire) == as_in_the_guide(0)


@pytest.mark.parametrize(
    ("prepare", "fitted"), [(with_a_neokey, Panels()), (None, Panels("rows", 0, 0, False, False))]
)
def test_the_usual_panels_take_one_press(switch_on, prepare, fitted):
    assert answer(switch_on(settings=NEW, prepare=prepare), fitted) == 1


@pytest.mark.parametrize("fitted", [*LONGEST, *random.Random(1).sample(EVERY_LAYOUT, 24)], ids=str)
def test_any_layout_is_found_in_20_presses_and_kept(switch_on, fitted):
    player = switch_on(settings=NEW, prepare=with_a_neokey)
    assert answer(player, fitted) <= 20
    player.power_cycle()
    assert passes_the_self_test(player, fitted)


def test_the_first_light_is_the_same_in_any_layout_of_three_colours(switch_on):
    player = switch_on(settings=NEW)
    player.simulator.on_frame = lambda: wires.append(player.simulator.wire)
    wires = []
    player.wait_for("panels")
    assert len({tuple(its.lit(wires[0])) for its in EVERY_LAYOUT if "W" not in its.order}) == 1


def test_it_asks_until_it_is_answered_and_again_from_the_self_test(switch_on):
    player, other = switch_on(settings=NEW, prepare=with_a_neokey), Panels(rotation=180)
    player.wait_for("panels")
    player.press("roll", "roll", "hold", "roll")
    player.to_menu()
    assert passes_the_self_test(player, Panels())
    player.power_cycle()
    player.wait_for("panels")
    player.press("roll", "roll", "hold", "nudge", "nudge")
    assert answer(player, Panels()) == 1
    assert not passes_the_self_test(player, other)
    player.long_press("hold")
    answer(player, other)
    assert passes_the_self_test(player, other)


@pytest.mark.parametrize(
    ("options", "scene"),
    [
        ({"settings": NEW | {"BUILD": "neokey"}, "nvm": pig_at(0, 0)}, "pig-start"),
        ({"settings": NEW, "start": "dice"}, "dice"),
        ({"settings": NEW | {"COLOR_ORDER": "RGB"}}, "menu"),
    ],
    ids=["upgraded", "START", "a layout"],
)
def test_when_it_never_asks(switch_on, options, scene):
    player = switch_on(**options)
    player.run(2)
    assert player.scene == scene
    if "nvm" in options:
        player.to_menu()
        assert passes_the_self_test(player, Panels(mirror=False))


def test_settings_win_over_an_earlier_answer(switch_on):
    player = switch_on(settings=NEW, prepare=with_a_neokey)
    answer(player, Panels())
    player.simulator.host_writes("settings.toml", b'POCKETPIG_ROTATION = "180"')
    player.run(3)
    assert passes_the_self_test(player, Panels("rows", 180, 180, False, False))

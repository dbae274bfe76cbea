import pytest

from pocketpig.input.presses import Presses


def signals(*levels):
    """Roll's level for each pass of 20 ms."""
    presses, down, found = Presses(), False, []
    for level in (*[0] * 5, *levels, *[0] * 5):
        if bool(level) != down:
            presses.key(0, down := bool(level))
        found.append(presses.update(20))
    return [signal for signal in found if signal]


@pytest.mark.parametrize(
    ("levels", "wanted"),
    [
        ([1] * 4, ["roll"]),
        ([1] * 34, ["roll"]),
        ([1] * 35, ["long roll"]),
        ([1] * 5000, ["long roll"]),
        ([1, 0, 1, 1, 1, 0, 1, 0, 1], ["roll"]),
        ([1, 0, 1] + [1] * 40 + [0, 1], ["long roll"]),
        ([1] * 3 + [0] * 4 + [1] * 3, ["roll", "roll"]),
    ],
    ids=["short", "nearly long", "long", "stuck", "bouncing", "long and bouncing", "double"],
)
def test_presses(levels, wanted):
    assert signals(*levels) == wanted


def test_the_cue_comes_at_once_and_a_slow_pass_does_not_make_a_press_long():
    presses = Presses()
    presses.update(50), presses.update(50)
    presses.key(1, True)
    assert presses.update(1000) is None
    assert presses.cue[0] == 1

"""Colours stay lit and apart however dim they are, and the current stays within its limit."""

from itertools import combinations

import numpy as np
import pytest

from pocketpig.app.screen import PEAKS
from pocketpig.pictures.canvas import FAINTEST, PALETTE, PLAYER, PLAYER_DIM
from pocketpig.platform import FAINT_BELOW_PEAK, FAINTEST_LOAD, dimmed
from pocketpig_tools.firmware.frames import as_text

# Machado, Oliveira and Fernandes, "A Physiologically-based Model for Simulation of Color Vision
# Deficiency", IEEE TVCG 15(6), 2009, at severity 1. They act on linear light, as LEDs give.
VISIONS = {
    "usual": np.eye(3),
    "protanopia": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deuteranopia": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    "tritanopia": [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.303900],
    ],
}
# The LEDs' primaries are taken to be those of sRGB.
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
EVERY_PEAK = range(max(PEAKS) + 1)  # The current limit can give any of them.
PLAINLY_APART = 15  # In CIELAB, where about 2 can just be noticed.


def sent(letter, peak):
    return dimmed(PALETTE[letter], peak, FAINTEST[letter])


def seen(letter, peak, vision):
    """In CIELAB, with the eye used to the picture's full colours."""
    light = np.clip(np.dot(VISIONS[vision], sent(letter, peak)), 0, None) / max(sent(b"R", peak))
    xyz = TO_XYZ @ light / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def closest(pairs, vision):
    return min(
        (np.linalg.norm(seen(one, peak, vision) - seen(other, peak, vision)), one, other, peak)
        for one, other in pairs
        for peak in EVERY_PEAK
    )


@pytest.mark.parametrize("vision", VISIONS)
def test_the_seats_stay_apart_for_colour_blind_players(vision):
    bright, dim = ([bytes([letter]) for letter in row] for row in (PLAYER, PLAYER_DIM))
    pairs = [*combinations(bright, 2), *combinations(dim, 2), *zip(bright, dim, strict=True)]
    distance, *where = closest(pairs, vision)
    assert distance > PLAINLY_APART, where


def test_every_colour_stays_lit_and_unlike_every_other():
    assert all(any(sent(letter, peak)) for letter in PALETTE for peak in EVERY_PEAK)
    distance, *where = closest(list(combinations(PALETTE, 2)), "usual")
    assert distance > 10, where


def test_the_faintest_colours_are_what_the_limiter_takes_them_for():
    assert max(map(sum, FAINTEST.values())) == FAINTEST_LOAD
    for letter, faintest in FAINTEST.items():
        assert min(np.subtract(sent(letter, FAINT_BELOW_PEAK), faintest)) >= 0


@pytest.mark.parametrize(
    ("panel", "leds", "asked", "limit"),
    [
        ("8x8", 128, 180, 180),
        ("8x8", 128, 260, 260),
        ("16x10", 160, 400, 400),
        ("32x8", 256, 400, 400),
        ("16x16", 256, 250, 308),
    ],
)
def test_any_picture_is_lit_within_the_limit_counting_every_led(
    switch_on, panel, leds, asked, limit
):
    player = switch_on(settings={"PANEL": panel, "MAX_MA": asked})
    player.wait_for("menu")
    assert ("at least 308" in player.notices) == (asked < limit)
    modules, simulator = player.simulator.interpreter.modules, player.simulator
    shown = []
    real = modules["pocketpig.hardware.leds"].Leds
    show, real.show = real.show, lambda self, *_: shown.append(self)
    player.press("roll")
    all_letters = b"".join(PALETTE)
    for pattern in [*PALETTE, all_letters, b"W.", b"Pll", b"Wwlc...."]:
        frame = (pattern * 128)[:128]
        for peak in (8, *PEAKS):
            show(shown[0], frame, peak)
            colours = np.frombuffer(simulator.wire, np.uint8).reshape(leds, 3)
            assert leds + colours.sum() * 20 / 255 <= limit
            assert colours.any(axis=1).sum() == 128 - frame.count(b".")
            if panel == "8x8" and pattern == all_letters:
                assert as_text(simulator.frame).replace("\n", "") == frame.decode()

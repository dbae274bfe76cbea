import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pocketpig.input.shakes import GENTLE
from pocketpig_tools.motion import G, roll_times

directions = st.tuples(st.floats(0, math.pi), st.floats(0, 2 * math.pi)).map(
    lambda a: (math.sin(a[0]) * math.cos(a[1]), math.sin(a[0]) * math.sin(a[1]), math.cos(a[0]))
)
X, Z = (1, 0, 0), (0, 0, 1)


def motion(push, along=X, up=Z):
    """`push` along one direction, from half a second in, with gravity and sensor noise."""
    noise = random.Random(1)
    return lambda t: tuple(
        push(t - 0.5) * a + G * u + noise.gauss(0, 0.15) for a, u in zip(along, up, strict=True)
    )


def bursts(peak, hertz, *spans):
    def push(t):
        return sum(peak * math.sin(2 * math.pi * hertz * (t - a)) for a, b in spans if a <= t < b)

    return push


@given(st.floats(14, 70), st.floats(2.5, 7), st.floats(1.2, 8), directions, directions)
def test_one_shake_is_one_roll_that_lands_promptly(peak, hertz, length, along, up):
    [landed] = roll_times(motion(bursts(peak, hertz, (0, length)), along, up), length + 1)
    assert 0 < landed - 0.5 - length <= 0.36  # The loop needs two more passes to show it.


@given(st.floats(14, 60), st.floats(2.5, 6), st.floats(0, 0.25), st.floats(1.2, 1.6))
def test_a_pause_does_not_split_a_shake(peak, hertz, pause, first):
    push = bursts(peak, hertz, (0, first), (first + pause, 3.2))
    assert len(roll_times(motion(push), 4)) == 1


def test_two_shakes_are_two_rolls():
    assert len(roll_times(motion(bursts(25, 4, (0, 1), (1.6, 2.6))), 4)) == 2


@pytest.mark.parametrize(
    "push",
    [
        bursts(6, 1.2, (0, 0.83)),
        bursts(60, 1.5, (0, 0.67)),
        lambda t: 80 * math.exp(-t / 0.04) * math.cos(2 * math.pi * 27 * t) if t >= 0 else 0,
        lambda t: 15 * (0 <= t % 0.2 < 0.03),
        lambda t: -G if 0 < t < 0.35 else 60 * (0.35 <= t < 0.4),
        bursts(4, 2, (0, 4)),
    ],
    ids=["picking up", "a swing", "a knock", "button presses", "a drop", "walking"],
)
@pytest.mark.parametrize("along", [X, Z])
def test_handling_is_not_rolling(push, along):
    assert roll_times(motion(push, along), 4) == []


@given(directions)
def test_resting_at_any_angle_rolls_nothing_even_on_gentle(up):
    assert roll_times(motion(lambda _: 0, up=up), 2, GENTLE) == []


def test_turning_it_over_rolls_nothing():
    def turning(t):
        angle = math.pi * min(1, max(0, (t - 0.5) / 0.4))
        return G * math.sin(angle), 0, G * math.cos(angle)

    assert roll_times(turning, 2) == []


def test_gentle_catches_what_normal_does_not():
    soft = motion(bursts(4.5, 4, (0, 1.5)))
    assert (len(roll_times(soft, 3)), len(roll_times(soft, 3, GENTLE))) == (0, 1)

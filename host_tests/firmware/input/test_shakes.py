import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pocketpig.input import SHAKEN, SHAKING
from pocketpig.input.shakes import FIRM, GENTLE, NORMAL, SAMPLE_MS, ShakeDetector
from pocketpig_tools.movement.motion import roll_times, shake
from pocketpig_tools.movement.units import G
from support.movements import (
    carried,
    drumming,
    jogging_in_the_hand,
    jumping,
    jumping_in_a_pocket,
    running,
    walking,
)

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


@given(st.floats(14, 70), st.floats(2.5, 7), st.floats(1.2, 5.8), directions, directions)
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


@pytest.mark.parametrize("sensitivity", [GENTLE, NORMAL, FIRM], ids=["gentle", "normal", "firm"])
@pytest.mark.parametrize("movement", [walking, running, jumping, drumming])
@pytest.mark.parametrize("spans", [[(-1, 10)], [(1, 10)]], ids=["under way", "from rest"])
def test_being_carried_or_drummed_on_never_rolls(movement, spans, sensitivity):
    for dice in map(random.Random, range(12)):
        assert roll_times(carried(dice, movement(dice), spans), 10, sensitivity) == []


@pytest.mark.parametrize("sensitivity", [NORMAL, FIRM], ids=["normal", "firm"])
@pytest.mark.parametrize("movement", [walking, running, jumping, jumping_in_a_pocket, drumming])
def test_nor_does_a_little_of_that_between_pauses(movement, sensitivity):
    """On gentle, a few steps can be the very same readings as a soft shake."""
    for dice in map(random.Random, range(25)):
        spans = [(1, dice.uniform(2, 6)), (7, dice.uniform(8, 10))]
        assert roll_times(carried(dice, movement(dice), spans), 10, sensitivity) == []


def test_a_short_jog_with_a_swinging_arm_seldom_rolls():
    bouts = (carried(d, jogging_in_the_hand(d), [(1, 4)]) for d in map(random.Random, range(60)))
    assert sum(len(roll_times(bout, 5)) for bout in bouts) <= 6


@pytest.mark.parametrize("sensitivity", [GENTLE, NORMAL], ids=["gentle", "normal"])
@pytest.mark.parametrize(
    ("peak", "hertz", "sway_hertz"),
    [(22, 3, 1.5), (11, 4, 2), (28, 2, 1)],
    ids=["too hard for legs", "too quick", "too slow"],
)
def test_a_shake_that_wanders_sideways_is_no_jog(peak, hertz, sway_hertz, sensitivity):
    bob, sway = motion(bursts(peak, hertz, (0, 3)), Z), bursts(12, sway_hertz, (0.5, 3.5))

    def both(t):
        x, y, z = bob(t)
        return x + sway(t), y, z

    assert len(roll_times(both, 5, sensitivity)) == 1


@pytest.mark.parametrize(("hertz", "sway", "rolls"), [(2, 12, 0), (2, 4, 1), (4, 12, 1)])
def test_slow_strokes_count_only_along_one_line(hertz, sway, rolls):
    along, across = motion(bursts(14, hertz, (0, 3))), bursts(sway, hertz / 2, (0.5, 3.5))

    def both(t):
        x, y, z = along(t)
        return x, y + across(t), z

    assert len(roll_times(both, 5)) == rolls


@pytest.mark.parametrize("movement", [walking, running, jumping, drumming])
def test_a_shake_a_second_after_any_of_it_rolls(movement):
    for dice in map(random.Random, range(5)):
        before, then = movement(dice), bursts(25, 4, (0, 1))

        def push(t, before=before, then=then):
            return before(t) if t < 8.5 else (then(t - 9.2), 0, 0)

        [landed] = roll_times(carried(dice, push, [(0, 8), (9, 11)]), 11)
        assert landed > 10


@pytest.mark.parametrize(("seconds", "rolls"), [(7.5, 1), (8.5, 0)])
def test_a_shake_may_last_eight_seconds(seconds, rolls):
    assert len(roll_times(motion(bursts(11, 4, (0, seconds))), 10)) == rolls


@pytest.mark.parametrize(
    ("hertz", "strokes", "rolls"), [(3.5, 6, 1), (3.5, 5, 0), (5.5, 5, 1), (5.5, 4, 0)]
)
def test_a_light_shake_takes_six_strokes_or_five_quick_ones(hertz, strokes, rolls):
    light = motion(bursts(7.5, hertz, (0, strokes / hertz / 2)))
    assert len(roll_times(light, 3)) == rolls
    assert roll_times(light, 3, FIRM) == []


@pytest.mark.parametrize("hertz", [4, 5, 6])
def test_a_soft_shake_up_and_down_is_quicker_than_steps(hertz):
    assert len(roll_times(motion(bursts(11, hertz, (0, 1)), Z), 2)) == 1


def story(movement, seconds, lost_at=math.inf, discard_at=None):
    """Each signal, and each change in what the detector shows."""
    detector, told, state = ShakeDetector(), [], "resting"
    for ms in range(0, 1000 * seconds, SAMPLE_MS):
        if ms == discard_at:
            detector.discard()
        signal = detector.update(SAMPLE_MS, movement(ms / 1000) if ms < lost_at else None)
        was = state
        state = "tumbles" if detector.shaking else "stirs" if detector.stirring else "resting"
        told += [state] * (state != was) + [signal] * bool(signal)
    return told


A_ROLL = ["stirs", "tumbles", SHAKING, "resting", SHAKEN]


def test_a_shake_stirs_the_die_before_it_counts():
    assert story(shake(1), 2) == A_ROLL


def test_too_few_strokes_only_stir_it():
    assert story(shake(0.35), 2) == ["stirs", "resting"]


def test_a_shake_that_never_ends_is_given_up_once():
    assert story(shake(20), 22) == A_ROLL[:-1]


def test_a_shake_lands_if_the_sensor_is_lost():
    assert story(shake(20), 2, lost_at=1000) == A_ROLL


def test_a_discarded_shake_neither_stirs_nor_signals():
    assert story(shake(1), 2, discard_at=60) == ["tumbles", "resting"]


def test_a_shake_lands_though_the_hand_carries_it_off():
    def push(t):
        return bursts(25, 4, (0, 1))(t) + bursts(3, 2, (1, 9))(t)

    [landed] = roll_times(motion(push), 9)
    assert landed < 2


@pytest.mark.parametrize("hertz", [6.25, 7])
@pytest.mark.parametrize("along", [X, Z])
def test_a_soft_quick_shake_is_not_taken_for_drumming(hertz, along):
    assert len(roll_times(motion(bursts(14, hertz, (0, 2)), along), 3)) == 1

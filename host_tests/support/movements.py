"""Generated movements that are no shake. Each takes a `random.Random`, and gives a push in m/s²
(forwards, sideways, upwards) at a time in seconds."""

import math

from pocketpig_tools.movement.units import G

TURN = 2 * math.pi


def walking(dice):
    cadence, strength = dice.uniform(1.4, 2.5), dice.uniform(2, 8)
    rise, surge = (_harmonics(dice, cadence, size) for size in (strength, 0.6 * strength))
    sway = _harmonics(dice, cadence / 2, 0.4 * strength)
    return lambda t: (surge(t), sway(t), max(-G, rise(t)))


def running(dice):
    return _bouncing(dice, cadence=dice.uniform(2.3, 3.3), on_the_ground=dice.uniform(0.5, 0.85))


def jumping(dice):
    return _bouncing(dice, cadence=dice.uniform(1.2, 2.6), on_the_ground=dice.uniform(0.35, 0.7))


def jumping_in_a_pocket(dice):
    """A crouch, a leap, a flight and a landing, with the thigh tipping and the pocket slapping."""
    flight, ground = dice.uniform(0.18, 0.5), dice.uniform(0.2, 0.55)
    crouch = dice.choice((0, dice.uniform(0.1, 0.35)))
    period, slap, ring = flight + ground + crouch, dice.uniform(5, 35), dice.uniform(4, 12)
    tip, flutter = dice.uniform(0, 0.9), _harmonics(dice, dice.uniform(2, 5), dice.uniform(0, 1.5))
    peak, sideways = G * (flight + ground) * math.pi / (2 * ground), dice.uniform(0, 1)

    def push(t):
        since = t % period
        if since > ground + crouch:
            return flutter(t), flutter(t + 1), -G
        force = peak * math.sin(math.pi * since / ground) if since < ground else G
        jolt = slap * math.exp(-since / 0.09) * math.sin(TURN * ring * since)
        forwards, up = _turned(jolt, force, tip * math.sin(math.pi * since / (ground + crouch)))
        return forwards, sideways * jolt, up - G

    return push


def jogging_in_the_hand(dice):
    """The body bounces at each step, and the arm swings to and fro at each second one."""
    cadence, swing = dice.uniform(2.4, 3.1), dice.uniform(3, 11)
    body = _bouncing(dice, cadence, on_the_ground=dice.uniform(0.55, 0.8))
    lag, whirl = dice.uniform(0, TURN), dice.uniform(0, 0.4)

    def push(t):
        (x, y, z), arm = body(t), math.sin(math.pi * cadence * t + lag)
        return x + swing * arm, y, z + whirl * swing * (1 - 2 * arm * arm)

    return push


def drumming(dice):
    """Taps on the top or the side, each of which rings and dies away."""
    gap, strength = 1 / dice.uniform(2, 10), dice.uniform(10, 70)
    ring, decay = dice.uniform(15, 120), dice.uniform(0.005, 0.025)
    tilt = dice.uniform(0, TURN)

    def push(t):
        since = (t + 0.2 * gap * math.sin(7 * t)) % gap
        tap = strength * math.exp(-since / decay) * math.cos(TURN * ring * since)
        return tap * math.sin(tilt), 0, tap * math.cos(tilt)

    return push


def carried(dice, push, spans):
    """What a noisy sensor at any angle feels of a push that comes and goes with `spans`."""
    pitch, roll, drift = dice.uniform(0, TURN), dice.uniform(0, TURN), dice.uniform(0.05, 0.4)

    def motion(t):
        moving = any(start <= t < end for start, end in spans)
        x, y, z = push(t + 0.04 * math.sin(TURN * drift * t)) if moving else (0, 0, 0)
        x, z = _turned(x, z + G, pitch)
        y, z = _turned(y, z, roll)
        return tuple(part + dice.gauss(0, 0.15) for part in (x, y, z))

    return motion


def _bouncing(dice, cadence, on_the_ground):
    """Free fall, then a push from the ground that makes up for it, with a jolt on landing."""
    peak, jolt = G * math.pi / (2 * on_the_ground), dice.uniform(0, 20)
    surge, sway = _harmonics(dice, cadence, dice.uniform(1, 6)), _harmonics(dice, cadence / 2, 2)

    def push(t):
        phase = t * cadence % 1
        ground = peak * math.sin(math.pi * phase / on_the_ground) if phase < on_the_ground else 0
        landing = jolt * math.exp(-phase / cadence / 0.03)
        return surge(t) * (phase < on_the_ground), sway(t), ground + landing - G

    return push


def _harmonics(dice, hertz, size):
    parts = [(n, size * dice.uniform(0.4, 1.2) / n, dice.uniform(0, TURN)) for n in (1, 2, 3, 4)]
    swell = dice.uniform(0.05, 0.3)
    return lambda t: (
        (1 + 0.25 * math.sin(TURN * swell * t))
        * sum(size * math.sin(TURN * n * hertz * t + phase) for n, size, phase in parts)
    )


def _turned(a, b, angle):
    return a * math.cos(angle) - b * math.sin(angle), a * math.sin(angle) + b * math.cos(angle)

"""Finds shakes in accelerometer samples.

Strength does not tell a shake from a swing or a knock; going to and fro does. A stroke is a strong
push against the one before, a few strokes in quick succession are a shake, and the shake ends when
the readings stop changing. Legs and drumming fingers also go to and fro, so a shake must besides
come out of calm, end within seconds, and feel like the work of a hand.
"""

from __future__ import annotations

from collections import namedtuple

from pocketpig.input import SHAKEN, SHAKING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.platform.interfaces import Sample

# The push that makes a stroke, in m/s2, and the strokes that make a shake.
Sensitivity = namedtuple("Sensitivity", ("push", "strokes"))

GENTLE = Sensitivity(push=2.3, strokes=6)
NORMAL = Sensitivity(push=5.0, strokes=6)
FIRM = Sensitivity(push=13.0, strokes=6)

SAMPLE_MS = 20
_SHORTEST_SAMPLE_MS = 15  # The thresholds suit 50 Hz, however the loop may hurry.
_GRAVITY_MS = 200  # Time constant of the running mean.
_UP_MS = 1000  # And of a slower one, which the strokes hardly sway.

# In m/s2. Still, calm and lively are less on a setting whose strokes would lie below them.
_NOISE = 0.25
_STILL = 1.3  # From one sample to the next.
_CALM = 2.0
_LIVELY = 4.0
_G = 9.81
_PULL = 12.3  # Clearly more than gravity.
_YANK = 17.0  # More than gravity and a swinging arm together.
_WIDEST_SWAY = 7.5  # Of a body from side to side, as a root mean square.

_CALM_MS = 250
_AFTER_CALM_MS = 2000
_STIRRING_STROKES = 2
_FASTEST_STROKE_MS = 55  # Anything quicker is the case ringing.
_SLOWEST_STROKE_MS = 330
_FASTEST_BOB_MS = 135  # Half a step, at 222 steps a minute.
_FASTEST_JOGGING_BOB_MS = 158
_SLOWEST_JOGGING_BOB_MS = 225
_LEAST_JOGGING_BOBS = 8
_QUICK_STROKE_MS = 110
_SLOW_STROKE_MS = 175
_LONGEST_SHAKE_MS = 8000
_STILL_MS = 310  # Longer than a pause within a shake.
_STILL_SHARE = 0.02  # Of the mean energy: a hand is less steady after a hard shake.
_CARRIED_MS = 700  # Longer than a step. Moving for this long, but not lively, is not shaking.
_LEAST_PUSHING = 0.55  # As a share of the time.
_TURNING_MS = 15  # In each stroke, while no push can go on from the sample before.
_WEIGHTLESS = 3.5
_FLIGHT_MS = 160  # Weightless for this long, it is in the air. A hand only passes through that.
_IN_LINE = 0.66  # The squared shares of the energy on three axes add up so, with 80% on one.
_MOST_SIDEWAYS = 2.5  # A gait's energy across gravity, for each unit along it.


class ShakeDetector:
    def __init__(self, sensitivity: tuple[float, int] = NORMAL) -> None:
        self.sensitivity = Sensitivity(*sensitivity)
        self.stirring = False  # The strokes have begun, and are not yet enough for a shake.
        self.shaking = False  # It can end without SHAKEN, if the movement proves to be no shake.
        self.missed = ""  # Why the latest near-shake did not count.
        self._discarded = False
        self._movement: _Movement | None = None
        self._gravity: Sample | None = None
        self._since_sample = self._since_calm = self._calm_for = 0

    def discard(self) -> None:
        """A shake that has begun will give no more signals."""
        self._discarded, self.stirring = self._movement is not None, False

    def await_calm(self) -> None:
        """Whatever is going on now is no shake."""
        self._since_calm = _AFTER_CALM_MS + 1

    def update(self, elapsed: int, sample: Sample | None) -> str | None:
        """SHAKING once movement looks like a shake, and SHAKEN when it has ended as one."""
        self._since_sample += elapsed
        if self._since_sample < _SHORTEST_SAMPLE_MS:
            return None
        elapsed, self._since_sample = self._since_sample, 0
        if self._movement:
            self._movement.wait(elapsed)
        if sample:
            self._take(sample, elapsed)
        elif not self._movement:
            # It may lie another way up when the sensor is back.
            self._gravity, self._since_calm = None, 0
        return self._judge(self._movement) if self._movement else None

    def _take(self, sample: Sample, elapsed: int) -> None:
        if self._gravity is None:
            self._gravity = sample
        x, y, z = sample
        gx, gy, gz = self._gravity
        dx, dy, dz = x - gx, y - gy, z - gz
        energy = dx * dx + dy * dy + dz * dz
        if energy < _NOISE * _NOISE and not (self._since_calm or self._movement):
            return  # Lying still, as in nearly every pass.

        strong = self.sensitivity.push
        calm = min(_CALM, strong / 2)
        self._calm_for = min(self._calm_for + elapsed, _CALM_MS) if energy < calm * calm else 0
        if self._calm_for == _CALM_MS:
            self._since_calm = 0
        elif self._since_calm <= _AFTER_CALM_MS:
            self._since_calm += elapsed

        keep = _GRAVITY_MS / (_GRAVITY_MS + elapsed)
        push = (dx * keep, dy * keep, dz * keep)
        self._gravity = (x - push[0], y - push[1], z - push[2])
        if not self._movement and _dot(push, push) > strong * strong:
            if self._since_calm <= _AFTER_CALM_MS:
                self._movement, self.missed = _Movement(strong, self._gravity), ""
            else:
                self.missed = "restless"
        if self._movement:
            self._movement.take(sample, push, elapsed)

    def _judge(self, movement: _Movement) -> str | None:
        if movement.is_too_long():
            self._forget_the_movement(movement.fault() or "long")
            return None
        if self.shaking:
            if movement.still_for < _STILL_MS and movement.since_lively <= _CARRIED_MS:
                return None
            fault = movement.fault()
            counts = not (fault or self._discarded)
            self._forget_the_movement(fault)
            if not fault:
                self._since_calm = 0  # The next may follow at once.
            return SHAKEN if counts else None
        if movement.still_for >= _STILL_MS or movement.since_stroke > _SLOWEST_STROKE_MS:
            is_near = movement.strokes > _STIRRING_STROKES
            self._forget_the_movement((movement.fault() or "short") if is_near else "")
        elif movement.has_enough(self.sensitivity.strokes) and not movement.fault():
            self.shaking, self.stirring = True, False
            return None if self._discarded else SHAKING
        else:
            self.stirring = movement.strokes >= _STIRRING_STROKES and not self._discarded
        return None

    def _forget_the_movement(self, fault: str) -> None:
        self.missed = "" if self._discarded else fault
        self._movement = None
        self.shaking = self.stirring = self._discarded = False


class _Movement:
    """A run of strokes, and what tells who made them. An energy is a push squared."""

    def __init__(self, strong: float, gravity: Sample) -> None:
        self.strokes = self.since_stroke = self.since_lively = self.still_for = 0
        self._strong = strong * strong
        self._lively = min(_LIVELY, 0.7 * strong) ** 2
        self._still = self._stillest = min(_STILL, 0.3 * strong) ** 2
        self._up = self._sample = gravity
        self._stroke = self._push = (0.0, 0.0, 0.0)
        self._length_ms = 0  # From the first stroke to the latest.
        self._pushing_ms = self._pushing_since_stroke = 0
        self._lively_samples = self._pulls = self._bobs = self._last_bob_ms = 0
        self._weightless_ms = self._slow_strokes = self._sways = 0
        self._has_flown = False
        self._samples, self._sums = 0, [0.0] * 9  # Of x, y and z, their squares and their products.
        self._sway = (0.0, 0.0, 0.0)
        self._bob = self._lowest = self._sideways_energy = self._upright_energy = 0.0

    def wait(self, elapsed: int) -> None:
        self.since_stroke += elapsed
        self.since_lively += elapsed
        self.still_for += elapsed

    def take(self, sample: Sample, push: Sample, elapsed: int) -> None:
        change, self._sample = _minus(sample, self._sample), sample
        if _dot(change, change) > self._still:
            self.still_for = 0
        self._up = _towards(self._up, sample, elapsed / (_UP_MS + elapsed))
        if _dot(sample, sample) < _WEIGHTLESS * _WEIGHTLESS:
            self._weightless_ms += elapsed
        else:
            self._has_flown = self._has_flown or self._weightless_ms >= _FLIGHT_MS
            self._weightless_ms = 0
        energy = _dot(push, push)
        if energy > self._lively:
            self.since_lively = 0
            self._weigh(sample)
            self._samples += 1
            for axis in range(3):
                self._sums[axis] += sample[axis]
                self._sums[3 + axis] += sample[axis] * sample[axis]
                self._sums[6 + axis] += sample[axis] * sample[axis - 1]
            if _dot(push, self._push) > energy / 4:  # It goes on from the sample before.
                self._pushing_since_stroke += elapsed
        self._push = push
        reverses = _dot(push, self._stroke) < 0 and self.since_stroke >= _FASTEST_STROKE_MS
        if energy > self._strong and (reverses or not self.strokes):
            self.strokes += 1
            self._stroke = push
            self._length_ms += self.since_stroke
            self._slow_strokes += self.since_stroke > _SLOW_STROKE_MS
            self._pushing_ms += self._pushing_since_stroke
            self.since_stroke = self.still_for = self._pushing_since_stroke = 0

    def has_enough(self, strokes: int) -> bool:
        """One fewer will do if they are quick."""
        are_quick = self._length_ms < _QUICK_STROKE_MS * (self.strokes - 1)
        return self.strokes + are_quick >= strokes

    def fault(self) -> str:
        """Why this is not the work of a hand, if it is not."""
        if self._is_drumming():
            return "taps"
        if self._has_flown or self._is_gait():
            return "steps"
        return "wandering" if self._wanders() else ""

    def is_too_long(self) -> bool:
        return self._length_ms + self.since_stroke - self.still_for > _LONGEST_SHAKE_MS

    def _weigh(self, sample: Sample) -> None:
        size = _dot(self._up, self._up) ** 0.5 or 1
        along = _dot(sample, self._up) / size
        rise = along - _G
        self._lowest = min(self._lowest, rise)
        upright, sideways = rise * rise, _dot(sample, sample) - along * along
        self._lively_samples += 1
        self._upright_energy += upright
        self._sideways_energy += sideways
        if upright > self._lively and rise * self._bob <= 0:
            self._bob, self._bobs = rise, self._bobs + 1
            self._last_bob_ms = self._length_ms + self.since_stroke
        if sideways > 2 * _LIVELY * _LIVELY:
            across = _minus(sample, _towards((0.0, 0.0, 0.0), self._up, along / size))
            if _dot(across, self._sway) <= 0:
                self._sways += 1
            self._sway = across
        mean_energy = (self._upright_energy + self._sideways_energy) / self._lively_samples
        is_downwards = rise < 0 and 3 * upright > sideways  # Within 60 degrees.
        # A tilted pocket in free fall can pass for a pull, but is far weaker than the landings.
        self._pulls += is_downwards and upright + sideways > max(_PULL * _PULL, mean_energy)
        self._still = max(self._stillest, _STILL_SHARE * mean_energy)

    def _is_drumming(self) -> bool:
        """A tap is over at once, while a hand pushes for most of each stroke."""
        countable_ms = self._length_ms - self.strokes * _TURNING_MS
        return self._pushing_ms < _LEAST_PUSHING * countable_ms

    def _is_gait(self) -> bool:
        """Legs bob slowly, mostly up and down, and cannot pull down faster than things fall.

        A swinging arm adds to both, but goes to and fro only once in two steps.
        """
        if self._last_bob_ms <= _FASTEST_BOB_MS * (self._bobs - 1):
            return False
        upright = self._upright_energy
        if self._sideways_energy > _MOST_SIDEWAYS * upright:
            return False
        bob_ms = self._last_bob_ms / max(1, self._bobs - 1)
        arm_swings = (
            self._bobs >= _LEAST_JOGGING_BOBS
            and _FASTEST_JOGGING_BOB_MS < bob_ms < _SLOWEST_JOGGING_BOB_MS
            and 0.35 * self._bobs < self._sways < 0.6 * self._bobs
            and self._lowest > -_YANK
        )
        sways_little = self._sideways_energy < _WIDEST_SWAY**2 * self._lively_samples
        return arm_swings or (sways_little and self._pulls < self.strokes / 2)

    def _wanders(self) -> bool:
        """A hand that shakes slowly keeps to one line, which a jump does not."""
        if 2 * self._slow_strokes < self.strokes:  # Not by their mean, which one pause would sway.
            return False
        sums, energy, squares = self._sums, 0.0, 0.0
        for axis in range(3):
            mean = sums[axis] / self._samples
            own = sums[3 + axis] - mean * sums[axis]
            shared = sums[6 + axis] - mean * sums[(axis - 1) % 3]
            energy, squares = energy + own, squares + own * own + 2 * shared * shared
        return squares < _IN_LINE * energy * energy


def _dot(one: Sample, other: Sample) -> float:
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2]


def _minus(one: Sample, other: Sample) -> Sample:
    return one[0] - other[0], one[1] - other[1], one[2] - other[2]


def _towards(start: Sample, end: Sample, share: float) -> Sample:
    x, y, z = start
    return x + (end[0] - x) * share, y + (end[1] - y) * share, z + (end[2] - z) * share

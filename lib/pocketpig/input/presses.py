"""Short and long presses from key events."""

from __future__ import annotations

from collections import namedtuple

from pocketpig.input import HOLD, LONG_HOLD, LONG_NUDGE, LONG_ROLL, NUDGE, ROLL

# A key that will act, and how long it has been down.
Cue = namedtuple("Cue", ("button", "held_ms"))

LONG_MS = 700
_BOUNCE_MS = 30
_SETTLE_MS = 60
_LONGEST_STEP_MS = 50


class _Key:
    def __init__(self, short: str, long: str) -> None:
        self.short, self.long = short, long
        self.down = False
        self.active = False  # From the press until the release has outlasted any bounce.
        self.spent = False  # This press has acted, or must not.
        self.discarded = False  # It may still become a long Roll, but nothing else.
        self.held_ms = 0
        self.up_ms = 0


class Presses:
    def __init__(self) -> None:
        self._keys = (_Key(ROLL, LONG_ROLL), _Key(HOLD, LONG_HOLD), _Key(NUDGE, LONG_NUDGE))
        self._was_slow = False
        self.touched = False  # A key went down; the reader clears this.
        self.cue: Cue | None = None
        self._settling_ms = _SETTLE_MS

    def restart(self, ms: int = _SETTLE_MS) -> None:
        """Forget every key, and ignore those that go down within `ms`: they may be stuck."""
        self._settling_ms = ms
        for key in self._keys:
            key.down = key.active = False

    def key(self, number: int, down: bool) -> None:
        key = self._keys[number]
        key.down, key.up_ms = down, 0
        if down and not key.active:
            key.active, key.spent, key.held_ms = True, self._settling_ms > 0, 0
            key.discarded, self.touched = False, True

    def discard(self) -> None:
        """No press that has begun will act, except to leave the mode."""
        for key in self._keys:
            key.discarded = True
            key.spent = key.spent or key.long != LONG_ROLL

    def update(self, elapsed: int) -> str | None:
        is_slow = elapsed > _LONGEST_STEP_MS
        has_stalled, self._was_slow = is_slow and not self._was_slow, is_slow
        if is_slow:  # That must not turn a short press into a long one.
            elapsed = _LONGEST_STEP_MS
        if self._settling_ms > 0:
            self._settling_ms -= elapsed
        self.cue = signal = None
        for key in self._keys:
            if not key.active or signal:
                continue
            if not key.down:
                # A tap within a stall is timed from now, so that the mode is ready for it.
                key.up_ms += 1 if has_stalled and not (key.held_ms or key.up_ms) else elapsed
                if key.up_ms >= _BOUNCE_MS:
                    key.active = False
                    signal = None if key.spent or key.discarded else key.short
                    continue
            elif not key.spent:
                key.held_ms += elapsed
                if key.held_ms >= LONG_MS:
                    key.spent, signal = True, key.long
            if not key.spent:
                self.cue = Cue(self._keys.index(key), key.held_ms)
        return signal
